#include "common/brush/brush.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "common/materials/new_cell.hpp"

namespace sandlot {
namespace {

// Calls `visit` for each cell of a line. Each touches the last, at least at a corner.
template <class Visit>
void for_each_on_line(Point from, Point to, Visit visit) {
  const Point span = to - from;
  const int steps = std::max({std::abs(span.x), std::abs(span.y), 1});
  const auto along = [&](int length, int step) {
    return (2 * length * step + (length < 0 ? -steps : steps)) / (2 * steps);
  };
  for (int step = from == to ? 1 : 0; step <= steps; ++step) {
    visit(from + Point{along(span.x, step), along(span.y, step)});
  }
}

// How far a disc reaches to each side, at each distance above or below its centre.
std::array<int, max_brush_radius + 1> disc_half_widths(int radius) {
  std::array<int, max_brush_radius + 1> half_widths{};
  for (int dy = 0, half = radius; dy <= radius; ++dy) {
    while (half * half + dy * dy > radius * radius + radius) --half;
    half_widths[dy] = half;
  }
  return half_widths;
}

bool paints_over(Material paint, Material there) {
  if (paint == Material::empty) return true;
  return there != paint && (is_solid(paint) ? !is_solid(there) : is_airy(there));
}

}  // namespace

void paint(World& world, Brush brush, Point from, Point to, Tick tick, Coverage coverage) {
  const Layout& layout = world.layout();
  const Dice dice(tick, world.seed());
  const auto dab = [&](Point p, Odds odds) {
    const Index at = layout.index(p);
    if (!paints_over(brush.material, world.material(at))) return;
    Luck luck = dice.luck(at, Purpose::paint);
    if (luck.chance(odds)) world.put(at, painted_cell(brush.material, p, tick, luck));
  };

  // The swept shape is convex, so each row of it is one span.
  struct Span {
    int left = std::numeric_limits<int>::max();
    int right = -1;
  };
  const int top = std::max(std::min(from.y, to.y) - brush.radius, 0);
  const int bottom = std::min(std::max(from.y, to.y) + brush.radius, layout.height() - 1);
  if (top > bottom) return;
  std::vector<Span> spans(bottom - top + 1);
  const auto half_widths = disc_half_widths(brush.radius);
  const bool scarce = spec(brush.material).paint.value < percent(10).value;
  for_each_on_line(from, to, [&](Point centre) {
    if (layout.contains(centre) && (!scarce || centre == to)) dab(centre, always);
    const int last = std::min(centre.y + brush.radius, bottom);
    for (int y = std::max(centre.y - brush.radius, top); y <= last; ++y) {
      const int half = half_widths[std::abs(y - centre.y)];
      Span& span = spans[y - top];
      span = {std::min(span.left, centre.x - half), std::max(span.right, centre.x + half)};
    }
  });

  Odds odds = spec(brush.material).paint;
  // A wide brush that is held still would pour more than a slope can carry off, and build a tower.
  if (from == to && is_powder(brush.material)) odds = odds * fraction(10, brush.radius + 2);
  if (coverage == Coverage::full && !scarce) odds = always;
  for (int y = top; y <= bottom; ++y) {
    const int right = std::min(spans[y - top].right, layout.width() - 1);
    for (int x = std::max(spans[y - top].left, 0); x <= right; ++x) dab({x, y}, odds);
  }
}

}  // namespace sandlot
