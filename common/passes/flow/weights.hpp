// How much a block holds, and how heavy that is.
#pragma once

#include "common/passes/vector/multigrid.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {

// A block with so many of its 16 cells wet carries pressure. It is well over half, so that heavy
// rain is seldom taken for a pool.
inline constexpr int min_full_fill = 11;

// The blocks whose count is at least so much. Neither is over 127.
inline BlockSet blocks_reaching(const PerBlock<uint8_t>& counts, int least) {
  constexpr uint64_t ones = 0x0101010101010101;
  using Halves = std::array<uint64_t, 2>;
  const auto halves = __builtin_bit_cast(Halves, counts);
  const auto eight_blocks = [&](uint64_t bytes) {
    const uint64_t reached = (bytes + ones * (128 - least)) >> 7 & ones;
    return static_cast<BlockSet>(reached * 0x0102040810204080 >> 56);
  };
  return eight_blocks(halves[0]) | eight_blocks(halves[1]) << 8;
}

// The blocks of a tile that are at least half filled. Rain has few, and so costs no survey.
inline BlockSet dense_blocks(const World& world, Point tile) {
  Nibbles halves = 0;  // each at most 8
  for (int y = 0; y < block_side; y += 2) {
    const Strip strip = world.layout().strip(tile.x, tile.y * block_side + y);
    const Nibbles two_rows = counted(~airy_cells(world, strip)) +
                             counted(~airy_cells(world, strip + world.layout().strip_stride()));
    halves += two_rows >> 1 & low_bits * 7;
  }
  return blocks_with(halves & low_bits * 12);
}

// The density, within the range in which the solver converges well. What is heavier still sinks by
// sort_by_weight().
inline int weight_in_flow(const MaterialSpec& material) {
  return std::clamp(material.density, 600, 4000);
}

inline uint8_t lightness_at(int density) {
  return static_cast<uint8_t>(lightness_of_water * 1000 / density);
}

}  // namespace sandlot
