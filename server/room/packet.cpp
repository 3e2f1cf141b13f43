#include "server/room/packet.hpp"

#include <zstd.h>

#include <algorithm>

namespace sandlot {
namespace {

constexpr size_t min_packed_bytes = 128;
constexpr size_t max_unpacked_bytes = size_t{64} << 20;
constexpr int compression_level = 1;
// Each block has its own code table, and a delta's planes have very different bytes.
constexpr size_t block_bytes = 4096;

// Empty if that would not be shorter.
Bytes pack(ByteView bytes) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_only);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), bytes.size());
  Bytes packed(bytes.size());
  packed[0] = packed_marker;
  ZSTD_outBuffer out{packed.data(), packed.size(), 1};
  for (ZSTD_inBuffer in{bytes.data(), 0, 0}; in.size < bytes.size();) {
    in.size = std::min(in.size + block_bytes, bytes.size());
    const auto then = in.size < bytes.size() ? ZSTD_e_flush : ZSTD_e_end;
    if (ZSTD_compressStream2(context.get(), &out, &in, then) != 0) return {};
  }
  return {packed.data(), packed.data() + out.pos};
}

}  // namespace

const Bytes& Packet::bytes() const {
  std::call_once(packed_, [this] {
    if (bytes_.size() < min_packed_bytes) return;
    if (Bytes packed = pack(bytes_); !packed.empty()) bytes_ = std::move(packed);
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
