// Where blocks lie in memory, and sets of tiles.
#pragma once

#include <vector>

#include "common/base/bitmap.hpp"
#include "common/base/blocks.hpp"

namespace sandlot {

// A block's place in a plane of blocks. Its neighbours are at ±1 and ±BlockLayout::stride().
using BlockIndex = int32_t;

// Like a Layout, it is padded on every side, so that a stencil can look past the edge.
class BlockLayout {
 public:
  explicit constexpr BlockLayout(Size cells)
      : cells_(cells),
        columns_(Layout(cells).columns()),
        rows_((cells.height + block_side - 1) / block_side) {}

  constexpr Size cells() const { return cells_; }
  // In tiles.
  constexpr int columns() const { return columns_; }
  constexpr int rows() const { return rows_; }
  constexpr int stride() const { return (columns_ + 1) * tile_blocks; }
  constexpr int padded_blocks() const { return stride() * (rows_ + 2 * spare_rows); }

  constexpr BlockIndex first_of(Point tile) const {
    return (tile.y + spare_rows) * stride() + tile.x * tile_blocks;
  }
  constexpr BlockIndex block_at(Point cell) const {
    return first_of({0, cell.y / block_side}) + cell.x / block_side;
  }

 private:
  static constexpr int spare_rows = 2;

  Size cells_;
  int columns_;
  int rows_;
};

constexpr Point tile_at(Point cell) { return {cell.x / strip_cells, cell.y / block_side}; }
constexpr Point corner_of(Point tile) { return {tile.x * strip_cells, tile.y * block_side}; }

// A bit for each tile of a world, in a word for each row.
class TileSet {
 public:
  explicit TileSet(const BlockLayout& layout)
      : all_columns_((uint64_t{1} << layout.columns()) - 1), rows_(layout.rows()) {}

  int rows() const { return static_cast<int>(rows_.size()); }
  // A row outside the world has none.
  uint64_t row(int y) const { return y >= 0 && y < rows() ? rows_[y] : 0; }
  bool contains(Point tile) const { return (rows_[tile.y] >> tile.x & 1) != 0; }
  bool any() const {
    return std::any_of(rows_.begin(), rows_.end(), [](uint64_t word) { return word != 0; });
  }
  // The tiles of a row that are no more than one column and `reach` rows from one in the set.
  uint64_t row_near(int y, int reach) const {
    uint64_t columns = 0;
    for (int other = y - reach; other <= y + reach; ++other) columns |= row(other);
    return widened(columns) & all_columns_;
  }

  void set_row(int y, uint64_t columns) { rows_[y] = columns & all_columns_; }
  void add_row(int y, uint64_t columns) { set_row(y, rows_[y] | columns); }
  void add(Point tile) { rows_[tile.y] |= uint64_t{1} << tile.x; }
  void set(Point tile, bool member) {
    rows_[tile.y] = (rows_[tile.y] & ~(uint64_t{1} << tile.x)) | uint64_t{member} << tile.x;
  }
  void add(const TileSet& other) {
    for (int y = 0; y < rows(); ++y) rows_[y] |= other.rows_[y];
  }
  // Adds the tiles that are no more than one column and `reach` rows from `tile`.
  void add_near(Point tile, int reach) {
    for (int y = std::max(tile.y - reach, 0); y <= std::min(tile.y + reach, rows() - 1); ++y)
      add_row(y, widened(uint64_t{1} << tile.x));
  }
  void fill() { std::fill(rows_.begin(), rows_.end(), all_columns_); }
  void clear() { std::fill(rows_.begin(), rows_.end(), 0); }

  template <class Stream>
  void mirror(Stream& s) {
    s.copy(rows_);
  }

  // Calls `visit` with each tile's place, in reading order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int y = 0; y < rows(); ++y) {
      for_each_bit(rows_[y], [&](int x) { visit(Point{x, y}); });
    }
  }

 private:
  uint64_t all_columns_;
  std::vector<uint64_t> rows_;
};

}  // namespace sandlot
