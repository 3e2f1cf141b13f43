// zstd, for what is sent and what is stored.
#pragma once

#include <optional>

#include "common/protocol/wire.hpp"

namespace sandlot {

// More than the largest world takes.
inline constexpr size_t max_decompressed_bytes = size_t{40} << 20;

enum class Guard : uint8_t { none, checksum };

// One frame. With a checksum in it, damage is found when it is read.
Bytes compress(ByteView bytes, Guard guard = Guard::checksum);

// Nothing if the bytes are damaged, or stand for too many.
std::optional<Bytes> decompress(ByteView packed);

inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

}  // namespace sandlot
