#include "common/passes/machines/switching.hpp"

#include "common/passes/behaviours/senses.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int motor_wire_gap = 8;

// Returns whether that changed anything.
bool switch_cell(const StepContext& step, Index at, bool on) {
  Cell cell = step.world.cell(at);
  const MaterialSpec& s = step.spec(at);
  if (!s.switched || is_switched_off(s, cell.state) != on) return false;
  Luck luck = step.dice.luck(at, Purpose::slow);
  cell.state.shade = on ? step.made(at, cell.material, luck).state.shade : 0;
  step.world.put(at, cell);
  return true;
}

bool is_hub(const StepContext& step, Index at) {
  return step.world.material(at) == step.named.motor;
}

}  // namespace

void switch_machines(const StepContext& step, const Bitmap& parts, Bitmap& marks) {
  const World& world = step.world;
  const bool any_wire = world.count(step.named.wire) > 0;
  marks.clear();
  for (const Index first : parts_in(world, parts, step.rules.sets().switched)) {
    if (marks.test(first) || is_hub(step, first)) continue;
    if (!any_wire) {
      switch_cell(step, first, true);
      continue;
    }
    const std::vector<Index> machine = lump_at(world, first, marks);
    bool wired = false;
    bool powered = false;
    for (const Index at : machine) {
      step.for_each_touching(at, [&](Index next) {
        if (world.material(next) != step.named.wire) return;
        wired = true;
        powered = powered || is_powered(world.state(next));
      });
    }
    for (const Index at : machine) switch_cell(step, at, powered || !wired);
  }
}

void switch_motors(const StepContext& step) {
  const World& world = step.world;
  MaterialSet wire;
  wire.add(step.named.wire);
  for (Piece& piece : step.pieces.all()) {
    if (piece.mount <= Mount::pin || !world.layout().contains(piece.laid.origin)) continue;
    const Index hub = world.layout().index(piece.laid.origin);
    const int reach = piece.reach() + motor_wire_gap;
    const std::optional<Point> by = nearest_of(step, hub, wire, {reach, reach});
    const bool on = !by || by->x * by->x + by->y * by->y > reach * reach ||
                    is_powered(world.state(step.offset(hub, *by)));
    for (const Index at : *piece.places) {
      if (is_hub(step, at) && switch_cell(step, at, on)) piece.awake_ticks = piece_awake_ticks;
    }
  }
}

}  // namespace sandlot
