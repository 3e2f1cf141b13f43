#include "common/history/joint_undo.hpp"

#include "common/history/bonds.hpp"

namespace sandlot {
namespace {

// The joint with its ends where their cells now are, if they are anywhere. One that `was_stored`
// belongs with any cell that has just been put back under it.
std::optional<Joint> on_its_cells(const World& world, const BondedJoint& bonded, bool was_stored,
                                  const Changes& changed) {
  Joint joint = bonded.joint;
  for (size_t i = 0; i < joint.ends.size(); ++i) {
    Point& end = joint.ends[i];
    if (!world.layout().contains(end)) return std::nullopt;
    TaggedCell cell{.at = world.layout().index(end), .bond = bonded.bonds[i]};
    if (!can_hold_a_joint(world, end) || changed.cells.test(cell.at) != was_stored) {
      follow_bonds({&cell, 1}, changed);
      end = world.layout().point(cell.at);
    }
    if (!can_hold_a_joint(world, end)) return std::nullopt;
  }
  // What a weld held may have fallen since, and is held where it now lies.
  if (was_stored && joint.kind == JointKind::weld &&
      std::abs(joint.span() - joint.length) > max_strain_cells)
    joint.length = std::min(joint.span(), max_joint_length);
  return joint;
}

}  // namespace

std::vector<BondedJoint> with_bonds(const Layout& layout, std::span<const Piece> pieces,
                                    std::span<const Joint> joints) {
  const Fastenings fastenings = fastenings_of(layout, pieces, joints);
  std::vector<BondedJoint> bonded;
  for (size_t i = 0; i < joints.size(); ++i) {
    BondedJoint& each = bonded.emplace_back(BondedJoint{joints[i]});
    for (size_t end = 0; end < each.bonds.size(); ++end) {
      const auto [piece, cell] = fastenings[i][end];
      if (piece >= 0) each.bonds[end] = {pieces[piece].id, (*pieces[piece].shape)[cell]};
    }
  }
  return bonded;
}

void change_joints(World& world, Joints& joints, std::span<const BondedJoint> before,
                   JointChanges& step, Changes& changed) {
  const auto may_change = [&](const Joint& joint) {
    return changed.allows(world.layout().index(joint.ends[0])) &&
           changed.allows(world.layout().index(joint.ends[1]));
  };
  const std::vector<Joint> were = joints.all();
  JointChanges back;
  for (const BondedJoint& each : before) {
    const JointId id = each.joint.id;
    const std::optional<Joint> moved = on_its_cells(world, each, false, changed);
    const bool is_taken =
        std::count(step.to_take.begin(), step.to_take.end(), id) > 0 && may_change(each.joint);
    if (moved == each.joint && !is_taken) continue;
    back.to_put.push_back(each);
    joints.remove(world, id);
    if (moved && !is_taken) joints.add(world, *moved);
  }
  for (const BondedJoint& stored : step.to_put) {
    const std::optional<Joint> joint = on_its_cells(world, stored, true, changed);
    if (!joint || !may_change(*joint)) continue;
    const auto is_it = [&](const BondedJoint& each) { return each.joint.id == joint->id; };
    const auto was = std::find_if(before.begin(), before.end(), is_it);
    if (was == before.end()) {
      back.to_take.push_back(joint->id);
    } else if (std::none_of(back.to_put.begin(), back.to_put.end(), is_it)) {
      back.to_put.push_back(*was);
    }
    joints.remove(world, joint->id);
    joints.add(world, *joint);
  }
  step = std::move(back);
  changed.joints_changed = changed.joints_changed || joints.all() != were;
}

}  // namespace sandlot
