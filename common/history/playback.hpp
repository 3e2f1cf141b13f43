// Plays a room's records back: to open a stored room, for the timeline, and for a replay.
#pragma once

#include <deque>
#include <memory>

#include "common/history/journal.hpp"
#include "common/protocol/delta.hpp"

namespace sandlot {

// What to do with pages that were written under other rules, and so cannot give the same world.
enum class OtherRules : uint8_t { keyframes_only, play_anyway };

class Playback {
 public:
  explicit Playback(OtherRules policy = OtherRules::keyframes_only) : policy_(policy) {}

  // Takes the next record. A keyframe may come with its ledger, and then tags are kept. Pages wait
  // for step(), and a heading drops any that are left. Returns what is wrong, if anything.
  [[nodiscard]] std::string take(Record record, ByteView ledger = {});
  // Runs the next tick of the pages taken. False if they hold no more.
  bool step();
  void step_to_end() {
    while (step()) continue;
  }

  // Null until a keyframe has come.
  TaggedStage* stage() { return stage_.get(); }
  std::unique_ptr<TaggedStage> release() { return std::move(stage_); }
  // These three are of the last heading.
  const Heading& heading() const { return heading_; }
  bool same_rules() const;
  // Whether its pages can be played: it had a keyframe, or the pages before it led up to it.
  bool following() const { return following_; }
  // Of the pages played under the same rules, how many ended on their checksum and how many not.
  int64_t matches() const { return matches_; }
  int64_t mismatches() const { return mismatches_; }

 private:
  void open(Heading heading);
  void take_up_heading();
  std::string load(const Keyframe& keyframe, ByteView ledger);
  Brush in_our_ids(Brush brush) const;
  Deed in_our_ids(Deed deed) const;

  OtherRules policy_;
  Heading heading_;
  MaterialMap materials_;
  std::unique_ptr<TaggedStage> stage_;
  ChecksumCache checksums_;
  bool following_ = false;
  Checksum recorded_checksum_ = 0;  // where the records say that the stage is

  std::deque<Page> pages_;
  size_t entry_ = 0;
  int ticks_into_entry_ = 0;
  int64_t matches_ = 0;
  int64_t mismatches_ = 0;
};

}  // namespace sandlot
