#include "common/passes/solids/joints_pass.hpp"

#include "common/passes/solids/motors.hpp"

namespace sandlot {
namespace {

constexpr Heat rope_burns_at = from_celsius(250);
constexpr Heat metal_melts_at = from_celsius(1100);
// A hinge or a weld that has been pulled so far out of true has come apart.
constexpr int max_strain_cells = 12;
constexpr int min_wound_length = 8;
constexpr int ticks_per_wound_cell = 2;
// A winch waits for a load that is so far behind, and pays out no more slack than this.
constexpr int winch_tolerance_cells = 4;

bool has_failed(const StepContext& step, const Joint& joint) {
  const World& world = step.world;
  if (!can_hold_a_joint(world, joint.ends[0]) || !can_hold_a_joint(world, joint.ends[1]))
    return true;
  if ((is_hinge(joint.kind) || joint.kind == JointKind::weld) &&
      std::abs(joint.span() - joint.length) > max_strain_cells)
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

void wind(const StepContext& step, Joint& rope, const Motor& motor) {
  const int way = way_of(step.world, motor);
  const int slack = rope.length - rope.span();
  const bool winds = way > 0 ? rope.length > min_wound_length && slack > -winch_tolerance_cells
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
