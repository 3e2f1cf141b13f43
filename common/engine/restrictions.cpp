#include "common/engine/restrictions.hpp"

#include <algorithm>

namespace sandlot {
namespace {

// What is left of `rects` without the cells of `hole`.
std::vector<Rect> without(const std::vector<Rect>& rects, Rect hole) {
  std::vector<Rect> left;
  for (const Rect rect : rects) {
    const Rect cut = rect.shared_with(hole);
    if (cut.empty()) {
      left.push_back(rect);
      continue;
    }
    for (const Rect part : {Rect{rect.left, rect.top, rect.right, cut.top},
                            Rect{rect.left, cut.top, cut.left, cut.bottom},
                            Rect{cut.right, cut.top, rect.right, cut.bottom},
                            Rect{rect.left, cut.bottom, rect.right, rect.bottom}}) {
      if (!part.empty()) left.push_back(part);
    }
  }
  return left;
}

}  // namespace

std::string Restrictions::objection_to(const Command& command) const {
  for (const Tool tool : barred_tools) {
    if (tools_of(command).contains(tool)) {
      return "the owner does not allow the " + std::string(tool_names[static_cast<size_t>(tool)]) +
             " tool here";
    }
  }
  if (const auto* put = std::get_if<PutSign>(&command)) return objection_at(put->sign.at);
  const std::vector<Rect> closed = is<Clear>(command) ? fence().closed : std::vector<Rect>();
  return closed.empty() ? "" : objection_at({closed[0].left, closed[0].top});
}

std::string Restrictions::objection_at(Point cell) const {
  const auto area = std::find_if(areas.rbegin(), areas.rend(),
                                 [&](const Area& each) { return each.cells.contains(cell); });
  if (area == areas.rend() || area->open) return {};
  return area->holder.empty() ? "the owner has protected that area"
                              : "that area belongs to " + area->holder;
}

Fence Restrictions::fence(Rect reach) const {
  Fence fence;
  for (const Area& area : areas) {
    const Rect cells = area.cells.shared_with(reach);
    if (cells.empty()) continue;
    fence.closed = without(fence.closed, cells);
    if (!area.open) fence.closed.push_back(cells);
  }
  return fence;
}

}  // namespace sandlot
