#include "server/mechanics/body.hpp"

#include "server/mechanics/outline.hpp"

#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr float motor_radians_per_second = 1.5F;
// In cells. A piece is corrected once its reckoning is further out.
constexpr float max_error_cells = 0.45F;
// Well within the time for which a piece stays awake, so that it is put to rest while the room
// runs.
constexpr int resting_ticks = 40;
// One hand lifts so many cells of water, and friends can lift more.
constexpr float strength_of_a_hand = 60'000;
// A piece of more shapes than this is ragged. It is stopped at the moment of an impact only if it
// is fast enough to pass through a wall.
constexpr size_t max_plain_trapezoids = 12;
constexpr float least_impact_speed = cell_speed;
constexpr int max_impacts_per_tick = 64;
// How far a see-saw tips either way, in radians, and how far over its post it may have been drawn.
constexpr float max_tilt = 0.6F;
constexpr int max_gap_over_post = 4;

std::vector<RowRun> runs_of(const std::vector<Point>& shape) {
  std::vector<RowRun> runs;
  for (const Point p : shape) {
    if (runs.empty() || runs.back().y != p.y || runs.back().right != p.x)
      runs.push_back({p.y, p.x, p.x});
    ++runs.back().right;
  }
  return runs;
}

b2MassData mass_of(const World& world, const Piece& piece) {
  const auto mass_of_cell = [&](size_t i) {
    return cell_mass(std::max(world.rules().spec(world.material((*piece.places)[i])).density, 100));
  };
  b2MassData mass{0, {0, 0}, 0};
  for (size_t i = 0; i < piece.size(); ++i) {
    mass.mass += mass_of_cell(i);
    mass.center += mass_of_cell(i) * in_metres((*piece.shape)[i]);
  }
  mass.center *= 1 / mass.mass;
  for (size_t i = 0; i < piece.size(); ++i) {
    mass.I += mass_of_cell(i) * ((in_metres((*piece.shape)[i]) - mass.center).LengthSquared() +
                                 metres_per_cell * metres_per_cell / 6);
  }
  // Box2D wants it about the origin, and takes this off again. Rounding must leave it something.
  mass.I += 1.001F * mass.mass * mass.center.LengthSquared();
  return mass;
}

bool is_disturbed(const Simulation& simulation, Rect box) {
  const World& world = simulation.world();
  const Air& air = simulation.air();
  box = box.grown(2).within(world.size());
  if (any_cell_in(world.layout(), box,
                  [&](Strip strip) { return world.waking().stirred().cells(strip); }))
    return true;
  const std::array<Point, 4> corners{{{box.left, box.top},
                                      {box.right - 1, box.top},
                                      {box.left, box.bottom - 1},
                                      {box.right - 1, box.bottom - 1}}};
  return !air.asleep() && std::any_of(corners.begin(), corners.end(), [&](Point p) {
    const Point wind = air.velocity(p);
    return std::abs(wind.x) + std::abs(wind.y) > air_cell_speed / 2;
  });
}

}  // namespace

PieceBody::PieceBody(b2World& world, b2Body* ground, const Simulation& simulation,
                     const Piece& piece)
    : ground_(ground), mount_(piece.mount) {
  const PieceMotion& motion = piece.motion;
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = 1.0F / fine_per_cell * in_metres(motion.at);
  definition.angle = static_cast<float>(motion.angle) * radians_per_part;
  definition.linearVelocity = 1.0F / fine_per_cell / seconds_per_tick * in_metres(motion.velocity);
  definition.angularVelocity =
      static_cast<float>(motion.spin) * radians_per_part / seconds_per_tick;
  definition.userData.pointer = reinterpret_cast<uintptr_t>(this);
  body_ = world.CreateBody(&definition);
  fit(simulation, piece);
  if (mount_ == Mount::none) return;

  b2RevoluteJointDef pin;
  pin.Initialize(ground, body_, definition.position);
  pin.collideConnected = true;
  pin.enableMotor = true;
  // A plain pin has only a little friction. A motor can lift the piece's own weight at its rim.
  const float rim_torque =
      body_->GetMass() * gravity_of(normal_gravity) * static_cast<float>(reach_) * metres_per_cell;
  pin.maxMotorTorque = rim_torque * (mount_ == Mount::pin ? 0.002F : 3);
  pin.motorSpeed = mount_ == Mount::pin ? 0
                                        : motor_radians_per_second *
                                              (mount_ == Mount::clockwise_motor ? 1.0F : -1.0F);
  pin_ = static_cast<b2RevoluteJoint*>(world.CreateJoint(&pin));
  motor_speed_ = pin.motorSpeed;
  pinned_at_ = definition.angle;
}

