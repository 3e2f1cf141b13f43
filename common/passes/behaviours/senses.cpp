#include "common/passes/behaviours/senses.hpp"

#include "common/passes/vector/tile_scan.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

template <class Visit>
void for_each_near(const StepContext& step, Index at, const MaterialSet& set, Size reach,
                   Visit visit) {
  const Layout& layout = step.world.layout();
  const Point p = layout.point(at);
  const Rect area =
      Rect{p.x - reach.width, p.y - reach.height, p.x + reach.width + 1, p.y + reach.height + 1}
          .within(layout.size());
  step.spend(area.height());
  for (int y = area.top; y < area.bottom; ++y) {
    for (int column = area.left / strip_cells; column * strip_cells < area.right; ++column) {
      for_each_bit(cells_in_set(step.world, layout.strip(column, y), set), [&](int bit) {
        const int x = column * strip_cells + bit;
        if (x >= area.left && x < area.right) visit(Point{x, y} - p);
      });
    }
  }
}

}  // namespace

std::optional<Point> nearest_of(const StepContext& step, Index at, const MaterialSet& set,
                                Size reach) {
  std::optional<Point> nearest;
  int least = INT32_MAX;
  // Ties go to a side picked by chance.
  const int favoured = step.dice.luck(at, Purpose::column).side();
  if (!step.world.holds_any(set)) return nearest;
  for_each_near(step, at, set, reach, [&](Point by) {
    const int distance = 2 * (by.x * by.x + by.y * by.y) + (by.x * favoured > 0 ? 0 : 1);
    if (by == Point{} || distance >= least) return;
    least = distance;
    nearest = by;
  });
  return nearest;
}

int count_near(const StepContext& step, Index at, Material material, Size reach) {
  MaterialSet set;
  set.add(material);
  int count = 0;
  for_each_near(step, at, set, reach, [&](Point) { ++count; });
  return count;
}

bool has_refuge(const StepContext& step, Material animal) {
  constexpr int last_of_a_kind = 3;
  return step.rules.features().refuges && step.world.count(animal) <= last_of_a_kind;
}

bool is_greenery(const StepContext& step, Index at) {
  const Material material = step.world.material(at);
  if (material == step.named.wood) return (step.world.state(at).life & living_wood) != 0;
  return step.rules.is_solid(material) && step.spec(at).category == Category::life;
}

Index past_greenery(const StepContext& step, Index at, Point way) {
  constexpr int max_cells_behind_greenery = 24;
  Index to = step.offset(at, way);
  for (int i = 0; i < max_cells_behind_greenery && is_greenery(step, to); ++i)
    to = step.offset(to, way);
  return to;
}

bool is_reachable(const StepContext& step, Index from, Point by) {
  for (Point left = by; left != Point{};) {
    const Point way = left.y < 0    ? Point{0, -1}
                      : left.x != 0 ? Point{left.x > 0 ? 1 : -1, 0}
                                    : Point{0, 1};
    from = step.offset(from, way);
    left = left - way;
    if (!step.is_airy(from) && !is_greenery(step, from)) return false;
  }
  return true;
}

}  // namespace sandlot
