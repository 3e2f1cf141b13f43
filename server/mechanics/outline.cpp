#include "server/mechanics/outline.hpp"

namespace sandlot {
namespace {

// How far a side may pass from the cells that it stands for.
constexpr float max_stray_cells = 0.7F;

// Runs of successive rows.
using Stack = std::vector<RowRun>;

bool is_straight(const Stack& stack, const RowRun& next, int RowRun::*end, int blur) {
  const auto slack = static_cast<float>(blur);
  const float slope =
      static_cast<float>(next.*end - stack.front().*end) / static_cast<float>(stack.size());
  const float allowed = (max_stray_cells + slack) * std::sqrt(1 + slope * slope);
  // A ledge is not a slope.
  if (stack.size() == 1) return std::abs(slope) <= 4 + slack;
  return std::all_of(stack.begin(), stack.end(), [&](const RowRun& run) {
    const float expected = slope * static_cast<float>(run.y - stack.front().y);
    return std::abs(static_cast<float>(run.*end - stack.front().*end) - expected) <= allowed;
  });
}

b2PolygonShape shape_of(const Stack& stack) {
  const auto corner = [](int x, int y) { return in_metres({x, y}) - 0.5F * in_metres({1, 1}); };
  const RowRun& top = stack.front();
  const RowRun& bottom = stack.back();
  const std::array corners{corner(top.left, top.y), corner(top.right, top.y),
                           corner(bottom.right, bottom.y + 1), corner(bottom.left, bottom.y + 1)};
  b2PolygonShape shape;
  shape.Set(corners.data(), corners.size());
  return shape;
}

std::vector<RowRun> with_gaps_closed(std::span<const RowRun> runs, int widest) {
  std::vector<RowRun> closed;
  for (const RowRun& run : runs) {
    if (!closed.empty() && closed.back().y == run.y && run.left - closed.back().right <= widest) {
      closed.back().right = run.right;
    } else {
      closed.push_back(run);
    }
  }
  return closed;
}

// Passes over gaps and dents of up to `blur` cells.
std::vector<b2PolygonShape> trace(std::span<const RowRun> runs, int blur) {
  std::vector<b2PolygonShape> shapes;
  std::vector<Stack> open;
  const auto close_above = [&](int y) {
    std::erase_if(open, [&](const Stack& stack) {
      if (stack.back().y >= y) return false;
      shapes.push_back(shape_of(stack));
      return true;
    });
  };
  for (const RowRun& run : with_gaps_closed(runs, blur)) {
    close_above(run.y - 1);
    const auto under = std::find_if(open.begin(), open.end(), [&](const Stack& stack) {
      const RowRun& last = stack.back();
      return last.y + 1 == run.y && last.left <= run.right && run.left <= last.right &&
             is_straight(stack, run, &RowRun::left, blur) &&
             is_straight(stack, run, &RowRun::right, blur);
    });
    (under != open.end() ? *under : open.emplace_back()).push_back(run);
  }
  close_above(INT32_MAX);
  return shapes;
}

}  // namespace

std::optional<b2CircleShape> circle_over(std::span<const Point> shape) {
  constexpr float least_radius_cells = 3.6F;
  b2CircleShape circle;
  for (const Point p : shape) circle.m_p += 1 / static_cast<float>(shape.size()) * in_metres(p);
  circle.m_radius = std::sqrt(static_cast<float>(shape.size()) / b2_pi) * metres_per_cell;
  const auto is_within = [&](Point p, float margin_cells) {
    return (in_metres(p) - circle.m_p).Length() <= circle.m_radius + margin_cells * metres_per_cell;
  };
  // Any more, and a small square would pass.
  const float margin = std::min(0.75F, 0.06F * circle.m_radius / metres_per_cell);
  const auto is_inside = [&](Point p) { return is_within(p, margin); };
  if (circle.m_radius < least_radius_cells * metres_per_cell ||
      !std::all_of(shape.begin(), shape.end(), is_inside))
    return std::nullopt;
  // One with a flat side must be able to lie on that.
  const auto is_deep = [&](Point p) { return is_within(p, -0.7F); };
  auto missing = -std::count_if(shape.begin(), shape.end(), is_deep);
  const int reach = rounded(circle.m_radius / metres_per_cell) + 1;
  for (Point by{0, -reach}; by.y <= reach; ++by.y) {
    for (by.x = -reach; by.x <= reach; ++by.x) missing += int{is_deep(in_cells(circle.m_p) + by)};
  }
  const bool is_disc = missing == 0;
  return is_disc ? std::optional(circle) : std::nullopt;
}

std::vector<b2PolygonShape> trapezoids_over(std::span<const RowRun> runs, size_t most) {
  for (int blur = 0;; blur = std::max(2 * blur, 1)) {
    std::vector<b2PolygonShape> shapes = trace(runs, blur);
    if (shapes.size() <= most || blur >= max_world_side) return shapes;
  }
}

}  // namespace sandlot
