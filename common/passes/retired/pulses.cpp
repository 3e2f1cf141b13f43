#include "common/passes/retired/pulses.hpp"

#include <set>

#include "common/passes/reactions/fire.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int lamp_ticks = 31;
constexpr int battery_beat_ticks = 15;
constexpr int max_faded = 7;
constexpr Odds fades = one_in(40);
constexpr size_t max_switch_cells = 1024;

bool keeps_to_itself(const StepContext& step, Material material) {
  const Conduction kind = step.rules.spec(material).conducts;
  return kind == Conduction::lamp || kind == Conduction::gate;
}

int first_count(const StepContext& step, Material material) {
  return keeps_to_itself(step, material) ? lamp_ticks : pulse_ticks;
}

// Whether anything lies on the switch that the cell at `at` is part of.
bool is_pressed(const StepContext& step, Index at) {
  const Material pad = step.world.material(at);
  std::vector<Index> cells{at};
  std::set<Index> seen{at};
  for (size_t i = 0; i < cells.size() && i < max_switch_cells; ++i) {
    if (step.is_loose(step.above(cells[i]))) return true;
    for (const Point face : faces) {
      const Index next = step.offset(cells[i], face);
      if (step.world.material(next) == pad && seen.insert(next).second) cells.push_back(next);
    }
  }
  return false;
}

bool takes_pulse(const StepContext& step, Index at, Material source) {
  const Material material = step.world.material(at);
  const Conduction kind = step.rules.spec(material).conducts;
  if (kind == Conduction::none ||
      pulse_countdown(step.world.state(at)) > first_count(step, material) - pulse_ticks) {
    return false;
  }
  if (source == material) return true;
  if (kind == Conduction::gate) return source == step.named.iron;
  return kind != Conduction::pressed || is_pressed(step, at);
}

// Starts a pulse in the cell at `at`, if it will take one from `source`.
void charge(const StepContext& step, Index at, Material source, int faded = 0) {
  if (!takes_pulse(step, at, source)) return;
  step.set_life(at, faded << 5 | first_count(step, step.world.material(at)));
  step.end_turn(at);
}

// All sources pulse on the same beat, so pulses from two of them merge instead of colliding.
template <class Predicate>
void pulse_on_the_beat(const StepContext& step, Index at, Predicate is_outlet) {
  if (!step.touches(at, is_outlet)) return;
  step.keep_awake(at);
  if (step.world.tick() % battery_beat_ticks != 0) return;
  step.for_each_touching(at, [&](Index next) {
    if (is_outlet(step.world.material(next))) charge(step, next, step.world.material(at));
  });
}

void carry_pulse(const StepContext& step, Index at, Luck& luck) {
  const World& world = step.world;
  const Material material = world.material(at);
  const State state = world.state(at);
  const int count = pulse_countdown(state);
  step.set_life(at, count <= 1 ? 0 : state.life - 1);
  if (count != first_count(step, material)) return;

  // In a moving liquid a pulse can circulate for ever, so it fades.
  const bool lossy = step.rules.spec(material).conducts == Conduction::lossy;
  const bool fading = lossy && luck.chance(fades);
  const int faded = (state.life >> 5) + (fading ? 1 : 0);
  if (faded > max_faded) return;
  step.for_each_touching(at, [&](Index next) {
    const Material there = world.material(next);
    if (there == material || !keeps_to_itself(step, material)) charge(step, next, material, faded);
    if (is_lit_by_a_spark(step.rules.spec(there)) && !keeps_to_itself(step, material)) {
      ignite(step, next, luck);
    }
  });
}

void run_battery(const StepContext& step, Index at) {
  pulse_on_the_beat(step, at,
                    [&](Material m) { return step.rules.spec(m).conducts != Conduction::none; });
}

void run_inverter(const StepContext& step, Index at) {
  if (step.world.state(at).life != 0) return;
  pulse_on_the_beat(step, at, [&](Material m) { return m == step.named.wire; });
}

void emit_pulse(const StepContext& step, Index at) {
  step.spec(at).behaviour == Behaviour::battery ? run_battery(step, at) : run_inverter(step, at);
}

void charge_by_lightning(const StepContext& step, Index at) {
  charge(step, at, step.named.lightning);
}

}  // namespace

const Pulses classic_pulses{carry_pulse, emit_pulse, charge_by_lightning};

}  // namespace sandlot
