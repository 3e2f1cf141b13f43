#include "server/room/packet.hpp"

#include <zstd.h>

namespace sandlot {
namespace {

constexpr size_t min_packed_bytes = 128;
constexpr size_t max_unpacked_bytes = size_t{64} << 20;
constexpr int compression_level = 1;

}  // namespace

const Bytes& Packet::bytes() const {
  std::call_once(packed_, [this] {
    if (bytes_.size() < min_packed_bytes) return;
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(
        ZSTD_createCCtx(), ZSTD_freeCCtx);
    Bytes packed(1 + ZSTD_compressBound(bytes_.size()));
    packed[0] = packed_marker;
    const size_t size = ZSTD_compressCCtx(context.get(), &packed[1], packed.size() - 1,
                                          bytes_.data(), bytes_.size(), compression_level);
    if (ZSTD_isError(size) != 0 || size + 1 >= bytes_.size()) return;
    bytes_ = Bytes(packed.data(), packed.data() + 1 + size);
  });
  return bytes_;
}

std::optional<Bytes> unpack(ByteView bytes) {
  if (bytes.empty() || bytes[0] != packed_marker) return Bytes(bytes.begin(), bytes.end());
  const ByteView packed = bytes.subspan(1);
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > max_unpacked_bytes) return std::nullopt;
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  Bytes message(size);
  if (ZSTD_decompressDCtx(context.get(), message.data(), size, packed.data(), packed.size()) !=
      size) {
    return std::nullopt;
  }
  return message;
}

}  // namespace sandlot
