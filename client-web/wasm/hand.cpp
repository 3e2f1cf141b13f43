// The hand: what it does to solids, and what it would do.
#include "client-web/wasm/bridge.hpp"
#include "common/brush/spans.hpp"
#include "common/passes/solids/motors.hpp"

namespace sandlot {
namespace {

HandPlan plan;
std::optional<Drive> driving;

Canvas own_canvas() {
  return {shown().world(), nullptr, shown().fences().of(client().welcome().player)};
}

}  // namespace

SANDLOT_EXPORT void use_hand(Handling handling, int x, int y) {
  client().command(Handle{handling, within_margin({x, y})});
}

SANDLOT_EXPORT void join_solids(JointKind kind, int from_x, int from_y, int to_x, int to_y) {
  client().command(Join{kind, within_margin({from_x, from_y}), within_margin({to_x, to_y})});
}

// Works out what use_hand() would do, for planned_spans(). Needs ready().
SANDLOT_EXPORT Deed plan_hand(Handling handling, int x, int y) {
  plan = Handle{handling, within_margin({x, y})}.plan(own_canvas(), shown().pieces(),
                                                      shown().joints());
  return plan.deed;
}

// The same for join_solids(). Returns whether it would make a joint.
SANDLOT_EXPORT bool plan_join(JointKind kind, int from_x, int from_y, int to_x, int to_y) {
  const Join join{kind, within_margin({from_x, from_y}), within_margin({to_x, to_y})};
  const std::optional<Joint> joint = join.plan(own_canvas(), shown().pieces(), shown().joints());
  const Layout& layout = shown_world().layout();
  const auto [from, to] = joint ? joint->ends : std::array{join.from, join.to};
  plan = {.at = from};
  for_each_on_line(from, to, [&](Point p) {
    if (layout.contains(p)) plan.cells.push_back(layout.index(p));
  });
  return joint.has_value();
}

// The cells of the last plan: those that it takes, or those that it joins them to.
SANDLOT_EXPORT PackedList<Span> planned_spans(bool of_partner) {
  const Layout& layout = shown_world().layout();
  Bitmap cells(layout);
  for (const Index at : of_partner ? plan.partner : plan.cells) cells.set(at);
  std::vector<Span> spans;
  cells.for_each_strip([&](Strip strip, uint64_t bits) {
    const auto [x, y] = layout.point(first_cell(strip));
    for (; bits != 0; bits &= bits + (bits & -bits)) {
      const int first = std::countr_zero(bits);
      spans.push_back({y, x + first, x + first + std::countr_one(bits >> first) - 1});
    }
  });
  return output_packed(spans);
}

// One item: the hub of the last plan, or the cell that it would hold.
SANDLOT_EXPORT PackedList<Rect> planned_place() {
  return output_packed<Rect>({Rect{plan.at.x, plan.at.y, plan.at.x + 1, plan.at.y + 1}.grown(2)});
}

// Chooses the motor that is nearest to a cell, for drive(). Returns false if the world has none.
// Needs ready().
SANDLOT_EXPORT bool choose_motor(int x, int y) {
  const World& world = shown_world();
  std::vector<Motor> motors = motors_of(world, shown().pieces(), shown().joints());
  // On the cells feed there are no pieces, and a motor on the world shows only by its hub.
  if (client().feed() == Feed::cells) {
    for_each_filled(world, [&](Index at) {
      const auto is_hub = [&](int by) {
        return world.material(at + by) == world.rules().named().motor;
      };
      if (is_hub(0) && world.state(at).shade <= 1 && is_hub(1) && is_hub(-1) &&
          is_hub(world.stride()) && is_hub(-world.stride()))
        motors.push_back({world.layout().point(at)});
    });
  }
  driving.reset();
  int least = INT32_MAX;
  for (const Motor& motor : motors) {
    const int distance = length_of(motor.hub - within_margin({x, y})) + (motor.joint == 0 ? 2 : 0);
    if (distance < least) driving = Drive{motor.joint, motor.hub};
    least = std::min(least, distance);
  }
  return driving.has_value();
}

// Runs the chosen motor clockwise (1) or the other way (-1) for most of a second, or stops it (0).
SANDLOT_EXPORT void drive(int way) {
  if (driving) client().command(Drive{driving->joint, driving->hub, way});
}

// No item if no motor is chosen, or else a box round its hub.
SANDLOT_EXPORT PackedList<Rect> driven_place() {
  if (!driving) return {0};
  const Joint* joint = shown().joints().find(driving->joint);
  const auto [x, y] = joint != nullptr ? joint->ends[0] : driving->hub;
  if (joint == nullptr && (driving->joint != 0 || !can_hold_a_joint(shown_world(), {x, y})))
    return {0};
  return output_packed<Rect>({Rect{x, y, x + 1, y + 1}.grown(5)});
}

}  // namespace sandlot
