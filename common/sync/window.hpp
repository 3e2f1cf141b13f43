// One run ahead of the part of a room that a player is acting on, to be laid over a world that has
// no lead. It is a Cutout that grows round the player's tools and their own cells.
//
// Only those cells, and the patches round an eraser or a stir, are shown. So the rest of the room
// is all of one time, and the window's edge cannot be seen. Once the room has reached the tick at
// which a cell became the player's, it has that cell too: the twin, which is hidden until it has
// landed.
#pragma once

#include <map>

#include "common/engine/cutout.hpp"
#include "common/engine/step_count.hpp"
#include "common/sync/outbox.hpp"

namespace sandlot {

// Whether a command is a stroke that lays down something which is not solid.
bool pours(const Ruleset& rules, const Command& command);

class Window {
 public:
  // A cell that the player has poured, set moving or taken hold of.
  struct Grain {
    Tick since = 0;
    Index stray = 0;       // from where it was foreseen to its twin, which others may have jostled
    bool is_over = false;  // its twin has landed, or is old, and is shown in its place
  };
  struct Place {
    Index at = 0;
    Tag grain = 0;
    Cell cell;
  };
  using Patch = std::pair<Tick, Rect>;
  // What one run hands on to the next.
  struct Work {
    std::vector<std::pair<Place, Grain>> grains;  // at the room's tick
    std::vector<Patch> patches;
    PieceId piece = 0;  // held or thrown, by its id in the room
  };
  struct Links {
    const Simulation& room;
    const Outbox& outbox;
    StepCount& count;
  };

  explicit Window(Links links);

  // Starts from the room as it now is.
  void restart(PlayerId me, const Work& work, const Fences& fences);
  void run_to(Tick tick);
  // Takes the twins out of `shown`, and puts the player's cells where they now are.
  // Grains that the room has had for `life` ticks are left to it from now on.
  void lay_over(Simulation& shown, Tick life);
  // The grains that are still off the ground, and the patches that matter.
  Work work();

  Tick tick() const { return cutout_.simulation().tick(); }
  size_t size() const { return places_.size(); }
  PieceId piece() const { return piece_; }
  // Whether the room has applied an input before this could.
  bool has_missed_input() const { return missed_input_; }

 private:
  // A place, and how far from it its twin was found.
  using Match = std::pair<const Place*, Index>;

  World& world() { return cutout_.simulation().world(); }
  void adopt(Index at, Cell cell, Grain grain);
  void add_patch(const Patch& patch);
  void prepare_for(const Command& command);
  void apply(const Command& command);
  void find_grains();
  std::vector<Match> find_twins(const Simulation& room);
  void lay_patches(World& shown);
  void lay_grain(World& shown, const Place& place);

  Links links_;
  PlayerId me_{};
  Cutout cutout_;
  std::vector<Grain> grains_;                  // by tag
  Bitmap own_;                                 // where they are
  std::vector<Place> places_;                  // the same, in reading order
  std::map<Tick, std::vector<Place>> trails_;  // and at each tick since the room's
  Bitmap twins_;
  std::vector<Patch> patches_;  // erased or stirred, and when
  Bitmap patched_;
  PieceId piece_ = 0;
  int64_t inputs_applied_ = 0;
  bool missed_input_ = false;
};

}  // namespace sandlot
