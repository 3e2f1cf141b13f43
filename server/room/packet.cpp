#include "server/room/packet.hpp"

#include "server/formats/compression.hpp"

namespace sandlot {
namespace {

constexpr size_t min_packed_bytes = 128;

}  // namespace

const Bytes& Packet::bytes() const {
  std::call_once(packed_, [this] {
    if (bytes_.size() < min_packed_bytes) return;
    const Bytes packed = compress(bytes_, Guard::none);
    if (packed.size() + 1 >= bytes_.size()) return;
    bytes_ = Bytes(packed.size() + 1, packed_marker);
    std::copy(packed.begin(), packed.end(), bytes_.begin() + 1);
  });
  return bytes_;
}

std::optional<Bytes> unpack(ByteView bytes) {
  if (bytes.empty() || bytes[0] != packed_marker) return Bytes(bytes.begin(), bytes.end());
  return decompress(bytes.subspan(1));
}

}  // namespace sandlot
