#include "server/mechanics/linkage.hpp"

#include "common/passes/solids/motors.hpp"

namespace sandlot {
namespace {

// A wheel's motor drives its rim at this speed, and can climb a slope of about one in one.
constexpr float rim_speed = 1.5F * cell_speed;
constexpr float max_wheel_radians_per_second = 14;
// A spring stretches by so many cells under the lighter of what it joins.
constexpr float spring_sag_cells = 5;
constexpr float spring_damping_ratio = 0.15F;
// A load is the mean over about so many steps, so that a joint stands a jerk.
constexpr float steps_in_a_load = 24;

// In cells of water.
float strength_of(JointKind kind) {
  return kind == JointKind::rope ? 15'000 : kind == JointKind::spring ? 10'000 : 60'000;
}

float metres_in(int cells) { return static_cast<float>(cells) * metres_per_cell; }

}  // namespace

Linkage::Linkage(b2World& world, b2Body* ground) : world_(world), ground_(ground) {
  world.SetDestructionListener(this);
}

void Linkage::SayGoodbye(b2Joint* joint) {
  std::erase_if(links_, [&](const auto& entry) { return entry.second.joint == joint; });
}

b2Joint* Linkage::make(const Joint& joint, const std::array<End, 2>& ends) {
  const auto& [first, second] = ends;
  if (is_hinge(joint.kind)) {
    b2RevoluteJointDef hinge;
    hinge.Initialize(second.body, first.body,
                     first.piece != nullptr ? first.piece->axle_near(first.at) : first.at);
    hinge.collideConnected = true;
    hinge.enableMotor = true;
    return world_.CreateJoint(&hinge);
  }
  if (joint.kind == JointKind::weld) {
    b2WeldJointDef weld;
    weld.Initialize(first.body, second.body, 0.5F * (first.at + second.at));
    weld.collideConnected = first.piece == nullptr || second.piece == nullptr;
    return world_.CreateJoint(&weld);
  }
  b2DistanceJointDef line;
  const auto anchor = [](const End& end) {
    return end.piece != nullptr ? end.piece->axle_near(end.at) : end.at;
  };
  line.Initialize(first.body, second.body, anchor(first), anchor(second));
  line.collideConnected = true;
  line.minLength = 0;
  if (joint.kind == JointKind::spring) {
    float mass = b2_maxFloat;
    for (const End& end : ends) {
      if (end.piece != nullptr) mass = std::min(mass, end.body->GetMass());
    }
    line.length = metres_in(joint.length);
    line.minLength = line.length / 5;
    line.maxLength = std::max(3 * line.length, metres_in(60));
    line.stiffness = mass * gravity_of(normal_gravity) / (spring_sag_cells * metres_per_cell);
    line.damping = 2 * spring_damping_ratio * std::sqrt(line.stiffness * mass);
  }
  return world_.CreateJoint(&line);
}

void Linkage::adjust(const Simulation& simulation, const Joint& joint,
                     const std::array<End, 2>& ends, b2Joint& made) {
  const auto wake = [&] {
    for (const End& end : ends) {
      if (end.piece != nullptr) end.body->SetAwake(true);
    }
  };
  if (joint.kind == JointKind::rope) {
    auto& rope = static_cast<b2DistanceJoint&>(made);
    const float length = metres_in(std::max(joint.length, 1));
    if (rope.GetMaxLength() != length) wake();
    rope.SetMaxLength(length);
  }
  if (!is_hinge(joint.kind)) return;
  auto& hinge = static_cast<b2RevoluteJoint&>(made);
  const PieceBody& turning = ends[0].piece != nullptr ? *ends[0].piece : *ends[1].piece;
  const float arm = metres_in(turning.reach());
  const float rim_torque = turning.assembly_mass() * gravity_of(normal_gravity) * arm;
  const bool is_wheel = turning.is_round();
  const int way =
      is_motor(joint.kind)
          ? way_of(simulation.world(), {joint.ends[0], joint.kind == JointKind::clockwise_motor})
          : 0;
  hinge.SetMaxMotorTorque(rim_torque * (!is_motor(joint.kind) ? 0.004F : is_wheel ? 0.6F : 2));
  hinge.SetMotorSpeed(static_cast<float>(way) *
                      (is_wheel ? std::min(rim_speed / arm, max_wheel_radians_per_second)
                                : motor_radians_per_second));
}

void Linkage::update(const Simulation& simulation, Bodies& bodies) {
  const std::vector<Piece>& pieces = simulation.pieces().all();
  const std::vector<Joint>& joints = simulation.joints().all();
  const Fastenings fastenings = fastenings_of(simulation.world().layout(), pieces, joints);
  const std::vector<int> firsts = assemblies_of(pieces.size(), fastenings);
  std::vector<bool> is_joined(pieces.size());
  for (const auto& ends : fastenings) {
    for (const Fastening end : ends) {
      if (end.piece >= 0) is_joined[end.piece] = true;
    }
  }
  std::map<int, std::vector<PieceBody*>> assemblies;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const auto body = bodies.find(pieces[i].id);
    if (body == bodies.end()) continue;
    body->second.join_assembly(is_joined[i] ? firsts[i] : -1, body->second.body().GetMass());
    if (is_joined[i]) assemblies[firsts[i]].push_back(&body->second);
  }
  assemblies_.clear();
  for (auto& [first, members] : assemblies) {
    float mass = 0;
    for (PieceBody* member : members) mass += member->body().GetMass();
    for (PieceBody* member : members) member->join_assembly(first, mass);
    assemblies_.push_back(std::move(members));
  }

