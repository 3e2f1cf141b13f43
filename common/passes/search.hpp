// A breadth-first search from a cell, through the faces of cells. It can be resumed, so that one
// search can serve many cells which need somewhere to go.
#pragma once

#include <algorithm>
#include <vector>

#include "common/base/geometry.hpp"

namespace sandlot {

class Search {
 public:
  explicit Search(const Layout& layout)
      : stride_(layout.stride()), reached_(layout.padded_cells() / strip_cells) {}

  void forget();
  void start(Index from);
  int cells_reached() const { return count_; }
  bool has_reached(Index at) const { return (reached_[strip_of(at)] & bit_of(at)) != 0; }

  // Goes on through the cells that are `open`, and stops on the first that is `wanted`. Returns it,
  // or 0 if there is none among the `limit` nearest.
  template <class Open, class Wanted>
  Index find(int limit, Open open, Wanted wanted) {
    // Copies, which stay in registers.
    int next = next_;
    int count = count_;
    const int stride = stride_;
    uint64_t* reached = reached_.data();
    for (; next < std::min(count, limit) && !wanted(queue_[next]); ++next) {
      if (count + 4 > std::ssize(queue_)) grow();
      const Index at = queue_[next];
#pragma GCC unroll 4
      for (const Index beside : {at + 1, at + stride, at - 1, at - stride}) {
        if ((reached[strip_of(beside)] & bit_of(beside)) != 0 || !open(beside)) continue;
        reached[strip_of(beside)] |= bit_of(beside);
        queue_[count++] = beside;
      }
    }
    next_ = next;
    count_ = count;
    return next < std::min(count, limit) ? queue_[next] : 0;
  }
  // The same, but it stops just past the cell.
  template <class Open, class Wanted>
  Index take(int limit, Open open, Wanted wanted) {
    Index found = 0;
    find(limit, open, [&](Index at) {
      if (found != 0) return true;
      if (wanted(at)) found = at;
      return false;
    });
    return found;
  }

  // Queues a cell again, behind this many `others`.
  void revisit(Index at, int others);
  // Counts a cell as reached, but goes on from it only after resume().
  void put_off(Index at);
  void resume();

 private:
  void grow();

  int stride_;
  std::vector<uint64_t> reached_;
  std::vector<Index> queue_;  // of which the first `count_` are in use
  std::vector<Index> put_off_;
  int count_ = 0;
  int next_ = 0;
};

}  // namespace sandlot
