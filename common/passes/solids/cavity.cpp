#include "common/passes/solids/cavity.hpp"

namespace sandlot {
namespace {

// A stretch of a row that is not in the shape, and a node of a union-find forest.
struct Gap {
  int y = 0;
  int left = 0;
  int right = 0;
  int parent = 0;
};
constexpr int outside = 0;
constexpr int far_away = 1 << 20;

int root_of(std::vector<Gap>& gaps, int gap) {
  while (gaps[gap].parent != gap) gap = gaps[gap].parent = gaps[gaps[gap].parent].parent;
  return gap;
}

}  // namespace

std::vector<Point> cavity_of(std::span<const Point> shape) {
  std::vector<Point> cavity;
  if (shape.empty()) return cavity;
  // Each row begins and ends with a gap that is outside, and so are the rows above and below.
  std::vector<Gap> gaps{{shape.front().y - 1, -far_away, far_away, outside}};
  size_t above = 0;
  const auto add = [&](int y, int left, int right) {
    const int number = static_cast<int>(gaps.size());
    gaps.push_back({y, left, right, left == -far_away || right == far_away ? outside : number});
    while (gaps[above].y < y - 1 || (gaps[above].y < y && gaps[above].right <= left)) ++above;
    for (size_t i = above; gaps[i].y < y && gaps[i].left < right; ++i) {
      const int one = root_of(gaps, static_cast<int>(i));
      const int other = root_of(gaps, number);
      gaps[std::max(one, other)].parent = std::min(one, other);
    }
  };
  Point last{far_away, shape.front().y - 1};
  const auto go_on_to_row = [&](int y) {
    if (last.x != far_away) add(last.y, last.x + 1, far_away);
    while (++last.y < y) add(last.y, -far_away, far_away);
    last.x = -far_away - 1;
  };
  for (const Point p : shape) {
    if (p.y != last.y) go_on_to_row(p.y);
    if (p.x > last.x + 1) add(p.y, last.x + 1, p.x);
    last = p;
  }
  go_on_to_row(last.y + 2);

  for (int i = 0; i < std::ssize(gaps); ++i) {
    if (root_of(gaps, i) == outside) continue;
    if (std::ssize(cavity) + gaps[i].right - gaps[i].left > max_cavity_cells) return {};
    for (int x = gaps[i].left; x < gaps[i].right; ++x) cavity.push_back({x, gaps[i].y});
  }
  return cavity;
}

}  // namespace sandlot
