#include "server/mechanics/machines.hpp"

#include "common/passes/finding.hpp"
#include "common/passes/forces/pull.hpp"
#include "common/passes/machines/actuators.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// Belts and pistons go a cell in every second tick.
constexpr float machine_speed = 0.5F * cell_speed;
// These are in cells of water that each cell of a machine can lift.
constexpr float strength_of_a_rod = 1500;
constexpr float strength_of_a_magnet = 200;
constexpr float thrust_of_a_fan = 70;
// In weights of the iron, when it touches.
constexpr float pull_of_a_magnet = 6;
// Few people build a rocket straight, so only this share of a crooked thrust turns it.
constexpr float turning_share = 0.15F;

b2Vec2 as_way(Point way) { return 1 / metres_per_cell * in_metres(way); }

bool is_running(const World& world, Index at) {
  return !is_switched_off(world.rules().spec(world.material(at)), world.state(at));
}

// A rod grows only into an empty cell, so the piece is pushed ahead of it at the rod's own speed.
void push_with_pistons(const Simulation& simulation, const Piece& piece, PieceBody& body) {
  const World& world = simulation.world();
  const Ruleset& rules = world.rules();
  Point way;
  int rods = 0;
  for_each_cell_of(
      world, rules.sets().pistons, body.box().grown(max_rod_cells + 2), [&](Index piston) {
        if (!is_running(world, piston) || simulation.pieces().holds(piston)) return;
        const MaterialSpec& s = rules.spec(world.material(piston));
        const Point own = way_of(s);
        const int ahead = own.x + own.y * world.stride();
        Index at = piston + ahead;
        int length = 0;
        for (; world.material(at) == s.makes.id && !simulation.pieces().holds(at); at += ahead)
          ++length;
        if (!rules.is_solid(world.material(at))) at += ahead;
        if (length >= max_rod_cells || !simulation.pieces().holds(at) ||
            simulation.pieces().piece_at(at) != &piece)
          return;
        way = way + own;
        ++rods;
      });
  b2Vec2 unit = as_way(way);
  unit.Normalize();
  body.push(machine_speed * unit,
            static_cast<float>(rods) * strength_of_a_rod * gravity_of(normal_gravity));
}

void pull_with_magnets(const Simulation& simulation, const Piece& piece, PieceBody& body,
                       Bodies& bodies) {
  const World& world = simulation.world();
  const Point middle = in_cells(body.body().GetWorldCenter());
  const auto gap_to = [&](Point p) {
    const Rect box = body.box();
    return length_of(p - Point{std::clamp(p.x, box.left, box.right - 1),
                               std::clamp(p.y, box.top, box.bottom - 1)});
  };
  int cells = 0;
  int least_gap = magnet_reach_cells;
  Index nearest = 0;
  b2Vec2 centre{0, 0};
  float weights = 0;
  for_each_cell_of(
      world, world.rules().sets().magnets, body.box().grown(magnet_reach_cells), [&](Index at) {
        const Point p = world.layout().point(at);
        const int gap = gap_to(p);
        if (gap >= magnet_reach_cells || !is_running(world, at)) return;
        const float weight = 1 / std::pow(0.1F + in_metres(p - middle).LengthSquared(), 3.0F);
        ++cells;
        centre += weight * in_metres(p);
        weights += weight;
        if (gap < least_gap) nearest = at;
        least_gap = std::min(least_gap, gap);
      });
  const Piece* holder = nearest != 0 ? simulation.pieces().piece_at(nearest) : &piece;
  if (holder == &piece) return;
  centre *= 1 / weights;
  b2Vec2 way = centre - body.body().GetWorldCenter();
  way.Normalize();
  const float nearness = 1 - static_cast<float>(least_gap) / magnet_reach_cells;
  const float pull = std::min(pull_of_a_magnet * body.iron_mass(),
                              strength_of_a_magnet * static_cast<float>(cells));
  const auto other = holder != nullptr ? bodies.find(holder->id) : bodies.end();
  b2Body* magnet = other != bodies.end() ? &other->second.body() : nullptr;
  const float strength = pull * nearness * nearness * gravity_of(normal_gravity);
  // Eddy currents take the speed out of iron that would otherwise rattle, or fly round it.
  const b2Vec2 slip =
      body.body().GetLinearVelocity() -
      (magnet != nullptr ? magnet->GetLinearVelocityFromWorldPoint(body.body().GetWorldCenter())
                         : b2Vec2_zero);
  const float lighter =
      std::min(body.body().GetMass(), magnet != nullptr ? magnet->GetMass() : b2_maxFloat);
  const b2Vec2 force =
      strength * way -
      std::min(strength / (4 * cell_speed), 0.2F * lighter / seconds_per_tick) * slip;
  body.body().ApplyForceToCenter(force, false);
  body.body().SetAngularDamping(6);
  if (magnet == nullptr) return;
  magnet->ApplyForce(-force, body.body().GetWorldCenter(), !magnet->IsAwake());
  magnet->SetAngularDamping(6);
}

