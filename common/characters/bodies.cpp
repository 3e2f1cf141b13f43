#include "common/characters/bodies.hpp"

#include "common/passes/finding.hpp"

namespace sandlot {
namespace {

constexpr int least_splashing_fall = 2 * parts_per_cell;

Rect cells_of(const World& world, const Character& character) {
  return character.stance == Stance::out ? Rect{} : character.box().within(world.size());
}

bool is_in_any(std::span<const Rect> boxes, Point p) {
  return std::any_of(boxes.begin(), boxes.end(), [&](Rect box) { return box.contains(p); });
}

void move_body(World& world, const Character& before, const Character& now,
               std::span<const Rect> boxes) {
  const Ruleset& rules = world.rules();
  const Layout& layout = world.layout();
  const Material body = rules.named().body;
  const Rect from = cells_of(world, before);
  const Rect to = cells_of(world, now);
  std::array<Index, size_t{3} * character_height> left{};
  size_t count = 0;
  for_each_point_in(from == to ? Rect{} : from, [&](Point p) {
    if (!to.contains(p) && world.cell(p).material == body && !is_in_any(boxes, p))
      left[count++] = layout.index(p);
  });
  // What is beyond a portal does not come back through it.
  const bool exchanges = from.grown(max_cells_per_tick).overlaps(to);
  size_t used = 0;
  for_each_point_in(to, [&](Point p) {
    const Index at = layout.index(p);
    const Material there = world.material(at);
    if (rules.is_solid(there)) return;
    if (used < count && exchanges) {
      State state = world.state(at);
      if (rules.is_liquid(there) && now.velocity.y >= least_splashing_fall)
        state = state.at_speeds(3 * (p.x - now.feet().x), -now.velocity.y * 2 / parts_per_cell);
      world.move(at, left[used++], state, Turn::continues);
    } else if (there == Material::empty) {
      world.put(at, {body});
    }
  });
  for (; used < count; ++used) world.put(left[used], {});
}

// Where characters overlap, they share cells.
int cells_owned(const World& world, std::span<const Rect> boxes) {
  int owned = 0;
  for (size_t i = 0; i < boxes.size(); ++i) {
    const std::span<const Rect> earlier = boxes.first(i);
    const bool shares = std::any_of(earlier.begin(), earlier.end(),
                                    [&](Rect other) { return other.overlaps(boxes[i]); });
    for_each_point_in(boxes[i], [&](Point p) {
      owned += int{world.material(world.layout().index(p)) == world.rules().named().body &&
                   !(shares && is_in_any(earlier, p))};
    });
  }
  return owned;
}

}  // namespace

void move_bodies(World& world, std::span<const Character> before, std::span<const Character> now) {
  const Material body = world.rules().named().body;
  if (body == Material::empty) return;
  std::vector<Rect> boxes;
  boxes.reserve(now.size());
  for (const Character& character : now) boxes.push_back(cells_of(world, character));
  world.tags().set_pen(0);
  for (size_t i = 0; i < now.size(); ++i) move_body(world, before[i], now[i], boxes);

  // A piece may have pushed some aside, an undo put some back, or their player left.
  if (world.count(body) == cells_owned(world, boxes)) return;
  MaterialSet bodies;
  bodies.add(body);
  for_each_cell_of(world, bodies, {0, 0, world.size().width, world.size().height}, [&](Index at) {
    if (!is_in_any(boxes, world.layout().point(at))) world.put(at, {});
  });
}

}  // namespace sandlot