void PieceBody::fit(const Simulation& simulation, const Piece& piece) {
  shape_ = piece.shape;
  reach_ = piece.reach();
  // Losing its fixtures takes its middle, and with that its speed, elsewhere.
  const b2Vec2 velocity = body_->GetLinearVelocityFromLocalPoint({0, 0});
  while (b2Fixture* fixture = body_->GetFixtureList()) body_->DestroyFixture(fixture);
  const World& world = simulation.world();
  const auto is_spring = [&](Index at) {
    return world.rules().spec(world.material(at)).behaviour == Behaviour::spring;
  };
  const bool springy = 2 * std::count_if(piece.places->begin(), piece.places->end(), is_spring) >
                       std::ssize(*piece.places);
  const std::vector<b2PolygonShape> shapes =
      trapezoids_over(runs_of(*shape_), max_piece_trapezoids);
  ragged_ = shapes.size() > max_plain_trapezoids;
  for (const b2PolygonShape& shape : shapes) {
    b2Fixture* fixture = body_->CreateFixture(&shape, 0);
    fixture->SetFriction(0.5F);
    fixture->SetRestitution(springy ? 0.85F : 0.12F);
    fixture->SetRestitutionThreshold(2 * cell_speed);
  }
  const b2MassData mass = mass_of(simulation.world(), piece);
  body_->SetMassData(&mass);
  for (const Index at : *piece.places) {
    const auto speed = cracking_speed(simulation.rules().spec(simulation.world().material(at)));
    if (speed && (!cracking_speed_ || speed < cracking_speed_)) cracking_speed_ = speed;
  }
  body_->SetLinearVelocity(
      velocity + b2Cross(body_->GetAngularVelocity(), body_->GetWorldVector(mass.center)));
  body_->SetAwake(true);
}

bool PieceBody::stands_for(const Piece& piece) const {
  const Point apart = nearest_cell(piece.motion.at - motion().at);
  if (piece.mount != mount_) return false;
  if (piece.shape == shape_) return std::abs(apart.x) + std::abs(apart.y) <= 8;
  // An undo may have put it back as it lay before.
  const int turned = std::abs(wrapped_angle(piece.motion.angle - motion().angle));
  return std::abs(apart.x) + std::abs(apart.y) <= 2 &&
         static_cast<float>(turned * reach_) * radians_per_part <= 2;
}

// A plank that is pinned on a post would jam on the post's corners. So it takes no notice of those,
// and is stopped by its pin instead. The few cells that find the post in their way lie beside it.
void PieceBody::find_post(const Simulation& simulation, const Piece& piece) {
  const World& world = simulation.world();
  const auto is_fixed = [&](Point p) {
    const Index at = world.layout().index(p);
    return world.rules().is_solid(world.material(at)) && !simulation.pieces().holds(at);
  };
  post_top_ = {};
  Point top = piece.laid.origin;
  for (int gap = 0; world.layout().contains(top) && !is_fixed(top) && gap <= max_gap_over_post;
       ++top.y)
    gap += simulation.pieces().holds(world.layout().index(top)) ? 0 : 1;
  const int most = reach_ / 2;
  if (world.layout().contains(top) && is_fixed(top) && top.y - piece.laid.origin.y <= most &&
      std::abs(body_->GetAngle()) < 1.2F * max_tilt) {
    int left = top.x;
    int right = top.x + 1;
    while (left > 0 && right - left <= most && is_fixed({left - 1, top.y})) --left;
    while (right < world.size().width && right - left <= most && is_fixed({right, top.y})) ++right;
    // A post may be wider just under its top, and may stand in a notch of the plank.
    const int margin = 3 + (right - left + top.y - piece.laid.origin.y) / 2;
    if (right - left <= most) post_top_ = Rect{left, top.y, right, top.y + 1}.grown(margin);
  }
  pin_->SetLimits(-max_tilt - pinned_at_, max_tilt - pinned_at_);
  pin_->EnableLimit(!post_top_.empty());
}

