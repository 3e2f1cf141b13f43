#include "common/passes/solids/joints_pass.hpp"

#include "common/passes/solids/motors.hpp"

namespace sandlot {
namespace {

constexpr Heat rope_burns_at = from_celsius(250);
constexpr Heat metal_melts_at = from_celsius(1100);
constexpr int min_wound_length = 8;
constexpr int ticks_per_wound_cell = 2;
// A winch waits for a load that is so far behind, and pays out no more slack than this.
constexpr int winch_tolerance_cells = 4;

// A piece's cell may have been squeezed aside, for a tick, from where its pose puts it.
Point rightful_place(const StepContext& step, Point cell) {
  const Index at = step.world.layout().index(cell);
  const Piece* piece = step.pieces.piece_at(at);
  if (piece == nullptr) return cell;
  const auto number =
      std::find(piece->places->begin(), piece->places->end(), at) - piece->places->begin();
  return piece->laid.origin + Rotation(piece->laid.angle)((*piece->shape)[number]);
}

bool is_pulled_apart(const StepContext& step, Joint joint) {
  const auto is_strained = [&] { return std::abs(joint.span() - joint.length) > max_strain_cells; };
  if (!(is_hinge(joint.kind) || joint.kind == JointKind::weld) || !is_strained()) return false;
  for (Point& end : joint.ends) end = rightful_place(step, end);
  return is_strained();
}

bool has_failed(const StepContext& step, const Joint& joint) {
  const World& world = step.world;
  if (!can_hold_a_joint(world, joint.ends[0]) || !can_hold_a_joint(world, joint.ends[1]) ||
      is_pulled_apart(step, joint))
    return true;
  const bool is_rope = joint.kind == JointKind::rope;
  for (const Point p : joint.path()) {
    if (!world.layout().contains(p)) continue;
    const Cell cell = world.cell(p);
    const MaterialSpec& s = step.rules.spec(cell.material);
    if (is_rope ? s.ignites || cell.heat > rope_burns_at : cell.heat > metal_melts_at) return true;
  }
  return false;
}

// Whether what hangs on a winch's rope has come up to its drum.
bool is_wound_home(const StepContext& step, const Joint& rope, const Motor& motor) {
  const Layout& layout = step.world.layout();
  const Piece* load = step.pieces.piece_at(layout.index(rope.ends[rope.ends[0] == motor.hub]));
  const int near = motor.reach + 2 * winch_tolerance_cells;
  return rope.length <= min_wound_length ||
         (load != nullptr && std::any_of(load->places->begin(), load->places->end(), [&](Index at) {
            const Point by = layout.point(at) - motor.hub;
            return by.x * by.x + by.y * by.y <= near * near;
          }));
}

void wind(const StepContext& step, Joint& rope, const Motor& motor) {
  const int way = way_of(step.world, motor);
  const int slack = rope.length - rope.span();
  const bool winds = way > 0 ? slack > -winch_tolerance_cells && !is_wound_home(step, rope, motor)
                             : rope.length < max_joint_length && slack < winch_tolerance_cells;
  if (way == 0 || !winds) return;
  step.keep_awake(step.world.layout().index(motor.hub));
  if (step.world.tick() % ticks_per_wound_cell == 0) rope.length -= way;
}

}  // namespace

void tend_joints(const StepContext& step, bool /*everywhere*/) {
  std::vector<Joint>& all = step.joints.all();
  for (size_t i = all.size(); i-- > 0;) {
    if (has_failed(step, all[i])) step.joints.remove(step.world, all[i].id);
  }
  if (all.empty()) return;
  for (const Motor& motor : motors_of(step.world, step.pieces, step.joints)) {
    for (Joint& joint : all) {
      if (joint.kind == JointKind::rope &&
          (joint.ends[0] == motor.hub || joint.ends[1] == motor.hub))
        wind(step, joint, motor);
    }
  }
}

}  // namespace sandlot
