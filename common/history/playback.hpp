// Plays a room's records back: to open a stored room, for the timeline, and for a replay.
#pragma once

#include <deque>
#include <memory>

#include "common/history/journal.hpp"
#include "common/state/delta.hpp"

namespace sandlot {

// What to do with pages that were written under rules which this build does not have, and so cannot
// give the same world.
enum class OtherRules : uint8_t { keyframes_only, play_anyway };

class Playback {
 public:
  explicit Playback(OtherRules policy = OtherRules::keyframes_only) : policy_(policy) {}

  // Takes the next record. JournalPages wait for step(), and a header drops any that are left.
  // Returns what is wrong, if anything.
  [[nodiscard]] std::string take(Record record);
  // The same. If it is a keyframe and has a ledger, tags are kept.
  [[nodiscard]] std::string take(Record record, ByteView ledger);
  // Runs the next tick of the pages taken. False if they hold no more.
  bool step();
  void step_to_end() {
    while (step()) continue;
  }

  // Null until a keyframe has come.
  TaggedSimulation* simulation() { return simulation_.get(); }
  std::unique_ptr<TaggedSimulation> release() { return std::move(simulation_); }
  // The last header taken.
  const CheckpointHeader& header() const { return header_; }
  // Whether this build has the rules that the last header names.
  bool same_rules() const { return same_rules_; }
  // Whether the last header's pages can be played: it had a keyframe, or the pages before it led up
  // to it.
  bool following() const { return following_; }
  // Of the pages played under the same rules, how many ended on their checksum and how many not.
  int64_t matches() const { return matches_; }
  int64_t mismatches() const { return mismatches_; }
  // Whether the simulation is known to be just what the room was at the last page's end.
  bool exact() const { return same_rules_ && on_course_; }

 private:
  void open(CheckpointHeader header);
  void take_up_header();
  void begin_page();
  void end_page();
  std::string load(const Keyframe& keyframe);

  OtherRules policy_;
  CheckpointHeader header_;
  bool same_rules_ = false;
  std::optional<MaterialMap> materials_;  // of the header, once there is a simulation
  std::unique_ptr<TaggedSimulation> simulation_;
  // Null unless the simulation keeps tags. The page's never does, and as nothing else there names
  // these functions, it is built without the ledger's code.
  Effect (TaggedSimulation::*apply_tagged_)(const AuthoredCommand&) = nullptr;
  void (TaggedSimulation::*advance_tagged_)() = nullptr;
  bool following_ = false;
  Checksum recorded_checksum_ = 0;  // where the records say that the simulation is

  std::deque<JournalPage> pages_;
  bool in_page_ = false;   // whether the first of those has been begun
  bool on_course_ = true;  // whether the last checksum since the keyframe was met
  size_t entry_ = 0;
  int ticks_into_entry_ = 0;
  int64_t matches_ = 0;
  int64_t mismatches_ = 0;
};

}  // namespace sandlot
