// A room's simulation, with the recorder that saves it and the feeds that send it. Cells change
// only through this class, so the journal and the clients learn of every change.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "server/mechanics/mechanics.hpp"
#include "server/refusal.hpp"
#include "server/room/feeds.hpp"
#include "server/room/recorder.hpp"
#include "server/room/referee.hpp"
#include "server/room/room_options.hpp"

namespace sandlot {

// A change to the whole world that no command describes, such as loading a file.
struct WorldReplacement {
  Occasion before;  // of the checkpoint that keeps the old world
  Occasion after;   // of the checkpoint from which the journal goes on
  // Both are called between the two checkpoints, if they are set. The first gives a command to be
  // journalled and applied there: all of the change, or a note of what the second is about to do.
  std::function<AuthoredCommand()> command{};
  std::function<void(TaggedSimulation&)> apply{};
  std::string label{};  // of the checkpoint before
};

class LiveWorld {
 public:
  LiveWorld(std::unique_ptr<TaggedSimulation> simulation, Persistence persistence,
            const Settings& settings, Seats& seats, const RoomOptions& options, Micros now);

  // Why nobody may make a command in this world, or nothing if anyone with the right may.
  std::optional<Refusal> why_impossible(const Command& command) const;
  // Call this before accepting a command. Throws a Refusal if the command needs a checkpoint
  // before it and none can be made now.
  void reserve_checkpoint_for(const Command& command, Micros now);
  // Journals and applies a command, as part of the tick that is running. So are any patches that it
  // leads to. `sender` is the seat, if any, from which it has just been taken as an input.
  Effect perform(const AuthoredCommand& authored, Micros now, const Seat* sender = nullptr);
  // Puts up the player's fence, if any of the cells within `reach` are closed to them. Returns
  // whether it did.
  bool fence(const Seat& seat, Rect reach, Micros now);
  // Ends the tick: steps the simulation and sends the frame.
  void advance(Micros now);
  // Counts the ticks up to `tick` without running them. The simulation must be resting.
  void skip_to(Tick tick) { simulation_->simulation().skip_to(tick); }
  // Replaces the world between two checkpoints, and has every client catch up. Throws a Refusal,
  // and changes nothing, if no checkpoint can be made now.
  void replace(const WorldReplacement& replacement, Micros now);

  const Simulation& simulation() const { return simulation_->simulation(); }
  const Ruleset& rules() const { return simulation().rules(); }
  const Ledger& ledger() const { return simulation_->ledger(); }
  Revision revision() { return simulation_->simulation().cells().changes().revision(); }
  UndoDepth undo_depth_of(const Seat& seat) const;
  // The checkpoint from just before the last Clear or replacement, which is 0 if it could not be
  // saved. Nothing if that was a Clear of an empty world.
  std::optional<int64_t> checkpoint_before() const { return checkpoint_before_; }

  Feeds& feeds() { return feeds_; }
  const Feeds& feeds() const { return feeds_; }
  Recorder& recorder() { return recorder_; }
  const Referee& referee() const { return referee_; }

 private:
  bool needs_checkpoint(const Command& command) const;
  // The only way by which a command reaches the simulation.
  Effect journal_and_apply(const AuthoredCommand& authored, Micros now,
                           const Seat* sender = nullptr);
  void count_input(const Seat* sender);
  void send_undo_depths();
  // Tells each player of the changes that their strokes have led to for the first time.
  void send_discoveries();

  Seats& seats_;
  std::unique_ptr<TaggedSimulation> simulation_;
  Mechanics mechanics_;
  Feeds feeds_;
  Recorder recorder_;
  Referee referee_;
  std::optional<int64_t> checkpoint_before_;
  bool changed_ = false;  // whether a command has been applied in the tick that is running
  std::vector<PlayerCommand> unpublished_;  // the commands of the tick that is running
};

}  // namespace sandlot
