#include "common/passes/reactions/embers.hpp"

#include "common/passes/finding.hpp"
#include "common/passes/reactions/fire.hpp"
#include "common/passes/reactions/react.hpp"

namespace sandlot {
namespace {

constexpr int ticks_per_turn = 4;
// The shade of an ember that was lit from inside its fuel. Only those can char, so a plank that is
// all surface burns right through.
constexpr uint8_t inner_shade = 0;
// A beam is thin when a square that reaches so far from a cell of it sticks out on both sides.
constexpr int thin_reach = 2;

// Whole, burning or charred.
bool is_timber(const StepContext& step, Material material, const MaterialSpec& ember) {
  return material == ember.chars.id || step.rules.spec(material).chars ||
         step.rules.sets().timber.contains(material);
}

// Whether the cell is in a thin beam that goes on both ways, and has nothing on it that char could
// not bear.
bool is_in_a_frame(const StepContext& step, Index at) {
  const auto is_filled = [&](Index place) { return !step.is_fluid(place); };
  const MaterialSpec& ember = step.spec(at);
  Point by{-thin_reach, -thin_reach};
  bool was_filled = is_filled(step.offset(at, by));
  int crossings = 0;
  for (const Point way : faces) {
    for (int i = 0; i < 2 * thin_reach; ++i) {
      by = by + way;
      const Index place = step.offset(at, by);
      const Material there = step.world.material(place);
      if (by.y == -thin_reach && step.rules.sets().structural.contains(there) &&
          !is_timber(step, there, ember))
        return false;
      crossings += int{!std::exchange(was_filled, is_filled(place)) && is_filled(place)};
    }
  }
  return crossings >= 2;
}

}  // namespace

void tend_embers(const StepContext& step, bool /*everywhere*/) {
  const World& world = step.world;
  const MaterialSet& embers = step.rules.sets().embers;
  if (!world.holds_any(embers)) return;
  // The world must not sleep between their turns.
  step.keep_awake(world.layout().index({0, 0}));
  // The rows take turns, from one picked by chance in case there is not time for all.
  const int turns = (world.size().height + ticks_per_turn - 1) / ticks_per_turn;
  const int first = step.dice.luck(0, Purpose::row).below(turns);
  const auto phase = static_cast<int>(world.tick() % ticks_per_turn);
  for (int turn = 0; turn < turns && !step.is_spent(); ++turn) {
    const int y = (first + turn) % turns * ticks_per_turn + phase;
    for_each_cell_of(world, embers, {0, y, world.size().width, y + 1}, [&](Index at) {
      if (!step.has_moved(at)) react_for(step, at, ticks_per_turn);
    });
  }
}

void burn_out(const StepContext& step, Index at, Material into, Luck& luck) {
  const MaterialSpec& s = step.spec(at);
  if (s.chars && step.world.state(at).shade == inner_shade && is_in_a_frame(step, at))
    into = s.chars.id;
  for (const Point face : faces) {
    const Index next = step.offset(at, face);
    if (!step.rules.sets().timber.contains(step.world.material(next))) continue;
    const bool is_inner = !in_air(step, next);
    ignite(step, next, luck);
    State state = step.world.state(next);
    state.shade = is_inner ? inner_shade : state.shade;
    step.world.put_state(next, state);
  }
  const Cell ember = step.world.cell(at);
  step.become(at, into, luck);
  if (step.is_solid(at)) {
    Cell charred = step.world.cell(at);
    charred.heat = heat_for(step.rules, charred.material, ember.heat);
    step.world.put(at, charred);
  }
  light_all_around(step, at, luck);
}

}  // namespace sandlot
