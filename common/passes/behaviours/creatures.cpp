// Ants, fish and the virus.
//
// An animal's shade is its heading, and for an ant also whether it is digging. Its life is its
// stamina: after some minutes it dozes, so that its room can rest, until something moves beside it.
#include "common/passes/behaviours/behaviours.hpp"

namespace sandlot {
namespace {

constexpr Odds tires = one_in(64);

// With less life than this, a fish that has a diet goes up to look for it.
constexpr int hungry_fish = 200;

bool is_disturbed(const StepContext& step, Index at) {
  return std::any_of(around.begin(), around.end(), [&](Point by) {
    const Index next = step.offset(at, by);
    return step.is_loose(next) && step.world.state(next).moving();
  });
}

Odds ease_of_digging(const StepContext& step, Material m) {
  if (m == step.named.dirt || m == step.named.sand || m == step.named.mud) return one_in(2);
  if (m == step.named.plant || m == step.named.vine || m == step.named.flower) return one_in(3);
  if (m == step.named.wood) return one_in(8);
  return m == step.named.burrow ? one_in(3) : Odds{};
}

bool has_foothold(const StepContext& step, Index at, Material self) {
  return step.touches(at, [&](Material m) { return !step.rules.is_fluid(m) && m != self; });
}

void dig(const StepContext& step, Index at, Luck& luck) {
  step.replace(at, {});
  step.for_each_touching(at, [&](Index next) {
    const Material there = step.world.material(next);
    if (step.rules.is_powder(there) && ease_of_digging(step, there))
      step.become(next, step.named.burrow, luck);
  });
}

}  // namespace

bool drop(const StepContext& step, Index at) {
  Index to = at;
  for (int i = 0; i < creature_drop_cells && step.is_airy(step.below(to)); ++i) {
    to = step.below(to);
  }
  if (to != at) step.world.move(at, to, step.world.state(at));
  return to != at;
}

bool stays_awake(const StepContext& step, Index at, Luck& luck) {
  const int dozing = dozing_life(step.spec(at));
  const int life = step.world.state(at).life;
  if (life == dozing && !is_disturbed(step, at)) return false;
  step.set_life(at, life == dozing ? 255 : life - (luck.chance(tires) ? 1 : 0));
  step.keep_awake(at);
  return true;
}

void crawl(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const Material ant = world.material(at);
  if (!has_foothold(step, at, ant) && drop(step, at)) return;
  if (step.is_liquid(step.above(at)) || step.is_liquid(step.below(at))) {
    step.keep_awake(at);
    // With wildlife it floats, and drowns only if it is held under.
    const bool floats = step.rules.features().wildlife;
    if (floats && step.is_liquid(step.above(at)) && luck.chance(one_in(12)))
      return world.move(at, step.above(at), world.state(at));
    const bool is_afloat = floats && !step.is_liquid(step.above(at));
    if (luck.chance(one_in(is_afloat ? 2000 : 200)) && !has_refuge(step, ant))
      return step.replace(at, {});
  }
  if (!stays_awake(step, at, luck) || !luck.chance(one_in(3)) || feed(step, at, luck)) return;

  // It never steps diagonally, so that its tunnels are joined side to side.
  State state = world.state(at);
  Point by = around[state.shade % 8];
  if (by.x != 0 && by.y != 0) (luck.chance(one_in(2)) ? by.x : by.y) = 0;
  const Index to = step.offset(at, by);
  const Material there = world.material(to);
  const bool walks = step.rules.is_airy(there) && has_foothold(step, to, ant);
  // It digs only while the top bit of its shade is set, and only towards more earth, so that
  // tunnels do not merge into a cave.
  const bool workable = state.shade >= 8 && ease_of_digging(step, there) &&
                        !step.is_fluid(step.offset(to, by)) &&
                        !step.is_airy(step.offset(to, {by.y, by.x})) &&
                        !step.is_airy(step.offset(to, {-by.y, -by.x}));
  const bool digs = workable && luck.chance(ease_of_digging(step, there));
  if (!(walks || workable) || luck.chance(one_in(14))) {
    const int heading = (state.shade + 8 + luck.side()) % 8;
    const bool keen = luck.chance(one_in(walks || workable ? 1 : 40)) && (workable || !walks);
    state.shade = static_cast<uint8_t>(heading + (keen ? 8 : 0));
  }
  if (digs) dig(step, to, luck);
  world.move(at, walks || digs ? to : at, state);
}

void swim(const StepContext& step, Index at, Luck& luck) {
  World& world = step.world;
  const int dozing_fish = dozing_life(step.spec(at));
  const auto is_water = [&](Material m) { return step.rules.sets().waters.contains(m); };
  const auto water_at = [&](Point by) { return is_water(world.material(step.offset(at, by))); };
  if (drop(step, at)) return;

  const int life = world.state(at).life;
  if (!step.touches(at, is_water)) {
    if (life <= 1) return step.become(at, step.named.bone, luck);
    State flopped = world.state(at);
    flopped.life = static_cast<uint8_t>(std::min(life, dozing_fish) - 1);
    const Index to = at + luck.side();
    const bool flops = luck.chance(one_in(6)) && step.is_airy(to);
    return world.move(at, flops ? to : at, flopped);
  }
  if (life < dozing_fish) return step.set_life(at, 255);
  if (!stays_awake(step, at, luck) || !luck.chance(one_in(3)) || feed(step, at, luck)) return;

  // The lowest bit of its heading is left or right, and the next two say whether it climbs or
  // dives.
  State state = world.state(at);
  const bool rises =
      state.life < hungry_fish && world.holds_any(step.rules.diet_of(world.material(at)));
  const int pitch = rises ? -1 : (state.shade >> 1 & 3) - 1;
  Point by{state.shade % 2 * 2 - 1, 0};
  const bool at_surface = !water_at({0, -1});
  if (luck.chance(one_in(3))) by = {0, at_surface ? 1 : (pitch == 2 ? 0 : pitch)};
  const bool blocked = by != Point{} && !water_at(by);
  if (blocked || luck.chance(one_in(60))) state.shade = static_cast<uint8_t>(luck.below(shades));
  world.move(at, blocked ? at : step.offset(at, by), state);
}

void infect(const StepContext& step, Index at, Luck& luck) {
  const Material virus = step.world.material(at);
  step.keep_awake(at);
  const Index next = step.offset(at, faces[luck.below(4)]);
  const Material host = step.world.material(next);
  const bool immune = step.rules.is_airy(host) || host == virus || host == step.named.glass ||
                      step.rules.spec(host).conductivity == 0 || step.rules.spec(host).ignites;
  if (!immune && luck.chance(one_in(5))) step.become(next, virus, luck);
}

}  // namespace sandlot
