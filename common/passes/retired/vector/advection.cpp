#include "common/passes/retired/vector/advection.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/retired/vector/advection.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/passes/vector/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

using SignedTag = hn::CappedTag<int8_t, strip_cells>;
using Signed = hn::Vec<SignedTag>;
using StripBytes = std::array<int8_t, strip_cells>;
using StripWords = std::array<int32_t, strip_cells>;

constexpr int eighths = 8;
// A fine part of speed, in 4096ths of an eighth of a cell.
constexpr int eighths_per_fine = 4096 * eighths * 2 / 5 / fine_per_speed;

// Leaves the place empty.
HWY_INLINE void spill(World& world, Travel& travel, Index at) {
  travel.spilled.emplace_back(at, BulkWriter(world).lift(at));
  world.waking().end_turn(at);
}

// Ordered dithering: fractions are rounded in patterns that even out within a few cells and ticks.
// Plain chance would add up to a jitter that never let a pool rest.
class Rounding {
 public:
  explicit Rounding(const World& world)
      : tick_(static_cast<uint32_t>(world.tick()) + scramble(world.seed())),
        golden_(tick_ * 0x9e3779b9U) {}

  // For the fine parts of a speed. A block's 16 cells each get a different threshold.
  HWY_INLINE Words of_speeds(int y, int lane, int turn) const {
    static constexpr auto patterns = [] {
      constexpr std::array<int, block_cells> order{0, 8,  2, 10, 12, 4, 14, 6,
                                                   3, 11, 1, 9,  15, 7, 13, 5};
      std::array<StripWords, block_side> rows{};
      for (int row = 0; row < block_side; ++row) {
        for (int x = 0; x < strip_cells; ++x) {
          rows[row][x] = order[row * block_side + x % block_side] * fine_per_speed / block_cells;
        }
      }
      return rows;
    }();
    const Words pattern = hn::LoadU(WordTag(), &patterns[y][lane]);
    return hn::And(hn::Add(pattern, words_of((golden_ >> 26) + turn)),
                   words_of(fine_per_speed - 1));
  }
  // For 4096ths of an eighth of a cell, the same everywhere.
  int of_eighths() const { return static_cast<int>(golden_ >> 20); }
  // For the eighths of a whole row or column, so that those in line go together.
  int of_line(int line) const {  // The pattern leans one way, so it is mirrored by turns.
    const int step = tick_ / eighths % 2 == 0 ? 3 : 5;
    return static_cast<int>((line * step + tick_ * 3) % eighths);
  }

 private:
  uint32_t tick_;
  uint32_t golden_;
};

HWY_INLINE Words within(Words words, int limit) {
  return hn::Min(hn::Max(words, words_of(-limit)), words_of(limit));
}

HWY_INLINE void store_as_bytes(Words words, int8_t* to) {
  const hn::Rebind<int8_t, WordTag> tag;
  hn::StoreU(hn::DemoteTo(tag, words), tag, to);
}

// Copies only the `wanted` cells, since the rest may be another pool's.
HWY_INLINE void store_travel(const StripBytes& bytes, uint64_t wanted, int8_t* to) {
  const SignedTag tag;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Signed fresh = hn::Load(tag, &bytes[lane]);
    hn::Store(hn::IfThenElse(from_bits(tag, wanted, lane), fresh, hn::Load(tag, to + lane)), tag,
              to + lane);
  }
}

