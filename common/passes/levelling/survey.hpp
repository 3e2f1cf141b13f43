// Where a body of liquid could flow from and to. A survey writes nothing to the world, and chance
// only breaks ties.
//
// Every body is surveyed before any is poured. So a balanced body has no effect at all, and it
// cannot matter whether a stepper looked at it.
#pragma once

#include <span>
#include <vector>

#include "common/passes/levelling/bodies.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

// A place where a body could grow.
struct Opening {
  Index at = 0;
  int side = 0;       // the way that liquid would enter it: -1, 1, or 0 from underneath
  Index lift_to = 0;  // where the lighter liquid in it can go to make room; 0 if nowhere
  Index end = 0;      // the body's nearest cell; only its own liquid falls between the two
  int rank = 0;       // its place in the queue; no two are equal
};

// A cell that a body could give up.
struct Donor {
  Index at = 0;
  int side = 0;      // where it meets a lighter fluid: -1, 1, or 0 for above
  int peak = 0;      // the width of its run, if that is narrow and stands free at both ends
  Index lender = 0;  // for a cell of a flowing pool, where the body dips into that pool
};

// What an unbalanced body can give, highest first, and where it can put it, lowest first.
struct Survey {
  Material material = Material::empty;
  std::vector<Donor> open_donors;     // next to air or gas
  std::vector<Donor> covered_donors;  // next to a lighter liquid
  std::vector<Opening> openings;
  std::vector<Opening> run_offs;  // the ends of a film that has an edge nearby to run off
  std::vector<Run> shafts;        // cells that are falling through the body, towards a drain

  // It takes no place that gas is in, since the gas would come out where the donor was.
  bool sealed_from_gas = false;

  // Keeps the lists' capacity.
  void clear(Material of) {
    material = of;
    sealed_from_gas = false;
    open_donors.clear();
    covered_donors.clear();
    openings.clear();
    run_offs.clear();
    shafts.clear();
  }
};

// Fills in `survey`, and returns whether the body has anywhere to flow. It can give the
// `borrowed` cells as if they were its own.
bool survey_body(const StepContext& step, const BodyFinder& finder, Body body, Survey& survey,
                 std::span<const Donor> borrowed = {});

// The free cell on top of the column of still, ever lighter liquid that starts at `at`, or 0.
Index top_of_column(const StepContext& step, const BodyFinder& finder, Index at);

}  // namespace sandlot
