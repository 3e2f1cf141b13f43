#include "server/mechanics/blows.hpp"

#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// Speeds are in cells a tick, and energies in cells of water at those speeds.
constexpr float least_speed = 1.5F;
// For each cell, each unit of its strength and each cell of the thickness that it is in.
constexpr float energy_to_break = 3;
// Anything thicker is not holed, but crushed so many cells at a time.
constexpr int max_holed_cells = 24;
constexpr int crushed_cells = 5;
// What is so little further off than the first thing to be hit is hit with it.
constexpr float same_blow_cells = 2.5F;
// The cosine of the most glancing blow that breaks anything.
constexpr float least_squareness = 0.45F;

b2Vec2 as_vector(Point p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }
Point cell_at(b2Vec2 v) { return {rounded(v.x), rounded(v.y)}; }

struct Hit {
  float distance = 0;
  Point first;
  b2Vec2 way{0, 0};
  float squareness = 0;
};

class Impact {
 public:
  Impact(const Simulation& simulation, const Piece& piece, PieceBody& striker, Bodies& bodies)
      : world_(simulation.world()),
        rules_(world_.rules()),
        pieces_(simulation.pieces()),
        piece_(piece),
        striker_(striker),
        bodies_(bodies) {}

  std::optional<Fracture> land() {
    own_ = *piece_.places;
    std::sort(own_.begin(), own_.end());
    std::vector<Hit> hits = cast_rays();
    if (hits.empty()) return std::nullopt;
    std::sort(hits.begin(), hits.end(),
              [](const Hit& a, const Hit& b) { return a.distance < b.distance; });
    const float energy = energy_against(hits);
    const float travel = speed_at(hits.front().first).Length();
    if (hits.front().distance > travel + 1) return std::nullopt;

    std::set<std::pair<int, int>> broken;
    float spent = 0;
    for (const Hit& hit : hits) {
      const bool is_due = hit.distance <= hits.front().distance + same_blow_cells;
      if (!is_due && hit.distance > travel + same_blow_cells) break;
      std::vector<Point> cells;
      const float cost = cost_of(hit, broken, cells);
      if (spent + cost > energy && is_due) return std::nullopt;
      if (spent + cost > energy || broken.size() + cells.size() > max_fracture_cells) break;
      spent += cost;
      for (const Point p : cells) broken.emplace(p.y, p.x);
    }
    if (broken.empty()) return std::nullopt;
    // A hole that only just fitted would grip it.
    const Point aside =
        std::abs(hits.front().way.x) > std::abs(hits.front().way.y) ? Point{0, 1} : Point{1, 0};
    for (const auto& [y, x] : std::set(broken)) {
      for (const Point p : {Point{x, y} + aside, Point{x, y} - aside}) {
        if (can_break(p) && !is_own(p) && broken.size() < max_fracture_cells &&
            world_.cell(p).material == world_.cell(Point{x, y}).material)
          broken.emplace(p.y, p.x);
      }
    }

    const b2Vec2 velocity =
        static_cast<float>(fine_per_cell) * b2Clamp(speed_at(hits.front().first), {-8, -8}, {8, 8});
    Fracture fracture{piece_.id, cell_at(0.6F * velocity), {}};
    Rect box;
    for (const auto& [y, x] : broken) {
      fracture.cells.push_back({x, y});
      box = box.united({x, y, x + 1, y + 1});
    }
    striker_.break_through(box, std::sqrt(std::max(1 - spent / striker_.energy(), 0.0F)));
    return fracture;
  }

 private:
  b2Vec2 speed_at(Point p) const {
    return 1 / cell_speed * striker_.body().GetLinearVelocityFromWorldPoint(in_metres(p));
  }
  bool is_own(Point p) const {
    const Index at = world_.layout().index(p);
    return pieces_.holds(at) && std::binary_search(own_.begin(), own_.end(), at);
  }
  bool is_firm(Point p) const {
    return !world_.layout().contains(p) || rules_.sets().firm.contains(world_.cell(p).material);
  }
  // Some things are made to be landed on.
  bool can_break(Point p) const {
    if (!world_.layout().contains(p)) return false;
    const MaterialSpec& s = rules_.spec(world_.cell(p).material);
    return rules_.sets().structural.contains(world_.cell(p).material) &&
           s.conducts != Conduction::pressed && s.behaviour != Behaviour::button &&
           s.behaviour != Behaviour::conveyor && s.behaviour != Behaviour::spring;
  }
  bool is_in_the_way(Point p) const {
    return is_firm(p) && !(world_.layout().contains(p) && is_own(p));
  }

  PieceBody* body_at(Point p) const {
    const Piece* piece =
        world_.layout().contains(p) ? pieces_.piece_at(world_.layout().index(p)) : nullptr;
    const auto body = piece != nullptr ? bodies_.find(piece->id) : bodies_.end();
    return body != bodies_.end() ? &body->second : nullptr;
  }

