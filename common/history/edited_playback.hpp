// Plays a journal as if some of its authors had never drawn, and everyone else had done just what
// they did. The simulation must keep tags, since undos are worked out afresh.
#pragma once

#include <deque>
#include <memory>

#include "common/history/journal.hpp"

namespace sandlot {

// A journal skips the time for which its world was at rest. One that has gone another way may still
// be moving then, and is given up to this long in each such gap.
inline constexpr int max_ticks_in_gap = 20 * ticks_per_second;

class EditedPlayback {
 public:
  // The journal's steering of pieces suits only the world that it was made for. This is asked
  // instead, before each tick.
  using Steering = std::function<std::optional<Steer>(const Simulation&)>;
  explicit EditedPlayback(Steering steering = {}) : steering_(std::move(steering)) {}

  // Goes on from this simulation, and drops any pages that are left.
  void start_from(std::unique_ptr<TaggedSimulation> simulation);
  // From now on, these authors' drawing and clearing is left out. Their brushes are lifted.
  void leave_out(std::set<Author> authors);
  // Takes all of an author's cells out of the world as it is now.
  void retract(Author author) { simulation_->apply({the_room, author, Retract{}}); }

  // Needs start_from().
  const Ruleset& rules() const { return simulation_->world().rules(); }

  void take(JournalPage page);
  // Runs at most one tick. False if the pages taken hold no more.
  bool step();

  const TaggedSimulation& simulation() const { return *simulation_; }
  // Of those that the journal holds, so without the ones in its gaps.
  int64_t ticks_played() const { return ticks_played_; }

 private:
  bool is_left_out(const AuthoredCommand& authored) const;
  void advance();

  Steering steering_;
  std::unique_ptr<TaggedSimulation> simulation_;
  std::set<Author> left_out_;
  std::deque<JournalEntry> entries_;
  int ticks_in_gap_ = 0;
  int64_t ticks_played_ = 0;
};

}  // namespace sandlot
