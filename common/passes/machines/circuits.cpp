#include "common/passes/machines/circuits.hpp"

#include "common/passes/behaviours/behaviours.hpp"
#include "common/passes/blasts/blast.hpp"
#include "common/passes/displacement.hpp"
#include "common/passes/reactions/fire.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int delay_ticks = 30;
constexpr int held_button_ticks = 10;
constexpr int max_lossy_cells = 280;
constexpr int max_crossing_cells = 64;
constexpr Heat sensed_heat = from_celsius(60);
constexpr int sensed_pressure = atmosphere / 4;

// Whether a loose piece presses on that face of a fixed cell.
bool is_under_a_piece(const StepContext& step, Index at, Point face) {
  return step.rules.features().joints && step.pieces.holds(step.offset(at, face)) &&
         !step.pieces.holds(at);
}

// A gate's or a button's life after this tick.
int life_after_tick(const StepContext& step, Index at, Behaviour behaviour) {
  const State state = step.world.state(at);
  int life = state.life;
  const int input = life & powered_bit;
  if (behaviour == Behaviour::button && std::any_of(faces.begin(), faces.end(), [&](Point face) {
        return is_under_a_piece(step, at, face);
      }))
    return (life & ~timer_bits) | held_button_ticks * timer_unit;
  // A particle of light sets a sensor's timer.
  if (behaviour == Behaviour::button ||
      (behaviour == Behaviour::light_sensor && step.rules.features().media))
    return timer_of(state) > 0 ? life - timer_unit : life;
  if (behaviour != Behaviour::delay && behaviour != Behaviour::latch) return life;
  // A cell that is painted beside a delay or a latch takes on its output.
  for (const Point face : faces) {
    const Index next = step.offset(at, face);
    if (step.world.material(next) == step.world.material(at))
      life |= step.world.state(next).life & output_bit;
  }
  const int output = life & output_bit;
  if (behaviour == Behaviour::latch) {
    // Its timer is its last input. It flips as that goes off, so a chain of them counts upwards.
    const bool flips = timer_of(state) != 0 && input == 0;
    return (flips ? output ^ output_bit : output) | input * timer_unit | input;
  }
  if ((output != 0) == (input != 0)) return output | input;
  return timer_of(state) < delay_ticks ? life + timer_unit : (output ^ output_bit) | input;
}

bool is_giving(const StepContext& step, Index at) {
  const World& world = step.world;
  const Behaviour behaviour = step.spec(at).behaviour;
  const auto beside = [&](auto senses) {
    return std::any_of(faces.begin(), faces.end(),
                       [&](Point face) { return senses(step.offset(at, face)); });
  };
  switch (behaviour) {
    case Behaviour::battery:
      return true;
    case Behaviour::relay:
      return false;
    case Behaviour::heat_sensor:
      return world.heat(at) > sensed_heat;
    case Behaviour::pressure_sensor:
      if (step.rules.features().media) return pressure_on(step, at) > sensed_pressure;
      return beside([&](Index next) {
        return step.is_airy(next) &&
               step.air->pressure_at(world.layout().point(next)) > sensed_pressure;
      });
    case Behaviour::light_sensor:
      if (step.rules.features().media)
        return (world.state(at).life & (output_bit | timer_bits)) != 0;
      return beside([&](Index next) { return step.spec(next).behaviour == Behaviour::beam; });
    case Behaviour::detector:
      return world.state(at).life != 0 && beside([&](Index next) {
               return id_of(world.material(next)) == world.state(at).life;
             });
    default:
      return gives_power(behaviour, world.state(at));
  }
}

// Spreads power from its sources, breadth first.
class Flood {
 public:
  Flood(const StepContext& step, Bitmap& fed, Bitmap& crossed)
      : step_(step), fed_(fed), crossed_(crossed) {
    // It will reach about as many cells as the last flood did.
    queue_.reserve((fed.count() + crossed.count()) * size_t{9} / 8);
    fed.clear();
    crossed.clear();
  }

  void give_from(Index at) {
    const bool conducts = step_.spec(at).behaviour == Behaviour::none;
    add(at, conducts ? fed_ : crossed_, 0);
  }

  // Returns the fuel that a spark has reached.
  std::vector<Index> run() {
    // The queue grows as it is read.
    for (size_t next = 0; next < queue_.size();) {
      const Reached from = queue_[next++];
      const Material own = step_.world.material(from.at);
      const Bitmap& seen = from.giving ? crossed_ : fed_;
      // Most neighbours are air, or more of the same that has been reached already.
      uint64_t ways = 0;
#pragma GCC unroll 8
      for (size_t i = 0; i < around.size(); ++i) {
        const Index to = step_.offset(from.at, around[i]);
        const Material there = step_.world.material(to);
        const bool known = (int{there == own} & int{seen.test(to)}) != 0;
        ways |= (uint64_t{!known} & uint64_t{there != Material::empty}) << i;
      }
      for_each_bit(ways, [&](int i) {
        if (!step_.corner_shut(from.at, around[i]) || is_same(from.at, around[i]))
          pass(from, around[i]);
      });
    }
    return std::move(sparked_);
  }

 private:
  struct Reached {
    Index at;
    int loss;
    bool giving;  // as a source does, or a relay that is on
  };

  // A thin line stays joined where it slants through another solid, but not across a wall.
  bool is_same(Index at, Point by) const {
    const Material wall = step_.named.wall;
    return step_.world.material(step_.offset(at, by)) == step_.world.material(at) &&
           step_.world.material(at + by.x) != wall &&
           step_.spec(at + by.x).conducts == Conduction::none &&
           step_.spec(step_.offset(at, {0, by.y})).conducts == Conduction::none;
  }