  std::vector<Hit> cast_rays() const {
    std::vector<Hit> hits;
    for (const int number : striker_.rim()) {
      const Point from = world_.layout().point((*piece_.places)[number]);
      b2Vec2 way = speed_at(from);
      const float speed = way.Normalize();
      for (int gone = 1;
           speed >= least_speed && static_cast<float>(gone) <= speed + 2 * same_blow_cells;
           ++gone) {
        const Point p = from + cell_at(static_cast<float>(gone) * way);
        if (!is_firm(p)) continue;
        if (!is_in_the_way(p)) break;
        const float squareness =
            b2Dot(way, inward_at(from + cell_at(static_cast<float>(gone - 1) * way)));
        if (squareness >= least_squareness)
          hits.push_back({static_cast<float>(gone), p, way, squareness});
        break;
      }
    }
    return hits;
  }

  // The way into the surface that is near a cell.
  b2Vec2 inward_at(Point near) const {
    b2Vec2 sum{0, 0};
    for (Point by{0, -3}; by.y <= 3; ++by.y) {
      for (by.x = -3; by.x <= 3; ++by.x) {
        if (is_in_the_way(near + by)) sum += as_vector(by);
      }
    }
    sum.Normalize();
    return sum;
  }

  // A loose piece gives way, unless it is at rest and hit from above.
  float energy_against(const std::vector<Hit>& hits) const {
    const Hit& hit = hits.front();
    float share = hit.squareness * hit.squareness;
    if (PieceBody* victim = body_at(hit.first)) {
      if (victim->is_joined_to(striker_)) return 0;
      const b2Vec2 its =
          1 / cell_speed * victim->body().GetLinearVelocityFromWorldPoint(in_metres(hit.first));
      const float own = b2Dot(speed_at(hit.first), hit.way);
      const float closing = std::clamp(own - b2Dot(its, hit.way), 0.0F, own);
      share *= closing < least_speed ? 0 : closing * closing / (own * own);
      if (its.Length() > 0.2F || hit.way.y < 0.7F)
        share *= victim->assembly_mass() / (victim->assembly_mass() + striker_.body().GetMass());
    }
    return share * striker_.energy();
  }

  // Lists the cells that a ray would break, but for those that are already.
  float cost_of(const Hit& hit, const std::set<std::pair<int, int>>& broken,
                std::vector<Point>& cells) const {
    const bool is_loose =
        world_.layout().contains(hit.first) && pieces_.holds(world_.layout().index(hit.first));
    const auto along = [&](int halves) {
      return hit.first + cell_at(0.5F * static_cast<float>(halves) * hit.way);
    };
    int halves = 0;
    while (halves < 2 * max_holed_cells && is_in_the_way(along(halves))) ++halves;
    const float thickness = 0.5F * static_cast<float>(halves) * hit.squareness;
    const bool is_holed = halves < 2 * max_holed_cells;
    float cost = 0;
    for (int i = 0; i < (is_holed ? halves : 2 * crushed_cells); ++i) {
      const Point p = along(i);
      if (broken.contains({p.y, p.x}) || (!cells.empty() && cells.back() == p)) continue;
      if (!can_break(p)) {
        // It crushes what lies on wall, as far as that goes.
        return i == 0 || is_holed ? b2_maxFloat : cost;
      }
      // Nor does it reach through a loose piece into the ground, or the other way.
      if (!is_holed && pieces_.holds(world_.layout().index(p)) != is_loose) break;
      const MaterialSpec& s = rules_.spec(world_.cell(p).material);
      cost += energy_to_break * static_cast<float>(s.strength + 1) * std::max(thickness, 1.0F) /
              (s.brittle ? 2.0F : 1.0F);
      cells.push_back(p);
    }
    return cost;
  }

  const World& world_;
  const Ruleset& rules_;
  const Pieces& pieces_;
  const Piece& piece_;
  PieceBody& striker_;
  Bodies& bodies_;
  std::vector<Index> own_;
};

// Whether there is any solid near a piece that it is closing on. Box2D already knows of those that
// are within about a step's travel.
bool is_closing_on_anything(const Simulation& simulation, PieceBody& striker, float speed) {
  for (const b2ContactEdge* edge = striker.body().GetContactList(); edge != nullptr;
       edge = edge->next) {
    const b2Vec2 closing = striker.body().GetLinearVelocity() - edge->other->GetLinearVelocity();
    if (edge->other->GetType() == b2_dynamicBody &&
        closing.Length() + striker.rim_speed() >= least_speed * cell_speed)
      return true;
  }
  const World& world = simulation.world();
  return any_cell_in(world.layout(), striker.box().grown(rounded(speed) + 2), [&](Strip strip) {
    return cells_in_set(world, strip, world.rules().sets().structural) &
           ~simulation.pieces().cells(strip);
  });
}

}  // namespace

std::optional<Fracture> strike(const Simulation& simulation, const Piece& piece, Bodies& bodies) {
  PieceBody& striker = bodies.at(piece.id);
  const float speed =
      (striker.body().GetLinearVelocity().Length() + striker.rim_speed()) / cell_speed;
  // A hand that is fenced may not break what it cannot touch.
  const bool is_fenced = striker.body().GetFixtureList()->GetFilterData().groupIndex > 0;
  if (!striker.body().IsAwake() || speed < least_speed || is_fenced ||
      !is_closing_on_anything(simulation, striker, speed))
    return std::nullopt;
  return Impact(simulation, piece, striker, bodies).land();
}

}  // namespace sandlot
