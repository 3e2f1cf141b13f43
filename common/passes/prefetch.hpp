// Prefetching for passes that go through the awake rows in turn.
#pragma once

#include "common/state/world.hpp"

namespace sandlot {

// Prefetches a row's stirred strips, which lie too far from the last row's for the hardware
// prefetcher. GCC drops a call to any function that only prefetches, a lambda included.
[[gnu::always_inline]] inline void prefetch_row(const World& world, int y, bool with_tags) {
  constexpr int line_cells = 16;  // of states or tags, in a cache line
  const Bitmap& stirred = world.waking().stirred();
  for (uint64_t columns = stirred.columns(y); columns != 0; columns &= columns - 1) {
    const Strip strip = world.layout().strip(std::countr_zero(columns), y);
    __builtin_prefetch(world.materials(first_cell(strip)));
    for (int bit = 0; bit < strip_cells; bit += line_cells) {
      // With no stirred cell in the line, it prefetches cell 0, which is cheaper than a branch.
      const bool wanted = static_cast<uint16_t>(stirred.cells(strip) >> bit) != 0;
      const Index at = (first_cell(strip) + bit) * int{wanted};
      __builtin_prefetch(world.states(at));
      if (with_tags) __builtin_prefetch(world.tags().plane(at));
    }
  }
}

}  // namespace sandlot
