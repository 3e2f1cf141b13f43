#include "common/brush/brush.hpp"

#include <cstdlib>

#include "common/brush/spans.hpp"
#include "common/state/new_cell.hpp"

namespace sandlot {
namespace {

bool paints_over(const Ruleset& rules, Brush brush, Material there) {
  const Material paint = brush.material;
  if (brush.action == Action::replace) return there != paint && there != Material::empty;
  if (paint == Material::empty) return true;
  return there != paint && (rules.is_solid(paint) ? !rules.is_solid(there) : rules.is_airy(there));
}

bool is_scarce(const MaterialSpec& material) { return material.paint.value < percent(10).value; }

bool changes_heat(Brush brush) {
  return brush.action == Action::heat || brush.action == Action::cool;
}

// The same shape sprinkles the same cells whenever it lands, unless the rules say otherwise.
Dice dice_for(const World& world, const Shape& shape, Tick tick) {
  const Tick place = Tick{shape.from.y} * 4096 + shape.from.x;  // released rules depend on 4096
  return {world.rules().tuning().shapes_vary_by_tick ? tick : place, world.seed()};
}

// A cell across the brush from `centre`, by chance.
Point beside(const World& world, Point centre, Point heading, int radius, const Dice& dice) {
  const bool level = std::abs(heading.x) >= std::abs(heading.y);
  const int middle = level ? centre.y : centre.x;
  const int last = (level ? world.size().height : world.size().width) - 1;
  Luck luck = dice.luck(world.layout().index(centre), Purpose::sideways);
  const int place = luck.between(std::max(middle - radius, 0), std::min(middle + radius, last));
  return level ? Point{centre.x, place} : Point{place, centre.y};
}

class Painter {
 public:
  Painter(Canvas canvas, Brush brush, Tick tick, Dice dice)
      : canvas_(canvas), world_(canvas.world()), brush_(brush), tick_(tick), dice_(dice) {}

  void dab(Point p, Odds odds, bool over_anything = false) {
    const Index at = world_.layout().index(p);
    if (!over_anything && !paints_over(world_.rules(), brush_, world_.material(at))) return;
    Luck luck = dice_.luck(at, Purpose::paint);
    if (luck.chance(odds))
      canvas_.lay(at, painted_cell(world_.rules(), brush_.material, p, tick_, luck));
  }

  void cover(const std::vector<Span>& spans, Odds odds, bool over_anything = false) {
    for (const auto [y, left, right] : spans) {
      for (int x = left; x <= right; ++x) dab({x, y}, odds, over_anything);
    }
  }

  void change_heat(const std::vector<Span>& spans, int ticks) {
    const Tuning& tuning = world_.rules().tuning();
    const int degrees =
        brush_.action == Action::heat ? tuning.heating_degrees : -tuning.cooling_degrees;
    for (const auto [y, left, right] : spans) {
      for (Point p{left, y}; p.x <= right; ++p.x) {
        const Cell cell = world_.cell(p);
        const MaterialSpec& s = world_.rules().spec(cell.material);
        if (cell.material == Material::empty || s.conductivity == 0 || s.holds_heat) continue;
        const int heat = std::clamp<int>(cell.heat + degrees * ticks * heat_per_degree,
                                         from_celsius(min_celsius), from_celsius(max_celsius));
        canvas_.set_heat(world_.layout().index(p), static_cast<Heat>(heat));
      }
    }
  }

