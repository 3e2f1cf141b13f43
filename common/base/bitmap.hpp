// A set of cells: a bit for each, and a summary bit for each strip that may hold any. Walking,
// merging and clearing cost what the set holds, not what the world measures.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "common/base/geometry.hpp"

namespace sandlot {

// Calls `visit` with the position of each set bit, lowest first.
template <class Visit>
inline void for_each_bit(uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// `bits` with each set bit's two neighbours set too.
constexpr uint64_t widened(uint64_t bits) { return bits | bits << 1 | bits >> 1; }

// A bit for each of the 64 places from `first` that is from `left` up to but not including `right`.
constexpr uint64_t bits_between(int first, int left, int right) {
  left = std::max(left - first, 0);
  right = std::min(right - first, 64);
  return right <= left ? 0 : ~uint64_t{0} >> (64 - right + left) << left;
}

// Calls `visit(strip, cells)` with the cells of `area` that are in the world.
template <class Visit>
void for_each_strip_in(const Layout& layout, Rect area, Visit visit) {
  area = area.within(layout.size());
  for (int column = area.left / strip_cells; column * strip_cells < area.right; ++column) {
    const uint64_t cells = bits_between(column * strip_cells, area.left, area.right);
    for (int y = area.top; y < area.bottom; ++y) visit(layout.strip(column, y), cells);
  }
}

// Whether any cell of `area` that is in the world is among `cells_of(strip)`.
template <class CellsOf>
bool any_cell_in(const Layout& layout, Rect area, CellsOf cells_of) {
  area = area.within(layout.size());
  for (int column = area.left / strip_cells; column * strip_cells < area.right; ++column) {
    const uint64_t wanted = bits_between(column * strip_cells, area.left, area.right);
    for (int y = area.top; y < area.bottom; ++y) {
      if ((cells_of(layout.strip(column, y)) & wanted) != 0) return true;
    }
  }
  return false;
}

// The smallest rectangle that holds these cells of a strip, of which there must be one.
inline Rect box_around(const Layout& layout, Strip strip, uint64_t cells) {
  const Point p = layout.point(first_cell(strip));
  return {p.x + std::countr_zero(cells), p.y, p.x + strip_cells - std::countl_zero(cells), p.y + 1};
}

// Calls `visit(strip, cells)` once for each run of `places` that lie in one strip.
template <class Visit>
void for_each_strip_of(std::span<const Index> places, Visit visit) {
  for (size_t i = 0; i < places.size();) {
    const Strip strip = strip_of(places[i]);
    uint64_t cells = 0;
    for (; i < places.size() && strip_of(places[i]) == strip; ++i) cells |= bit_of(places[i]);
    visit(strip, cells);
  }
}

// The smallest rectangle that holds `places`.
inline Rect box_around(const Layout& layout, std::span<const Index> places) {
  Rect box;
  for_each_strip_of(places, [&](Strip strip, uint64_t cells) {
    box = box.united(box_around(layout, strip, cells));
  });
  return box;
}

class Bitmap {
 public:
  explicit Bitmap(const Layout& layout)
      : layout_(layout),
        words_(layout.padded_cells() / strip_cells),
        summary_(words_.size() / 64 + 2) {}

  bool test(Index at) const { return (words_[strip_of(at)] & bit_of(at)) != 0; }
  uint64_t cells(Strip strip) const { return words_[strip]; }

  // The 64 cells from `first`, which is a multiple of 8.
  uint64_t cells_from(Index first) const {
    static_assert(std::endian::native == std::endian::little);
    uint64_t cells = 0;
    std::memcpy(&cells, reinterpret_cast<const uint8_t*>(words_.data()) + (first >> 3),
                sizeof cells);
    return cells;
  }

  void set(Index at) { add(strip_of(at), bit_of(at)); }
  void remove(Index at) { words_[strip_of(at)] &= ~bit_of(at); }
  void add(Strip strip, uint64_t cells) {
    words_[strip] |= cells;
    summary_[strip >> 6] |= bit_of(strip);
  }
  // Adds cells that lie side by side.
  void set_run(Index first, int count) {
    for (const Index end = first + count; first < end; first = first_cell(strip_of(first) + 1)) {
      const uint64_t beyond = strip_of(end) == strip_of(first) ? ~(bit_of(end) - 1) : 0;
      add(strip_of(first), ~(bit_of(first) - 1) & ~beyond);
    }
  }
  void assign(Strip strip, uint64_t cells) {
    words_[strip] = 0;
    summary_[strip >> 6] &= ~bit_of(strip);
    if (cells != 0) add(strip, cells);
  }
  void remove(Strip strip, uint64_t cells) { assign(strip, words_[strip] & ~cells); }
  void add(const Bitmap& other) {
    other.for_each_strip([&](Strip strip, uint64_t cells) { words_[strip] |= cells; });
    for (size_t i = 0; i < summary_.size(); ++i) summary_[i] |= other.summary_[i];
  }
  void clear() {
    for_each_strip([&](Strip strip, uint64_t) { words_[strip] = 0; });
    std::fill(summary_.begin(), summary_.end(), 0);
  }
  bool any() const {
    return std::any_of(summary_.begin(), summary_.end(), [](uint64_t word) { return word != 0; });
  }

  int count() const {
    int sum = 0;
    for_each_strip([&](Strip, uint64_t cells) { sum += std::popcount(cells); });
    return sum;
  }

  // A bit for each of the 64 strips from `first` that may hold a cell.
  uint64_t strips_from(Strip first) const {
    const int shift = first & 63;
    const uint64_t low = summary_[first >> 6] >> shift;
    const uint64_t high = summary_[(first >> 6) + 1] << 1 << (63 - shift);
    return low | high;
  }
  // The same, for the strips of row `y`.
  uint64_t columns(int y) const { return strips_from(layout_.strip(0, y)) & layout_.all_columns(); }

  // A bit for each strip of row `y` that may hold a cell or touch one.
  uint64_t columns_near(int y) const {
    return widened(columns(y - 1) | columns(y) | columns(y + 1)) & layout_.all_columns();
  }

  // The cells of `strip` that are in the set or next to one that is, diagonals included.
  uint64_t cells_near(Strip strip) const {
    const auto stack = [&](Strip s) {
      return words_[s - layout_.strip_stride()] | words_[s] | words_[s + layout_.strip_stride()];
    };
    return widened(stack(strip)) | stack(strip - 1) >> 63 | stack(strip + 1) << 63;
  }

  // The rows that may hold a cell, as a rectangle of the world's full width.
  Rect rows() const {
    const auto occupied = [](uint64_t word) { return word != 0; };
    const auto first = std::find_if(summary_.begin(), summary_.end(), occupied);
    if (first == summary_.end()) return {};
    const auto last = std::find_if(summary_.rbegin(), summary_.rend(), occupied).base() - 1;
    const auto row = [&](auto word, int bit) {
      return layout_.point(first_cell(static_cast<int>(word - summary_.begin()) * 64 + bit)).y;
    };
    return {0, row(first, std::countr_zero(*first)), layout_.width(),
            row(last, 63 - std::countl_zero(*last)) + 1};
  }

  // Calls `visit(strip, cells)` in reading order.
  template <class Visit>
  void for_each_strip(Visit visit) const {
    for (size_t i = 0; i < summary_.size(); ++i) {
      for_each_bit(summary_[i], [&](int bit) {
        const Strip strip = static_cast<Strip>(i) * 64 + bit;
        visit(strip, words_[strip]);
      });
    }
  }

 private:
  Layout layout_;
  std::vector<uint64_t> words_;
  std::vector<uint64_t> summary_;
};

}  // namespace sandlot
