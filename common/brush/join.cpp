#include "common/brush/join.hpp"

#include "common/brush/handle.hpp"
#include "common/brush/piece_rights.hpp"
#include "common/brush/solid_shapes.hpp"
#include "common/brush/spans.hpp"
#include "common/passes/solids/motors.hpp"

namespace sandlot {
namespace {

// A motor's hub if one is near, so that it winds the rope, and otherwise the nearest solid.
std::optional<Point> end_near(const World& world, const Pieces& pieces, const Joints& joints,
                              Point at) {
  for (const Motor& motor : motors_of(world, pieces, joints)) {
    if (length_of(motor.hub - at) <= hand_reach) return motor.hub;
  }
  return nearest_where(world, at, [&](Index place) {
    return world.rules().sets().firm.contains(world.material(place));
  });
}

}  // namespace

std::optional<Joint> Join::plan(Canvas canvas, const Pieces& pieces, const Joints& joints) const {
  const World& world = canvas.world();
  const auto snag = [&](Snag why) {
    if (!continues) canvas.note(why);
    return std::nullopt;
  };
  Joint joint{.kind = kind, .ends = {from, to}, .length = length};
  std::array<const Piece*, 2> tied{};
  for (size_t i = 0; i < tied.size(); ++i) {
    Point& end = joint.ends[i];
    if (!continues) end = end_near(world, pieces, joints, end).value_or(end);
    if (!can_hold_a_joint(world, end)) return snag(Snag::loose_end);
    const Index at = world.layout().index(end);
    tied[i] = pieces.piece_at(at);
    if (tied[i] != nullptr ? !allows_all(canvas, *tied[i]->places) : !canvas.allows(at))
      return std::nullopt;
  }
  if (joint.ends[0] == joint.ends[1] || (!continues && tied[0] != nullptr && tied[0] == tied[1]))
    return snag(Snag::loose_end);
  if (joint.span() > max_joint_length + (continues ? hand_reach : 0)) return snag(Snag::too_long);
  if (joints.all().size() == max_joints) return snag(Snag::too_many_joints);
  const bool misfits =
      kind == JointKind::weld && std::abs(joint.span() - joint.length) > max_strain_cells;
  if (joint.length == 0 || misfits) joint.length = std::min(joint.span(), max_joint_length);
  for (const Joint& other : joints.all()) {
    if (other.kind == kind && other.ends == joint.ends) return std::nullopt;
  }
  return joint;
}

void Join::apply(const Target& target) const {
  if (const std::optional<Joint> joint = plan(target.canvas, target.pieces, target.joints))
    add_joint(target, *joint);
}

void Drive::apply(const Target& target) const {
  World& world = target.canvas.world();
  const std::vector<Joint>& joints = target.joints.all();
  const Fastenings fastenings = fastenings_of(world.layout(), target.pieces.all(), joints);
  const auto chassis_of = [&](JointId id) {
    const Joint* found = target.joints.find(id);
    return found != nullptr ? fastenings[found - joints.data()][1].piece : -1;
  };
  const int chassis = chassis_of(joint);
  for (const Motor& motor : motors_of(world, target.pieces, target.joints)) {
    const bool is_named = motor.joint == joint && (joint != 0 || motor.hub == hub);
    const Index at = world.layout().index(motor.hub);
    if (!(is_named || (chassis >= 0 && chassis_of(motor.joint) == chassis)) ||
        world.material(at) != world.rules().named().motor || !target.canvas.allows(at))
      continue;
    const MotorState state{way != 0 ? MotorState::just_driven : MotorState::parked,
                           way != 0 && (way > 0) != motor.clockwise};
    world.put_state(at, state.in(world.state(at)));
  }
}

void add_joint(const Target& target, Joint joint) {
  const uint32_t seed =
      scramble(static_cast<uint32_t>(target.tick)) + static_cast<uint32_t>(target.player);
  joint.id = static_cast<JointId>(scramble(seed) >> 4);
  const JointId id = target.joints.add(target.canvas.world(), joint);
  PaintRecord* record = target.canvas.record();
  if (record == nullptr || id == 0) return;
  record->joints_made.push_back(id);
  record->anything = record->anything || record->handled.empty();
}

void cut_joint(Canvas canvas, Joints& joints, JointId id) {
  if (PaintRecord* record = canvas.record()) {
    record->joints_before.push_back(*joints.find(id));
    record->anything = record->anything || record->handled.empty();
  }
  joints.remove(canvas.world(), id);
}

void cut_dangling_joints(Canvas canvas, Joints& joints) {
  for (size_t i = joints.all().size(); i-- > 0;) {
    const auto [id, kind, ends, length] = joints.all()[i];
    if (!can_hold_a_joint(canvas.world(), ends[0]) || !can_hold_a_joint(canvas.world(), ends[1]))
      cut_joint(canvas, joints, id);
  }
}

void erase_joints(Canvas canvas, Joints& joints, Brush eraser, Point from, Point to) {
  if (joints.all().empty()) return;
  const Layout& layout = canvas.world().layout();
  // Any narrower, and it could slip between two cells of a slanting rope.
  eraser.radius = std::max(eraser.radius, 1);
  const std::vector<Span> spans = spans_of_stroke(layout.size(), eraser, from, to);
  const Rect box = swept_box(eraser.radius, from, to);
  const auto is_erased = [&](Point p) {
    return box.contains(p) &&
           std::any_of(spans.begin(), spans.end(),
                       [&](const Span& span) {
                         return span.y == p.y && span.left <= p.x && p.x <= span.right;
                       }) &&
           canvas.allows(layout.index(p));
  };
  for (size_t i = joints.all().size(); i-- > 0;) {
    const Joint& joint = joints.all()[i];
    const std::vector<Point> path = joint.path();
    if (std::any_of(path.begin(), path.end(), is_erased) &&
        canvas.allows(layout.index(joint.ends[0])) && canvas.allows(layout.index(joint.ends[1])))
      cut_joint(canvas, joints, joint.id);
  }
}

}  // namespace sandlot
