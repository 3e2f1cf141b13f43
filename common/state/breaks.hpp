// The places where a step has put something else in place of a structural solid. The search for
// islands starts from these. What a brush erases is not among them, so it sets nothing loose.
#pragma once

#include <utility>
#include <vector>

#include "common/base/geometry.hpp"
#include "common/rules/material_set.hpp"

namespace sandlot {

class Breaks {
 public:
  // `structural` must last until stop().
  void start(const MaterialSet& structural) { structural_ = &structural; }
  void stop() {
    structural_ = nullptr;
    places_.clear();
  }

  void note_change(Index at, Material from, Material to) {
    if (structural_ != nullptr && structural_->contains(from) && !structural_->contains(to))
      places_.push_back(at);
  }
  std::vector<Index> take() { return std::exchange(places_, {}); }

 private:
  const MaterialSet* structural_ = nullptr;  // null while no breaks are noted
  std::vector<Index> places_;
};

}  // namespace sandlot
