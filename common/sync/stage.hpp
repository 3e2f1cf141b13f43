// A world that holds only a player's own grains and their backdrop. It is a whole Simulation under
// the room's rules, so the grains obey every pass, and it knows each grain by a tag.
#pragma once

#include <span>

#include "common/engine/simulation.hpp"
#include "common/sync/backdrop.hpp"
#include "common/sync/grain.hpp"

namespace sandlot {

// Whether a brush, or a command that is a stroke, lays down something which is not solid.
bool pours(const Ruleset& rules, Brush brush);
bool pours(const Ruleset& rules, const Command& command);

class Stage {
 public:
  explicit Stage(const World& room);

  const Simulation& simulation() const { return simulation_; }
  Tick tick() const { return simulation_.tick(); }
  std::span<Grain> grains() { return grains_; }
  // Whether ticks would change nothing.
  bool is_idle() const { return grains_.empty() && simulation_.held_brushes().empty(); }

  // Starts again from these `cells` of `room`, which become the only grains.
  void restart(const World& room, TickState ticks, std::optional<HeldBrush> held,
               std::span<const Index> cells);
  void take_fences_of(const Simulation& room) { simulation_.fences() = room.fences(); }
  // Takes from a command what it pours, and what it does to the brush and to the whole room.
  void apply(PlayerId player, const Command& command, const World& room);
  void advance(const Simulation& room);
  // Needs is_idle().
  void skip_to(Tick tick) { simulation_.skip_to(tick); }
  // Removes a grain that the room's world has taken over. The last grain takes its number.
  void remove(size_t number);
  // Moves the grains whose places `room` has filled.
  void make_way(const World& room);

 private:
  World& world() { return simulation_.world(); }
  void put(size_t number, Index at, Cell cell);
  void add(Index at, Cell cell);
  void find_grains(const World& room);
  Index place_for(Index at, Cell cell, const World& room);

  Simulation simulation_;
  Backdrop backdrop_;
  std::vector<Grain> grains_;                        // each has its number, plus one, as its tag
  std::vector<std::pair<Index, Material>> vacated_;  // by grains at rest, since make_way()
};

}  // namespace sandlot
