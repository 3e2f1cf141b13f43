// Vector helpers shared by the scans and the heat stencil. Highway includes this file once for each
// instruction set, which is what the unusual guard is for.
#if defined(SANDLOT_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SANDLOT_VECTORS_INL
#undef SANDLOT_VECTORS_INL
#else
#define SANDLOT_VECTORS_INL
#endif

#include <hwy/highway.h>

#include "common/state/bulk_writer.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<uint8_t, strip_cells>;
using WordTag = hn::CappedTag<int32_t, strip_cells / 4>;
using Bytes = hn::Vec<ByteTag>;
using Words = hn::Vec<WordTag>;
inline constexpr int byte_lanes = static_cast<int>(hn::MaxLanes(ByteTag()));
inline constexpr int word_lanes = static_cast<int>(hn::MaxLanes(WordTag()));

HWY_INLINE Bytes bytes_of(int value) { return hn::Set(ByteTag(), static_cast<uint8_t>(value)); }

HWY_INLINE Words words_of(int64_t value) { return hn::Set(WordTag(), static_cast<int32_t>(value)); }

HWY_INLINE Bytes load_ids(const World& world, Index at) {
  return hn::LoadU(ByteTag(), reinterpret_cast<const uint8_t*>(world.materials(at)));
}

// A vector mask as bits, placed for a vector that starts `lane` cells into its strip.
template <class Tag>
HWY_INLINE uint64_t to_bits([[maybe_unused]] Tag tag, hn::Mask<Tag> mask, int lane) {
  uint64_t bits = 0;
#if HWY_TARGET == HWY_WASM
  // Highway 1.0.3 does not know of these instructions, and takes a dozen for each.
  constexpr size_t lane_bytes = sizeof(hn::TFromD<Tag>);
  bits = lane_bytes == 1   ? wasm_i8x16_bitmask(mask.raw)
         : lane_bytes == 2 ? wasm_i16x8_bitmask(mask.raw)
                           : wasm_i32x4_bitmask(mask.raw);
#else
  hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t*>(&bits));
#endif
  return bits << lane;
}

// The bits for a vector that starts `lane` cells into its strip, as a vector mask.
template <class Tag>
HWY_INLINE hn::Mask<Tag> from_bits(Tag tag, uint64_t bits, int lane) {
  bits >>= lane;
  return hn::LoadMaskBits(tag, reinterpret_cast<const uint8_t*>(&bits));
}

// table[index] in each lane, for a table of 16 bytes. An index from 128 up gives 0, and any other
// must be under 16.
HWY_INLINE Bytes shuffle(const uint8_t* table, Bytes index) {
#if HWY_TARGET == HWY_SCALAR
  return bytes_of(hn::GetLane(index) < 16 ? table[hn::GetLane(index)] : 0);
#elif HWY_TARGET == HWY_WASM
  return Bytes{wasm_i8x16_swizzle(wasm_v128_load(table), index.raw)};
#else
  return hn::TableLookupBytesOr0(hn::LoadDup128(ByteTag(), table), index);
#endif
}

HWY_INLINE hn::Mask<ByteTag> in_set(const MaterialSet& set, Bytes ids) {
  alignas(16) static constexpr std::array<uint8_t, 16> powers{1, 2, 4, 8, 16, 32, 64, 128,
                                                              1, 2, 4, 8, 16, 32, 64, 128};
  const Bytes index = hn::And(ids, bytes_of(0x8f));
  const Bytes byte = hn::Or(shuffle(set.shuffle_tables(), index),
                            shuffle(set.shuffle_tables() + 16, hn::Xor(index, bytes_of(0x80))));
  return hn::TestBit(byte, shuffle(powers.data(), hn::ShiftRight<4>(ids)));
}

// The cells of a strip whose id is under `limit`.
HWY_INLINE uint64_t ids_below(const World& world, Strip strip, int limit) {
  uint64_t cells = 0;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Bytes ids = load_ids(world, first_cell(strip) + lane);
    cells |= to_bits(ByteTag(), hn::Lt(ids, bytes_of(limit)), lane);
  }
  return cells;
}

