#include "common/passes/levelling/jets.hpp"

namespace sandlot {
namespace {

constexpr int min_fountain_head = 5;
// The greatest depth of its own liquid that a fountain breaks through.
constexpr int max_drowning_cells = 16;

int head_between(const World& world, Index upper, Index lower) {
  return lower / world.stride() - upper / world.stride();
}

}  // namespace

// Torricelli: v² = 2gh. Speed is in units of 0.4 cells a tick and g is one unit a tick, so v² = 5h.
int torricelli_speed(int head) {
  int speed = 0;
  while (speed < max_speed && speed * (speed + 1) < 5 * head) ++speed;
  return speed;
}

Mouth undrowned(const StepContext& step, Mouth mouth) {
  const World& world = step.world;
  if (mouth.way.y >= 0) return mouth;
  const Material liquid = world.material(mouth.at);
  for (int i = 0; i < max_drowning_cells && world.material(step.above(mouth.at)) == liquid; ++i)
    mouth.at = step.above(mouth.at);
  return mouth;
}

void raise_to_surface(const StepContext& step, Mouth& mouth, Index highest_donor) {
  const World& world = step.world;
  const Index top = undrowned(step, mouth).at;
  if (head_between(world, highest_donor, top) >=
      2 * min_fountain_head + head_between(world, top, mouth.at))
    mouth.at = top;
}

bool makes_jet(const StepContext& step, const Mouth& mouth, Index highest_donor) {
  const Index beyond = step.offset(mouth.at, mouth.way);
  // It still makes a jet while its own last cells, or a splash, are in front of it.
  const bool leaving = mouth.way.y > 0 && step.is_liquid(beyond) &&
                       (step.world.state(beyond).moving() || step.is_airy(step.below(beyond)));
  return (step.is_airy(beyond) || leaving) && head_between(step.world, highest_donor, mouth.at) >=
                                                  (mouth.way.y < 0 ? min_fountain_head : 2);
}

void run_jets(const StepContext& step, const Survey& survey, std::span<const Mouth> mouths,
              std::span<const Donor> donors) {
  const Material material = survey.material;
  World& world = step.world;
  const Index highest = donors.front().at;
  const Odds flow = step.rules.spec(material).flow;
  Index next = highest;
  // A narrow tank has few donors, so each gives the cells under it too, a layer at a time.
  size_t taken = 0;
  const auto find_donor = [&](Index mouth) {
    for (; taken < donors.size() * max_cells_per_tick; ++taken) {
      next = donors[taken % donors.size()].at;
      for (size_t layer = taken / donors.size();
           layer > 0 && step.rules.yields_to(world.material(next), material); --layer)
        next = step.below(next);
      if (world.material(next) == material && world.material(step.above(next)) != material &&
          head_between(world, next, mouth) > 0) {
        ++taken;
        return true;
      }
    }
    return false;
  };

  // All of a mouth's cells share one rounding, so that the jet is in one piece.
  const Luck shared = step.dice.luck(mouths.front().at, Purpose::flow);
  for (const auto& [at, way, opens_out] : mouths) {
    if (way.y >= 0) step.end_turn(at);
    Luck luck = step.dice.luck(at, Purpose::flow);
    const int full_speed =
        torricelli_speed(head_between(world, highest, at) * step.climate.gravity / normal_gravity);
    const int speed = std::max(static_cast<int>(full_speed * flow.value / always.value), 1);
    // A fountain fans out a little, so that not all of it falls back on its nozzle.
    const int fan = way.y < 0 ? luck.between(-2, 2) : 0;
    int cells = Luck(shared).divide(static_cast<int>(full_speed * flow.value >> 8), 256 * 5 / 2);
    for (Index to = step.offset(at, way); cells > 0 && step.is_airy(to) && find_donor(at);
         to = step.offset(to, way)) {
      if (survey.sealed_from_gas && world.material(to) != Material::empty) break;
      --cells;
      if (opens_out) {
        world.move(next, to, world.state(next).at_speeds(way.x * speed + fan, way.y * speed),
                   Turn::continues);
      } else {
        world.move(next, to, world.state(next).at_speeds(0, 0));
      }
    }
  }
}

}  // namespace sandlot
