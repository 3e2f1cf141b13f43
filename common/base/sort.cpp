#include "common/base/sort.hpp"

namespace sandlot {

void sort_numbers(std::span<int64_t> numbers) { std::sort(numbers.begin(), numbers.end()); }

}  // namespace sandlot