// Moves the runs of a strip's cells that go `way` along their row, those that go equally far as
// one.
template <int way>
HWY_INLINE void carry_strip_along(World& world, Strip strip, Travel& travel) {
  const SignedTag tag;
  const Index first = first_cell(strip);
  const int8_t* across = &travel.across[first];
  uint64_t going = 0;
  uint64_t like_next = 0;  // like the cell behind it
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Signed here = hn::Load(tag, across + lane);
    going |=
        to_bits(tag, way > 0 ? hn::Gt(here, hn::Zero(tag)) : hn::Lt(here, hn::Zero(tag)), lane);
    like_next |= to_bits(tag, hn::Eq(here, hn::LoadU(tag, across + lane - way)), lane);
  }
  const Ruleset& rules = world.rules();
  uint64_t fronts = going & ~(way > 0 ? like_next >> 1 : like_next << 1);
  uint64_t backs = going & (~like_next | bit_of(way > 0 ? 0 : 63));
  const auto foremost = [](uint64_t& bits) {
    const int bit = way > 0 ? 63 - std::countl_zero(bits) : std::countr_zero(bits);
    bits &= ~bit_of(bit);
    return bit;
  };
  while (fronts != 0) {
    const int front = foremost(fronts);
    const int back = foremost(backs);
    int gap = 0;
    for (const int most = way * across[front]; gap < most; ++gap) {
      const Index ahead = first + front + way * (gap + 1);
      if (travel.trapped_air.test(ahead)) break;
      if (rules.is_airy(world.material(ahead))) continue;
      if (!rules.sets().runny.contains(world.material(ahead))) break;
      spill(world, travel, ahead);
      travel.across[ahead] = travel.down[ahead] = 0;
    }
    if (gap == 0) continue;
    const Index left = first + std::min(front, back);
    const int count = way * (front - back) + 1;
    BulkWriter(world).shift(left, count, way * gap);
    shift_values(&travel.down[left], count, way * gap);
    travel.strips.set(first + front + way * gap);
  }
}

template <int way>
void carry_row_along(World& world, int y, Travel& travel) {
  for (uint64_t columns = travel.strips.columns(y); columns != 0;) {
    const int column = way > 0 ? 63 - std::countl_zero(columns) : std::countr_zero(columns);
    columns &= ~bit_of(column);
    carry_strip_along<way>(world, world.layout().strip(column, y), travel);
  }
}

template <int way>
HWY_INLINE void carry_strip_down(World& world, Strip strip, Travel& travel,
                                 const int8_t* rounding) {
  const SignedTag tag;
  const int8_t* down = &travel.down[first_cell(strip)];
  const auto going_at_least = [&](int rows) HWY_ATTR {
    const Signed bound =
        hn::Set(tag, static_cast<int8_t>(way > 0 ? rows * eighths - 1 : (1 - rows) * eighths));
    uint64_t cells = 0;
    for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
      const Signed sum = hn::Add(hn::Load(tag, down + lane), hn::Load(tag, rounding + lane));
      cells |= to_bits(tag, way > 0 ? hn::Gt(sum, bound) : hn::Lt(sum, bound), lane);
    }
    return cells;
  };
  const int next = way * world.layout().strip_stride();
  const int first_loose = world.rules().first_loose_id();
  uint64_t going = going_at_least(1);
  if (going == 0) return;
  const MaterialSet& runny = world.rules().sets().runny;
  uint64_t drops = ids_in(world, strip + next, runny);
  going &= (drops | ids_below(world, strip + next, first_loose)) &
           ~travel.trapped_air.cells(strip + next);
  for (int rows = 1; going != 0; ++rows) {
    const Strip to = strip + rows * next;
    uint64_t further = going & going_at_least(rows + 1);
    const uint64_t next_drops = further == 0 ? 0 : ids_in(world, to + next, runny);
    if (further != 0)
      further &= (next_drops | ids_below(world, to + next, first_loose)) &
                 ~travel.trapped_air.cells(to + next);
    for_each_bit(going & ~further & drops, [&](int bit) {
      spill(world, travel, first_cell(to) + bit);
      travel.down[first_cell(to) + bit] = 0;
    });
    exchange_rows(world, strip, going & ~further, way * rows);
    going = further;
    drops = next_drops;
  }
}

}  // namespace

// Speeds are added as two halves of one word, each raised so that it cannot borrow from the other.
void mean_speeds(const World& world, CellTile& tile) {
  constexpr int raised_by = 128;
  static constexpr auto shares = [] {
    std::array<int, block_cells + 1> by_mass{};
    for (int mass = 1; mass <= block_cells; ++mass) by_mass[mass] = 256 * fine_per_speed / mass;
    return by_mass;
  }();
  const WordTag tag;
  alignas(64) std::array<int32_t, strip_cells> columns;
  for (int lane = 0; lane < strip_cells; lane += word_lanes) {
    Words sum = hn::Zero(tag);
    for (int y = 0; y < block_side; ++y) {
      const State* row = world.states(first_cell(tile.strip) + y * world.stride() + lane);
      const Words state = hn::LoadU(tag, reinterpret_cast<const int32_t*>(row));
      const Words raised = hn::Xor(hn::IfThenElseZero(from_bits(tag, tile.loose[y], lane), state),
                                   words_of(raised_by << 16 | raised_by << 8));
      const Words fall = hn::And(hn::ShiftRight<8>(raised), words_of(0xff));
      sum = hn::Add(sum, hn::Or(fall, hn::And(raised, words_of(0xff0000))));
    }
    hn::Store(sum, tag, &columns[lane]);
  }
  for (size_t block = 0; block < tile_blocks; ++block) {
    const int32_t* of = &columns[block * block_side];
    const int sum = of[0] + of[1] + of[2] + of[3];
    const int share = shares[tile.mass[block]];
    const auto mean = [&](int raised) { return (raised - block_cells * raised_by) * share / 256; };
    tile.fall[block] = static_cast<int16_t>(mean(sum & 0xffff));
    tile.drift[block] = static_cast<int16_t>(mean(sum >> 16));
  }
}

