// The commands that act on everyone's world at once.
#pragma once

#include "common/base/wire.hpp"
#include "common/brush/command.hpp"
#include "common/state/climate.hpp"

namespace sandlot {

// Empties the world, and keeps its climate.
struct Clear {
  static constexpr CommandTraits traits{Sender::controller, Hold::unchanged,     UndoStep::none,
                                        IfLost::given_up,   InRemoval::left_out, any_rules};
  static Tools tools() { return {Tool::erase}; }
  static Rect reach() { return anywhere; }
  static int64_t cost(Size world) { return area_of(world) / 4; }
  static void apply(const Target& target);
  friend bool operator==(const Clear&, const Clear&) = default;
};

// A removal keeps it, since others drew for a world that was standing still.
struct Pause {
  bool paused = true;

  static constexpr CommandTraits traits{Sender::controller, Hold::unchanged, UndoStep::none,
                                        IfLost::given_up,   InRemoval::kept, any_rules};
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Pause& pause) {
    transfer_flag(s, "paused", pause.paused);
  }
  friend bool operator==(const Pause&, const Pause&) = default;
};

// Pauses, and has the world take one step in this tick.
struct SingleStep {
  static constexpr CommandTraits traits{Sender::controller, Hold::unchanged, UndoStep::none,
                                        IfLost::given_up,   InRemoval::kept, any_rules};
  static void apply(const Target& target);
  friend bool operator==(const SingleStep&, const SingleStep&) = default;
};

// Sets the steady wind, the gravity, the speed, the hour, and the settings that are on or off. What
// the rules lack is left as it is.
struct ChangeClimate {
  Climate climate;

  static constexpr CommandTraits traits{Sender::controller, Hold::unchanged,     UndoStep::none,
                                        IfLost::given_up,   InRemoval::left_out, any_rules};
  static Tools tools() { return {}; }
  static Rect reach() { return {}; }
  static int64_t cost(Size world) { return area_of(world) / 4; }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, ChangeClimate& change) {
    change.climate.transfer(s);
  }
  friend bool operator==(const ChangeClimate&, const ChangeClimate&) = default;
};

}  // namespace sandlot
