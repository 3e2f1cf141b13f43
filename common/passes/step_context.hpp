// What a rule is given: the world, its ruleset, and this tick's dice.
//
// Every rule keeps one promise, which is what lets the fast stepper skip cells unseen: if a cell
// does nothing, and does not call keep_awake, then it would do nothing at any tick, with any luck,
// until it or one of its eight neighbours changes.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "common/base/chance.hpp"
#include "common/state/air.hpp"
#include "common/state/climate.hpp"
#include "common/state/flow.hpp"
#include "common/state/joints.hpp"
#include "common/state/mixtures.hpp"
#include "common/state/new_cell.hpp"
#include "common/state/pieces.hpp"
#include "common/state/speeds.hpp"

namespace sandlot {

// An explosion that goes off when the sweep is over.
struct Blast {
  Index at = 0;
  Material material = Material::empty;
  int radius = 0;
};

// One that has gone off, for the server's mechanics.
struct Detonation {
  Index at = 0;
  int yield = 0;  // its cells of explosive, times the square of the radius of each
};

// Gas that a change has made or taken away, which the air pass lets out.
struct Puff {
  Index at = 0;
  int pressure = 0;
  bool sudden = false;
};

// A particle that a reaction has given off, and that has yet to fly.
struct Emission {
  Index from = 0;
  Material particle = Material::empty;
};

class AirPass;
class FlowingPools;
struct Pulses;

// What one pass leaves for later ones in the same tick. A pointer is null until a pass has set it.
struct Handoffs {
  std::vector<Blast> blasts;
  std::vector<Detonation> detonations;
  std::vector<Puff> puffs;
  std::vector<Emission> emissions;
  // What the pass that is running has done, as Tuning::effort_per_pass counts. It must be the same
  // under both steppers, so a turn counts only if it changes a cell or keeps one awake.
  int effort = 0;
  std::vector<Index> cut_off;  // drawn solids that are no longer joined to what held them
  const AirPass* air = nullptr;
  const FlowingPools* pools = nullptr;
  const Pulses* pulses = nullptr;
};

// The eight neighbours, clockwise from the right, so the even ones are the faces.
inline constexpr std::array<Point, 8> around{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
inline constexpr std::array<Point, 4> faces{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

// A cell that becomes another leaves work for several passes.
inline constexpr int effort_of_a_change = 16;

// The physical parts of a simulation's state.
struct Physics {
  World& world;
  Air& air;
  Flow& flow;
  Pieces& pieces;
  Joints& joints;
  Climate climate{};
  // The cells that are closed to anyone who holds a piece in this tick.
  std::span<const Rect> fenced{};
};

struct StepContext {
  StepContext(const Physics& stepped, Handoffs& handed, Mixtures* mixed)
      : world(stepped.world),
        rules(world.rules()),
        named(rules.named()),
        dice(world.tick(), world.seed()),
        air(rules.features().air ? &stepped.air : nullptr),
        flow(stepped.flow),
        pieces(stepped.pieces),
        joints(stepped.joints),
        climate(stepped.climate),
        fenced(stepped.fenced),
        handoffs(handed),
        mixtures(mixed),
        cushions(rules.features().momentum && world.holds_any(rules.sets().runny)
                     ? &rules.sets().runny
                     : nullptr) {}

  World& world;
  const Ruleset& rules;
  const NamedMaterials& named;
  Dice dice;
  Air* air;  // null under rules without it
  Flow& flow;
  Pieces& pieces;
  Joints& joints;
  Climate climate;
  std::span<const Rect> fenced;
  Handoffs& handoffs;
  Mixtures* mixtures;  // where reactions are noted for undo, if anywhere
  // The runny liquids, into which a falling cell plunges without losing speed. Null under rules
  // without momentum, or if the world began the tick with none.
  const MaterialSet* cushions;

  // What the ruleset says of the material at a place.
  const MaterialSpec& spec(Index at) const { return rules.spec(world.material(at)); }
  bool is_airy(Index at) const { return rules.is_airy(world.material(at)); }
  bool is_loose(Index at) const { return rules.is_loose(world.material(at)); }
  bool is_liquid(Index at) const { return rules.is_liquid(world.material(at)); }
  bool is_powder(Index at) const { return rules.is_powder(world.material(at)); }
  bool is_fluid(Index at) const { return rules.is_fluid(world.material(at)); }
  bool is_solid(Index at) const { return rules.is_solid(world.material(at)); }

  Index above(Index at) const { return at - world.stride(); }
  Index below(Index at) const { return at + world.stride(); }
  Index offset(Index at, Point by) const { return at + by.x + by.y * world.stride(); }

  // Whether the way from `at` to its neighbour `by` is shut by two solids that touch at a corner.
  bool corner_shut(Index at, Point by) const {
    return by.x != 0 && by.y != 0 && is_solid(at + by.x) && is_solid(offset(at, {0, by.y}));
  }

  // Calls `visit` with each of the eight neighbours that the cell at `at` really touches.
  template <class Visit>
  void for_each_touching(Index at, Visit visit) const {
    for (const Point by : around) {
      if (!corner_shut(at, by)) visit(offset(at, by));
    }
  }
  template <class Predicate>
  bool touches(Index at, Predicate wanted) const {
    return std::any_of(around.begin(), around.end(), [&](Point by) {
      return wanted(world.material(offset(at, by))) && !corner_shut(at, by);
    });
  }

  // The state of a loose cell, with the speeds of any pool that carries it.
  State with_current(Index at) const {
    return flow.moved_by(world.state(at), world.layout().point(at));
  }

  // Whether the cell's turn in this tick is over.
  bool has_moved(Index at) const { return world.waking().moved().test(at); }
  void end_turn(Index at) const { world.waking().end_turn(at); }
  // For a cell that could have acted, and that chance alone held back.
  void keep_awake(Index at) const { world.waking().keep_awake(at); }
  // Cells that appear from now on get the tag of the cell at `at`.
  void act_as(Index at) const { world.tags().take_pen_from(at); }

  void spend(int effort) const { handoffs.effort += effort; }
  bool is_spent() const { return handoffs.effort > rules.tuning().effort_per_pass; }

  // Writes a cell and ends its turn.
  void replace(Index at, Cell cell) const {
    world.put(at, cell);
    end_turn(at);
  }
  // The same, for growth or offspring, which takes its parent's tag whatever was in its place.
  void grow(Index at, Cell cell) const {
    replace(at, cell);
    world.tags().mark_with_pen(at);
  }
  // Turns a cell into a new one of `material`, and ends its turn.
  void become(Index at, Material material, Luck& luck) const {
    note_swelling(at, material);
    replace(at, made(at, material, luck));
  }
  // Call it before the cell at `at` turns into `material`.
  void note_swelling(Index at, Material material) const {
    if (air == nullptr) return;
    const int cells = rules.spec(material).swell - spec(at).swell;
    if (cells != 0) handoffs.puffs.push_back({at, cells * pressure_per_cell});
  }
  // A new cell of `material` for the place `at`. A solid takes its shade from the pattern there.
  Cell made(Index at, Material material, Luck& luck) const {
    return rules.is_solid(material)
               ? painted_cell(rules, material, world.layout().point(at), 0, luck)
               : new_cell(rules, material, luck);
  }

  void set_life(Index at, int life) const {
    State state = world.state(at);
    state.life = static_cast<uint8_t>(life);
    world.put_state(at, state);
  }
};

// How far to each side a rule's changes may have let other cells act: 0 if it changed nothing.
using Reach = int;
using Rule = Reach (*)(const StepContext&, Index);

}  // namespace sandlot
