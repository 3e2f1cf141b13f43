// Plays a journal as if some of its authors had never drawn, and everyone else had done just what
// they did. The simulation must keep tags, since undos are worked out afresh.
#pragma once

#include <deque>
#include <memory>

#include "common/history/recorded_room.hpp"

namespace sandlot {

// A journal skips the time for which its world was at rest. One that has gone another way may still
// be moving then, and is given up to this long in each such gap.
inline constexpr int max_ticks_in_gap = 20 * ticks_per_second;

class EditedPlayback {
 public:
  // The journal's steering suits only pieces that are as they were in the recorded room. This is
  // asked about the others before each tick, and is told which to leave alone.
  using Steering = std::function<std::optional<Steer>(const Simulation&, const std::set<PieceId>&)>;
  explicit EditedPlayback(Steering steering = {}) : steering_(std::move(steering)) {}

  // Goes on from this simulation, and drops any pages that are left.
  void start_from(std::unique_ptr<TaggedSimulation> simulation);
  // Takes the world of `past`, as a Restore does.
  void go_back_to(const TaggedSimulation& past) { simulation_->go_back_to(past); }
  // Says what the recorded room was at this point of its journal.
  void note_recorded(RecordedRoom::Source source);
  // From now on, these authors' work is left out. Their brushes are lifted.
  void leave_out(std::set<Author> authors);
  // Takes all of an author's cells out of the world as it is now.
  void retract(Author author) { simulation_->apply({the_room, author, Retract{}}); }

  // Needs start_from().
  const Ruleset& rules() const { return simulation_->world().rules(); }

  // `version` is that of the page's journal.
  void take(JournalPage page, int version = journal_version);
  // Runs at most one tick. False if the pages taken hold no more.
  bool step();

  const TaggedSimulation& simulation() const { return *simulation_; }
  // Of those that the journal holds, so without the ones in its gaps.
  int64_t ticks_played() const { return ticks_played_; }

 private:
  void begin_page();
  void apply(const AuthoredCommand& authored);
  Climate edited_climate(const Climate& asked);
  void advance(const Steer& recorded);

  Steering steering_;
  std::unique_ptr<TaggedSimulation> simulation_;
  std::set<Author> left_out_;
  RecordedRoom recorded_;
  bool may_hold_grips_ = true;                     // in the recorded room
  std::deque<std::pair<JournalPage, int>> pages_;  // with their versions
  std::deque<JournalEntry> entries_;               // what is left of the page that has been begun
  int ticks_in_gap_ = 0;
  int64_t ticks_played_ = 0;
};

}  // namespace sandlot
