#include "common/engine/restrictions.hpp"

#include <algorithm>

namespace sandlot {
namespace {

// A shape that erases or heats takes two.
bool takes_tool(const Command& command, Tool tool) {
  constexpr std::array by_figure{Tool::line, Tool::rectangle, Tool::ellipse, Tool::fill};
  constexpr std::array by_action{Tool::brush, Tool::replace, Tool::heat, Tool::cool};
  if (const Brush* brush = brush_of(command)) {
    const bool erases = brush->action <= Action::replace && brush->material == Material::empty;
    const Tool own = erases ? Tool::erase : by_action[static_cast<size_t>(brush->action)];
    const auto* shape = std::get_if<Shape>(&command);
    if (shape == nullptr) return tool == own;
    return tool == by_figure[static_cast<size_t>(shape->figure)] ||
           (tool == own && own != Tool::brush);
  }
  if (const auto* handling = std::get_if<Handle>(&command)) {
    return tool == Tool::hand && handling->handling != Handling::let_go;
  }
  return (tool == Tool::erase && is_one_of<Clear>(command)) ||
         (tool == Tool::stir && is_one_of<Stir>(command)) ||
         (tool == Tool::wind && is_one_of<Blow>(command)) ||
         (tool == Tool::paste && is_one_of<Paste>(command)) ||
         (tool == Tool::sign && is_one_of<PutSign>(command));
}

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

Rect swept_by(int radius, Point from, Point to) {
  return Rect{from.x, from.y, from.x + 1, from.y + 1}
      .united({to.x, to.y, to.x + 1, to.y + 1})
      .grown(radius);
}

}  // namespace

Rect reach_of(const Command& command) {
  if (const auto* s = std::get_if<Stroke>(&command))
    return swept_by(s->brush.radius, s->from, s->to);
  if (const auto* s = std::get_if<Stir>(&command)) return swept_by(s->radius, s->from, s->to);
  if (const auto* b = std::get_if<Blow>(&command)) return swept_by(b->radius, b->from, b->to);
  return only_lifts(command) ? Rect{} : anywhere;
}

std::string Restrictions::objection_to(const Command& command) const {
  for (const Tool tool : barred_tools) {
    if (takes_tool(command, tool)) {
      return "the owner does not allow the " + std::string(tool_names[static_cast<size_t>(tool)]) +
             " tool here";
    }
  }
  const std::vector<Rect> closed = is_one_of<Clear>(command) ? fence().closed : std::vector<Rect>();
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
