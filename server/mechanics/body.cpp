#include "server/mechanics/body.hpp"

#include "common/passes/solids/cavity.hpp"
#include "common/passes/vector/tile_scan.hpp"
#include "server/mechanics/machines.hpp"
#include "server/mechanics/measures.hpp"

namespace sandlot {
namespace {

// In cells. A piece is corrected once its reckoning is further out.
constexpr float max_error_cells = 0.45F;
// Well within the time for which a piece stays awake, so that it is put to rest while the room
// runs.
constexpr int resting_ticks = 40;
// A piece of more shapes than this is ragged. It is stopped at the moment of an impact only if it
// is fast enough to pass through a wall.
constexpr size_t max_plain_trapezoids = 12;
constexpr float least_impact_speed = cell_speed;
constexpr int max_impacts_per_tick = 64;
// Pieces that are hinged do not collide so near their hinge.
constexpr float hinge_clearance_cells = 10;
constexpr float tyre_friction = 1.6F;
constexpr float max_mass_ratio = 3;
constexpr float least_bullet_speed = 1.5F * cell_speed;
constexpr float ticks_to_warm = 90;
constexpr int ticks_between_weighings = 8;
// Nothing that is lighter than air rises faster.
constexpr float top_rising_speed = 1.5F * cell_speed;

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

// Whether a magnet near a box has moved or been switched.
bool has_magnet_changed(const World& world, Rect box) {
  const MaterialSet& magnets = world.rules().sets().magnets;
  return world.holds_any(magnets) &&
         any_cell_in(world.layout(), box.grown(magnet_reach_cells), [&](Strip strip) {
           const uint64_t stirred = world.waking().stirred().cells(strip);
           return stirred != 0 ? stirred & cells_in_set(world, strip, magnets) : 0;
         });
}

b2Body* make_body(b2World& world, const PieceMotion& motion, PieceBody* owner) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = 1.0F / fine_per_cell * in_metres(motion.at);
  definition.angle = static_cast<float>(motion.angle) * radians_per_part;
  definition.linearVelocity = 1.0F / fine_per_cell / seconds_per_tick * in_metres(motion.velocity);
  definition.angularVelocity =
      static_cast<float>(motion.spin) * radians_per_part / seconds_per_tick;
  definition.userData.pointer = reinterpret_cast<uintptr_t>(owner);
  return world.CreateBody(&definition);
}

}  // namespace

PieceBody::PieceBody(b2World& world, b2Body* ground, const Simulation& simulation,
                     const Piece& piece)
    : body_(make_body(world, piece.motion, this)),
      ground_(ground),
      mount_(piece.mount),
      hands_(ground, body_) {
  fit(simulation, piece);
  if (mount_ != Mount::none) pin_.emplace(*ground, *body_, mount_, reach_);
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
  const Features& features = world.rules().features();
  const std::optional<b2CircleShape> disc = features.joints ? circle_over(*shape_) : std::nullopt;
  const auto add_fixture = [&](const b2Shape& shape) {
    b2Fixture* fixture = body_->CreateFixture(&shape, 0);
    fixture->SetFriction(0.5F);
    fixture->SetRestitution(springy ? 0.85F : 0.12F);
    fixture->SetRestitutionThreshold(2 * cell_speed);
  };
  const std::vector<b2PolygonShape> shapes =
      disc ? std::vector<b2PolygonShape>()
           : trapezoids_over(runs_of(*shape_), max_piece_trapezoids);
  ragged_ = shapes.size() > max_plain_trapezoids;
  for (const b2PolygonShape& shape : shapes) add_fixture(shape);
  if (disc) add_fixture(*disc);
  disc_radius_ = disc ? disc->m_radius : 0;
  disc_middle_ = disc ? disc->m_p : b2Vec2_zero;
  const b2MassData mass = loaded_mass_ = own_mass_ = mass_of(simulation.world(), piece);
  bracing_ = 1;
  body_->SetMassData(&mass);
  assembly_mass_ = mass.mass;
  rim_ = rim_of(*shape_);
  cargo_mass_ = iron_mass_ = 0;
  cavity_ = features.cargo ? cavity_of(*shape_) : std::vector<Point>();
  for (const Index at : *piece.places) {
    if (features.joints && world.material(at) == world.rules().named().iron)
      iron_mass_ += cell_mass(world.rules().spec(world.material(at)).density);
  }
  for (const Index at : *piece.places) {
    const auto speed = cracking_speed(simulation.rules().spec(simulation.world().material(at)));
    if (speed && (!cracking_speed_ || speed < cracking_speed_)) cracking_speed_ = speed;
  }
  body_->SetLinearVelocity(
      velocity + b2Cross(body_->GetAngularVelocity(), body_->GetWorldVector(mass.center)));
  body_->SetAwake(true);
  weigh(simulation, piece);
}

