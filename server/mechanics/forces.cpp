#include "server/mechanics/forces.hpp"

#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// What a cell of still powder bears, in cells of water: from above, and from the side.
constexpr float bearing_of_powder = 600;
constexpr float side_bearing_of_powder = 40;
constexpr int sounding_cells = 22;
constexpr int max_load_cells = 48;
// Air that pushed solids as hard as it does liquids would scatter them at every draught.
constexpr float push_per_atmosphere = 12;
constexpr int least_push = atmosphere / 4;
constexpr float wind_drag = 0.06F;
// No more than this share of a piece's speed goes to drag in a tick, or it would overshoot.
constexpr float max_drag_share = 0.3F;

b2Vec2 velocity_of(State state) { return 0.4F * cell_speed * b2Vec2(state.drift, state.fall); }

// Adds up impulses at points, to be applied as one force over the tick.
struct Wrench {
  b2Vec2 linear{0, 0};
  float angular = 0;

  void add(const b2Body& body, b2Vec2 impulse, b2Vec2 at) {
    linear += impulse;
    angular += b2Cross(at - body.GetWorldCenter(), impulse);
  }
  void apply(b2Body& body, float scale = 1) const {
    body.ApplyForceToCenter(scale / seconds_per_tick * linear, false);
    body.ApplyTorque(scale / seconds_per_tick * angular, false);
  }
};

class ForceSurvey {
 public:
  ForceSurvey(const Simulation& simulation, Rect box, b2Body& body)
      : simulation_(simulation),
        world_(simulation.world()),
        rules_(world_.rules()),
        box_(box),
        body_(body),
        weight_(gravity_of(simulation.climate().gravity) * seconds_per_tick),
        rows_(box.height()) {}

  Surroundings run(const Piece& piece) {
    std::vector<Point> cells;  // on its outline
    for (const Index at : *piece.places) {
      const auto is_solid = [&](int by) { return rules_.is_solid(world_.material(at + by)); };
      const bool buried =
          is_solid(-1) && is_solid(1) && is_solid(-world_.stride()) && is_solid(world_.stride());
      if (buried && simulation_.pieces().holds(at - 1) && simulation_.pieces().holds(at + 1))
        continue;
      const Point p = cells.emplace_back(world_.layout().point(at));
      Row& row = rows_[p.y - box_.top];
      row.left = std::min(row.left, p.x);
      row.right = std::max(row.right, p.x);
    }
    const auto is_wetted = [&](Point p) {
      return std::any_of(faces.begin(), faces.end(),
                         [&](Point face) { return rules_.is_liquid(material_at(p + face)); });
    };
    if (std::any_of(cells.begin(), cells.end(), is_wetted)) {
      for (int y = box_.top; y < box_.bottom; ++y) buoy_row(y);
    }
    for (const Point p : cells) {
      for (const Point face : faces) {
        if (!rules_.is_solid(material_at(p + face))) touch(p, face);
      }
    }
    steady_.apply(body_);
    const float inertia =
        body_.GetInertia() - body_.GetMass() * body_.GetLocalCenter().LengthSquared();
    const float share = std::max(dragged_mass_ / body_.GetMass(), dragged_inertia_ / inertia);
    drag_.apply(body_, share > max_drag_share ? max_drag_share / share : 1);
    return {bed(), wet_};
  }

 private:
  struct Row {
    int left = INT32_MAX;
    int right = -1;
    bool submerged = false;
  };

  Material material_at(Point p) const { return world_.material(world_.layout().index(p)); }
  // For a loose cell.
  State state_at(Point p) const { return simulation_.flow().moved_by(world_.cell(p).state, p); }
  float mass_at(Point p) const { return cell_mass(rules_.spec(material_at(p)).density); }

  // As against a film or a stream, which has air close under it.
  bool is_in_pool(Point p) const {
    if (!rules_.is_liquid(material_at(p)) || state_at(p).fall >= max_speed / 3) return false;
    int airy = 0;
    for (int depth = 1; depth <= 8; ++depth)
      airy += int{rules_.is_airy(material_at(p + Point{0, depth}))};
    return airy < 2;
  }

  // A row with liquid at its ends displaces that from all that lies between them and is not liquid
  // itself. So a hull floats on the air in it, until that has gone.
  void buoy_row(int y) {
    Row& row = rows_[y - box_.top];
    float density = 0;
    int samples = 0;
    // Some way out, since the piece heaps up the liquid next to it, and would then bob for ever.
    for (const auto& [end, side] : {std::pair(row.left, -1), std::pair(row.right, 1)}) {
      for (int out = 1; out <= sounding_cells && row.right >= 0 &&
                        !rules_.is_solid(material_at({end + out * side, y}));
           ++out) {
        if (out % 5 != 2) continue;
        ++samples;
        if (is_in_pool({end + out * side, y})) density += mass_at({end + out * side, y});
      }
    }
    if (density == 0) return;
    row.submerged = wet_ = true;
    for (Point p{row.left, y}; p.x <= row.right; ++p.x) {
      if (!rules_.is_liquid(material_at(p)))
        steady_.add(body_, {0, -weight_ * density / static_cast<float>(samples)}, in_metres(p));
    }
  }

