// The coarse grid that light and haze are worked out on. Its nodes are the corners of the world's
// 4×4 blocks, so a block's pixels lie between four of them, and a node stands for the 16 cells
// round it.
#pragma once

#include <vector>

#include "common/base/bitmap.hpp"
#include "common/base/blocks.hpp"

namespace sandlot {

constexpr Size nodes_of(Size cells) {
  return {(cells.width + block_side - 1) / block_side + 1,
          (cells.height + block_side - 1) / block_side + 1};
}
constexpr Point cell_of(Point node) { return {node.x * block_side, node.y * block_side}; }
constexpr Point node_near(Point cell) {
  return {(cell.x + block_side / 2) / block_side, (cell.y + block_side / 2) / block_side};
}
constexpr Rect cells_in(Rect blocks) {
  return {blocks.left * block_side, blocks.top * block_side, blocks.right * block_side,
          blocks.bottom * block_side};
}
constexpr Rect square_round(Point centre, int reach) {
  return {centre.x - reach, centre.y - reach, centre.x + reach + 1, centre.y + reach + 1};
}

// A value for each node, and for a border of one node all round, so that a neighbour needs no test.
template <class T>
class Grid {
 public:
  explicit Grid(Size size, T value = T{})
      : size_(size), values_(static_cast<size_t>(size.width + 2) * (size.height + 2), value) {}

  Size size() const { return size_; }
  bool contains(Point node) const { return Rect{0, 0, size_.width, size_.height}.contains(node); }
  // Neighbours lie at ±1 and ±stride() from a node's value.
  int stride() const { return size_.width + 2; }
  T& operator[](Point node) { return values_[(node.y + 1) * stride() + node.x + 1]; }
  const T& operator[](Point node) const { return values_[(node.y + 1) * stride() + node.x + 1]; }
  void fill(T value) { std::fill(values_.begin(), values_.end(), value); }

 private:
  Size size_;
  std::vector<T> values_;
};

// A bit for each node.
class NodeSet {
 public:
  explicit NodeSet(Size size)
      : size_(size), row_words_((size.width + 63) / 64), words_(row_words_ * size.height) {}

  void add(Point node) { add_run(node, 1); }
  void remove(Point node) { word(node) &= ~bit_of(node.x); }
  // The `nodes` count from `first`, and must not cross a multiple of 64.
  void add_run(Point first, uint64_t nodes) { word(first) |= nodes << (first.x & 63); }
  void add(Rect area);
  void add(const NodeSet& other);
  // Adds the nodes that are one further to the right, one further down, or both.
  void grow_forwards();
  // The same, to the left and up.
  void grow_backwards();
  void clear() { std::fill(words_.begin(), words_.end(), 0); }
  // Moves those that lie in `area` to another set, and returns how many they are.
  int move_to(NodeSet& other, Rect area);

  bool contains(Point node) const {
    return (words_[node.y * row_words_ + node.x / 64] & bit_of(node.x)) != 0;
  }
  bool any() const {
    return std::any_of(words_.begin(), words_.end(), [](uint64_t nodes) { return nodes != 0; });
  }
  Rect bounds() const;
  // In reading order. `visit` may remove the node that it is given.
  template <class Visit>
  void for_each(Visit visit) const {
    const uint64_t* next = words_.data();
    for (int y = 0; y < size_.height; ++y) {
      for (int left = 0; left < size_.width; left += 64)
        for_each_bit(*next++, [&](int bit) { visit(Point{left + bit, y}); });
    }
  }

 private:
  uint64_t& word(Point node) { return words_[node.y * row_words_ + node.x / 64]; }

  Size size_;
  int row_words_;
  std::vector<uint64_t> words_;
};

}  // namespace sandlot