// What is shut inside it counts as spread evenly through its cavity.
void PieceBody::weigh(const Simulation& simulation, const Piece& piece) {
  const World& world = simulation.world();
  const Rotation turned(piece.laid.angle);
  float cargo = 0;
  b2Vec2 sum{0, 0};
  float squares = 0;
  for (const Point offset : cavity_) {
    const Point p = piece.laid.origin + turned(offset);
    if (world.layout().contains(p) && world.rules().is_loose(world.cell(p).material))
      cargo += cell_mass(world.rules().spec(world.cell(p).material).density);
    sum += in_metres(offset);
    squares += in_metres(offset).LengthSquared();
  }
  if (std::abs(cargo - cargo_mass_) <= 0.01F * own_mass_.mass) return;
  cargo_mass_ = cargo;
  const float each = cargo / static_cast<float>(cavity_.size());
  b2MassData mass{own_mass_.mass + cargo, own_mass_.mass * own_mass_.center + each * sum,
                  own_mass_.I + 1.001F * each * squares};
  mass.center *= 1 / mass.mass;
  body_->SetMassData(&(loaded_mass_ = mass));
  bracing_ = 1;
}

// Box2D lets a heavy body squeeze through a light one that it pins down. So one that lies on
// something, and has a much heavier one over it, is taken for heavier than it is.
void PieceBody::brace() {
  float heaviest = 0;
  bool is_borne = false;
  for (const b2ContactEdge* edge = body_->GetContactList(); edge != nullptr; edge = edge->next) {
    const b2Body& other = *edge->other;
    const bool is_over =
        other.GetType() == b2_dynamicBody && other.GetWorldCenter().y < body_->GetWorldCenter().y;
    if (is_over) heaviest = std::max(heaviest, other.GetMass());
    // Once it is pinned down it may rattle, and be clear of what it lies on for a moment.
    is_borne = is_borne || (!is_over && (edge->contact->IsTouching() || bracing_ > 1));
  }
  const float bracing = is_borne && assembly_ < 0 && !pin_
                            ? std::max(heaviest / max_mass_ratio / loaded_mass_.mass, 1.0F)
                            : 1;
  if (std::exchange(bracing_, bracing) == bracing) return;
  const b2MassData mass{bracing * loaded_mass_.mass, loaded_mass_.center, bracing * loaded_mass_.I};
  body_->SetMassData(&mass);
}

b2Vec2 PieceBody::axle_near(b2Vec2 at) const {
  const b2Vec2 middle = body_->GetWorldPoint(disc_middle_);
  return is_round() && (at - middle).Length() <= 2 * metres_per_cell ? middle : at;
}

float PieceBody::rim_speed() const {
  return is_round()
             ? 0
             : std::abs(body_->GetAngularVelocity()) * static_cast<float>(reach_) * metres_per_cell;
}

float PieceBody::energy() const {
  const float inertia =
      body_->GetInertia() - body_->GetMass() * body_->GetLocalCenter().LengthSquared();
  const float spin = is_round() ? 0 : body_->GetAngularVelocity();
  return (body_->GetMass() * body_->GetLinearVelocity().LengthSquared() + inertia * spin * spin) /
         (2 * cell_speed * cell_speed);
}

void PieceBody::kick(b2Vec2 way, float energy) {
  const float along = std::max(b2Dot(body_->GetLinearVelocity(), way), 0.0F);
  const float speed =
      std::sqrt(along * along + 2 * energy * cell_speed * cell_speed / body_->GetMass());
  body_->ApplyLinearImpulseToCenter((speed - along) * body_->GetMass() * way, true);
}

