#include "common/passes/solids/stress_pass.hpp"

#include "common/passes/solids/breaking.hpp"
#include "common/passes/solids/stress.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int ticks_between_looks = 15;
// A crack goes two stages at once under so much stress.
constexpr int sudden_stress = 3 * breaking_stress;

// The cells of a crack that has gone so deep into a section. It wanders a little.
std::vector<Index> crack_through(const StepContext& step, const Section& section, Point inward,
                                 int depth) {
  std::vector<Index> cells;
  const Point aside{inward.y, inward.x};
  Index at = step.world.layout().index(section.face);
  for (int i = 0; i < depth; ++i, at = step.offset(at, inward)) {
    const int side = scramble(static_cast<uint32_t>(at)) % 2 == 0 ? 1 : -1;
    for (const Index cell : {at, step.offset(at, {aside.x * side, aside.y * side})}) {
      if (step.rules.sets().structural.contains(step.world.material(cell))) cells.push_back(cell);
    }
  }
  return cells;
}

void strain(const StepContext& step, const Member& member) {
  World& world = step.world;
  const auto stage_of = [&](const Section& section) {
    return crack_stage_of(step.rules, world.cell(section.face));
  };
  // A crack that has begun goes on where it is.
  const Section* worst = nullptr;
  for (const Section& section : member.sections) {
    if (section.stress > breaking_stress &&
        (worst == nullptr ||
         std::pair(stage_of(section), section.stress) > std::pair(stage_of(*worst), worst->stress)))
      worst = &section;
  }
  if (worst == nullptr) return;
  if (const int stage = stage_of(*worst); stage < crack_stages) {
    const int deeper = std::min(stage + (worst->stress > sudden_stress ? 2 : 1), crack_stages);
    const int depth = (worst->thickness * deeper + crack_stages - 1) / crack_stages;
    for (const Index at : crack_through(step, *worst, member.inward, depth)) {
      Cell cell = world.cell(at);
      cell.state.drift = static_cast<int8_t>(deeper);
      if (!step.rules.sets().sprouts.contains(cell.material)) world.put_state(at, cell.state);
    }
    return;
  }
  // A span that has lost its middle tears away from its supports too.
  std::vector<const Section*> torn{worst};
  if (member.is_held[0] && member.is_held[1] &&
      !step.pieces.holds(world.layout().index(worst->face)))
    torn.insert(torn.end(), {&member.sections.front(), &member.sections.back()});
  for (const Section* section : torn) {
    for (const Index at : crack_through(step, *section, member.inward, section->thickness))
      crumble_cell(world, at, {});
  }
}

}  // namespace

void StressPass::run(const StepContext& step, bool everywhere) {
  has_news_ = step.climate.weight_breaks && step.climate.solids_fall &&
              (has_news_ || everywhere || !step.world.waking().changed_rows().empty());
  if (!has_news_ || step.world.tick() % ticks_between_looks != 0) return;
  has_news_ = false;
  for (const Member& member :
       members_of(step.world, step.pieces, step.joints, step.climate.gravity))
    strain(step, member);
}

}  // namespace sandlot
