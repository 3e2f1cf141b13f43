// The records are those of section 4.3 of PKWARE's APPNOTE.TXT.
#include "server/formats/zip.hpp"

#include <boost/crc.hpp>

#include <ctime>
#include <stdexcept>

namespace sandlot {
namespace {

constexpr uint64_t zip_version = 10;
constexpr uint64_t made_on_unix = 3 << 8 | 63;
constexpr uint64_t name_is_utf8 = 1 << 11;
constexpr uint64_t readable_file = uint64_t{0100644} << 16;

std::string zip_number(uint64_t value, int bytes) {
  std::string field;
  for (int i = 0; i < bytes; ++i) field += static_cast<char>(value >> (8 * i));
  return field;
}

std::string dos_time_and_date() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return zip_number(local.tm_hour << 11 | local.tm_min << 5 | local.tm_sec / 2, 2) +
         zip_number((local.tm_year - 80) << 9 | (local.tm_mon + 1) << 5 | local.tm_mday, 2);
}

}  // namespace

std::string ZipWriter::add(std::string_view name, std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  const std::string size = zip_number(bytes.size(), 4);
  const std::string zero = zip_number(0, 2);
  // What both headers have. The zeros stand for no compression and no extra field.
  const std::string description = zip_number(zip_version, 2) + zip_number(name_is_utf8, 2) + zero +
                                  dos_time_and_date() + zip_number(crc.checksum(), 4) + size +
                                  size + zip_number(name.size(), 2) + zero;
  // These stand for no comment, the first disk, and binary data.
  directory_ += "PK\1\2" + zip_number(made_on_unix, 2) + description + zero + zero + zero +
                zip_number(readable_file, 4) + zip_number(written_, 4) + std::string(name);
  std::string entry = "PK\3\4" + description;
  entry.append(name).append(bytes);
  written_ += entry.size();
  if (++files_ >= UINT16_MAX || written_ >= UINT32_MAX)
    throw std::runtime_error("that is too much for a ZIP file");
  return entry;
}

std::string ZipWriter::finish() const {
  const std::string count = zip_number(files_, 2);
  const std::string zero = zip_number(0, 2);
  // The zeros stand for the first disk, twice, and for no comment.
  return directory_ + "PK\5\6" + zero + zero + count + count + zip_number(directory_.size(), 4) +
         zip_number(written_, 4) + zero;
}

}  // namespace sandlot
