// Things that grow. Each has a life that only falls, from parent to child, so this growth ends;
// slow/growth.cpp starts it again.
#include <cstdlib>

#include "common/passes/behaviours/behaviours.hpp"
#include "common/passes/behaviours/senses.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// A sprout's life is how many cells it has yet to grow, and its drift is its lean, in tenths of a
// cell for each cell up. Its fall is what it is part of.
enum Shoot : int8_t { stem, trunk, bough, twig };

// A plant with up to this much life is a tree's crown, and spreads into air. With more, it was
// painted, and spreads into water.
constexpr int crown_life = 7;

// Shades, which for a petal are hues.
constexpr int yellow = 3;
constexpr int pink = 15;

bool is_wet(const StepContext& step, Material m) {
  return m == step.named.water || m == step.named.mud;
}

bool gives_way_to_sprout(const StepContext& step, Material m) {
  return step.rules.is_airy(m) || is_wet(step, m) || m == step.named.dirt || m == step.named.sand ||
         m == step.named.plant || step.rules.spec(m).behaviour == Behaviour::seed ||
         step.rules.spec(m).behaviour == Behaviour::grass;
}

void put_growth(const StepContext& step, Index at, Material material, int life, Luck& luck) {
  Cell cell = step.made(at, material, luck);
  cell.state.life = static_cast<uint8_t>(life);
  step.grow(at, cell);
}

void put_sprout(const StepContext& step, Index at, Shoot shoot, int life, int lean, Luck& luck) {
  Cell cell = new_cell(step.rules, step.named.sprout, luck);
  cell.state = {cell.state.shade, shoot, clamp_speed(lean), static_cast<uint8_t>(life)};
  step.grow(at, cell);
}

void put_petal(const StepContext& step, Index at, int hue) {
  step.grow(at, {.material = step.named.flower, .state = {.shade = static_cast<uint8_t>(hue)}});
}

void bloom(const StepContext& step, Index at, Luck& luck) {
  const int hue = luck.below(shades);
  put_petal(step, at, yellow);
  for (const Point face : faces) {
    const Index inner = step.offset(at, face);
    if (!step.is_airy(inner)) continue;
    for (const Point outer : faces) {
      if (step.is_airy(step.offset(inner, outer))) {
        put_petal(step, step.offset(inner, outer), hue);
      }
    }
    put_petal(step, inner, hue);
  }
}

// What a sprout leaves behind it: a green stem with a leaf now and then, or wood that tapers.
void harden(const StepContext& step, Index at, State sprout, Luck& luck) {
  const bool green = sprout.fall == stem;
  const int mark = step.rules.features().wildlife ? living_wood : 0;
  put_growth(step, at, green ? step.named.plant : step.named.wood, green ? 0 : mark, luck);
  if (green) {
    const Index leaf = at + luck.side();
    if (luck.chance(one_in(5)) && step.is_airy(leaf)) {
      put_growth(step, leaf, step.named.plant, 1, luck);
    }
    return;
  }
  const int girth = sprout.life / (sprout.fall == trunk ? 16 : 20);
  const int wider_side = step.world.seed() % 2 == 0 ? -1 : 1;
  for (const int side : {-1, 1}) {
    const int cells = (girth + (side == wider_side ? 1 : 0)) / 2;
    for (int i = 1; i <= cells && gives_way_to_sprout(step, step.world.material(at + side * i));
         ++i) {
      put_growth(step, at + side * i, step.named.wood, mark, luck);
    }
  }
}

void branch(const StepContext& step, Index at, State sprout, Luck& luck) {
  const bool may = sprout.fall == trunk ? sprout.life < 46 : sprout.fall == bough;
  if (!may || sprout.life < 4 || !luck.chance(one_in(sprout.fall == trunk ? 5 : 8))) return;
  const int side = luck.side();
  if (!gives_way_to_sprout(step, step.world.material(at + side))) return;
  const int life = sprout.life * luck.between(5, 8) / 10 + 3;
  const int lean = sprout.drift / 2 + side * luck.between(9, 18);
  put_sprout(step, at + side, sprout.fall == trunk ? bough : twig, life, lean, luck);
}

int vines_around(const StepContext& step, Index at) {
  return static_cast<int>(std::count_if(around.begin(), around.end(), [&](Point by) {
    return step.world.material(step.offset(at, by)) == step.named.vine;
  }));
}

}  // namespace

void germinate(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const Material under = world.material(step.below(at));
  const auto wet = [&](Material m) { return is_wet(step, m); };
  if (step.rules.is_fluid(under) || world.state(at).moving() || !step.touches(at, wet)) return;
  step.keep_awake(at);
  if (!luck.chance(one_in(25))) return;

  const bool tree = luck.chance(one_in(2));
  take_root(step, at, tree, luck);
}

