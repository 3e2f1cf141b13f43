// A client's two worlds. It keeps the confirmed one in step with the room, and the predicted one
// ahead of that.
#pragma once

#include <functional>
#include <memory>

#include "common/replica/repairs.hpp"
#include "common/replica/worker_link.hpp"
#include "common/sync/clock_sync.hpp"
#include "common/sync/players.hpp"
#include "common/sync/predictor.hpp"
#include "common/sync/session.hpp"

namespace sandlot {

// The steps are those of every world in this thread.
struct ClientCounters : StepCount {
  int64_t worker_steps = 0;
  int64_t deltas = 0;  // frames of changed cells that were applied
  int64_t checksums_matched = 0;
  int64_t repairs = 0;  // times that a checksum did not match
  int64_t late_inputs = 0;
};

class Worlds {
 public:
  // The parts of a client that frames have an effect on.
  struct Links {
    Session& session;
    ClockSync& clock;
    Outbox& outbox;
    Players& players;
    const std::function<Micros()>& now;
  };
  explicit Worlds(Links links) : links_(links) {}

  // Gets ready for a connection's frames. The world of another epoch stays until the new one has
  // arrived. `rules` are the room's if this client has them, and `steppable` says whether it may
  // step under them.
  void expect(const Welcome& welcome, const Ruleset& rules, bool steppable);
  // Where frames go. There must have been a welcome.
  Replica& receiving() { return arriving_ ? arriving_->replica : view_->replica; }

  // Goes over to the world that is arriving, if it has arrived. Returns whether it did.
  bool adopt_arriving();
  // Applies the frames that have come: if `paced`, only those whose time it is. Returns what was
  // wrong with one, if anything.
  [[nodiscard]] std::string apply_frames(bool paced);
  // The cells that the room keeps this player out of.
  void set_fence(Fence fence) { fence_ = std::move(fence); }
  // Runs the predicted world on to the present. Needs ready().
  void predict();

  bool has_frames_waiting() const;
  // Whether a frame, or the worker, is waiting until the stepper has its seldom passes.
  bool lacks_passes() const;
  bool is_arriving() const { return arriving_ != nullptr; }
  // Whether a whole world has arrived.
  bool ready() const { return view_ && view_->replica.ready(); }
  // Changes when the worlds become others, perhaps of another size or under other rules.
  int generation() const { return generation_; }
  // Those of the confirmed world, or the latest until there is one.
  const Ruleset& rules() const;
  // Needs ready().
  Replica& confirmed() const { return view_->replica; }
  // Needs ready().
  Predictor& predictor() const { return *view_->predictor; }
  WorkerLink& worker() { return worker_; }
  // The feed that this device can afford.
  Feed affordable_feed();
  // Whether to ask for the whole world, because a checksum has failed since the last call.
  bool take_repair_request() { return repairs_.take_request(); }
  const ClientCounters& counters() const { return counters_; }

 private:
  // What is thrown away when the room turns out to be another one.
  struct View {
    View(const Welcome& welcome, const Ruleset& rules) : replica(welcome, rules) {}
    Replica replica;
    std::unique_ptr<Predictor> predictor;  // made an update later, since each world takes a while
  };

  bool is_due(const Frame& frame, bool paced) const;
  bool lacks_passes_for(const Frame& frame) const;
  bool is_for_worker();
  std::string apply_here(bool paced);
  std::string apply_answer();
  void send_job(bool paced);
  void take_note_of(const Frame& frame);
  void confirm_inputs(const Frame& frame);
  void verify(const std::function<bool()>& matches);

  Links links_;
  std::unique_ptr<View> view_;
  std::unique_ptr<View> arriving_;  // a new room's, until it has a world to show
  int generation_ = 0;
  uint64_t epoch_ = 0;
  PlayerId me_{};
  Fence fence_;
  bool steppable_ = false;
  bool wants_worker_ = false;
  bool had_all_passes_ = true;  // at the last prediction
  Micros applied_at_ = 0;       // when frames were last looked at
  bool behind_ = false;         // whether that left some which were due
  Micros job_made_at_ = 0;      // or when one last could have been
  Repairs repairs_;
  StepBudget budget_;
  WorkerLink worker_;
  ClientCounters counters_;
};

}  // namespace sandlot
