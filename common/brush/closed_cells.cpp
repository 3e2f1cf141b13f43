#include "common/brush/closed_cells.hpp"

namespace sandlot {

ClosedCells::ClosedCells(std::vector<Rect> rects, const Layout& layout)
    : rects_(std::move(rects)), layout_(layout), cells_(layout) {
  for (Rect& rect : rects_) rect = rect.within(layout.size());
  std::erase_if(rects_, [](Rect rect) { return rect.empty(); });
  for (const Rect rect : rects_) {
    for (int y = rect.top; y < rect.bottom; ++y)
      cells_.set_run(layout.index({rect.left, y}), rect.width());
  }
}

bool ClosedCells::contains_any(std::span<const Index> places) const {
  return std::any_of(places.begin(), places.end(), [&](Index at) { return contains(at); });
}

std::optional<Index> ClosedCells::cell_within(Point centre, int radius) const {
  for (const Rect rect : rects_) {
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