void hand_out(World& world, const Currents& currents, const CellTile& tile, BlockSet blocks,
              Travel& travel) {
  const WordTag tag;
  // Within a block, each speed runs evenly from one face to the other.
  const auto from_middle = [](int place) { return 2 * place + 1 - block_side; };
  alignas(64) StripWords drifts;
  alignas(64) StripWords falls;
  alignas(64) StripWords stretches;
  const int first = currents.first_block_of(tile);
  const int32_t* across_speeds = currents.across.speed.data() + first;
  const int32_t* across_stretches = currents.across.stretch.data() + first;
  const int32_t* down_speeds = currents.down.speed.data() + first;
  const int32_t* down_stretches = currents.down.stretch.data() + first;
  const hn::CappedTag<int32_t, block_side> four;
  for (int x = 0; x < strip_cells; x += static_cast<int>(hn::Lanes(four))) {
    const int block = x / block_side;
    const auto places = hn::Iota(four, x % block_side);
    const auto offsets = hn::Add(hn::Add(places, places), hn::Set(four, from_middle(0)));
    hn::Store(hn::Add(hn::Set(four, across_speeds[block] * 2 * block_side),
                      hn::Mul(hn::Set(four, across_stretches[block]), offsets)),
              four, &drifts[x]);
    hn::Store(hn::Set(four, down_speeds[block] * 2 * block_side), four, &falls[x]);
    hn::Store(hn::Set(four, down_stretches[block]), four, &stretches[x]);
  }

  const Rounding rounding(world);
  const auto fine = [&](Words eight_times) HWY_ATTR {
    const Words halves = hn::Sub(words_of(3), hn::BroadcastSignBit(eight_times));
    return within(hn::ShiftRight<3>(hn::Add(eight_times, halves)), max_speed * fine_per_speed);
  };
  const auto in_eighths = [&](Words speed) HWY_ATTR {
    return hn::ShiftRight<12>(
        hn::Add(hn::Mul(speed, words_of(eighths_per_fine)), words_of(rounding.of_eighths())));
  };
  alignas(64) StripWords drift_eighths;
  for (int lane = 0; lane < strip_cells; lane += word_lanes) {
    const Words drift = fine(hn::Load(tag, &drifts[lane]));
    hn::Store(drift, tag, &drifts[lane]);
    hn::Store(in_eighths(drift), tag, &drift_eighths[lane]);
  }
  for (int y = 0; y < block_side; ++y) {
    const uint64_t wet = tile.wet[y] & cells_of(blocks);
    if (wet == 0) continue;
    const Strip strip = tile.strip + y * world.layout().strip_stride();
    auto* states =
        reinterpret_cast<int32_t*>(BulkWriter(world).planes().states + first_cell(strip));
    const Words of_row = words_of(rounding.of_line(tile.place.y * block_side + y));
    alignas(64) StripBytes across;
    alignas(64) StripBytes down;
    const uint64_t loose = tile.loose[y] & wet;
    uint64_t idle = 0;
    for (int lane = 0; lane < strip_cells; lane += word_lanes) {
      const Words drift = hn::Load(tag, &drifts[lane]);
      const Words stretch = hn::Mul(hn::Load(tag, &stretches[lane]), words_of(from_middle(y)));
      const Words fall = fine(hn::Add(hn::Load(tag, &falls[lane]), stretch));
      store_as_bytes(hn::ShiftRight<3>(hn::Add(hn::Load(tag, &drift_eighths[lane]), of_row)),
                     &across[lane]);
      store_as_bytes(in_eighths(fall), &down[lane]);

      static_assert(fine_per_speed == 1 << 6);
      const Words falls_by = hn::ShiftLeft<2>(hn::Add(fall, rounding.of_speeds(y, lane, 0)));
      const Words drifts_by = hn::ShiftLeft<10>(hn::Add(drift, rounding.of_speeds(y, lane, 32)));
      const Words speeds =
          hn::Or(hn::And(falls_by, words_of(0xff00)), hn::And(drifts_by, words_of(0xff0000)));
      const Words old = hn::Load(tag, states + lane);
      const Words bits = words_of(moving_bits.word());
      const Words fresh = hn::Or(hn::AndNot(bits, old), speeds);
      hn::Store(~loose == 0 ? fresh : hn::IfThenElse(from_bits(tag, loose, lane), fresh, old), tag,
                states + lane);
      idle |= to_bits(tag, hn::Eq(hn::Or(hn::And(old, bits), speeds), hn::Zero(tag)), lane);
    }
    store_travel(across, wet, &travel.across[first_cell(strip)]);
    store_travel(down, wet, &travel.down[first_cell(strip)]);
    travel.strips.add(strip, wet);
    if (const uint64_t busy = loose & ~idle; busy != 0) world.waking().end_turns(strip, busy);
  }
}