  std::map<JointId, Link> old = std::exchange(links_, {});
  for (size_t i = 0; i < joints.size(); ++i) {
    const Joint& joint = joints[i];
    Link link{.kind = joint.kind};
    std::array<End, 2> ends;
    for (size_t end = 0; end < ends.size(); ++end) {
      const auto [piece, cell] = fastenings[i][end];
      link.cells[end] = in_metres(piece < 0 ? joint.ends[end] : (*pieces[piece].shape)[cell]);
      const auto body = piece < 0 ? bodies.end() : bodies.find(pieces[piece].id);
      if (piece < 0) ends[end] = {nullptr, ground_, link.cells[end]};
      if (body == bodies.end()) continue;
      link.piece = body->first;
      ends[end] = {&body->second, &body->second.body(),
                   body->second.body().GetWorldPoint(link.cells[end])};
    }
    if (ends[0].body == nullptr || ends[1].body == nullptr || ends[0].body == ends[1].body)
      continue;
    const auto is_same = [&](const Link& other) {
      const std::set<b2Body*> joined{other.joint->GetBodyA(), other.joint->GetBodyB()};
      return joined == std::set{ends[0].body, ends[1].body} && other.cells == link.cells;
    };
    if (const auto was = old.find(joint.id); was != old.end() && is_same(was->second)) {
      link.joint = was->second.joint;
      link.load = was->second.load;
      old.erase(was);
    } else {
      link.joint = make(joint, ends);
      for (const End& end : ends) end.body->SetAwake(true);
    }
    adjust(simulation, joint, ends, *link.joint);
    links_.emplace(joint.id, link);
  }
  for (const auto& [id, link] : old) world_.DestroyJoint(link.joint);

  for (auto& [id, body] : bodies)
    body.notice_surroundings(simulation, *simulation.pieces().find(id));
  for (const std::vector<PieceBody*>& members : assemblies_) {
    if (std::none_of(members.begin(), members.end(),
                     [](PieceBody* member) { return member->body().IsAwake(); }))
      continue;
    for (PieceBody* member : members) {
      if (!member->body().IsAwake()) member->body().SetAwake(true);
    }
  }
}

void Linkage::measure_loads(float seconds) {
  for (auto& [id, link] : links_) {
    if (!link.joint->GetBodyA()->IsAwake() && !link.joint->GetBodyB()->IsAwake()) continue;
    const float load =
        link.joint->GetReactionForce(1 / seconds).Length() / gravity_of(normal_gravity);
    link.load += (load - link.load) / steps_in_a_load;
  }
}

void Linkage::report(Steer& steer) {
  for (const auto& [id, link] : links_) {
    if (link.load > strength_of(link.kind)) steer.snaps.push_back({link.piece, id});
  }
  for (const std::vector<PieceBody*>& members : assemblies_) {
    if (std::all_of(members.begin(), members.end(),
                    [](PieceBody* member) { return member->is_quiet(); })) {
      for (PieceBody* member : members) member->put_to_rest();
    }
  }
}

}  // namespace sandlot
