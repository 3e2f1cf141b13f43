#include "common/passes/flow/current.hpp"

#include <cstring>

#include "common/passes/motion/sideways.hpp"

namespace sandlot {
namespace {

// Cells move by whole places, so fractions are rounded by ordered dithering, in 256ths. The
// threshold changes by the golden ratio from tick to tick, which evens out soonest, and only by
// this much from one row or column to the next, so that a slow surface moves in stretches and not
// specks.
constexpr int threshold_slope = 5;

// Two rows of a block.
using Lanes = int16_t __attribute__((vector_size(16)));

Lanes lanes_of(int value) { return Lanes{} + static_cast<int16_t>(value); }

// A speed in fine parts, as 256ths of a cell in a tick.
constexpr int in_256ths(int fine) { return fine * 256 * max_cells_per_tick / max_fine_speed; }

}  // namespace

Current::Current(const World& world, Tiles& tiles)
    : fields_(tiles.fields()),
      open_(tiles.open()),
      stride_(world.stride()),
      phase_((static_cast<uint32_t>(world.tick()) + scramble(world.seed())) * -0x9e3779b9U) {}

State Current::with_speeds(State state, Point fine, Index cell) const {
  const uint32_t dither = static_cast<uint32_t>(cell) * 0x9e3779b9U + phase_;
  static_assert(fine_per_speed == 1 << 6);
  return state.at_speeds((fine.x + static_cast<int>(dither >> 26)) >> 6,
                         (fine.y + static_cast<int>(dither >> 20 & 63)) >> 6);
}

Point Current::stride_of(const Tile& tile, int block) const {
  const Point corner = corner_of(tile.place) + Point{block * block_side, 0};
  const Point fine = velocity(tile.first + block);
  const auto rounded = [&](int speed, int line) {
    const int threshold = (line * threshold_slope + static_cast<int>(phase_ >> 24)) & 255;
    return std::clamp((in_256ths(speed) + threshold) >> 8, -max_cells_per_tick, max_cells_per_tick);
  };
  return {rounded(fine.x, corner.y), rounded(fine.y, corner.x)};
}

// Within a block, each speed changes evenly towards its neighbours'.
Strides Current::strides(const Tile& tile, int block) const {
  const BlockIndex at = tile.first + block;
  const auto neighbour = [&](int by) { return fields_.role[at + by] != no_role ? at + by : at; };
  const int row = fields_.down.next;
  const std::array near{neighbour(-1), neighbour(1), neighbour(-row), neighbour(row)};
  const Lanes columns{0, 1, 2, 3, 0, 1, 2, 3};
  const Lanes upper_rows{0, 0, 0, 0, 1, 1, 1, 1};
  const Point corner = corner_of(tile.place) + Point{block * block_side, 0};

  Strides strides;
  const auto find = [&](const BlockFields::Field& speeds, bool is_across, int16_t* cells) {
    const Lanes own = lanes_of(in_256ths(speeds[at]));
    const Lanes rightwards = lanes_of(in_256ths(speeds[near[1]] - speeds[near[0]]));
    const Lanes downwards = lanes_of(in_256ths(speeds[near[3]] - speeds[near[2]]));
    for (int half = 0; half < 2; ++half) {
      const Lanes rows = upper_rows + lanes_of(2 * half);
      const Lanes line = is_across ? rows + lanes_of(corner.y) : columns + lanes_of(corner.x);
      const Lanes threshold =
          (line * lanes_of(threshold_slope) + lanes_of(static_cast<int>(phase_ >> 24))) & 255;
      const Lanes slope = (rightwards * (2 * columns - 3) + downwards * (2 * rows - 3)) >> 4;
      Lanes whole = (own + slope + threshold) >> 8;
      const Lanes most = lanes_of(max_cells_per_tick);
      const Lanes over = whole > most;
      const Lanes under = whole < -most;
      whole = (whole & ~(over | under)) | (most & over) | (-most & under);
      std::memcpy(cells + half * block_cells / 2, &whole, sizeof whole);
    }
  };
  find(fields_.across.speed, true, strides.across.data());
  find(fields_.down.speed, false, strides.down.data());
  return strides;
}

bool Current::may_meet_wall(Index corner, const Strides& strides) const {
  Rect box{0, 0, block_side, block_side};
  for (const int i : {0, block_side - 1, block_cells - block_side, block_cells - 1}) {
    const Point from{i % block_side - strides.across[i], i / block_side - strides.down[i]};
    box = {std::min(box.left, from.x), std::min(box.top, from.y), std::max(box.right, from.x + 1),
           std::max(box.bottom, from.y + 1)};
  }
  const Index left = corner + box.left;
  uint64_t open = ~uint64_t{0};
  for (int y = box.top; y < box.bottom; ++y) open &= open_.cells_from((left & ~7) + y * stride_);
  return std::countr_one(open >> (left & 7)) < box.width();
}

// Goes a face at a time, and along any wall that it meets.
Index Current::trace_back(Index from, Point by, bool peels) const {
  const Point total{std::abs(by.x), std::abs(by.y)};
  for (Point left = total; left != Point{};) {
    const bool across = goes_across(left, total);
    const Index next = from + (across ? (by.x < 0 ? 1 : -1) : (by.y < 0 ? stride_ : -stride_));
    int& remaining = across ? left.x : left.y;
    if (open_.test(next)) {
      from = next;
      --remaining;
    } else if (peels && next == from - stride_) {
      return next;
    } else {
      remaining = 0;
    }
  }
  return from;
}

Sources Current::sources(const Tile& tile, int block, bool peels) const {
  static_assert((max_cells_per_tick + block_side) * (max_world_side + strip_cells) < INT16_MAX);
  static constexpr Sources columns{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  static constexpr Sources rows{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  const Strides by = strides(tile, block);
  const Index corner = tile.corner(block);
  Sources sources;
  if ((tile.near_wall >> block & 1) != 0 && may_meet_wall(corner, by)) {
    for (int i = 0; i < block_cells; ++i) {
      const Index at = corner + rows[i] * stride_ + columns[i];
      const Index from = open_.test(at) ? trace_back(at, {by.across[i], by.down[i]}, peels) : at;
      sources[i] = static_cast<int16_t>(from - corner);
    }
    return sources;
  }
#pragma GCC unroll 1
  for (int i = 0; i < block_cells; ++i)
    sources[i] = static_cast<int16_t>((rows[i] - by.down[i]) * stride_ + columns[i] - by.across[i]);
  return sources;
}

}  // namespace sandlot
