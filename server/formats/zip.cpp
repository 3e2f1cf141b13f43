#include "server/formats/zip.hpp"

#include <zip.h>

#include <memory>
#include <stdexcept>

namespace sandlot {
namespace {

void require_zipped(bool worked) {
  if (!worked) throw std::runtime_error("cannot make a ZIP file");
}

}  // namespace

std::string to_zip(const std::vector<NamedFile>& files) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  require_zipped(archive != nullptr);
  zip_source_keep(memory.get());
  for (const auto& [name, bytes] : files) {
    zip_source_t* source = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    require_zipped(index >= 0 &&
                   zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0) == 0);
  }
  require_zipped(zip_close(archive.get()) == 0);
  std::ignore = archive.release();  // closing has freed it

  zip_stat_t status;
  require_zipped(zip_source_stat(memory.get(), &status) == 0 && zip_source_open(memory.get()) == 0);
  std::string zipped(status.size, '\0');
  require_zipped(zip_source_read(memory.get(), zipped.data(), zipped.size()) == std::ssize(zipped));
  return zipped;
}

}  // namespace sandlot
