// Several files as one ZIP file, which is made a file at a time, so that it can be sent as it grows
// and is never all in memory.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace sandlot {

// Each member returns the next bytes of the ZIP file, and throws if those cannot be made.
class ZipWriter {
 public:
  ZipWriter();

  ~ZipWriter();

  // `name` is UTF-8. The bytes are stored as they are, since ours are packed already.
  std::string add(const std::string& name, std::string_view bytes);
  std::string finish();

 private:
  struct Output;
  std::unique_ptr<Output> output_;
};

}  // namespace sandlot
