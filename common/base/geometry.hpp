// Positions and sizes, and how a world's cells are laid out in memory.
#pragma once

#include <algorithm>
#include <cstdint>

namespace sandlot {

// A cell's position: x grows to the right and y downwards, from the top left corner.
struct Point {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

// Rounded down, and at most 4095.
constexpr int square_root(int n) {
  int root = 0;
  for (int bit = 1 << 11; bit > 0; bit >>= 1) {
    if ((root + bit) * (root + bit) <= n) root += bit;
  }
  return root;
}

constexpr int length_of(Point by) { return square_root(by.x * by.x + by.y * by.y); }

struct Size {
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(Size, Size) = default;
};

// The cells from (left, top) up to but not including (right, bottom).
struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  constexpr int width() const { return right - left; }
  constexpr int height() const { return bottom - top; }
  constexpr bool empty() const { return right <= left || bottom <= top; }
  constexpr Rect within(Size size) const { return shared_with({0, 0, size.width, size.height}); }
  constexpr bool contains(Point p) const {
    return p.x >= left && p.x < right && p.y >= top && p.y < bottom;
  }
  constexpr Rect shared_with(Rect other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  constexpr bool overlaps(Rect other) const { return !shared_with(other).empty(); }
  constexpr Rect grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
  constexpr Rect united(Rect other) const {
    if (empty()) return other;
    if (other.empty()) return *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
  friend constexpr bool operator==(Rect, Rect) = default;
};

// A cell's place in each of a world's planes. Its neighbours are at ±1 and ±Layout::stride().
using Index = int32_t;

// A strip is 64 cells of one row: one word of a bitmap, and the unit that sleeps or wakes.
using Strip = int32_t;
inline constexpr int strip_cells = 64;
constexpr Strip strip_of(Index at) { return at >> 6; }
constexpr Index first_cell(Strip strip) { return strip * strip_cells; }
constexpr uint64_t bit_of(Index at) { return uint64_t{1} << (at & 63); }

// A chunk is a stack of strips: the unit that is hashed, cached, copied and sent whole.
// Stored checksums depend on its height.
inline constexpr int chunk_rows = 32;

inline constexpr int max_world_side = 2048;

// Rows are padded to whole strips plus one, and there are spare rows above and below. The padding
// is wall, so rules and vector loads look past the edge without a bounds check.
class Layout {
 public:
  // Released rules depend on this and on the stride, as chance.hpp explains.
  static constexpr int spare_rows = 12;

  explicit constexpr Layout(Size size)
      : size_(size),
        columns_((size.width + strip_cells - 1) / strip_cells),
        stride_((columns_ + 1) * strip_cells) {}

  constexpr Size size() const { return size_; }
  constexpr int width() const { return size_.width; }
  constexpr int height() const { return size_.height; }
  constexpr int stride() const { return stride_; }
  constexpr int padded_cells() const { return stride_ * (size_.height + 2 * spare_rows); }

  constexpr bool contains(Point p) const {
    return p.x >= 0 && p.y >= 0 && p.x < size_.width && p.y < size_.height;
  }
  constexpr Index index(Point p) const { return (p.y + spare_rows) * stride_ + p.x; }
  constexpr Point point(Index at) const { return {at % stride_, at / stride_ - spare_rows}; }

  // How many strips cover a row, and a bit for each of them.
  constexpr int columns() const { return columns_; }
  constexpr uint64_t all_columns() const { return (uint64_t{1} << columns_) - 1; }
  constexpr int strip_stride() const { return columns_ + 1; }
  constexpr Strip strip(int column, int y) const {
    return (y + spare_rows) * strip_stride() + column;
  }
  // A bit for each cell of a strip in `column` that is not padding.
  constexpr uint64_t cells_inside(int column) const {
    const int cells = size_.width - column * strip_cells;
    return cells >= strip_cells ? ~uint64_t{0} : (uint64_t{1} << cells) - 1;
  }

  constexpr int chunks() const { return columns_ * ((size_.height + chunk_rows - 1) / chunk_rows); }
  constexpr int chunk(int column, int y) const { return y / chunk_rows * columns_ + column; }
  constexpr Rect chunk_rect(int chunk) const {
    const int left = chunk % columns_ * strip_cells;
    const int top = chunk / columns_ * chunk_rows;
    return {left, top, std::min(left + strip_cells, size_.width),
            std::min(top + chunk_rows, size_.height)};
  }

 private:
  Size size_;
  int columns_;
  int stride_;
};

}  // namespace sandlot
