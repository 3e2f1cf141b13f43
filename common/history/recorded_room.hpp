// The room as its journal has it, for a playback that is going another way to compare itself with.
// Most never ask, so it plays nothing until it is asked.
#pragma once

#include <functional>

#include "common/history/journal.hpp"

namespace sandlot {

class RecordedRoom {
 public:
  // Gives a simulation that keeps no tags, or null if it cannot.
  using Source = std::function<std::unique_ptr<TaggedSimulation>()>;

  // From here on the room is what `source` gives, which may be empty if that is not known.
  void start_from(Source source) {
    source_ = std::move(source);
    simulation_.reset();
    unplayed_.clear();
  }

  void add(JournalEntry entry) {
    if (source_ || simulation_) unplayed_.push_back(std::move(entry));
  }

  // The room after all that has been added. Null if it is not known.
  const Simulation* now() {
    if (source_) simulation_ = std::exchange(source_, nullptr)();
    if (!simulation_) return nullptr;
    for (const JournalEntry& entry : std::exchange(unplayed_, {}))
      play(entry, simulation_->simulation());
    return &simulation_->simulation();
  }

 private:
  Source source_;
  std::unique_ptr<TaggedSimulation> simulation_;
  std::vector<JournalEntry> unplayed_;
};

}  // namespace sandlot