  void add(Index at, Bitmap& seen, int loss) {
    if (seen.test(at) || loss > max_lossy_cells) return;
    seen.set(at);
    queue_.push_back({at, loss, &seen == &crossed_});
  }

  void pass(const Reached& from, Point by) {
    const World& world = step_.world;
    const Material source = world.material(from.at);
    const MaterialSpec& own = step_.rules.spec(source);
    Index to = step_.offset(from.at, by);
    if (world.material(to) == source) {
      return add(to, from.giving ? crossed_ : fed_,
                 from.loss + (own.conducts == Conduction::lossy ? 1 : 0));
    }
    if (own.conducts == Conduction::lamp || (own.conducts == Conduction::gate && !from.giving))
      return;
    const bool straight = by.x == 0 || by.y == 0;
    for (int i = 0;
         straight && i < max_crossing_cells && step_.spec(to).behaviour == Behaviour::crossing;
         ++i) {
      to = step_.offset(to, by);
    }
    if (own.conducts == Conduction::gate && world.material(to) != step_.named.wire) return;
    enter(to, source, from);
  }

  void enter(Index at, Material source, const Reached& from) {
    const MaterialSpec& s = step_.spec(at);
    if (s.conducts == Conduction::gate) {
      if (source == step_.named.iron) add(at, fed_, from.loss);
      const bool relays = s.behaviour == Behaviour::relay && is_powered(step_.world.state(at));
      if (relays && source == step_.named.wire) add(at, crossed_, from.loss);
    } else if (s.conducts == Conduction::pressed) {
      if (!fed_.test(at) && !crossed_.test(at) && is_pressed(at)) add(at, fed_, from.loss);
    } else if (s.conducts != Conduction::none) {
      add(at, fed_, from.loss);
    } else if (!from.giving && is_lit_by_a_spark(s) && !(s.phase == Phase::gas && is_wet(source))) {
      sparked_.push_back(at);
    }
  }

  // Electrodes and brine make no spark in a gas, or they would light their own.
  bool is_wet(Material conductor) const {
    const Reaction* splitting = step_.rules.slow_reaction_between(conductor, step_.named.water);
    return step_.rules.features().thorough_changes &&
           (step_.rules.spec(conductor).conducts == Conduction::lossy ||
            (splitting != nullptr && splitting->powered));
  }

  bool is_pressed(Index at) {
    const std::vector<Index> pad = lump_at(step_.world, at, crossed_);
    return std::any_of(pad.begin(), pad.end(), [&](Index cell) {
      const Index over = step_.above(cell);
      return step_.is_loose(over) || is_animal(step_.spec(over).behaviour) ||
             is_under_a_piece(step_, cell, {0, -1});
    });
  }

  const StepContext& step_;
  Bitmap& fed_;
  Bitmap& crossed_;
  std::vector<Reached> queue_;
  std::vector<Index> sparked_;
};

}  // namespace

void Circuits::notice(const StepContext& step, Strip strip, uint64_t parts) {
  const State* states = step.world.states(first_cell(strip));
  uint64_t alive = 0;
  if (parts != 0) parts &= cells_in_set(step.world, strip, step.rules.sets().wiring);
  for_each_bit(parts, [&](int bit) { alive |= uint64_t{states[bit].life != 0} << bit; });
  charged_.assign(strip, alive);
}

bool Circuits::run(const StepContext& step, const Bitmap& parts, bool disturbed) {
  const World& world = step.world;
  const std::vector<Index> cells = parts_in(world, parts, step.rules.sets().circuit_parts);
  std::vector<int> lives;
  lives.reserve(cells.size());
  for (const Index at : cells) {
    Luck luck = step.dice.luck(at, Purpose::slow);
    const Behaviour behaviour = step.spec(at).behaviour;
    if (behaviour == Behaviour::detector && world.state(at).life == 0) learn(step, at, luck);
    lives.push_back(life_after_tick(step, at, behaviour));
  }
  std::vector<Source> sources;
  sources.reserve(cells.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    const Index at = cells[i];
    step.set_life(at, lives[i]);
    sources.push_back({at, world.material(at), is_giving(step, at), is_powered(world.state(at))});
  }
  if (!disturbed && sources == sources_) return false;
  sources_ = std::move(sources);

  Flood flood(step, fed_, crossed_);
  for (const Source& source : sources_) {
    if (source.gives) flood.give_from(source.at);
  }
  // Lightning leaves a timer running in what it strikes.
  for (const Index at : parts_in(world, charged_, step.rules.sets().wiring)) {
    if (step.spec(at).behaviour != Behaviour::none || timer_of(world.state(at)) == 0) continue;
    step.set_life(at, world.state(at).life - timer_unit);
    flood.give_from(at);
  }
  const std::vector<Index> sparked = flood.run();
  store_power(step);
  for (const Index at : sparked) {
    Luck luck = step.dice.luck(at, Purpose::slow);
    step.act_as(at);
    if (!is_lit_by_a_spark(step.spec(at))) continue;
    // The blasts pass has already run, so an explosive is primed for the next tick.
    if (step.spec(at).fuel.blast > 0) {
      prime(step, at);
    } else if (has_air_to_catch(step, at)) {
      ignite(step, at, luck);
    }
    // Fuel with no air may get some without the circuit changing, so a dummy source forces another
    // flood in the next tick.
    if (is_lit_by_a_spark(step.spec(at))) sources_.push_back({});
  }
  return true;
}

void Circuits::store_power(const StepContext& step) {
  charged_.add(fed_);
  charged_.for_each_strip([&](Strip strip, uint64_t cells) {
    for_each_bit(cells, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      step.set_life(at, (step.world.state(at).life & ~powered_bit) | int{fed_.test(at)});
    });
  });
}

}  // namespace sandlot
