// Several files as one ZIP file, which is made a file at a time, so that it can be sent as it grows
// and is never all in memory. libzip cannot do that, since it goes back to fill in each header.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sandlot {

// Each member returns the next bytes of the ZIP file.
class ZipWriter {
 public:
  // `name` is UTF-8. The bytes are stored as they are, since ours are packed already. Throws if the
  // whole would pass the format's 4 GiB.
  std::string add(std::string_view name, std::string_view bytes);
  std::string finish() const;

 private:
  std::string directory_;
  uint64_t files_ = 0;
  uint64_t written_ = 0;
};

}  // namespace sandlot
