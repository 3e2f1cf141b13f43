#include "common/engine/restrictions.hpp"

#include <algorithm>

#include "common/brush/spans.hpp"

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

std::vector<Span> spans_of_box(Size world, Rect box) {
  box = box.within(world);
  std::vector<Span> spans;
  for (int y = box.top; y < box.bottom && !box.empty(); ++y)
    spans.push_back({y, box.left, box.right - 1});
  return spans;
}

std::vector<Span> spans_reached_by(const Command& command, const World& world) {
  const Size size = world.size();
  const auto swept = [&](int radius, Point from, Point to) {
    return spans_of_stroke(size, {.radius = radius}, from, to);
  };
  if (const auto* stroke = std::get_if<Stroke>(&command))
    return spans_of_stroke(size, stroke->brush, stroke->from, stroke->to);
  if (const auto* shape = std::get_if<Shape>(&command)) return spans_of(world, *shape);
  if (const auto* s = std::get_if<Stir>(&command)) return swept(s->radius, s->from, s->to);
  if (const auto* b = std::get_if<Blow>(&command)) return swept(b->radius, b->from, b->to);
  if (const auto* h = std::get_if<Handle>(&command);
      h != nullptr && h->handling != Handling::let_go)
    return swept(hand_reach, h->at, h->at);
  if (const auto* put = std::get_if<PutSign>(&command)) return swept(0, put->sign.at, put->sign.at);
  if (const auto* p = std::get_if<Paste>(&command))
    return spans_of_box(size,
                        {p->at.x, p->at.y, p->at.x + p->size.width, p->at.y + p->size.height});
  return spans_of_box(size,
                      is_one_of<Clear>(command) ? Rect{0, 0, size.width, size.height} : Rect{});
}

// The first closed area that a span enters, among those before `end`.
const Area* closed_area_on(Span span, const Area* begin, const Area* end) {
  while (span.left <= span.right && end-- != begin) {
    const Rect& cells = end->cells;
    if (span.y < cells.top || span.y >= cells.bottom || span.right < cells.left ||
        span.left >= cells.right)
      continue;
    if (!end->open) return end;
    if (const Area* found = closed_area_on({span.y, span.left, cells.left - 1}, begin, end))
      return found;
    span.left = cells.right;
  }
  return nullptr;
}

}  // namespace

std::string Restrictions::objection_to(const Command& command, const World& world) const {
  for (const Tool tool : barred_tools) {
    if (takes_tool(command, tool)) {
      return "the owner does not allow the " + std::string(tool_names[static_cast<size_t>(tool)]) +
             " tool here";
    }
  }
  if (std::all_of(areas.begin(), areas.end(), [](const Area& area) { return area.open; }))
    return {};
  for (const Span span : spans_reached_by(command, world)) {
    if (const Area* area = closed_area_on(span, areas.data(), areas.data() + areas.size())) {
      return area->holder.empty() ? "the owner has protected that area"
                                  : "that area belongs to " + area->holder;
    }
  }
  return {};
}

}  // namespace sandlot