void stop(World& world, const CellTile& tile, BlockSet blocks) {
  for (int y = 0; y < block_side; ++y) {
    const Strip strip = tile.strip + y * world.layout().strip_stride();
    for_each_bit(states_with(world, strip, tile.loose[y] & cells_of(blocks), moving_bits),
                 [&](int bit) {
                   const Index at = first_cell(strip) + bit;
                   world.put_state(at, world.state(at).at_speeds(0, 0));
                 });
  }
}

void advect(World& world, Dice dice, Travel& travel) {
  const Layout& layout = world.layout();
  const Rect rows = travel.strips.rows();
  for (int y = rows.top; y < rows.bottom; ++y) {
    const bool right_first = dice.luck(layout.index({0, y}), Purpose::flow).side() > 0;
    if (right_first) carry_row_along<1>(world, y, travel);
    carry_row_along<-1>(world, y, travel);
    if (!right_first) carry_row_along<1>(world, y, travel);
  }

  alignas(64) std::array<int8_t, strip_cells> rounding;
  for (int x = 0; x < strip_cells; ++x)
    rounding[x] = static_cast<int8_t>(Rounding(world).of_line(x));
  for (int y = rows.bottom - 1; y >= rows.top; --y) {
    for (uint64_t columns = travel.strips.columns(y); columns != 0; columns &= columns - 1) {
      const Strip strip = layout.strip(std::countr_zero(columns), y);
      carry_strip_down<1>(world, strip, travel, rounding.data());
    }
  }
  for (int y = rows.top; y < rows.bottom; ++y) {
    for (uint64_t columns = travel.strips.columns(y); columns != 0; columns &= columns - 1) {
      const Strip strip = layout.strip(std::countr_zero(columns), y);
      carry_strip_down<-1>(world, strip, travel, rounding.data());
      std::fill_n(&travel.across[first_cell(strip)], strip_cells, 0);
      std::fill_n(&travel.down[first_cell(strip)], strip_cells, 0);
    }
  }
  travel.strips.clear();
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(mean_speeds);
HWY_EXPORT(hand_out);
HWY_EXPORT(stop);
HWY_EXPORT(advect);

void average_speeds(const World& world, CellTile& tile) {
  HWY_DYNAMIC_DISPATCH(mean_speeds)(world, tile);
}
void hand_out_speeds(World& world, const Currents& currents, const CellTile& tile, BlockSet blocks,
                     Travel& travel) {
  HWY_DYNAMIC_DISPATCH(hand_out)(world, currents, tile, blocks, travel);
}
void stop_blocks(World& world, const CellTile& tile, BlockSet blocks) {
  HWY_DYNAMIC_DISPATCH(stop)(world, tile, blocks);
}
void advect_cells(World& world, Dice dice, Travel& travel) {
  HWY_DYNAMIC_DISPATCH(advect)(world, dice, travel);
}

}  // namespace sandlot
#endif
