#include "common/render/grid.hpp"

namespace sandlot {

void NodeSet::add(Rect area) {
  area = area.within(size_);
  for (int y = area.top; y < area.bottom; ++y) {
    for (int left = 0; left < size_.width; left += 64)
      word({left, y}) |= bits_between(left, area.left, area.right);
  }
}

void NodeSet::add(const NodeSet& other) {
  for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
}

void NodeSet::grow_forwards() {
  for (int y = size_.height - 1; y >= 0; --y) {
    uint64_t carry = 0;
    for (int left = 0; left < size_.width; left += 64) {
      const uint64_t nodes = word({left, y}) | word({left, std::max(y - 1, 0)});
      word({left, y}) = (nodes | nodes << 1 | carry) & bits_between(left, 0, size_.width);
      carry = nodes >> 63;
    }
  }
}

void NodeSet::grow_backwards() {
  for (int y = 0; y < size_.height; ++y) {
    uint64_t carry = 0;
    for (int left = (row_words_ - 1) * 64; left >= 0; left -= 64) {
      const uint64_t nodes = word({left, y}) | word({left, std::min(y + 1, size_.height - 1)});
      word({left, y}) = nodes | nodes >> 1 | carry;
      carry = nodes << 63;
    }
  }
}

int NodeSet::move_to(NodeSet& other, Rect area) {
  int count = 0;
  area = area.within(size_);
  for (int y = area.top; y < area.bottom; ++y) {
    for (int left = 0; left < size_.width; left += 64) {
      const uint64_t moved = word({left, y}) & bits_between(left, area.left, area.right);
      word({left, y}) ^= moved;
      other.word({left, y}) |= moved;
      count += std::popcount(moved);
    }
  }
  return count;
}

Rect NodeSet::bounds() const {
  Rect box;
  const uint64_t* next = words_.data();
  for (int y = 0; y < size_.height; ++y) {
    for (int left = 0; left < size_.width; left += 64) {
      if (const uint64_t nodes = *next++; nodes != 0) {
        box = box.united(
            {left + std::countr_zero(nodes), y, left + 64 - std::countl_zero(nodes), y + 1});
      }
    }
  }
  return box;
}

}  // namespace sandlot
