// A client's end of its StepWorker: the jobs that are out, and the answers that have come. A job's
// frames stay in the replica's queue until its answer is applied, so nothing is lost with a worker.
#pragma once

#include "common/replica/replica.hpp"
#include "common/replica/step_jobs.hpp"

namespace sandlot {

// Jobs that a worker has been sent, and whose answers have yet to be applied.
inline constexpr size_t max_worker_jobs = 4;

class WorkerLink {
 public:
  // Whether there is a worker, which has had no job yet. There is none to begin with.
  void set_present(bool present) {
    *this = {};
    present_ = present;
  }
  bool is_present() const { return present_; }
  // The job that the last update made, or no bytes.
  Bytes take_job() { return std::exchange(unsent_, {}); }
  // Where to write the answer to the oldest job that has none, before anything else is called.
  uint8_t* receive(size_t bytes) {
    if (answers_.size() == answered_) answers_.emplace_back();
    Bytes& answer = answers_[answered_];
    lengthen(answer, bytes);
    answers_to_drop_ > 0 ? --answers_to_drop_ : ++answered_;
    return answer.data();
  }

  // How many of the replica's waiting frames are with the worker.
  size_t frames_out() const { return frames_out_; }
  size_t answers() const { return answered_; }

  // Sends the next so many frames, which must be StepFrames, unless the worker has enough to do.
  void send(Replica& replica, size_t count) {
    Simulation& confirmed = replica.simulation();
    const bool has_changed = confirmed.cells().changes().dirty().any() ||
                             (jobs_.empty() && last_sent_ != replica.last_frame().sequence);
    if (count == 0 || !unsent_.empty() || jobs_.size() >= (has_changed ? 1 : max_worker_jobs))
      return;
    std::vector<const StepFrame*> frames;
    while (frames.size() < count)
      frames.push_back(std::get_if<StepFrame>(&replica.waiting()[frames_out_++]));
    const Handover handover = !last_sent_   ? Handover::whole_world
                              : has_changed ? Handover::changes
                                            : Handover::nothing;
    unsent_ = write_job(confirmed, handover, frames);
    jobs_.push_back({frames.front()->header.sequence, count});
    last_sent_ = frames.back()->header.sequence;
  }

  // The oldest answer, which lasts until the next is received, and how many frames it is for.
  std::pair<ByteView, size_t> take_answer() {
    const size_t frames = jobs_.front().frames;
    std::rotate(answers_.begin(), answers_.begin() + 1, answers_.end());
    --answered_;
    jobs_.pop_front();
    frames_out_ -= frames;
    return {answers_.back(), frames};
  }

  // Whether the replica has thrown away frames that are with the worker.
  bool has_lost_frames(const Replica& replica) const {
    return !jobs_.empty() && (replica.waiting().empty() ||
                              header_of(replica.waiting().front()).sequence != jobs_.front().first);
  }
  // The worker's world is of no more use, nor are its answers.
  void start_again() {
    answers_to_drop_ += jobs_.size() - answered_;
    jobs_.clear();
    answered_ = frames_out_ = 0;
    last_sent_.reset();
  }

 private:
  struct Job {
    Sequence first = 0;
    size_t frames = 0;
  };

  bool present_ = false;
  Bytes unsent_;
  std::deque<Job> jobs_;
  std::vector<Bytes>
      answers_;  // to the oldest of those, and then spent ones, kept for their memory
  size_t answered_ = 0;
  size_t answers_to_drop_ = 0;
  size_t frames_out_ = 0;
  std::optional<Sequence> last_sent_;  // nothing while the worker has no world
};

}  // namespace sandlot
