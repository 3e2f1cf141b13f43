#include "common/brush/fence.hpp"

namespace sandlot {

ClosedCells::ClosedCells(Fence fence, const Layout& layout)
    : fence_(std::move(fence)), layout_(layout), cells_(layout) {
  for (Rect& rect : fence_.closed) rect = rect.within(layout.size());
  std::erase_if(fence_.closed, [](Rect rect) { return rect.empty(); });
  for (const Rect rect : fence_.closed) {
    for (int y = rect.top; y < rect.bottom; ++y)
      cells_.set_run(layout.index({rect.left, y}), rect.width());
  }
}

bool ClosedCells::contains_any(std::span<const Index> places) const {
  return std::any_of(places.begin(), places.end(), [&](Index at) { return contains(at); });
}

std::optional<Index> ClosedCells::cell_within(Point centre, int radius) const {
  for (const Rect rect : fence_.closed) {
    const Point nearest{std::clamp(centre.x, rect.left, rect.right - 1),
                        std::clamp(centre.y, rect.top, rect.bottom - 1)};
    const Point by = nearest - centre;
    if (by.x * by.x + by.y * by.y <= radius * radius) return layout_.index(nearest);
  }
  return std::nullopt;
}

std::optional<Point> ClosedCells::stopped_at() const {
  return stopped_at_ ? std::optional(layout_.point(*stopped_at_)) : std::nullopt;
}

}  // namespace sandlot
