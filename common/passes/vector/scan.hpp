// The questions that the fast stepper asks about 64 cells at once. The answers are bit masks, with
// bit 0 for the leftmost cell. Scans only look; the rules that act on their answers are scalar.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "common/passes/vector/strip_fall.hpp"
#include "common/state/world.hpp"

namespace sandlot {

struct ColumnScan {
  uint64_t falling = 0;              // loose, and over something airy
  uint64_t sinking = 0;              // loose, and over something that it sinks through
  alignas(64) Clearances clearance;  // set only for those that are falling
};

// The cells that a rule should be tried on.
struct Candidates {
  uint64_t now = 0;
  uint64_t if_disturbed = 0;  // should an earlier cell of the row act nearby
};

// `now` is only right for the `awake` cells, so that the states of the others need not be fetched.
using Scan = Candidates (*)(const World&, Strip, uint64_t awake);

// How a strip's liquid joins into bodies, for levelling.
struct LiquidScan {
  uint64_t still = 0;    // liquid without speed, and grains that are suspended in it
  uint64_t joined = 0;   // part of the same body as the cell to its left, if both are still
  uint64_t surface = 0;  // liquid under a lighter fluid
  uint64_t grains = 0;   // powder; in the end, only what is suspended
};

// Finishes the scan of a strip in which `sinking` cells are about to sink.
//
// Grains that are sinking through one liquid count as part of it, or a lake that sand is poured
// into could not level. Where several liquids churn, a strip carries no pressure until it has
// sorted itself, since it would make thousands of tiny bodies.
LiquidScan with_suspension(const World& world, Strip strip, LiquidScan scan, uint64_t sinking);

struct Scanner {
  std::string_view instruction_set;
  void (*columns)(const World&, Strip, ColumnScan&);
  Scan reactive;
  Scan sideways;
  // `moving` holds the liquid that has speed, and is brought up to date for the `changed` cells.
  LiquidScan (*liquid)(const World&, Strip, uint64_t changed, uint64_t& moving);
  StripFall strip_fall = best_strip_fall();
};

// The scans for the widest vectors that this processor has.
Scanner best_scanner();

}  // namespace sandlot
