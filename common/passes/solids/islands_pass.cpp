#include "common/passes/solids/islands_pass.hpp"

#include "common/base/sort.hpp"
#include "common/passes/solids/breaking.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int min_bed_cells = 4;
constexpr int max_leaning_gap = 3;

// By a bit for each neighbour in `around` that is solid: whether those all touch one another.
constexpr std::array<bool, 256> ring_is_whole = [] {
  std::array<bool, 256> whole{};
  for (unsigned ring = 0; ring < whole.size(); ++ring) {
    const auto turned = [](unsigned bits, int by) {
      return (bits << by | bits >> (8 - by)) & 0xff;
    };
    // Two faces touch across the corner between them.
    const unsigned joined = ring | (turned(ring & 0x55, 1) & turned(ring & 0x55, 7));
    whole[ring] = std::popcount(joined & ~turned(joined, 1)) <= 1;
  }
  return whole;
}();

bool is_anchor(const StepContext& step, Index at) { return step.spec(at).strength == unbreakable; }

bool is_fixed(const StepContext& step, Index at) {
  return step.rules.sets().structural.contains(step.world.material(at)) && !step.pieces.holds(at) &&
         !needs_support(step.rules, step.world.cell(at));
}

// Whether a cell lay on powder or on a piece that reaches straight down to wall. A blast may have
// thrown some of that up in this tick.
bool stood_on_loose_ground(const StepContext& step, Index at, const Bitmap& lost) {
  bool is_loose = false;
  for (at = step.below(at); !is_anchor(step, at); at = step.below(at)) {
    const bool is_ground = step.is_powder(at) || step.pieces.holds(at);
    if (!is_ground && (step.is_solid(at) ? !is_loose : !step.has_moved(at))) return false;
    if (!is_loose && lost.test(at)) return false;
    is_loose = is_loose || is_ground;
  }
  return is_loose;
}

bool lies_on_powder(const StepContext& step, const std::vector<Index>& cells) {
  const auto is_borne = [&](Index at) {
    const Index under = step.below(at);
    const bool was_thrown_there = step.rules.features().craters &&
                                  !step.handoffs.detonations.empty() && step.has_moved(under);
    return step.is_powder(under) && !step.world.state(under).moving() && !was_thrown_there &&
           !step.is_fluid(step.below(under));
  };
  return std::count_if(cells.begin(), cells.end(), is_borne) >= min_bed_cells;
}

}  // namespace

void IslandsPass::run(const StepContext& step, bool /*everywhere*/) {
  std::vector<Index> lost = step.world.breaks().take_lost();
  std::erase_if(lost, [&](Index at) { return step.pieces.holds(at) || is_fixed(step, at); });
  if (lost.empty() || !step.climate.solids_fall) return;
  if (!scratch_) scratch_.emplace(step.world.layout());
  Scratch& scratch = *scratch_;
  std::sort(lost.begin(), lost.end());
  for (const Index at : lost) scratch.lost.set(at);
  scratch.stumps.clear();
  scratch.cuts.clear();
  for (const Index at : lost) {
    if (scratch.lost.test(at)) find_stumps(step, at);
  }
  if (scratch.stumps.empty()) return;
  const auto is_before = [](const Stump& a, const Stump& b) { return a.at < b.at; };
  sort_by(scratch.stumps, [](const Stump& stump) { return stump.at; });

  std::vector<Island> islands;
  for (const auto [at, cut] : scratch.stumps) {
    if (scratch.anchored.test(at) || is_anchor(step, at) ||
        (!scratch.seen.test(at) && reaches_anchor(step, at))) {
      scratch.cuts[root_of(cut)].anchored = true;
    } else if (!scratch.cells.empty()) {
      islands.push_back({std::exchange(scratch.cells, {}), cut});
      islands.back().bedded = lies_on_powder(step, islands.back().cells);
      for (const Index cell : islands.back().cells) {
        const auto [first, last] =
            std::equal_range(scratch.stumps.begin(), scratch.stumps.end(), Stump{cell}, is_before);
        for (auto other = first; other != last; ++other) {
          Cut& joined = scratch.cuts[root_of(other->cut)];
          scratch.cuts[root_of(cut)].anchored |= joined.anchored;
          scratch.cuts[root_of(cut)].stood_on_powder |= joined.stood_on_powder;
          joined.parent = root_of(cut);
        }
      }
    }
  }

  sort_by(islands, [](const Island& island) {
    return -static_cast<int>(island.cells.size()) - (int{island.bedded} << 30);
  });
  std::erase_if(islands, [&](const Island& island) {
    Cut& cut = scratch.cuts[root_of(island.cut)];
    const bool may_hang = !step.rules.features().support ||
                          (!cut.stood_on_powder && island.cells.size() >= min_piece_cells);
    if (std::exchange(cut.anchored, true) || !(island.bedded || may_hang)) return false;
    for (const Index at : island.cells) scratch.anchored.set(at);
    return true;
  });
  if (step.rules.features().craters && !step.handoffs.detonations.empty()) {
    // A roof falls if the walls just under it have been blown away. What has only lost a part of
    // itself stays.
    std::vector<Island> roofs;
    find_leaning(step, lost, roofs);
    const auto is_beside_a_loss = [&](Index at) {
      return std::any_of(around.begin(), around.end(), [&](Point by) {
        return std::binary_search(lost.begin(), lost.end(), step.offset(at, by));
      });
    };
    for (Island& roof : roofs) {
      if (std::none_of(roof.cells.begin(), roof.cells.end(), is_beside_a_loss))
        islands.push_back(std::move(roof));
    }
  }
  for (size_t i = 0; i < islands.size(); ++i) {
    std::vector<Index> cells = std::move(islands[i].cells);
    if (cells.size() >= min_piece_cells) find_leaning(step, cells, islands);
    let_fall(step, std::move(cells));
  }
  scratch.seen.clear();
  scratch.anchored.clear();
}