void PieceBody::break_through(Rect cells, float kept) {
  breaking_ = cells.grown(3);
  body_->SetLinearVelocity(kept * body_->GetLinearVelocity());
  body_->SetAngularVelocity(kept * body_->GetAngularVelocity());
}

// The force builds up for as long as the piece lags, so it finds whatever the load needs.
void PieceBody::push(b2Vec2 velocity, float most) {
  const float speed = velocity.Normalize();
  const float lag =
      (speed - b2Dot(body_->GetLinearVelocity(), velocity)) * assembly_mass_ / seconds_per_tick;
  push_force_ = std::clamp(push_force_ + 0.4F * lag, 0.0F, most);
  if (most == 0) return;
  body_->ApplyForceToCenter(std::clamp(push_force_ + 0.5F * lag, 0.0F, most) * velocity, true);
  body_->SetAngularDamping(30);
}

void PieceBody::propel(b2Vec2 force, float torque) {
  body_->ApplyForceToCenter(force, true);
  body_->ApplyTorque(torque, true);
  body_->SetAngularDamping(6);
  body_->SetLinearDamping(
      std::max(body_->GetLinearDamping(), force.Length() / assembly_mass_ / (8 * cell_speed)));
}

bool PieceBody::may_ignore_contacts() const {
  return !breaking_.empty() || assembly_ >= 0 ||
         (pin_ && (is_round() || !pin_->post_top().empty()));
}

