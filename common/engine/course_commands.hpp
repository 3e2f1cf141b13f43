// The commands that make a world a course, and begin and end runs of it.
#pragma once

#include "common/brush/command.hpp"
#include "common/state/course.hpp"

namespace sandlot {

constexpr CommandTraits traits_for_a_course(Sender sender) {
  return {sender,           Hold::unchanged, UndoStep::none,
          IfLost::given_up, InRemoval::kept, {&Features::characters, "courses need"}};
}

// With an empty plan, the world is a course no longer.
struct MarkCourse {
  CoursePlan plan;

  static constexpr auto traits = traits_for_a_course(Sender::owner);
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, MarkCourse& mark) {
    transfer(s, mark.plan);
  }
  friend bool operator==(const MarkCourse&, const MarkCourse&) = default;
};

// Makes a run ready. The first keeps the world as it is, and each later one brings that back.
struct Restart {
  static constexpr auto traits = traits_for_a_course(Sender::drawer);
  static void apply(const Target& target);
  friend bool operator==(const Restart&, const Restart&) = default;
};

// Brings back the world as it was before the first run, paused, to be built on.
struct EndRun {
  static constexpr auto traits = traits_for_a_course(Sender::owner);
  static void apply(const Target& target);
  friend bool operator==(const EndRun&, const EndRun&) = default;
};

}  // namespace sandlot
