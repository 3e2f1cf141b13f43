// Lets a second thread take a client's steps. The client sends it jobs, each of a few frames. It
// runs them on a mirror of the confirmed world, and answers each with what has changed.
//
// Both ends are the same build, so nothing here has a version.
#pragma once

#include <functional>

#include "common/engine/simulation.hpp"
#include "common/engine/step_count.hpp"
#include "common/protocol/messages.hpp"

namespace sandlot {

// Starts a mirror afresh: the reader gets an empty world, and the next write_mirror() fills it.
void write_blank_world(MirrorWriter& out, Simulation& simulation);
World read_blank_world(MirrorReader& in);

// Runs the frame's tick. Returns what is wrong with the frame, if anything.
[[nodiscard]] std::string run_frame(Simulation& simulation, const StepFrame& frame);

// What the worker needs before it can go on from the client's world.
enum class Handover : uint8_t {
  nothing,  // it has that world already
  changes,  // what the client has done to it since
  whole_world,
};

Bytes write_job(Simulation& confirmed, Handover handover, std::span<const StepFrame* const> frames);

struct JobReport {
  StepCount count;
  Micros time = 0;
  int checksums_matched = 0;
  bool any_checksum_failed = false;
  bool had_handover = false;  // which makes the steps slower than usual
};

// Brings `confirmed` to the end of a job. Returns what was wrong with its frames, if anything.
[[nodiscard]] std::string read_answer(ByteView answer, Simulation& confirmed, JobReport& report);

// The end that is in the second thread.
class StepWorker {
 public:
  explicit StepWorker(std::function<Micros()> clock) : now_(std::move(clock)) {}

  // Jobs must come in the order that they were written. The answer lasts until the next.
  ByteView run(ByteView job);
  const StepCount& count() const { return count_; }

 private:
  std::function<Micros()> now_;
  std::unique_ptr<Simulation> simulation_;
  StepCount count_;
  Bytes answer_;
};

}  // namespace sandlot
