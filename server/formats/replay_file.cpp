#include "server/formats/replay_file.hpp"

#include <stdexcept>

#include "server/formats/compression.hpp"

namespace sandlot {

Bytes pack(Record record) { return compress(encode(std::move(record))); }

std::optional<Record> unpack_record(ByteView packed) {
  const std::optional<Bytes> bytes = decompress(packed);
  if (!bytes) return std::nullopt;
  Reader in(*bytes);
  Record record = read_record(in);
  if (const std::string error = in.finish(); !error.empty()) throw std::runtime_error(error);
  return record;
}

void read_replay(std::string_view file, const std::function<void(Record)>& visit) {
  const size_t version_at = replay_header.size() - 1;
  if (file.size() <= version_at || !file.starts_with(replay_header.substr(0, version_at))) {
    throw std::runtime_error("it is not a Sandlot replay");
  }
  if (file[version_at] != replay_header[version_at]) {
    throw std::runtime_error("it is in format " + std::to_string(as_bytes(file)[version_at]) +
                             ", and needs a newer Sandlot");
  }
  for (ByteView rest = as_bytes(file).subspan(replay_header.size()); !rest.empty();) {
    const size_t size = first_frame_size(rest).value_or(0);
    std::optional<Record> record = unpack_record(rest.first(size));
    if (!record) {
      throw std::runtime_error("it is damaged or cut short at byte " +
                               std::to_string(file.size() - rest.size()));
    }
    visit(std::move(*record));
    rest = rest.subspan(size);
  }
}

}  // namespace sandlot
