#include "common/passes/machines/switching.hpp"

#include "common/passes/behaviours/senses.hpp"
#include "common/passes/solids/motors.hpp"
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

// Whether the wire that is nearest to a hub, of those within `reach` on one `side` of it or with 0
// on either, has power. Nothing if there is none.
std::optional<bool> power_near(const StepContext& step, Point hub, int reach, int side) {
  MaterialSet wire;
  wire.add(step.named.wire);
  const Point from = hub + Point{side * (reach + 2) / 2, 0};
  if (!step.world.layout().contains(from)) return std::nullopt;
  const Index at = step.world.layout().index(from);
  const std::optional<Point> by =
      nearest_of(step, at, wire, {side == 0 ? reach : reach / 2, reach});
  if (!by || by->x * by->x + by->y * by->y > reach * reach) return std::nullopt;
  return is_powered(step.world.state(step.offset(at, *by)));
}

// With a wire on each side, it runs backwards while only the right one has power.
void govern(const StepContext& step, const Motor& motor) {
  World& world = step.world;
  const Index hub = world.layout().index(motor.hub);
  if (!is_hub(step, hub)) return;
  MotorState state = MotorState::of(world.state(hub));
  const std::optional<bool> left = power_near(step, motor.hub, motor.reach + motor_wire_gap, -1);
  const std::optional<bool> right = power_near(step, motor.hub, motor.reach + motor_wire_gap, 1);
  if (state.setting == MotorState::automatic) state.reversed = left == false && right == true;
  if (state.setting > MotorState::parked) {
    step.keep_awake(hub);
    if (world.tick() % MotorState::ticks_per_count == 0) --state.setting;
  }
  world.put_state(hub, state.in(world.state(hub)));
  const bool on =
      left == true || right == true ||
      (!left && !right && power_near(step, motor.hub, motor.reach + motor_wire_gap, 0) != false);
  switch_cell(step, hub, on);
  for (const Point by : around) {
    if (is_hub(step, step.offset(hub, by))) switch_cell(step, step.offset(hub, by), on);
  }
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
  if (step.rules.features().joints) {
    for (const Motor& motor : motors_of(world, step.pieces, step.joints)) govern(step, motor);
    return;
  }
  for (Piece& piece : step.pieces.all()) {
    if (piece.mount <= Mount::pin || !world.layout().contains(piece.laid.origin)) continue;
    const bool on = power_near(step, piece.laid.origin, piece.reach() + motor_wire_gap, 0) != false;
    for (const Index at : *piece.places) {
      if (is_hub(step, at) && switch_cell(step, at, on)) piece.awake_ticks = piece_awake_ticks;
    }
  }
}

}  // namespace sandlot