  void touch(Point cell, Point face) {
    const Point beside = cell + face;
    const Cell there = world_.cell(beside);
    const b2Vec2 normal = in_metres(face);
    const b2Vec2 way = 1 / metres_per_cell * normal;
    const b2Vec2 at = in_metres(cell) + 0.5F * normal;
    if (rules_.is_airy(there.material)) return blow(beside, face, way, at);
    if (face.y < 0) load(beside, at);
    if (rules_.is_powder(there.material) && !there.state.moving()) {
      const bool packed = !rules_.is_fluid(material_at(beside + face)) && is_on_the_ground(beside);
      if (face.y >= 0 && packed)
        contacts_.push_back({at, way, face.y > 0 ? bearing_of_powder : side_bearing_of_powder, 0});
      return;
    }
    const b2Vec2 slip = velocity_of(state_at(beside)) - body_.GetLinearVelocityFromWorldPoint(at);
    const float thickness =
        static_cast<float>(always.value) /
        static_cast<float>(std::max(rules_.spec(there.material).flow.value, 1U));
    const float pressed = b2Dot(slip, way);
    const float mass =
        mass_at(beside) * (0.5F * thickness + 0.35F * std::abs(pressed) / cell_speed);
    drag(mass * (pressed * way + 0.1F * slip), mass, at);
  }

  // Powder that a piece carries, or that is about to fall, bears nothing.
  bool is_on_the_ground(Point grain) const {
    for (int depth = 0; depth < max_load_cells / 2 && rules_.is_powder(material_at(grain)); ++depth)
      ++grain.y;
    return !rules_.is_fluid(material_at(grain)) &&
           !simulation_.pieces().holds(world_.layout().index(grain));
  }

  void drag(b2Vec2 impulse, float mass, b2Vec2 at) {
    drag_.add(body_, impulse, at);
    dragged_mass_ += mass / 2;
    dragged_inertia_ += mass / 2 * (at - body_.GetWorldCenter()).LengthSquared();
  }

  // The weight of the column that lies on a cell. Liquid counts only where the piece is out of it.
  void load(Point first, b2Vec2 at) {
    float mass = 0;
    for (Point p = first; p.y > first.y - max_load_cells && rules_.is_loose(material_at(p));
         --p.y) {
      const bool submerged = rows_[std::max(p.y - box_.top, 0)].submerged;
      if (!submerged || rules_.is_powder(material_at(p))) mass += mass_at(p);
    }
    steady_.add(body_, {0, weight_ * mass}, at);
  }

  // The air is read from a little way out, where its block is sure to be on this side of the piece.
  void blow(Point beside, Point face, b2Vec2 way, b2Vec2 at) {
    const Air& air = simulation_.air();
    if (air.asleep()) return;
    for (int i = 0; i < 3 && rules_.is_airy(material_at(beside + face)); ++i)
      beside = beside + face;
    const int pressure = air.pressure_at(beside);
    const int felt = pressure - std::clamp(pressure, -least_push, least_push);
    const float push = static_cast<float>(felt) / atmosphere * push_per_atmosphere * cell_speed;
    const b2Vec2 wind = 1.0F / air_cell_speed / seconds_per_tick * in_metres(air.velocity(beside));
    steady_.add(body_, -push * way, at);
    const float mass = wind_drag * wind.Length() / cell_speed;
    if (b2Dot(wind, way) < 0)
      drag(mass * (wind - body_.GetLinearVelocityFromWorldPoint(at)), mass, at);
  }

  Bed bed() const {
    Bed bed;
    for (const Bed& contact : contacts_) {
      bed.force += contact.force;
      bed.middle += contact.force * contact.middle;
      bed.way += contact.force * contact.way;
    }
    if (contacts_.empty()) return bed;
    bed.middle *= 1 / bed.force;
    bed.way *= 1 / bed.force;
    for (const Bed& contact : contacts_)
      bed.torque += contact.force * (contact.middle - bed.middle).Length();
    bed.force *= gravity_of(normal_gravity);
    bed.torque *= gravity_of(normal_gravity) / 4;
    return bed;
  }

  const Simulation& simulation_;
  const World& world_;
  const Ruleset& rules_;
  Rect box_;
  b2Body& body_;
  float weight_;  // the impulse that a tick of gravity gives a cell of water
  std::vector<Row> rows_;
  std::vector<Bed> contacts_;
  Wrench steady_;
  Wrench drag_;
  float dragged_mass_ = 0;
  float dragged_inertia_ = 0;
  bool wet_ = false;
};

}  // namespace

Surroundings apply_forces(const Simulation& simulation, const Piece& piece, Rect box,
                          b2Body& body) {
  const World& world = simulation.world();
  const auto loose_cells = [&](Strip strip) {
    return cells_in_set(world, strip, world.rules().sets().loose);
  };
  if (simulation.air().asleep() && !any_cell_in(world.layout(), box.grown(1), loose_cells))
    return {};
  return ForceSurvey(simulation, box, body).run(piece);
}

}  // namespace sandlot
