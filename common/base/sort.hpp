// Sorts by a number. Every caller shares one std::sort, of which each copy would add a few
// kilobytes to the page, and equal items keep their order, so every platform gets the same result.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace sandlot {

void sort_numbers(std::span<int64_t> numbers);

// From the least `key_of(item)`, which is an int32_t, to the greatest.
template <class T, class KeyOf>
void sort_by(std::span<T> items, KeyOf key_of) {
  if (items.size() < 2) return;
  std::vector<int64_t> order(items.size());
  for (size_t i = 0; i < items.size(); ++i)
    order[i] = int64_t{key_of(items[i])} * (int64_t{1} << 32) + static_cast<int64_t>(i);
  sort_numbers(order);
  // Each cycle of the permutation in turn. A place that has its item is marked as its own source.
  const auto source_of = [&](size_t place) { return static_cast<uint32_t>(order[place]); };
  for (size_t first = 0; first < items.size(); ++first) {
    size_t place = first;
    for (size_t source = source_of(place); source != first; source = source_of(place)) {
      std::swap(items[place], items[source]);
      order[place] = static_cast<int64_t>(place);
      place = source;
    }
    order[place] = static_cast<int64_t>(place);
  }
}

template <class T, class KeyOf>
void sort_by(std::vector<T>& items, KeyOf key_of) {
  sort_by(std::span(items), key_of);
}

}  // namespace sandlot
