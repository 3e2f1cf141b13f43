// Animals that walk, fly or swim, and how all animals eat and breed. Their columns say what they
// eat and how fast they live.
//
// The lowest bit of an animal's shade says whether it faces right, and the next two whether it
// heads up, level or down. Its life is how full its belly is.
#include "common/passes/behaviours/behaviours.hpp"
#include "common/passes/behaviours/senses.hpp"

namespace sandlot {
namespace {

constexpr int full_belly = 255;
constexpr int peckish = 200;
constexpr int weak = 100;
constexpr int newborn_belly = 150;
constexpr int stranded_effort = 40;
constexpr int max_step_up = 8;
constexpr int max_step_down = 10;
constexpr Size sight_of_danger{14, 10};
constexpr Size sight_of_food{48, 40};
// The last few of a kind are hard to catch until they are weak, or a fox would eat every rabbit and
// then starve.
constexpr int few_of_a_kind = 8;

Point heading_of(State state) {
  return {state.shade % 2 * 2 - 1, std::min(state.shade >> 1 & 3, 2) - 1};
}

void set_heading(State& state, Point heading) {
  const int pitch = heading.y < 0 ? 0 : heading.y == 0 ? 1 : 2;
  const int right = heading.x == 0 ? state.shade % 2 : int{heading.x > 0};
  state.shade = static_cast<uint8_t>(8 + pitch * 2 + right);
}

bool is_water(const StepContext& step, Index at) {
  return step.rules.sets().waters.contains(step.world.material(at));
}

bool lives_in_water(const MaterialSpec& s) {
  return s.behaviour == Behaviour::fish || s.behaviour == Behaviour::swimmer;
}

// Returns whether it is still alive and awake. `effort` is how many times faster than usual it
// tires.
bool stays_alive(const StepContext& step, Index at, int effort, Luck& luck) {
  const MaterialSpec& s = step.spec(at);
  if (s.animal.hunger == 0) return stays_awake(step, at, luck);
  step.keep_awake(at);
  const int life = step.world.state(at).life;
  const Material animal = step.world.material(at);
  if (effort < stranded_effort && life < weak && has_refuge(step, animal) &&
      step.world.holds_any(step.rules.diet_of(animal)))
    return true;
  const int left = life - luck.divide(full_belly * effort, std::max(s.animal.hunger, full_belly));
  left > 0 ? step.set_life(at, left) : step.become(at, s.debris.id, luck);
  return left > 0;
}

void breed(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const MaterialSpec& s = step.spec(at);
  const Size territory{s.animal.territory, std::min(s.animal.territory, 60)};
  if (!luck.chance(s.animal.breeds) || count_near(step, at, world.material(at), territory) > 2)
    return;
  const int side = luck.side();
  for (const Point by : {Point{side, 0}, Point{-side, 0}, Point{0, -1}, Point{0, 1}}) {
    const Index place = step.offset(at, by);
    if (lives_in_water(s) ? !is_water(step, place) : world.material(place) != Material::empty)
      continue;
    Cell young = new_cell(step.rules, world.material(at), luck);
    if (s.animal.hunger > 0) young.state.life = newborn_belly;
    return step.grow(place, young);
  }
}

// It runs from danger, or else makes for food, or else wanders. Returns whether it is running.
bool choose_heading(const StepContext& step, Index at, State& state, Luck& luck) {
  const Material animal = step.world.material(at);
  if (const auto danger = nearest_of(step, at, step.rules.threats_to(animal), sight_of_danger)) {
    set_heading(state, Point{} - *danger);
    return true;
  }
  const bool walks = step.spec(at).behaviour == Behaviour::walker;
  if (state.life < peckish && luck.chance(one_in(walks ? 16 : 5))) {
    const Size sight{sight_of_food.width, walks ? 12 : sight_of_food.height};
    if (const auto food = nearest_of(step, at, step.rules.diet_of(animal), sight))
      set_heading(state, *food);
  } else if (luck.chance(one_in(walks ? 120 : 14))) {
    const int side = luck.chance(one_in(walks ? 1 : 5)) ? luck.side() : 0;
    set_heading(state, {side, luck.between(-1, 1)});
  }
  return false;
}

// Where a walker's next step lands, or `at` if it must turn back.
Index foothold_ahead(const StepContext& step, Index at, int side, bool running) {
  const Animal& animal = step.spec(at).animal;
  const auto is_free = [&](Index place) { return step.is_airy(place) || is_water(step, place); };
  Index from = at;
  for (int up = 0; up <= max_step_up && (up == 0 || is_free(from)); ++up, from = step.above(from)) {
    if (!is_free(from + side)) continue;
    Index ground = from + side;
    int down = 0;
    for (; down <= max_step_down && step.is_airy(ground); ++down) ground = step.below(ground);
    const bool swimming = step.is_liquid(step.below(at));
    const bool shuns =
        (step.is_liquid(ground) && !animal.swims && !swimming) ||
        (down > max_step_down && !animal.climbs && !is_greenery(step, step.below(at)));
    return shuns && !running ? at : from + side;
  }
  if (const Index behind = past_greenery(step, at, {side, 0}); step.is_airy(behind)) return behind;
  const bool is_edge =
      !step.world.layout().contains(step.world.layout().point(at) + Point{side, 0});
  return animal.climbs && !is_edge && is_free(step.above(at)) ? step.above(at) : at;
}

}  // namespace

bool feed(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const MaterialSpec& s = step.spec(at);
  if (!s.eats[0] || world.state(at).life >= (s.animal.meals > 1 ? full_belly - 4 : peckish))
    return false;
  const MaterialSet& diet = step.rules.diet_of(world.material(at));
  const int first = luck.below(8);
  const int turn = luck.side();
  for (int i = 0; i < 8; ++i) {
    const Point by = around[(first + 8 + turn * i) % 8];
    Index food = step.offset(at, by);
    const Material eaten = world.material(food);
    if (!diet.contains(eaten) || step.corner_shut(at, by)) continue;
    const Behaviour kind = step.spec(food).behaviour;
    const bool is_fit = kind == Behaviour::ant || world.state(food).life >= weak - 10;
    if (is_animal(kind) && is_fit && has_refuge(step, eaten)) continue;
    const bool hides = is_animal(kind) && world.count(eaten) <= few_of_a_kind;
    const int tries = hides ? (world.state(food).life < weak ? 40 : 4000) : is_animal(kind) ? 1 : 3;
    if (!luck.chance(one_in(tries))) return false;
    while (kind == Behaviour::grass && world.material(step.above(food)) == eaten)
      food = step.above(food);
    if (!s.animal.sips) {
      step.become(food, lives_in_water(s) ? step.named.water : Material::empty, luck);
    } else if (kind == Behaviour::blossom && luck.chance(one_in(3))) {
      step.set_life(food, 1);
    }
    const int belly = world.state(at).life + full_belly / s.animal.meals;
    step.set_life(at, std::min(belly, full_belly));
    if (belly >= full_belly - 4) breed(step, at, luck);
    return true;
  }
  return false;
}

void walk(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const Animal& animal = step.spec(at).animal;
  State state = world.state(at);
  const bool clings = animal.climbs && !step.is_fluid(at + heading_of(state).x);
  if (!clings && drop(step, at)) return;
  const bool afloat = step.is_liquid(step.below(at)) || step.is_liquid(step.above(at));
  if (!stays_alive(step, at, afloat && !animal.swims ? 6 : 1, luck)) return;
  state = world.state(at);
  // It bobs up out of water, and digs itself out of sand.
  if (step.is_loose(step.above(at)) && luck.chance(one_in(step.is_liquid(step.above(at)) ? 2 : 20)))
    return world.move(at, step.above(at), state);
  if (!luck.chance({std::min(2 * animal.pace.value, always.value)})) return;
  const bool running = choose_heading(step, at, state, luck);
  if (!running && luck.chance(one_in(2))) return world.put_state(at, state);
  if (!running && feed(step, at, luck)) return;
  const int side = heading_of(state).x;
  const Index to = foothold_ahead(step, at, side, running);
  if (to == at) set_heading(state, {-side, 0});
  world.move(at, to, state);
}

void roam(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const MaterialSpec& s = step.spec(at);
  const bool swims = lives_in_water(s);
  const auto is_home = [&](Index place) {
    return swims ? is_water(step, place) : step.is_airy(place);
  };
  if (swims && drop(step, at)) return;
  const bool stranded = std::none_of(faces.begin(), faces.end(), [&](Point face) {
    const Index next = step.offset(at, face);
    return is_home(next) ||
           (step.rules.features().refuges && step.spec(next).category == Category::life &&
            !is_animal(step.spec(next).behaviour));
  });
  if (!stays_alive(step, at, stranded ? stranded_effort : 1, luck) || !luck.chance(s.animal.pace))
    return;
  if (feed(step, at, luck)) return;
  State state = world.state(at);
  if (!swims && step.is_loose(step.above(at))) return world.move(at, step.above(at), state);
  choose_heading(step, at, state, luck);
  Point way = heading_of(state);
  (way.y != 0 && luck.chance(one_in(2)) ? way.x : way.y) = 0;
  const Index to = past_greenery(step, at, way);
  if (!is_home(to)) set_heading(state, {-way.x, way.y == 0 ? luck.between(-1, 1) : -way.y});
  world.move(at, is_home(to) ? to : at, state);
}

}  // namespace sandlot
