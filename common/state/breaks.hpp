// The places where a step has taken a structural solid away, or has made one. The search for
// islands starts from the first. What a brush erases is not among them, so it sets nothing loose.
#pragma once

#include <utility>
#include <vector>

#include "common/base/geometry.hpp"
#include "common/rules/ruleset.hpp"
#include "common/state/marks.hpp"

namespace sandlot {

class Breaks {
 public:
  // `rules` must last until suspend().
  void start(const Ruleset& rules) {
    rules_ = &rules;
    structural_ = &rules.sets().structural;
  }
  // What has been noted is kept for the next step.
  void suspend() { structural_ = nullptr; }
  void stop() {
    suspend();
    lost_.clear();
    formed_.clear();
  }

  bool concerns(Material from, Material to) const {
    return structural_ != nullptr && (structural_->contains(from) || structural_->contains(to));
  }
  // For a change that concerns it. Under rules with support, it marks `to` if that needs any.
  void note_change(Index at, const Cell& from, Cell& to);

  // Under rules with support, only those that had been drawn.
  std::vector<Index> take_lost() { return std::exchange(lost_, {}); }
  std::vector<Index> take_formed() { return std::exchange(formed_, {}); }

 private:
  const Ruleset* rules_ = nullptr;
  const MaterialSet* structural_ = nullptr;  // null while nothing is noted
  std::vector<Index> lost_;
  std::vector<Index> formed_;
};

}  // namespace sandlot
