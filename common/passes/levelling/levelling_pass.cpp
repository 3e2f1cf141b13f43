#include "common/passes/levelling/levelling_pass.hpp"

#include "common/base/sort.hpp"
#include "common/passes/flow/weights.hpp"
#include "common/passes/levelling/beads.hpp"
#include "common/passes/levelling/clinging.hpp"
#include "common/passes/levelling/pouring.hpp"
#include "common/passes/levelling/screens.hpp"

namespace sandlot {
namespace {

constexpr size_t max_borrowed_donors = 32;
// A body is handed to the flow pass if it is at least this many rows from level, and this wide.
constexpr int min_rousing_head = 6;
constexpr int min_rousing_width = 12;

int row_of(const World& world, Index at) { return at / world.stride(); }

// The row of the highest, or one below every cell.
int top_row(const World& world, const std::vector<Donor>& donors) {
  return donors.empty() ? INT32_MAX : row_of(world, donors.front().at);
}

// What the lighter liquid weighs that must be lifted to fill an opening, in rows of the body's own.
// Densities count as they do in a pool, or the two passes would each undo the other's balance.
int rows_lifted(const StepContext& step, const Opening& opening) {
  if (!step.rules.features().currents) return 0;
  int weight = 0;
  for (Index at = opening.at; at > opening.lift_to; at = step.above(at))
    weight += weight_in_flow(step.spec(at));
  const int own = weight_in_flow(step.spec(opening.end));
  return (weight + own - 1) / own;
}

// A cloner that pours the body's liquid on its top row keeps the head constant, so the cells under
// one are donors. Returns whether there is such a cloner on the row or close over it.
bool find_springs(const StepContext& step, Run top, std::vector<Donor>& donors) {
  const World& world = step.world;
  const Material material = world.material(top.first);
  if (!world.holds_any(step.rules.sets().cloners)) return false;
  bool fed = false;
  for (Index at = top.first; at <= top.last; ++at) {
    Index over = step.above(at);
    for (int rows = 1; rows < body_reach_above && !step.is_solid(over); ++rows)
      over = step.above(over);
    if (step.spec(over).behaviour != Behaviour::cloner || world.state(over).life != id_of(material))
      continue;
    fed = true;
    if (over == step.above(at)) donors.push_back({at});
  }
  return fed;
}

Index air_beside(const StepContext& step, const Donor& donor) {
  return donor.side == 0 ? step.above(donor.at) : donor.at + donor.side;
}

// Adds cells of the same liquid as `lender`.
void sample_surface(const StepContext& step, std::span<const SurfaceBlock> surface, Index lender,
                    Luck& luck, std::vector<Donor>& donors) {
  for (size_t i = 0; i < std::min(max_borrowed_donors, block_side * surface.size()); ++i) {
    Index at =
        surface[luck.below(static_cast<int>(std::min<size_t>(surface.size(), 65536)))].corner;
    at += luck.below(block_side);
    if (!step.is_airy(at)) continue;
    for (int y = 0; y < 2 * block_side && step.is_airy(at); ++y) at = step.below(at);
    // A thin wall may divide the block, and then one side of it is not the pool's.
    if (step.rules.features().currents && !step.handoffs.pools->carried().test(at)) continue;
    if (step.world.material(at) == step.world.material(lender))
      donors.push_back({.at = at, .lender = lender});
  }
}

// Whether any of it has air under it.
bool hangs(const StepContext& step, Body body) {
  for (const Run run : body) {
    for (Index at = run.first; at <= run.last; ++at) {
      if (step.is_airy(step.below(at))) return true;
    }
  }
  return false;
}

void rouse_all(const StepContext& step, Body body) {
  for (const Run run : body) {
    const Point first = step.world.layout().point(run.first);
    step.flow.rouse(first.y, first.x, first.x + run.last - run.first);
  }
}

}  // namespace

void LevellingPass::run(const StepContext& step, bool everywhere) {
  if (step.climate.gravity == 0) return finder_.forget(step.world);
  wake_held_bodies(step.world);
  wake_around_screens(step.world);
  const FlowingPools* pools = step.handoffs.pools;
  finder_.leave_out(pools != nullptr ? &pools->carried() : nullptr);
  level(step, finder_.find(step.world, everywhere));
}

void LevellingPass::wake_held_bodies(World& world) {
  bool disturbed = false;
  watched_.for_each_strip([&](Strip strip, uint64_t cells) {
    const uint64_t near = world.waking().changed_cells_near(strip);
    disturbed = disturbed || (cells & near) != 0;
  });
  if (!disturbed) return;
  watched_.for_each_strip(
      [&](Strip strip, uint64_t) { world.waking().wake_now(first_cell(strip)); });
  watched_.clear();
}

void LevellingPass::level(const StepContext& step, std::span<const Body> bodies) {
  if (bodies.empty()) return;
  World& world = step.world;
  air_.start(world);
  plans_made_ = 0;
  std::vector<BeadMove> bead_moves;
  for (const Body body : bodies)
    is_bead(step, body) ? plan_bead(step, body, bead_moves) : plan_body(step, body);
  air_.add_trapped_cells(watched_);

  for (const BeadMove move : bead_moves) draw_in(step, move);
  for (const Pressing& pressing : std::exchange(pressings_, {})) press(step, pressing);
  for (const Plan& plan : std::span(plans_).first(plans_made_)) {
    const Survey& survey = plan.survey;
    const bool covered = top_row(world, survey.covered_donors) < top_row(world, survey.open_donors);
    const std::vector<Donor>& donors = covered ? survey.covered_donors : survey.open_donors;
    for (const Index at : plan.clinging) cling(step, at);
    if (!plan.jets.empty()) run_jets(step, survey, plan.jets, donors);
    lift_crusts(step, plan.crusts, donors);
    pour_body(step, survey);
    if (plan.fed) keep_molten(step, plan.body, survey.material);
    if (plan.rouse != 0 && world.material(plan.rouse) == survey.material) {
      world.move(plan.rouse, plan.rouse, world.state(plan.rouse).at_speeds(0, 1));
      if (step.rules.features().currents) rouse_all(step, plan.body);
    }
  }
}

void LevellingPass::release_scratch(Rest /*rest*/) {
  finder_.release_lists();
  air_ = {};
  survey_ = {};
  std::exchange(plans_, {});
}

int LevellingPass::space_at(Index at) { return air_.at(at).number; }

void LevellingPass::plan_body(const StepContext& step, Body body) {
  const World& world = step.world;
  const Material material = world.material(body.front().first);
  if (step.rules.sets().sticky.contains(material) && hangs(step, body)) return;
  mouths_.clear();
  find_mouths(step, body, mouths_);
  borrow_surfaces(step, material);
  fed_ = find_springs(step, body.front(), borrowed_);
  const bool unbalanced = survey_body(step, finder_, body, survey_, borrowed_);
  if (auto pressing = plan_pressing(step, body, survey_, under_trapped_air_, mouths_, air_)) {
    pressings_.push_back(std::move(*pressing));
  }
  offer_to_pools(step);
  crusts_.clear();
  clinging_.clear();
  if (step.rules.sets().viscous.contains(material)) find_clinging(step, body, clinging_);
  const auto& donors = survey_.open_donors.empty() ? survey_.covered_donors : survey_.open_donors;
  if (!donors.empty()) {
    find_crusts(step, body, donors.front().at, crusts_);
    for (Mouth& mouth : mouths_) raise_to_surface(step, mouth, donors.front().at);
  }
  std::erase_if(mouths_, [&](const Mouth& mouth) {
    return donors.empty() || !makes_jet(step, mouth, donors.front().at);
  });
  if (!unbalanced && survey_.openings.empty() && mouths_.empty() && crusts_.empty() &&
      clinging_.empty())
    return;

  // A surface under a lighter liquid belongs to the air space over that liquid.
  int covered_space = 0;
  if (!survey_.covered_donors.empty()) {
    const Index top =
        top_of_column(step, finder_, air_beside(step, survey_.covered_donors.front()));
    covered_space = top == 0 ? 0 : space_at(top);
  }
  spaces_.assign(1, covered_space);
  for (const Donor& donor : survey_.open_donors) {
    const int space = space_at(air_beside(step, donor));
    if (std::find(spaces_.begin(), spaces_.end(), space) == spaces_.end()) spaces_.push_back(space);
  }
  for (const int space : spaces_) plan_space(step, body, space, covered_space);
}

// Samples the surface of each flowing pool that one of the body's mouths lies in.
void LevellingPass::borrow_surfaces(const StepContext& step, Material material) {
  const World& world = step.world;
  borrowed_.clear();
  under_trapped_air_.clear();
  const FlowingPools* pools = step.handoffs.pools;
  if (pools == nullptr) return;
  const PoolSurfaces* last = nullptr;
  for (const Mouth& mouth : mouths_) {
    const Index beyond = step.offset(mouth.at, mouth.way);
    if (!pools->carried().test(beyond)) continue;
    // The pool's surface may change with no cell changing near the body.
    if (step.rules.features().currents) step.keep_awake(mouth.at);
    if (world.material(beyond) != material) continue;
    const PoolSurfaces& surfaces = pools->surfaces_of_pool_at(world.layout(), beyond);
    if (std::exchange(last, &surfaces) == &surfaces) continue;
    Luck luck = step.dice.luck(mouth.at, Purpose::ripple);
    sample_surface(step, surfaces.free, beyond, luck, borrowed_);
    sample_surface(step, surfaces.trapped, beyond, luck, under_trapped_air_);
  }
}

// A pool whose surface is wholly below the highest donor takes liquid instead of lending it.
void LevellingPass::offer_to_pools(const StepContext& step) {
  if (borrowed_.empty()) return;
  const Donor highest = survey_.open_donors.front();
  const auto first_added = static_cast<ptrdiff_t>(survey_.openings.size());
  for (const Donor& donor : borrowed_) {
    if (donor.lender == 0 || donor.lender == highest.lender) continue;
    survey_.openings.push_back({.at = step.above(donor.at), .end = donor.at});
  }
  if (std::ssize(survey_.openings) == first_added) return;
  std::erase_if(survey_.open_donors, [&](const Donor& donor) {
    return donor.lender != 0 && donor.lender != highest.lender;
  });
  sort_by(survey_.openings,
          [&](const Opening& opening) { return -row_of(step.world, opening.at); });
}

void LevellingPass::plan_space(const StepContext& step, Body body, int space, int covered_space) {
  World& world = step.world;
  if (plans_made_ == plans_.size()) plans_.emplace_back();
  Plan& plan = plans_[plans_made_];
  Survey& part = plan.survey;
  part.clear(survey_.material);
  plan.body = body;
  plan.fed = fed_;
  part.sealed_from_gas = fed_ || step.rules.spec(part.material).behaviour == Behaviour::magma;
  plan.jets.clear();
  plan.crusts.clear();
  plan.clinging.clear();
  if (space == covered_space) {
    part.covered_donors = survey_.covered_donors;
    part.run_offs = survey_.run_offs;
    part.shafts = survey_.shafts;
    plan.crusts = crusts_;
    plan.clinging = clinging_;
  }
  for (const Donor& donor : survey_.open_donors) {
    const bool buried = world.material(step.above(donor.at)) == part.material;
    if (buried && part.open_donors.empty()) continue;
    if (space_at(air_beside(step, donor)) == space) part.open_donors.push_back(donor);
  }

  const int open_top = top_row(world, part.open_donors);
  const int covered_top = top_row(world, part.covered_donors);
  const int top = std::min(open_top, covered_top);
  for (const Mouth& mouth : mouths_) {
    if (top != INT32_MAX && makes_jet(step, mouth, top * world.stride()) &&
        space_at(step.offset(mouth.at, mouth.way)) == space) {
      plan.jets.push_back(mouth);
    }
  }
  // How far an opening lies under the surface that would feed it.
  const auto head_at = [&](const Opening& opening) {
    const int row = row_of(world, opening.at);
    if (step.is_airy(opening.at)) return row - top;
    if (opening.lift_to == 0) return row - covered_top;
    return std::max(row - rows_lifted(step, opening), 0) - open_top;
  };
  for (const Opening& opening : survey_.openings) {
    // Gas in the liquid is left to rise.
    if (step.rules.is_gas(world.material(opening.at)) &&
        (part.sealed_from_gas || air_.at(opening.at).kind == AirSpace::bubble))
      continue;
    const auto is_its_mouth = [&](const Mouth& mouth) { return mouth.at == opening.end; };
    const Index air = step.is_airy(opening.at) ? opening.at : opening.lift_to;
    const bool fed = head_at(opening) > 0 && (air == 0 || space_at(air) == space);
    if (fed && std::none_of(plan.jets.begin(), plan.jets.end(), is_its_mouth)) {
      part.openings.push_back(opening);
    }
  }
  if (part.openings.empty() && part.run_offs.empty() && part.shafts.empty() && plan.jets.empty() &&
      plan.crusts.empty() && plan.clinging.empty()) {
    return;
  }

  const Run middle = body[body.size() / 2];
  const int head = part.openings.empty()            ? 0
                   : step.rules.features().currents ? head_at(part.openings.front())
                                                    : row_of(world, part.openings.front().at) - top;
  const bool rouses = head >= min_rousing_head && step.rules.sets().runny.contains(part.material) &&
                      middle.last - middle.first >= min_rousing_width;
  plan.rouse = rouses ? (middle.first + middle.last) / 2 : 0;
  step.keep_awake(body.front().first);
  ++plans_made_;
}

}  // namespace sandlot
