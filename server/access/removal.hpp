// A note of one time that an owner took someone's work out of a room. The journal still holds that
// work, so whatever plays it again needs these notes to leave it out again.
#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "common/history/makers.hpp"

namespace sandlot {

// From best to worst. Stored by number.
enum class RemovalMethod : uint8_t {
  replay,      // the room is played again without their commands
  checkpoint,  // it goes back to before their visit, and everyone's work since is lost
  cells,       // their cells are taken out, and what those did to others' stays done
};
inline constexpr std::array<std::string_view, 3> removal_method_names{"replay", "checkpoint",
                                                                      "cells"};

// Each int64_t is the id of a checkpoint.
struct Removal {
  static constexpr int64_t not_yet = std::numeric_limits<int64_t>::max();

  Author author{};
  RemovalMethod method = RemovalMethod::replay;
  // Where their visit began. With 0 all their work goes, and their cells from before `start` too.
  int64_t since = 0;
  int64_t start = 0;         // the keyframe that a replay began at, or that the room went back to
  int64_t before = not_yet;  // made just before the world was replaced
  int64_t after = not_yet;   // and just after
  int64_t taken_back_at = not_yet;

  bool stands() const { return taken_back_at == not_yet; }
  friend bool operator==(const Removal&, const Removal&) = default;
};

// The last of an author's removals that has not been taken back, or null.
template <class Removals>
auto* last_removal_of(Removals& removals, Author author) {
  const auto last = std::find_if(removals.rbegin(), removals.rend(), [&](const Removal& removal) {
    return removal.author == author && removal.stands();
  });
  return last == removals.rend() ? nullptr : &*last;
}

}  // namespace sandlot