bool PieceBody::ignores(const b2Body& other, b2Vec2 at) const {
  if (breaking_.contains(in_cells(at))) return true;
  if (other.GetType() == b2_staticBody)
    return pin_ && (is_round() || pin_->post_top().contains(in_cells(at)));
  for (const b2JointEdge* edge = body_->GetJointList(); edge != nullptr; edge = edge->next) {
    if (edge->other != &other || edge->joint->GetType() != e_revoluteJoint) continue;
    const float clearance = is_round() ? 2 * disc_radius_ : hinge_clearance_cells * metres_per_cell;
    if ((edge->joint->GetAnchorA() - at).Length() <= clearance) return true;
  }
  return false;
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

void PieceBody::notice_surroundings(const Simulation& simulation, const Piece& piece) {
  if (std::exchange(boxed_, piece.places) != piece.places)
    box_ = box_around(simulation.world().layout(), *piece.places);
  if (piece.shape != shape_) fit(simulation, piece);
  impacts_left_ = max_impacts_per_tick;
  breaking_ = {};
  if (hands_.follow(simulation, piece.id, assembly_mass_)) quiet_ticks_ = 0;
  if (pin_) pin_->drive(simulation.world(), piece);
  if (!body_->IsAwake() && (is_disturbed(simulation, box_) ||
                            (iron_mass_ > 0 && has_magnet_changed(simulation.world(), box_))))
    body_->SetAwake(true);
}

void PieceBody::prepare(const Simulation& simulation, const Piece& piece, Terrain& terrain) {
  if (simulation.rules().features().fractures) brace();
  was_awake_ = body_->IsAwake();
  if (!was_awake_) return;
  if (pin_ && mount_ == Mount::pin && !is_round()) pin_->find_post(simulation, piece, reach_);
  const float top_speed = static_cast<float>(simulation.pull().top_speed) * cell_speed;
  const bool is_shot =
      body_->GetLinearVelocity().Length() + rim_speed() > max_cells_per_tick * cell_speed;
  terrain.cover(simulation,
                box_.grown(2 * (is_shot ? simulation.pull().top_speed : max_cells_per_tick)));
  if (simulation.tick() % ticks_between_weighings == 0) weigh(simulation, piece);
  velocity_before_ = body_->GetLinearVelocity();
  const Surroundings surroundings =
      apply_forces(simulation, piece, cavity_, box_, degrees_inside_, *body_);
  degrees_inside_ += (surroundings.warming - degrees_inside_) / ticks_to_warm;
  if (std::abs(surroundings.warming - degrees_inside_) > 20) quiet_ticks_ = 0;
  wet_ = surroundings.wet;
  lie_on(surroundings.bed);

  // Nothing in the world goes faster, even after this tick's gravity.
  const float fall = gravity_of(simulation.climate().gravity) * seconds_per_tick;
  b2Vec2 velocity = body_->GetLinearVelocity();
  // A shot keeps its angle.
  if (const float speed = std::max(std::abs(velocity.x), -velocity.y);
      speed > top_speed && simulation.rules().features().fractures)
    velocity *= top_speed / speed;
  body_->SetLinearVelocity(b2Clamp(velocity, {-top_speed, -top_speed},
                                   {top_speed, max_cells_per_tick * cell_speed - fall}));
  if (is_round()) body_->GetFixtureList()->SetFriction(assembly_ >= 0 ? tyre_friction : 0.5F);
  const float spin = std::min(top_speed / (static_cast<float>(reach_) * metres_per_cell), 20.0F);
  body_->SetAngularVelocity(b2Clamp(body_->GetAngularVelocity(), -spin, spin));
  // A balloon is slowed by its bulk, and what swings on a joint comes to rest in the end.
  const bool dangles = assembly_ >= 0 && body_->GetLinearVelocity().Length() < 0.25F * cell_speed;
  const float damping = wet_                                                  ? 4
                        : dangles                                             ? 1.5F
                        : simulation.climate().gravity == 0 || assembly_ >= 0 ? 0.3F
                                                                              : 0;
  body_->SetLinearDamping(
      std::max(damping, surroundings.lift / body_->GetMass() / top_rising_speed));
  body_->SetAngularDamping(!hands_.empty() ||
                                   surroundings.lift > body_->GetMass() * gravity_of(1) ||
                                   (wet_ && mount_ == Mount::none) || (dangles && !is_round())
                               ? 5
                               : 0.3F);
  // So that a piece that is held or fast cannot go through a thin one.
  const bool is_fast = velocity.Length() + rim_speed() > least_bullet_speed;
  body_->SetBullet(!hands_.empty() || (is_fast && simulation.rules().features().fractures));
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
                         : 2 * assembly_mass_ * gravity_of(normal_gravity);
  friction.maxForce = std::min(bed.force, most);
  friction.maxTorque =
      bed.torque * friction.maxForce / bed.force / (mount_ == Mount::none ? 1.0F : 4.0F);
  // A wheel rolls over it.
  if (is_round() && assembly_ >= 0) friction.maxTorque = 0;
  bed_ = world.CreateJoint(&friction);
}

void PieceBody::note_knock(b2Vec2 at, float speed) {
  const int fine = std::min(rounded(speed / cell_speed * fine_per_cell), max_knock_speed);
  if (fine > knock_.speed) knock_ = {.at = in_cells(at), .speed = fine};
}

bool PieceBody::take_impact() {
  return (!ragged_ || body_->GetLinearVelocity().Length() + rim_speed() >= least_impact_speed) &&
         impacts_left_-- > 0;
}

// Box2D would never let a floating piece sleep, since its buoyancy changes by whole rows.
void PieceBody::note_stillness() {
  if (!body_->IsAwake()) return;
  const float strayed = (body_->GetPosition() - quiet_at_).Length() / metres_per_cell +
                        std::abs(body_->GetAngle() - quiet_angle_) * static_cast<float>(reach_);
  if (strayed > (wet_ ? 2.0F : 0.3F) || !hands_.empty()) {
    quiet_at_ = body_->GetPosition();
    quiet_angle_ = body_->GetAngle();
    quiet_ticks_ = 0;
  }
  if (++quiet_ticks_ >= resting_ticks && assembly_ < 0) put_to_rest();
}

bool PieceBody::is_quiet() const { return quiet_ticks_ >= resting_ticks || !body_->IsAwake(); }

void PieceBody::put_to_rest() {
  if (body_->IsAwake()) quiet_ticks_ = 0;
  body_->SetAwake(false);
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
  const bool awake = body_->IsAwake();
  if (!awake && piece.awake_ticks == 0) return;

  const int gravity = simulation.climate().gravity;
  const PieceMotion expected = dead_reckoned(piece, simulation.pieces().grips(), simulation.pull());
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
