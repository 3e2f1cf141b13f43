#include "common/brush/brush.hpp"

#include <cstdlib>

#include "common/brush/spans.hpp"
#include "common/state/new_cell.hpp"

namespace sandlot {
namespace {

constexpr int heating_degrees = 20;
constexpr int cooling_degrees = 8;
constexpr int ticks_of_heat_in_a_shape = 12;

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
  const Tick place = Tick{shape.from.y} * 2 * max_world_side + shape.from.x;
  return {world.rules().brushes().shapes_vary_by_tick ? tick : place, world.seed()};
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
    const int degrees = brush_.action == Action::heat ? heating_degrees : -cooling_degrees;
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
  const bool centred = scarce || from == to || world.rules().brushes().solid_centre_line;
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

  const bool over_anything = fill && rules.brushes().fill_covers_anything;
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
  if (changes_heat(shape.brush)) return painter.change_heat(spans, ticks_of_heat_in_a_shape);
  painter.cover(spans, always, true);
}

}  // namespace sandlot
