// Several files as one ZIP file.
#pragma once

#include <string>
#include <vector>

namespace sandlot {

struct NamedFile {
  std::string name;  // in UTF-8
  std::string bytes;
};

// The files are stored as they are, since ours are packed already. Throws if libzip fails.
std::string to_zip(const std::vector<NamedFile>& files);

}  // namespace sandlot