void IslandsPass::let_fall(const StepContext& step, std::vector<Index> cells) {
  if (!step.rules.features().support)
    return void(set_loose(step.world, step.pieces, std::move(cells)));
  for (const Index at : cells) {
    Cell cell = step.world.cell(at);
    mark_as_needing_support(step.rules, cell);
    step.world.put_state(at, cell.state);
    step.handoffs.cut_off.push_back(at);
  }
}

// A roof that was drawn not quite touching its walls still falls with them.
void IslandsPass::find_leaning(const StepContext& step, const std::vector<Index>& falling,
                               std::vector<Island>& islands) {
  Scratch& scratch = *scratch_;
  for (const Index cell : falling) {
    if (step.is_solid(step.above(cell))) continue;
    for (Point by{0, -max_leaning_gap}; by.y < 0; ++by.y) {
      for (by.x = -max_leaning_gap; by.x <= max_leaning_gap; ++by.x) {
        const Index at = step.offset(cell, by);
        if (!is_fixed(step, at) || scratch.seen.test(at) || reaches_anchor(step, at)) continue;
        std::vector<Index> cells = std::exchange(scratch.cells, {});
        if (!lies_on_powder(step, cells)) islands.push_back({std::move(cells)});
      }
    }
  }
}

// Removes, one by one, the lost cells that are joined to `first_lost`, and lists the solids beside
// them. If no removal disconnects a cell's ring of neighbours, nothing has been cut.
void IslandsPass::find_stumps(const StepContext& step, Index first_lost) {
  Scratch& scratch = *scratch_;
  const size_t first_stump = scratch.stumps.size();
  const int cut = static_cast<int>(scratch.cuts.size());
  bool parts = false;
  bool stood_on_powder = false;
  for (scratch.cells.assign(1, first_lost); !scratch.cells.empty();) {
    const Index at = scratch.cells.back();
    scratch.cells.pop_back();
    if (!scratch.lost.test(at)) continue;
    scratch.lost.remove(at);
    unsigned ring = 0;
    for (size_t i = 0; i < around.size(); ++i) {
      const Index next = step.offset(at, around[i]);
      if (scratch.lost.test(next)) {
        scratch.cells.push_back(next);
      } else if (is_fixed(step, next) || is_anchor(step, next)) {
        scratch.stumps.push_back({next, cut});
      } else {
        continue;
      }
      ring |= 1U << i;
    }
    parts = parts || !ring_is_whole[ring];
    stood_on_powder = stood_on_powder || (step.rules.features().support &&
                                          stood_on_loose_ground(step, at, scratch.lost));
  }
  if (parts || stood_on_powder) {
    scratch.cuts.push_back({.parent = cut, .stood_on_powder = stood_on_powder});
  } else {
    scratch.stumps.resize(first_stump);
  }
}

// A flood fill for an anchor. If it finds none, the island is left in `cells`. What is too large to
// be a piece counts as anchored. The search runs straight down wherever it can, since that is where
// the ground is.
bool IslandsPass::reaches_anchor(const StepContext& step, Index from) {
  Scratch& scratch = *scratch_;
  const auto visit_column = [&](Index at) {
    for (; is_fixed(step, at) && !scratch.seen.test(at); at = step.below(at)) {
      scratch.seen.set(at);
      scratch.cells.push_back(at);
    }
    return scratch.anchored.test(at) || is_anchor(step, at);
  };
  bool found = visit_column(from);
  for (size_t next = 0; next < scratch.cells.size() && !found; ++next) {
    const Index at = scratch.cells[next];
    found = scratch.cells.size() > max_piece_cells ||
            std::any_of(around.begin(), around.end(),
                        [&](Point by) { return visit_column(step.offset(at, by)); });
  }
  if (!found) return false;
  for (const Index at : scratch.cells) scratch.anchored.set(at);
  scratch.cells.clear();
  return true;
}

int IslandsPass::root_of(int cut) {
  std::vector<Cut>& cuts = scratch_->cuts;
  while (cuts[cut].parent != cut) cut = cuts[cut].parent = cuts[cuts[cut].parent].parent;
  return cut;
}

}  // namespace sandlot
