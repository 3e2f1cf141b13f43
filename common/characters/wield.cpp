#include "common/characters/wield.hpp"

#include "common/brush/spans.hpp"
#include "common/characters/ground.hpp"
#include "common/state/new_cell.hpp"

namespace sandlot {
namespace {

constexpr int bite_cells = 3;
// Wood, ice and glass give way, and stone and metals do not.
constexpr int strongest_dug = 6;
constexpr int hose_cells = 28;
constexpr int mouthful_radius = 4;
constexpr int cells_per_suck = 24;
constexpr int cells_per_squirt = 12;

Point scaled_to(int length, Point aim) {
  const int own = std::max(length_of(aim), 1);
  return {aim.x * length / own, aim.y * length / own};
}

// The first cell on a line that is neither air nor anyone's body, or else its end.
Point first_hit(const World& world, Point from, Point to) {
  const Ground ground(world);
  std::optional<Point> hit;
  for_each_on_line(from, to, [&](Point p) {
    if (!hit && (ground.is_firm(p) || world.rules().is_loose(ground.cell(p).material))) hit = p;
  });
  return hit.value_or(to);
}

}  // namespace

void dig(Canvas canvas, const Character& character, Point aim) {
  const World& world = canvas.world();
  const MaterialSets& sets = world.rules().sets();
  Rect bite = box_on(character.feet() + scaled_to(bite_cells, aim)).grown(1);
  --bite.bottom;  // so that a level tunnel has a level floor
  for_each_point_in(bite.within(world.size()), [&](Point p) {
    const Material there = world.cell(p).material;
    const bool is_soft = sets.structural.contains(there) && !sets.machine_parts.contains(there) &&
                         world.rules().spec(there).strength <= strongest_dug;
    if (is_soft || sets.powders.contains(there)) canvas.lay(world.layout().index(p), {});
  });
}

void suck(Canvas canvas, Character& character, Point aim) {
  const World& world = canvas.world();
  const Point mouth =
      first_hit(world, character.chest(), character.chest() + scaled_to(hose_cells, aim));
  const Material hit = Ground(world).cell(mouth).material;
  if (!world.rules().is_loose(hit)) return;
  if (character.load_cells == 0) character.load = hit;
  const int most = std::min(character.load_cells + cells_per_suck, tank_cells);
  const Rect near = Rect{mouth.x, mouth.y, mouth.x + 1, mouth.y + 1}.grown(mouthful_radius);
  for_each_point_in(near.within(world.size()), [&](Point p) {
    const Index at = world.layout().index(p);
    if (character.load_cells == most || world.material(at) != character.load || !canvas.allows(at))
      return;
    canvas.lay(at, {});
    ++character.load_cells;
  });
}

void squirt_load(Canvas canvas, Character& character, Point aim) {
  const World& world = canvas.world();
  const Ruleset& rules = world.rules();
  if (!rules.has(character.load) || !rules.is_loose(character.load)) return;
  // A unit of speed is two fifths of a cell a tick, and a tick of falling adds one.
  const int flight_ticks = std::clamp(length_of(aim) / 4, 4, 18);
  const Point speed{aim.x * 5 / (2 * flight_ticks),
                    aim.y * 5 / (2 * flight_ticks) - flight_ticks / 2};
  const Point muzzle = character.chest();
  const Point across = std::abs(speed.x) > std::abs(speed.y) ? Point{0, 1} : Point{1, 0};
  const int least = std::max(character.load_cells - cells_per_squirt, 0);
  const Dice dice(world.tick(), world.seed());
  const Point end = first_hit(world, muzzle, muzzle + scaled_to(cells_per_squirt, speed));
  for_each_on_line(muzzle, end, [&](Point middle) {
    for (const Point p : {middle, middle + across}) {
      const Index at = world.layout().index(p);
      if (character.load_cells == least || !world.layout().contains(p) ||
          !rules.is_airy(world.material(at)) || !canvas.allows(at))
        continue;
      Luck luck = dice.luck(at, Purpose::paint);
      Cell drop = new_cell(rules, character.load, luck);
      drop.state = drop.state.at_speeds(speed.x, speed.y + luck.between(-1, 0));
      canvas.lay(at, drop);
      --character.load_cells;
    }
  });
}

}  // namespace sandlot