// A jet pushes away from each of its open faces, and a fan against its wind.
void thrust(const Simulation& simulation, const Piece& piece, PieceBody& body) {
  const World& world = simulation.world();
  const Ruleset& rules = world.rules();
  b2Vec2 force{0, 0};
  float torque = 0;
  for (const Index at : *piece.places) {
    if (!rules.sets().thrusters.contains(world.material(at)) || !is_running(world, at)) continue;
    const MaterialSpec& s = rules.spec(world.material(at));
    if (learns_a_material(s.behaviour) && world.state(at).life == 0) continue;
    for (const Point face : faces) {
      const int along = s.blows.x * face.x + s.blows.y * face.y;
      const float strength =
          static_cast<float>(s.thrust) +
          (along > 0 ? thrust_of_a_fan * static_cast<float>(along) / (2 * air_cell_speed) : 0);
      if (rules.is_solid(world.material(at + face.x + face.y * world.stride()))) continue;
      const b2Vec2 push = -strength * gravity_of(normal_gravity) * as_way(face);
      force += push;
      torque += b2Cross(in_metres(world.layout().point(at)) - body.body().GetWorldCenter(), push);
    }
  }
  if (force.LengthSquared() > 0) body.propel(force, turning_share * torque);
}

}  // namespace

float belt_speed_at(const World& world, b2Vec2 at) {
  for (const Point by : {Point{}, Point{0, 1}, Point{-1, 1}, Point{1, 1}}) {
    const Point p = in_cells(at) + by;
    if (!world.layout().contains(p)) continue;
    const MaterialSpec& s = world.rules().spec(world.cell(p).material);
    if (s.behaviour == Behaviour::conveyor && is_running(world, world.layout().index(p)))
      return machine_speed * static_cast<float>(way_of(s).x);
  }
  return 0;
}

void pull_pieces(const Simulation& simulation, Bodies& bodies) {
  for (const Attractor& attractor : attractors_in(simulation.world())) {
    const Index source = simulation.world().layout().index(attractor.middle);
    for (auto& [id, body] : bodies) {
      const Point pull = attractor.acceleration_at(in_cells(body.body().GetWorldCenter()));
      const Piece& piece = *simulation.pieces().find(id);
      if (pull == Point{} ||
          !attractor.pull->acts_on(simulation.world().material(piece.places->front())) ||
          simulation.pieces().piece_at(source) == &piece)
        continue;
      body.body().ApplyForceToCenter(
          body.body().GetMass() * gravity_of(normal_gravity) / parts_per_gravity * as_way(pull),
          true);
    }
  }
}

void apply_machines(const Simulation& simulation, const Piece& piece, Bodies& bodies) {
  const World& world = simulation.world();
  const MaterialSets& sets = world.rules().sets();
  PieceBody& body = bodies.at(piece.id);
  if (!body.body().IsAwake()) return;
  if (world.holds_any(sets.pistons)) push_with_pistons(simulation, piece, body);
  if (body.iron_mass() > 0 && world.holds_any(sets.magnets))
    pull_with_magnets(simulation, piece, body, bodies);
  if (world.holds_any(sets.thrusters)) thrust(simulation, piece, body);
}

}  // namespace sandlot
