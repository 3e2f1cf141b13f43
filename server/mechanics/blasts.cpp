#include "server/mechanics/blasts.hpp"

namespace sandlot {
namespace {

constexpr int rays = 128;
constexpr int ray_cells = 140;
// So much powder or liquid stops a ray.
constexpr int tamping_cells = 12;
// In cells of water at cells a tick, for each unit of a blast's yield.
constexpr float energy_of_yield = 1.5F;
// If no more than this share of the ways give, the gas goes along them all as one.
constexpr float confined_share = 0.2F;

// The place of the solid that a ray meets, or 0 if it gets into the open.
Index end_of_ray(const World& world, Point from, b2Vec2 way) {
  const Ruleset& rules = world.rules();
  int tamping = 0;
  for (int halves = 0; halves < 2 * ray_cells; ++halves) {
    const Point p = from + in_cells(0.5F * metres_per_cell * static_cast<float>(halves) * way);
    if (p.y < 0) break;
    const Index at = world.layout().index(p);
    if (rules.spec(world.material(at)).fuel.blast > 0) continue;
    tamping += int{rules.is_loose(world.material(at))};
    if (rules.sets().firm.contains(world.material(at)) || tamping > 2 * tamping_cells) return at;
  }
  return 0;
}

}  // namespace

void throw_pieces(const Simulation& simulation, const Detonation& blast, Bodies& bodies) {
  const World& world = simulation.world();
  // Rays that meet a piece from opposite sides cancel, so a loose barrel takes only its recoil.
  std::map<PieceId, b2Vec2> pushes;
  b2Vec2 escape{0, 0};
  float yielding = 0;
  for (int ray = 0; ray < rays; ++ray) {
    const b2Vec2 way = b2Rot(2 * b2_pi * (static_cast<float>(ray) + 0.5F) / rays).GetXAxis();
    const Index end = end_of_ray(world, world.layout().point(blast.at), way);
    if (end == 0) {
      escape += way;
      ++yielding;
    } else if (const Piece* piece = simulation.pieces().piece_at(end)) {
      pushes.try_emplace(piece->id, 0, 0).first->second += way;
    }
  }
  for (const auto& [id, push] : pushes) yielding += push.Length();
  for (const auto& [id, push] : pushes) {
    const auto body = bodies.find(id);
    if (body == bodies.end() || push.Length() < 0.5F) continue;
    const bool is_in_a_barrel = yielding <= confined_share * rays && b2Dot(push, escape) > 0;
    const float share = (push.Length() + (is_in_a_barrel ? 0.5F * escape.Length() : 0)) / yielding;
    b2Vec2 way = is_in_a_barrel ? push + escape : push;
    way.Normalize();
    body->second.kick(way, share * energy_of_yield * static_cast<float>(blast.yield));
  }
}

}  // namespace sandlot