 private:
  Canvas canvas_;
  World& world_;
  Brush brush_;
  Tick tick_;
  Dice dice_;
};

}  // namespace

void paint(Canvas canvas, Brush brush, Point from, Point to, Tick tick, Coverage coverage) {
  const World& world = canvas.world();
  const Dice dice(tick, world.seed());
  Painter painter(canvas, brush, tick, dice);
  const std::vector<Span> spans = spans_of_stroke(world.size(), brush, from, to);
  if (changes_heat(brush)) return painter.change_heat(spans, 1);

  const MaterialSpec& s = world.rules().spec(brush.material);
  const bool scarce = is_scarce(s);
  const bool centred = scarce || from == to || world.rules().tuning().solid_centre_line;
  for_each_on_line(from, to, [&](Point centre) {
    if (!world.layout().contains(centre) || (scarce && centre != to)) return;
    painter.dab(centred ? centre : beside(world, centre, to - from, brush.radius, dice), always);
  });
  Odds odds = s.paint;
  // A wide brush that is held still would pour more than a slope can carry off, and build a tower.
  if (from == to && s.phase == Phase::powder) odds = odds * fraction(10, brush.radius + 2);
  if ((coverage == Coverage::full || brush.action == Action::replace) && !scarce) odds = always;
  painter.cover(spans, odds);
}

std::vector<Span> spans_painted_by(Canvas canvas, const Shape& shape, Tick tick) {
  const World& world = canvas.world();
  const Ruleset& rules = world.rules();
  std::vector<Span> spans = spans_of(world, shape);
  if (spans.empty()) return spans;
  const bool heats = changes_heat(shape.brush);
  const bool fill = shape.figure == Figure::fill;
  if (fill && !heats && world.cell(shape.to).material == shape.brush.material) return {};

  const bool over_anything = fill && rules.tuning().fill_covers_anything;
  const MaterialSpec& s = rules.spec(shape.brush.material);
  const bool scarce = is_scarce(s);
  const Dice dice = dice_for(world, shape, tick);
  // The first cell is left to no chance, so that the smallest shape of ants has one.
  const Index first = world.layout().index({spans.front().left, spans.front().y});
  std::vector<Span> painted;
  for (const auto [y, left, right] : spans) {
    const Index row = world.layout().index({0, y});
    const auto paints = [&](Index at) {
      if (heats) return true;
      const bool may = paints_over(rules, shape.brush, world.material(at));
      if (may && at == first) return true;
      return (may || over_anything) && (!scarce || dice.luck(at, Purpose::paint).chance(s.paint));
    };
    for (int x = left; x <= right; ++x) {
      const int start = x;
      while (x <= right && paints(row + x) && canvas.allows(row + x)) ++x;
      if (x > start) painted.push_back({y, start, x - 1});
    }
  }
  return painted;
}

void paint(Canvas canvas, const Shape& shape, Tick tick) {
  const World& world = canvas.world();
  Painter painter(canvas, shape.brush, tick, dice_for(world, shape, tick));
  const std::vector<Span> spans = spans_painted_by(canvas, shape, tick);
  if (changes_heat(shape.brush))
    return painter.change_heat(spans, world.rules().tuning().ticks_of_heat_in_a_shape);
  painter.cover(spans, always, true);
}

Rect swept_box(int radius, Point from, Point to) {
  return Rect{from.x, from.y, from.x + 1, from.y + 1}
      .united({to.x, to.y, to.x + 1, to.y + 1})
      .grown(radius);
}

int64_t swept_cells(int radius, Point from, Point to, Size world) {
  const int64_t side = 2 * radius + 1;
  const Point by = to - from;
  return std::min(side * (side + std::abs(by.x) + std::abs(by.y)), area_of(world));
}

Tool Brush::tool() const {
  constexpr std::array by_action{Tool::brush, Tool::replace, Tool::heat, Tool::cool};
  const bool erases = action <= Action::replace && material == Material::empty;
  return erases ? Tool::erase : by_action[static_cast<size_t>(action)];
}

// A shape that erases, replaces or heats takes that tool too.
Tools Shape::tools() const {
  constexpr std::array by_figure{Tool::line, Tool::rectangle, Tool::ellipse, Tool::fill};
  const Tool own = by_figure[static_cast<size_t>(figure)];
  return {own, brush.tool() == Tool::brush ? own : brush.tool()};
}

int64_t Shape::cost(Size world) const {
  // A shape changes every cell that it covers, where a brush mostly passes over its own trail.
  constexpr int weight = 4;
  if (figure == Figure::line) return swept_cells(brush.radius, from, to, world);
  const int64_t box = area_of({std::abs(to.x - from.x) + 1, std::abs(to.y - from.y) + 1});
  return weight * (figure == Figure::fill ? area_of(world) : std::min(box, area_of(world)));
}

void Shape::apply(const Target& target) const { paint(target.canvas, *this, target.tick); }

}  // namespace sandlot
