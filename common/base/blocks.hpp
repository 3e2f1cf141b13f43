// The coarse grid that liquids and air flow on. A block is 4×4 cells, and a tile is the 16 blocks
// that lie side by side in one column of strips. A tile's place is that column, and its row of
// blocks.
#pragma once

#include <array>
#include <bit>

#include "common/base/geometry.hpp"

namespace sandlot {

inline constexpr int block_side = 4;
inline constexpr int block_cells = block_side * block_side;
inline constexpr int tile_blocks = strip_cells / block_side;

// A bit for each cell of a tile, row by row.
using TileCells = std::array<uint64_t, block_side>;
// A bit for each block of a tile.
using BlockSet = uint32_t;
// Four bits for each block of a tile, as a number or as one row of its cells.
using Nibbles = uint64_t;

inline constexpr Nibbles low_bits = 0x1111111111111111;
constexpr int nibble(Nibbles nibbles, int block) {
  return static_cast<int>(nibbles >> block * block_side & 15);
}
// How many bits each nibble has.
constexpr Nibbles counted(Nibbles bits) {
  bits -= bits >> 1 & low_bits * 5;
  return (bits & low_bits * 3) + (bits >> 2 & low_bits * 3);
}
// The blocks whose nibble is not 0.
constexpr BlockSet blocks_with(Nibbles bits) {
  bits |= bits >> 2;
  bits = (bits | bits >> 1) & low_bits;
  bits = (bits | bits >> 3) & 0x0303030303030303;
  bits = (bits | bits >> 6) & 0x000f000f000f000f;
  return static_cast<BlockSet>(bits * 0x0001001001001000 >> 48);
}
// One row of the cells of these blocks.
constexpr Nibbles cells_of(BlockSet blocks) {
  Nibbles bits = blocks;
  bits = (bits | bits << 24) & 0x000000ff000000ff;
  bits = (bits | bits << 12) & 0x000f000f000f000f;
  bits = (bits | bits << 6) & 0x0303030303030303;
  return ((bits | bits << 3) & low_bits) * 15;
}
constexpr Nibbles in_any_row(const TileCells& rows) {
  return rows[0] | rows[1] | rows[2] | rows[3];
}

template <class T>
using PerBlock = std::array<T, tile_blocks>;

inline PerBlock<uint8_t> count_by_block(const TileCells& rows) {
  const Nibbles upper = counted(rows[0]) + counted(rows[1]);
  const Nibbles lower = counted(rows[2]) + counted(rows[3]);
  constexpr uint64_t low_nibbles = 0x0f0f0f0f0f0f0f0f;
  const uint64_t even = (upper & low_nibbles) + (lower & low_nibbles);
  const uint64_t odd = (upper >> 4 & low_nibbles) + (lower >> 4 & low_nibbles);
  PerBlock<uint8_t> counts;
  for (size_t pair = 0; pair < tile_blocks / 2; ++pair) {
    counts[2 * pair] = static_cast<uint8_t>(even >> 8 * pair);
    counts[2 * pair + 1] = static_cast<uint8_t>(odd >> 8 * pair);
  }
  return counts;
}

// Where the first of a block's `cells` is, from the tile's first cell. It must have one.
constexpr Index first_in_block(const TileCells& cells, int block, int stride) {
  int y = 0;
  while (nibble(cells[y], block) == 0) ++y;
  return y * stride + block * block_side +
         std::countr_zero(static_cast<unsigned>(nibble(cells[y], block)));
}

// The cells of one block, as four bits for each row.
using BlockCells = unsigned;

constexpr BlockCells gathered(const TileCells& rows, int block) {
  BlockCells cells = 0;
  for (int y = 0; y < block_side; ++y) cells |= nibble(rows[y], block) << y * block_side;
  return cells;
}

// The most of `cells` that are joined side to side. Of two parts that are as large, the lower.
BlockCells largest_joined_part(BlockCells cells);
// Leaves each block only its largest joined part, so that nothing crosses a wall by sharing a block
// with its other side. Returns the blocks that are only partly open.
BlockSet close_lesser_parts(TileCells& open);

// How many cells wide the way is from each block of a tile into the next on its right.
constexpr Nibbles apertures_to_right(const TileCells& open, const TileCells& right) {
  Nibbles sum = 0;
  for (int y = 0; y < block_side; ++y) {
    sum += open[y] >> 3 & (open[y] >> 4 | right[y] << 60) & low_bits;
  }
  return sum;
}
constexpr Nibbles apertures_down(const TileCells& open, const TileCells& below) {
  return counted(open.back() & below.front());
}

}  // namespace sandlot
