#include "server/formats/zip.hpp"

#include <minizip/zip.h>

#include <ctime>
#include <stdexcept>
#include <utility>

namespace sandlot {

// minizip goes back only to the header of the file that it is adding, so all before that can leave.
struct ZipWriter::Output {
  std::string unsent;
  size_t sent = 0;
  size_t position = 0;
  zipFile zip = nullptr;

  static Output& of(void* stream) { return *static_cast<Output*>(stream); }

  Output() {
    zlib_filefunc64_def calls{};
    calls.opaque = this;
    calls.zopen64_file = [](void* self, const void*, int) { return self; };
    calls.zwrite_file = [](void*, void* self, const void* bytes, uLong size) {
      Output& out = of(self);
      out.unsent.replace(out.position - out.sent, size, static_cast<const char*>(bytes), size);
      out.position += size;
      return size;
    };
    calls.ztell64_file = [](void*, void* self) -> ZPOS64_T { return of(self).position; };
    calls.zseek64_file = [](void*, void* self, ZPOS64_T to, int) {
      of(self).position = to;
      return 0L;
    };
    calls.zclose_file = calls.zerror_file = [](void*, void*) { return 0; };
    zip = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &calls);
  }
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() { zipClose(zip, nullptr); }

  std::string take(bool made) {
    if (!made) throw std::runtime_error("the ZIP file could not be made");
    sent += unsent.size();
    return std::exchange(unsent, {});
  }
};

ZipWriter::ZipWriter() : output_(std::make_unique<Output>()) {}

ZipWriter::~ZipWriter() = default;

std::string ZipWriter::add(const std::string& name, std::string_view bytes) {
  constexpr uLong made_on_unix = 3 << 8;
  constexpr uLong name_is_utf8 = 1 << 11;
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  zip_fileinfo info{};
  const auto field = [](int value) { return static_cast<decltype(info.tmz_date.tm_sec)>(value); };
  info.tmz_date = {field(local.tm_sec),  field(local.tm_min), field(local.tm_hour),
                   field(local.tm_mday), field(local.tm_mon), field(local.tm_year)};
  info.external_fa = uLong{0100644} << 16;
  zipFile zip = output_->zip;
  return output_->take(zipOpenNewFileInZip4(zip, name.c_str(), &info, nullptr, 0, nullptr, 0,
                                            nullptr, 0, 0, 0, 0, 0, 0, nullptr, 0, made_on_unix,
                                            name_is_utf8) == ZIP_OK &&
                       zipWriteInFileInZip(zip, bytes.data(), bytes.size()) == ZIP_OK &&
                       zipCloseFileInZip(zip) == ZIP_OK);
}

std::string ZipWriter::finish() {
  return output_->take(zipClose(std::exchange(output_->zip, nullptr), nullptr) == ZIP_OK);
}

}  // namespace sandlot
