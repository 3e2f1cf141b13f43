// What keeps a garden going: grass and algae that grow back, and trees that bear fruit and seed.
#include "common/passes/behaviours/behaviours.hpp"
#include "common/passes/behaviours/senses.hpp"
#include "common/passes/slow/rules.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int max_blade_rows = 7;
constexpr int algae_rows = 3;
constexpr int max_crown_rows = 24;
// A fruit takes root only with no tree this near.
constexpr Size room_for_a_tree{44, 12};
// The life with which a frond starts to grow again.
constexpr int frond_life = 20;

bool is_soil_of(const StepContext& step, Material plant, Index at) {
  return step.rules.diet_of(plant).contains(step.world.material(at));
}

// Each column has a height of its own, so that a lawn is ragged.
int height_of_blade(const StepContext& step, Index at) {
  const auto x = static_cast<uint32_t>(step.world.layout().point(at).x);
  return Luck(scramble(x + step.world.seed())).between(2, max_blade_rows);
}

// The first free cell under a tree's crown, if there is one.
std::optional<Index> under_crown(const StepContext& step, Index at) {
  for (int rows = 0; rows < max_crown_rows; ++rows, at = step.below(at)) {
    if (step.world.material(at) == Material::empty) return at;
    if (!is_greenery(step, at)) break;
  }
  return std::nullopt;
}

int count_around(const StepContext& step, Index at, Material material) {
  return static_cast<int>(std::count_if(around.begin(), around.end(), [&](Point by) {
    return step.world.material(step.offset(at, by)) == material;
  }));
}

}  // namespace

// Its life is how many cells of its blade are under it.
Prospect grow_grass(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const Material grass = world.material(at);
  const bool is_root = is_soil_of(step, grass, step.below(at));
  if ((!is_root && world.material(step.below(at)) != grass) || step.is_liquid(step.above(at))) {
    step.replace(at, {});
    return Prospect::busy;
  }
  const auto grow_into = [&](Index place, int height, Odds odds) {
    if (!luck.chance(odds)) return;
    Cell cell = step.made(place, grass, luck);
    cell.state.shade = static_cast<uint8_t>(std::min(height * 2 + luck.below(5), shades - 1));
    cell.state.life = static_cast<uint8_t>(height);
    step.grow(place, cell);
  };
  Prospect prospect = Prospect::done;
  const int height = world.state(at).life + 1;
  if (height < height_of_blade(step, at) && world.material(step.above(at)) == Material::empty) {
    prospect = Prospect::busy;
    grow_into(step.above(at), height, one_in(10));
  }
  for (Point by{0, -2}; is_root && by.y <= 2; ++by.y) {
    for (by.x = -2; by.x <= 2; ++by.x) {
      if (!world.layout().contains(world.layout().point(at) + by)) continue;
      const Index place = step.offset(at, by);
      if (world.material(place) != Material::empty || !is_soil_of(step, grass, step.below(place)) ||
          !is_reachable(step, at, by)) {
        continue;
      }
      prospect = Prospect::busy;
      grow_into(place, 0, one_in(4));
    }
  }
  return prospect;
}

// It spreads into water that is near enough to the air to have light.
Prospect grow_algae(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const Material algae = world.material(at);
  Prospect prospect = Prospect::done;
  for (const Point face : faces) {
    const Index place = step.offset(at, face);
    if (!is_soil_of(step, algae, place)) continue;
    Index top = place;
    for (int rows = 0; rows < algae_rows && step.is_liquid(top); ++rows) top = step.above(top);
    if (!step.is_airy(top)) continue;
    prospect = Prospect::busy;
    if (luck.chance(one_in(16))) step.become(place, algae, luck);
  }
  return prospect;
}

// A blossom bears fruit by chance, or at once if a bee has pollinated it, which sets its life.
Prospect bear_fruit(const StepContext& step, Index at, Luck& luck) {
  if (count_around(step, at, step.named.plant) == 0) return Prospect::done;
  if (step.world.state(at).life == 0 && !luck.chance(one_in(300))) return Prospect::busy;
  step.set_life(at, 0);
  if (const std::optional<Index> place = under_crown(step, at))
    step.become(*place, step.spec(at).makes.id, luck);
  return Prospect::busy;
}

// After a while it takes root, or rots away.
Prospect ripen(const StepContext& step, Index at, Luck& luck) {
  if (!luck.chance(one_in(40))) return Prospect::busy;
  MaterialSet trees;
  trees.add(step.named.wood);
  trees.add(step.named.sprout);
  if (is_soil_of(step, step.world.material(at), step.below(at)) &&
      !nearest_of(step, at, trees, room_for_a_tree)) {
    take_root(step, at, true, luck);
  } else {
    step.replace(at, {});
  }
  return Prospect::busy;
}

// Rain drips through leaves, and a frond in open water starts to grow again.
Prospect tend_plant(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  if (world.material(step.above(at)) != step.named.water) return Prospect::done;
  if (const std::optional<Index> place = under_crown(step, at)) {
    world.move(step.above(at), *place, world.state(step.above(at)), Turn::continues);
    return Prospect::busy;
  }
  // Rain would have every tree grow without end.
  if (step.climate.weather || world.state(at).life != 0 ||
      count_around(step, at, step.named.water) < 4)
    return Prospect::waiting;
  if (luck.chance(one_in(8))) step.set_life(at, frond_life);
  return Prospect::busy;
}

// An animal that has dozed off wakes while there is food or danger about.
Prospect rouse(const StepContext& step, Index at, Luck& luck) {
  const World& world = step.world;
  const Material animal = world.material(at);
  if (step.spec(at).animal.hunger > 0 || world.state(at).life != dozing_life(step.spec(at)))
    return Prospect::done;
  if (!world.holds_any(step.rules.diet_of(animal)) &&
      !world.holds_any(step.rules.threats_to(animal)))
    return Prospect::waiting;
  if (luck.chance(one_in(3))) step.set_life(at, dozing_life(step.spec(at)) + 20);
  return Prospect::busy;
}

}  // namespace sandlot
