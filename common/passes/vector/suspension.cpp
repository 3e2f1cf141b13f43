// The last stage of a scan for liquid, which is the same for every instruction set.
#include <utility>

#include "common/passes/vector/scan.hpp"

namespace sandlot {
namespace {

constexpr int churning_cells = 3;

// The stretches of `grains` that are under 8 cells long and have one of `banks` at each end.
uint64_t short_gaps(uint64_t grains, uint64_t banks) {
  uint64_t from_left = banks;
  uint64_t from_right = banks;
  uint64_t eight = grains;
  for (int i = 1; i < 8; ++i) {
    from_left |= from_left << 1 & grains;
    from_right |= from_right >> 1 & grains;
    eight &= grains >> i;
  }
  for (int i = 1; i < 8; ++i) eight |= eight << 1;
  return grains & from_left & from_right & ~eight;
}

}  // namespace

LiquidScan with_suspension(const World& world, Strip strip, LiquidScan scan, uint64_t sinking) {
  const uint64_t grains = std::exchange(scan.grains, 0);
  if (sinking == 0 || scan.still == 0) return scan;
  const Material* ids = world.materials(first_cell(strip));
  const Material liquid = ids[std::countr_zero(scan.still)];
  bool churning = (sinking & ~grains) != 0;
  for (uint64_t starts = scan.still & ~(scan.joined & scan.still << 1); starts != 0 && !churning;
       starts &= starts - 1) {
    churning = ids[std::countr_zero(starts)] != liquid;
  }
  if (churning) return std::popcount(sinking) < churning_cells ? scan : LiquidScan{};

  scan.grains = short_gaps(grains, scan.still);
  scan.still |= scan.grains;
  scan.joined |= scan.grains | scan.grains << 1;
  return scan;
}

}  // namespace sandlot