void PieceBody::prepare(const Simulation& simulation, const Piece& piece, Terrain& terrain) {
  if (std::exchange(boxed_, piece.places) != piece.places)
    box_ = box_around(simulation.world().layout(), *piece.places);
  if (piece.shape != shape_) fit(simulation, piece);
  impacts_left_ = max_impacts_per_tick;
  hold(simulation, piece.id);
  if (motor_speed_ != 0 && simulation.world().layout().contains(piece.laid.origin)) {
    const Cell hub = simulation.world().cell(piece.laid.origin);
    pin_->SetMotorSpeed(
        is_switched_off(simulation.rules().spec(hub.material), hub.state) ? 0 : motor_speed_);
  }
  if (!body_->IsAwake() && is_disturbed(simulation, box_)) body_->SetAwake(true);
  was_awake_ = body_->IsAwake();
  if (!was_awake_) return;
  if (mount_ == Mount::pin) find_post(simulation, piece);
  terrain.cover(simulation, box_.grown(2 * max_cells_per_tick));
  velocity_before_ = body_->GetLinearVelocity();
  const Surroundings surroundings = apply_forces(simulation, piece, box_, *body_);
  wet_ = surroundings.wet;
  lie_on(surroundings.bed);

  // Nothing in the world goes faster, even after this tick's gravity.
  const float fall = gravity_of(simulation.climate().gravity) * seconds_per_tick;
  const b2Vec2 limit(max_cells_per_tick * cell_speed, max_cells_per_tick * cell_speed);
  body_->SetLinearVelocity(b2Clamp(body_->GetLinearVelocity(), -limit, limit - b2Vec2(0, fall)));
  const float spin = std::min(limit.x / (static_cast<float>(reach_) * metres_per_cell), 20.0F);
  body_->SetAngularVelocity(b2Clamp(body_->GetAngularVelocity(), -spin, spin));
  body_->SetLinearDamping(wet_ ? 4 : simulation.climate().gravity == 0 ? 0.3F : 0);
  body_->SetAngularDamping(!hands_.empty() || (wet_ && mount_ == Mount::none) ? 5 : 0.3F);
  // So that a held piece cannot be dragged through a thin one.
  body_->SetBullet(!hands_.empty());
}

void PieceBody::hold(const Simulation& simulation, PieceId id) {
  b2World& world = *body_->GetWorld();
  std::map<PlayerId, b2MouseJoint*> kept;
  for (const Grip& grip : simulation.pieces().grips()) {
    if (grip.piece != id) continue;
    b2MouseJoint*& joint = kept[grip.player] = std::exchange(hands_[grip.player], nullptr);
    if (joint == nullptr) {
      b2MouseJointDef hand;
      hand.bodyA = ground_;
      hand.bodyB = body_;
      hand.collideConnected = true;
      hand.target = body_->GetWorldPoint(in_metres(grip.held));
      hand.maxForce =
          std::min(8 * body_->GetMass(), strength_of_a_hand) * gravity_of(normal_gravity);
      b2LinearStiffness(hand.stiffness, hand.damping, 5, 1.2F, ground_, body_);
      joint = static_cast<b2MouseJoint*>(world.CreateJoint(&hand));
    }
    joint->SetTarget(in_metres(grip.hand));
  }
  for (const auto& [player, joint] : std::exchange(hands_, kept)) {
    if (joint == nullptr) continue;
    world.DestroyJoint(joint);
    quiet_ticks_ = 0;
  }
}

// Powder is friction that acts in every direction, and is let go of as soon as the piece lifts off.
void PieceBody::lie_on(const Bed& bed) {
  b2World& world = *body_->GetWorld();
  if (bed_ != nullptr) world.DestroyJoint(std::exchange(bed_, nullptr));
  if (bed.force == 0 ||
      b2Dot(body_->GetLinearVelocityFromWorldPoint(bed.middle), bed.way) < -0.1F * cell_speed)
    return;
  b2FrictionJointDef friction;
  friction.Initialize(ground_, body_, bed.middle);
  friction.collideConnected = true;
  // What is driven or held ploughs through it.
  const float most = hands_.empty() && mount_ == Mount::none
                         ? b2_maxFloat
                         : 2 * body_->GetMass() * gravity_of(normal_gravity);
  friction.maxForce = std::min(bed.force, most);
  friction.maxTorque =
      bed.torque * friction.maxForce / bed.force / (mount_ == Mount::none ? 1.0F : 4.0F);
  bed_ = world.CreateJoint(&friction);
}

