#include "server/mechanics/measures.hpp"

#include "server/mechanics/forces.hpp"

namespace sandlot {

std::vector<RowRun> runs_of(const std::vector<Point>& shape) {
  std::vector<RowRun> runs;
  for (const Point p : shape) {
    if (runs.empty() || runs.back().y != p.y || runs.back().right != p.x)
      runs.push_back({p.y, p.x, p.x});
    ++runs.back().right;
  }
  return runs;
}

std::vector<int> rim_of(const std::vector<Point>& shape) {
  const auto is_before = [](Point a, Point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; };
  std::vector<int> rim;
  // Each of these walks through the shape beside the cell that is looked at.
  std::array<size_t, faces.size()> neighbours{};
  for (int i = 0; i < std::ssize(shape); ++i) {
    bool is_open = false;
    for (size_t face = 0; face < faces.size(); ++face) {
      size_t& next = neighbours[face];
      while (next + 1 < shape.size() && is_before(shape[next], shape[i] + faces[face])) ++next;
      is_open = is_open || shape[next] != shape[i] + faces[face];
    }
    if (is_open) rim.push_back(i);
  }
  return rim;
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

}  // namespace sandlot
