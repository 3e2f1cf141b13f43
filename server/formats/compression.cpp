#include "server/formats/compression.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>
#include <stdexcept>

namespace sandlot {
namespace {

constexpr int level = 1;
// Each block has its own code table, and a delta's planes have very different bytes.
constexpr size_t block_bytes = 4096;

}  // namespace

Bytes compress(ByteView bytes, Guard guard) {
  // A context that was kept would stay as large as its largest input, in every room's thread.
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, guard == Guard::checksum ? 1 : 0);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), bytes.size());
  Bytes packed(ZSTD_compressBound(bytes.size()));
  ZSTD_outBuffer out{packed.data(), packed.size(), 0};
  ZSTD_inBuffer in{bytes.data(), 0, 0};
  do {
    in.size = std::min(in.size + block_bytes, bytes.size());
    const auto then = in.size < bytes.size() ? ZSTD_e_flush : ZSTD_e_end;
    if (ZSTD_compressStream2(context.get(), &out, &in, then) != 0) {
      throw std::runtime_error("zstd could not compress");
    }
  } while (in.size < bytes.size());
  packed.resize(out.pos);
  packed.shrink_to_fit();
  return packed;
}

std::optional<size_t> unpacked_size(ByteView packed) {
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  return size < ZSTD_CONTENTSIZE_ERROR ? std::optional<size_t>(size) : std::nullopt;
}

std::optional<size_t> first_frame_size(ByteView packed) {
  const size_t size = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
  return ZSTD_isError(size) != 0 ? std::nullopt : std::optional(size);
}

std::optional<Bytes> decompress(ByteView packed, size_t max_bytes) {
  const size_t size = unpacked_size(packed).value_or(SIZE_MAX);
  if (size > max_bytes) return std::nullopt;
  Bytes bytes(size);
  const size_t made = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
  return made == size ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace sandlot