void PieceBody::note_knock(b2Vec2 at, float speed) {
  const int fine = std::min(rounded(speed / cell_speed * fine_per_cell), 4 * max_piece_speed);
  if (fine > knock_.speed) knock_ = {.at = in_cells(at), .speed = fine};
}

bool PieceBody::take_impact() {
  const float rim_speed =
      body_->GetLinearVelocity().Length() +
      std::abs(body_->GetAngularVelocity()) * static_cast<float>(reach_) * metres_per_cell;
  return (!ragged_ || rim_speed >= least_impact_speed) && impacts_left_-- > 0;
}

// Box2D would never let a floating piece sleep, since its buoyancy changes by whole rows.
bool PieceBody::has_come_to_rest() {
  const float strayed = (body_->GetPosition() - quiet_at_).Length() / metres_per_cell +
                        std::abs(body_->GetAngle() - quiet_angle_) * static_cast<float>(reach_);
  if (strayed > (wet_ ? 2.0F : 0.3F) || !hands_.empty()) {
    quiet_at_ = body_->GetPosition();
    quiet_angle_ = body_->GetAngle();
    quiet_ticks_ = 0;
  }
  if (++quiet_ticks_ < resting_ticks) return false;
  quiet_ticks_ = 0;
  return true;
}

PieceMotion PieceBody::motion() const {
  const b2Vec2 velocity = body_->GetLinearVelocityFromLocalPoint({0, 0});
  return {.at = in_cells(body_->GetPosition(), fine_per_cell),
          .angle = rounded(std::remainder(body_->GetAngle(), 2 * b2_pi) / radians_per_part),
          .velocity = in_cells(seconds_per_tick * velocity, fine_per_cell),
          .spin = rounded(body_->GetAngularVelocity() * seconds_per_tick / radians_per_part)};
}

void PieceBody::report(const Simulation& simulation, const Piece& piece, Steer& steer) {
  if (const Knock knock = std::exchange(knock_, {});
      cracking_speed_ && knock.speed >= *cracking_speed_) {
    steer.knocks.push_back({piece.id, within_margin(knock.at), knock.speed});
  }
  if (body_->IsAwake() && has_come_to_rest()) body_->SetAwake(false);
  const bool awake = body_->IsAwake();
  if (!awake && piece.awake_ticks == 0) return;

  const int gravity = simulation.climate().gravity;
  const PieceMotion expected = dead_reckoned(piece, simulation.pieces().grips(), gravity);
  const PieceMotion real = motion();
  const float fall = gravity_of(gravity) * seconds_per_tick;
  const float gained = body_->GetLinearVelocity().y - velocity_before_.y;
  const PieceMotion by{real.at - expected.at, wrapped_angle(real.angle - expected.angle),
                       real.velocity - expected.velocity, real.spin - expected.spin,
                       awake && was_awake_ && gravity > 0 && std::abs(gained - fall) < fall / 3};
  const float error =
      static_cast<float>(std::max(std::abs(by.at.x), std::abs(by.at.y))) / fine_per_cell +
      static_cast<float>(std::abs(by.angle) * reach_) * radians_per_part;
  // What bobs or creeps by less than a cell is left lying, or it would keep stirring what is near.
  const bool lying =
      piece.motion.velocity == Point{} && piece.motion.spin == 0 && !piece.motion.falls;
  const float allowed = lying && wet_ ? 1.5F : max_error_cells;
  const bool would_drift = !awake && !lying;
  // The room must go on running for a piece that has only begun to move.
  const bool would_doze =
      awake && piece.awake_ticks <= 1 && !wet_ && (real.velocity != Point{} || real.spin != 0);
  if (error > allowed || would_drift || would_doze) steer.corrections.push_back({piece.id, by});
}

}  // namespace sandlot
