// The server's real queues, rates and memory budget, running jobs that do nothing until the test
// releases them. Each member returns once every job has gone as far as it can, so no test of it
// depends on timing.
#pragma once

#include <atomic>
#include <future>

#include "server/host/job_gate.hpp"
#include "server/host/job_queues.hpp"
#include "server/web/route_table.hpp"

namespace sandlot {

// The server's routes without its handlers, which are not linked into the tests.
inline constexpr auto routes_without_handlers = [] {
  auto routes = api_routes;
  for (Route& route : routes) route.answer = nullptr;
  return routes;
}();

struct RigRequest {
  const Route* route;
  std::string subject;  // the room, work or class
  std::string address;
  Size world;
};

class JobRig {
 public:
  enum State : uint8_t { queued, at_gate, running, done, refused };

  explicit JobRig(const Limits& limits) : limits_(limits), gate_(limits, memory_) {
    memory_.set_limit(megabytes(limits.memory_mb), [this] { return held_.load(); });
  }
  JobRig(const JobRig&) = delete;
  JobRig& operator=(const JobRig&) = delete;
  ~JobRig() {
    for (auto& [id, job] : jobs_) {
      job.abandon.request_stop();
      job.hold = {};
    }
    queues_.stop();
  }

  void ask(int id, const RigRequest& request) {
    const Route& route = *request.route;
    UrlPath path = split_path(route.path);
    std::replace(path.begin(), path.end(), std::string("*"), request.subject);
    Job& job = jobs_[id];
    job.request = request;
    if (!route.privilege) job.request.world = limits_.largest_room_size();
    job.bytes = route.memory.bytes_for(job.request.world);
    if (!queues_.post(lane_of_route(route, path, request.address), [this, &job] { run(job); }))
      job.state = refused;
    settle();
  }

  // Ends a job that is running. With `makes_room`, it leaves one loaded if there was space for it.
  void finish(int id, bool makes_room = false) {
    Job& job = jobs_.at(id);
    if (makes_room && job.found_space) {
      rooms_.push_back(room_at_rest.bytes_for(job.request.world));
      job.bytes -= rooms_.back();
      memory_.count_room(rooms_.back());
    }
    --running_;
    job.state = done;
    job.hold = {};
    settle();
  }

  // The client of a job that is not running goes away.
  void abandon(int id) {
    Job& job = jobs_.at(id);
    job.abandon.request_stop();
    while (job.state == at_gate) pause();
    settle();
  }

  void unload_a_room() {
    if (rooms_.empty()) return;
    held_ -= rooms_.front();
    memory_.count_room(-rooms_.front());
    rooms_.pop_front();
    settle();
  }

  // Has a big room begin a keyframe, if the memory is free.
  void begin_keyframe() {
    const int64_t bytes = world_encoded.bytes_for(limits_.largest_room_size());
    if (Reservation memory = memory_.try_reserve(MemoryUse::saving, bytes)) {
      held_ += bytes;
      keyframes_.emplace_back(std::move(memory), bytes);
    }
  }
  void end_keyframes() {
    for (; !keyframes_.empty(); keyframes_.pop_back()) held_ -= keyframes_.back().second;
    settle();
  }

  void pass_time(Micros time) { now_ += time; }
  State state(int id) const { return jobs_.at(id).state; }
  bool found_space(int id) const { return jobs_.at(id).found_space; }
  // What the process would hold, with every job that is running at its peak.
  int64_t held() const { return held_; }

 private:
  struct Job {
    RigRequest request;
    int64_t bytes = 0;
    std::atomic<State> state = queued;
    std::stop_source abandon;
    std::promise<void> hold;  // the job ends when this is dropped
    std::future<void> released = hold.get_future();
    bool seen_running = false;
    bool found_space = false;
  };

  void run(Job& job) {
    const auto& [route, subject, address, world] = job.request;
    job.state = at_gate;
    try {
      require_wanted(job.abandon.get_token());
      gate_.charge(route->effort, route->cost, address, now_);
      const Reservation memory =
          gate_.reserve(route->effort, route->memory, world, job.abandon.get_token());
      held_ += job.bytes;
      job.state = running;
      ++running_;
      job.released.wait();
      held_ -= job.bytes;
    } catch (const Refusal&) {
      job.state = refused;
    }
  }

  static void pause() { std::this_thread::sleep_for(std::chrono::microseconds(10)); }

  // A job that is on the move has a thread, and is neither running nor waiting for memory. The
  // counts are read in the order in which none can be missed or counted twice.
  void settle() {
    for (;; pause()) {
      const size_t busy = queues_.busy();
      const size_t started = running_;
      if (busy == started + memory_.waiting()) break;
    }
    for (auto& [id, job] : jobs_) {
      if (job.state == running && !std::exchange(job.seen_running, true))
        job.found_space = memory_.has_space_for_room();
    }
  }

  Limits limits_;
  std::atomic<Micros> now_ = 0;
  std::atomic<int64_t> held_ = megabytes(20);
  std::atomic<size_t> running_ = 0;
  std::deque<int64_t> rooms_;
  std::map<int, Job> jobs_;
  MemoryBudget memory_;
  std::vector<std::pair<Reservation, int64_t>> keyframes_;  // with their bytes
  JobGate gate_;
  JobQueues queues_;
};

}  // namespace sandlot