HWY_INLINE uint64_t ids_in(const Material* strip, const MaterialSet& set) {
  uint64_t cells = 0;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Bytes ids = hn::Load(ByteTag(), reinterpret_cast<const uint8_t*>(strip + lane));
    cells |= to_bits(ByteTag(), in_set(set, ids), lane);
  }
  return cells;
}

HWY_INLINE uint64_t ids_in(const World& world, Strip strip, const MaterialSet& set) {
  return ids_in(world.materials(first_cell(strip)), set);
}

// A strip with fewer cells to move is quicker to do one by one.
inline constexpr int crowd_of_cells = 12;

// Exchanges some `cells` of a strip of one plane with those `offset` further on.
template <class Tag>
HWY_INLINE void exchange_lanes(Tag tag, hn::TFromD<Tag>* strip, int offset, uint64_t cells) {
  for (int lane = 0; lane < strip_cells; lane += static_cast<int>(hn::Lanes(tag))) {
    const auto mask = from_bits(tag, cells, lane);
    const auto here = hn::Load(tag, strip + lane);
    const auto there = hn::Load(tag, strip + lane + offset);
    hn::Store(hn::IfThenElse(mask, there, here), tag, strip + lane);
    hn::Store(hn::IfThenElse(mask, here, there), tag, strip + lane + offset);
  }
}

// Exchanges some `cells` of a strip with those `rows` below them.
HWY_INLINE void exchange_rows(World& world, Strip strip, uint64_t cells, int rows) {
  if (cells == 0) return;
  const Planes planes = BulkWriter(world).planes();
  const Index first = first_cell(strip);
  const int offset = rows * planes.stride;
  if (std::popcount(cells) < crowd_of_cells) {
    for_each_bit(cells, [&](int bit) {
      planes.exchange(first + bit, first + bit + offset, planes.states[first + bit]);
    });
  } else {
    exchange_lanes(ByteTag(), reinterpret_cast<uint8_t*>(planes.materials + first), offset, cells);
    exchange_lanes(WordTag(), reinterpret_cast<int32_t*>(planes.states + first), offset, cells);
  }
  BulkWriter(world).moved_down(strip, cells, rows);
}

// Sixteen ids in a row, which is as many as one shuffle can look up.
class Block {
 public:
  HWY_INLINE explicit Block(int number) : first_(number * 16), firsts_(bytes_of(first_)) {}

  // table[id] in each lane whose id is in the block, and 0 in the rest.
  HWY_INLINE Bytes look_up(const uint8_t* table, Bytes ids) const {
    const Bytes index = hn::Xor(ids, firsts_);
#if HWY_TARGET == HWY_WASM || HWY_TARGET == HWY_SCALAR
    return shuffle(table + first_, index);  // here any index from 16 up gives 0
#else
    return shuffle(table + first_,
                   hn::And(hn::SaturatedAdd(index, bytes_of(0x70)), bytes_of(0x8f)));
#endif
  }

 private:
  int first_;
  Bytes firsts_;
};

// Those of a strip's `cells` whose state has any of the bits that are set in `bits`.
HWY_INLINE uint64_t states_with(const World& world, Strip strip, uint64_t cells, State bits) {
  const WordTag tag;
  const auto word = static_cast<int32_t>(bits.word());
  const auto* states = reinterpret_cast<const int32_t*>(world.states(first_cell(strip)));
  uint64_t without = 0;
  // A strip's states fill four cache lines, and a stream touches one or two.
  if (std::popcount(cells) <= 8) {
    for (uint64_t left = cells; left != 0; left &= left - 1) {
      const int bit = std::countr_zero(left);
      without |= uint64_t{(states[bit] & word) == 0} << bit;
    }
    return cells & ~without;
  }
  for (int lane = 0; lane < strip_cells; lane += word_lanes) {
    const Words masked = hn::And(hn::LoadU(tag, states + lane), hn::Set(tag, word));
    without |= to_bits(tag, hn::Eq(masked, hn::Zero(tag)), lane);
  }
  return cells & ~without;
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
