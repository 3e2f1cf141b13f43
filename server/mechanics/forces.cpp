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
// What a cell of a gas that weighed nothing would lift, in cells of water. In truth it is far less,
// but so is the thickness of a balloon.
constexpr float lift_of_a_vacuum = 0.45F;
// The air's blocks lose their warmth too soon to fly on, so an envelope keeps a temperature of its
// own. Each column with something hot under it warms so many cells of the air to that heat.
constexpr float warming_by_a_cell = 150;
constexpr float hottest_envelope = 220;
constexpr int burner_reach_cells = 40;
constexpr int least_envelope_cells = 12;
constexpr float density_of_air = 1200;
constexpr float room_kelvin = room_celsius - min_celsius;
// In cells of water. A wave that laps at a boat is less.
constexpr float least_head = 10;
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
  ForceSurvey(const Simulation& simulation, Rect box, float degrees, b2Body& body)
      : simulation_(simulation),
        world_(simulation.world()),
        rules_(world_.rules()),
        box_(box),
        degrees_(degrees),
        body_(body),
        weight_(gravity_of(simulation.climate().gravity) * seconds_per_tick),
        rows_(box.height()) {}

  Surroundings run(const Piece& piece, std::span<const Point> cavity) {
    const Rotation turned(piece.laid.angle);
    if (!cavity.empty()) is_shut_in_.resize(static_cast<size_t>(box_.width()) * box_.height());
    for (const Point offset : cavity) {
      if (const Point p = piece.laid.origin + turned(offset); box_.contains(p))
        is_shut_in_[number_of(p)] = true;
    }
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
      return std::any_of(faces.begin(), faces.end(), [&](Point face) {
        return rules_.is_liquid(material_at(p + face)) && !is_shut_in(p + face);
      });
    };
    if (std::any_of(cells.begin(), cells.end(), is_wetted)) {
      for (int y = box_.top; y < box_.bottom; ++y) buoy_row(y);
      for (int y = box_.top; y < box_.bottom && rules_.features().fractures; y += block_side)
        dam_row(y);
    }
    for (const Point p : cells) {
      for (const Point face : faces) {
        if (!rules_.is_solid(material_at(p + face)) && !is_shut_in(p + face)) touch(p, face);
      }
      if (rules_.features().joints) lift(p);
    }
    steady_.apply(body_);
    const float inertia =
        body_.GetInertia() - body_.GetMass() * body_.GetLocalCenter().LengthSquared();
    const float share = std::max(dragged_mass_ / body_.GetMass(), dragged_inertia_ / inertia);
    drag_.apply(body_, share > max_drag_share ? max_drag_share / share : 1);
    return {bed(), wet_, lift_ / seconds_per_tick,
            std::min(warming_by_a_cell * burning_ / (volume_ + 1), hottest_envelope)};
  }

 private:
  struct Row {
    int left = INT32_MAX;
    int right = -1;
    bool submerged = false;
  };

  size_t number_of(Point p) const { return (p.y - box_.top) * box_.width() + p.x - box_.left; }
  bool is_shut_in(Point p) const {
    return !is_shut_in_.empty() && box_.contains(p) && is_shut_in_[number_of(p)];
  }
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
      if (!rules_.is_liquid(material_at(p)) || is_shut_in(p))
        steady_.add(body_, {0, -weight_ * density / static_cast<float>(samples)}, in_metres(p));
    }
  }

  // Liquid that stands much higher on one side than on the other pushes it over. This row stands
  // for the next few too.
  void dam_row(int y) {
    const Row& row = rows_[y - box_.top];
    if (row.right < 0) return;
    const auto head_at = [&](Point p) {
      float head = 0;
      for (; rules_.is_liquid(material_at(p)) && state_at(p).fall < max_speed / 3; --p.y)
        head += mass_at(p);
      // Under an overhang there is no telling how deep it is.
      return rules_.is_solid(material_at(p)) && p.y >= 0 ? std::nullopt : std::optional(head);
    };
    const std::optional<float> left = head_at({row.left - 2, y});
    const std::optional<float> right = head_at({row.right + 2, y});
    if (!left || !right || std::min(*left, *right) > 0 || *left + *right < least_head) return;
    steady_.add(body_, {weight_ * block_side * (*left - *right), 0}, in_metres({row.left, y}));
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

  // Light gas and hot air lift the cell that they are under, from as far down as the piece goes.
  void lift(Point roof) {
    const Air& air = simulation_.air();
    float lightness = 0;
    Point p{roof.x, roof.y + 1};
    for (; p.y < box_.bottom + block_side && rules_.is_airy(material_at(p)); ++p.y) {
      // What has no wall on one side is on its way out.
      const Row& row = rows_[std::min(p.y, box_.bottom - 1) - box_.top];
      if (p.x < row.left || p.x > row.right) continue;
      const Cell cell = world_.cell(p);
      const float density = cell.material == Material::empty
                                ? density_of_air
                                : static_cast<float>(rules_.spec(cell.material).density);
      const int warmth = air.get(Air::warmth, air.layout().block_at(p));
      const float degrees = std::max(static_cast<float>(warmth) / warmth_per_degree, degrees_);
      lightness += 1 - density / density_of_air * room_kelvin / (room_kelvin + degrees);
    }
    if (p.y - roof.y > least_envelope_cells) {
      volume_ += static_cast<float>(p.y - roof.y);
      burning_ += hottest_under(roof);
    }
    const float impulse = lift_of_a_vacuum * lightness * weight_;
    if (impulse <= 0) return;
    lift_ += impulse;
    steady_.add(body_, {0, -impulse}, 0.5F * (in_metres(roof) + in_metres(p)));
  }

  float hottest_under(Point p) const {
    Heat hottest = 0;
    do {
      ++p.y;
      hottest = std::max(hottest, world_.cell(p).heat);
    } while (p.y < box_.bottom + burner_reach_cells && rules_.is_airy(material_at(p)));
    return hottest > from_celsius(150) ? static_cast<float>(hottest) / heat_per_degree : 0;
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
  float degrees_;
  b2Body& body_;
  float weight_;  // the impulse that a tick of gravity gives a cell of water
  std::vector<Row> rows_;
  std::vector<bool> is_shut_in_;  // by the cells of the box, or empty
  std::vector<Bed> contacts_;
  float lift_ = 0;
  float volume_ = 0;   // of the air under it
  float burning_ = 0;  // the degrees of all that is hot under that
  Wrench steady_;
  Wrench drag_;
  float dragged_mass_ = 0;
  float dragged_inertia_ = 0;
  bool wet_ = false;
};

}  // namespace

Surroundings apply_forces(const Simulation& simulation, const Piece& piece,
                          std::span<const Point> cavity, Rect box, float degrees, b2Body& body) {
  const World& world = simulation.world();
  const auto loose_cells = [&](Strip strip) {
    const MaterialSets& sets = world.rules().sets();
    return cells_in_set(world, strip, world.rules().features().joints ? sets.movable : sets.loose);
  };
  const bool may_be_warm = world.rules().features().joints && simulation.air().filled().any();
  if (simulation.air().asleep() && !may_be_warm &&
      !any_cell_in(world.layout(), box.grown(1), loose_cells))
    return {};
  return ForceSurvey(simulation, box, degrees, body).run(piece, cavity);
}

}  // namespace sandlot