void take_root(const StepContext& step, Index at, bool tree, Luck& luck) {
  const int life = tree ? luck.between(50, 90) : luck.between(12, 26);
  put_sprout(step, at, tree ? trunk : stem, life, luck.between(-2, 2), luck);
}

void grow_sprout(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  step.keep_awake(at);
  if (!luck.chance(one_in(3))) return;

  const State sprout = world.state(at);
  const int lean = std::abs(sprout.drift);
  const int side = sprout.drift < 0 ? -1 : 1;
  Point by{luck.below(10) < lean ? side : 0, 0};
  by.y = by.x != 0 && luck.below(20) < lean - 8 ? 0 : -1;
  const auto open = [&](Point way) {
    const Material there = world.material(step.offset(at, way));
    return (gives_way_to_sprout(step, there) ||
            (there == step.named.wood && sprout.fall != stem && way.y == 0 && sprout.life > 8)) &&
           !step.corner_shut(at, way);
  };
  if (!open(by)) by = {0, -1};

  if (sprout.life == 0 || !open(by)) {
    if (sprout.fall == stem) return bloom(step, at, luck);
    return put_growth(step, at, step.named.plant, crown_life, luck);
  }
  // It wavers, and bends towards the light.
  int next_lean = sprout.drift + luck.between(-1, 1);
  if (luck.below(24) < lean + (sprout.fall <= trunk ? 8 : 0)) {
    next_lean -= sprout.drift == 0 ? 0 : side;
  }
  const Index next = step.offset(at, by);
  put_sprout(step, next, static_cast<Shoot>(sprout.fall), sprout.life - 1, next_lean, luck);
  harden(step, at, sprout, luck);
  branch(step, next, sprout, luck);
}

// In a room with weather, the water that a plant drinks goes back to the sky. Returns whether there
// is a way up for it.
static bool transpire(const StepContext& step, Index from) {
  while (step.world.material(from) != Material::empty &&
         (!step.is_solid(from) || is_greenery(step, from)))
    from = step.above(from);
  const bool has_way = !step.is_solid(from) && step.named.cumulus != step.named.wall;
  if (has_way) step.replace(from, {step.named.cumulus});
  return has_way;
}

void grow_plant(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const int life = world.state(at).life;
  if (life == 0) return;
  const bool crown = life <= crown_life;
  const auto is_food = [&](Point face) {
    return world.material(step.offset(at, face)) == (crown ? Material::empty : step.named.water);
  };
  if (std::none_of(faces.begin(), faces.end(), is_food)) {
    if (crown) step.set_life(at, 0);
    return;
  }

  step.keep_awake(at);
  const Point face = faces[luck.below(4)];
  if (!luck.chance(one_in(crown ? 2 : 5)) || !is_food(face)) return;
  const Index next = step.offset(at, face);
  if (crown) {
    const int left = std::max(life - (face.y == 0 ? 1 : luck.between(1, 2)), 0);
    if (left == 0 && life > 1 && luck.chance(one_in(9)))
      return step.grow(next, {.material = step.named.blossom, .state = {.shade = pink}});
    return put_growth(step, next, step.named.plant, left, luck);
  }
  if (step.climate.weather && !transpire(step, next)) return;
  // Most cells stop after one child, so it spreads in fronds and not as a lump.
  put_growth(step, next, step.named.plant, life - 1 > crown_life ? life - 1 : 0, luck);
  if (luck.chance(percent(80))) step.set_life(at, 0);
}

void grow_vine(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const int life = world.state(at).life;
  if (life == 0) return;
  step.keep_awake(at);
  if (!luck.chance(one_in(4))) return;

  const auto holds_vine = [&](Material m) {
    return !step.rules.is_fluid(m) && m != step.named.vine && m != step.named.plant;
  };
  const auto has_room = [&](Point by) {
    const Index to = step.offset(at, by);
    return step.is_airy(to) && !step.corner_shut(at, by) && vines_around(step, to) <= 1;
  };
  // It takes a way that clings to something if it finds one, and else hangs down.
  Point by{luck.chance(one_in(4)) ? luck.side() : 0, 1};
  const int first = luck.below(8);
  const int turn = luck.side();
  const bool lets_go = luck.chance(one_in(14));
  for (int i = 0; i < 8 && !lets_go; ++i) {
    const Point way = around[(first + 8 + turn * i) % 8];
    if (has_room(way) && step.touches(step.offset(at, way), holds_vine)) by = way;
  }
  if (!has_room(by)) return step.set_life(at, life * 7 / 8);

  put_growth(step, step.offset(at, by), step.named.vine, life - 1, luck);
  step.set_life(at, luck.chance(one_in(9)) ? life / 2 : 0);
  const Index leaf = at + luck.side();
  if (luck.chance(one_in(3)) && world.material(leaf) == Material::empty) {
    put_growth(step, leaf, step.named.plant, 0, luck);
  }
}

}  // namespace sandlot
