// The laws of fairness, over seeded random requests to every route. SANDLOT_SEEDS=N tries more.
#include <gtest/gtest.h>

#include <random>

#include "tests/support/job_rig.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

constexpr int class_size = 30;
constexpr int moves_in_a_game = 48;

// By what a route gives, and not by what it declares, so that a wrong declaration is found.
bool gives_an_export(const Route& route) {
  const std::string_view path = route.path;
  const bool is_file =
      path.find('.', path.rfind('/') + 1) != std::string_view::npos || path == "rooms/*/replay";
  const bool is_shown_by_the_page = path.ends_with(".png") && !path.ends_with("/image.png");
  return (route.method == "GET" && is_file && !is_shown_by_the_page) || path.ends_with("/publish");
}

bool makes_a_room(const Route& route) {
  const std::string_view path = route.path;
  return route.method == "POST" && (path == "rooms" || path.ends_with("/remix") ||
                                    path.ends_with("/join") || path.ends_with("/fork"));
}

std::string name_of(const Route& route) {
  return std::string(route.method) + " " + std::string(route.path);
}

// Random requests to one server, and the same but for the exports to a twin.
class FairnessGame {
 public:
  explicit FairnessGame(uint32_t seed) : random_(seed), limits_(pick_limits()) {}

  void play() {
    for (int move = 0; move < moves_in_a_game && !testing::Test::HasFailure(); ++move) {
      const int kind = below(12);
      if (kind < 4) ask_as_a_crowd();
      if (kind >= 4 && kind < 8) finish_some();
      if (kind == 8) abandon_one();
      if (kind == 9) on_both([](JobRig& rig) { rig.unload_a_room(); });
      if (kind == 10) on_both([](JobRig& rig) { rig.end_keyframes(); });
      for (int left = kind == 11 ? below(class_size) : 0; left > 0; --left)
        on_both([](JobRig& rig) { rig.begin_keyframe(); });
    }
  }

  // Each job that ends is asked for again by a newcomer, so that the queues never drain.
  void expect_that_nobody_starves() {
    on_both([](JobRig& rig) { rig.end_keyframes(); });
    const int earlier = static_cast<int>(requests_.size());
    const size_t most_ends = 2 * live_.size() * live_.size();
    for (size_t ends = 0; !live_.empty() && *live_.begin() < earlier; ++ends) {
      ASSERT_FALSE(running_.empty()) << name_of(route_of(*live_.begin())) << " is stuck";
      ASSERT_LT(ends, most_ends) << name_of(route_of(*live_.begin())) << " starves";
      RigRequest again = requests_[running_.front()];
      again.address = "newcomer " + std::to_string(ends % 2);
      finish(running_.front());
      // A job that needs no memory cannot crowd out one that does.
      if (again.route->memory.bytes_for(again.world) > 0) ask(again);
      if (testing::Test::HasFailure()) return;
    }
  }

 private:
  int below(size_t count) { return static_cast<int>(random_() % count); }
  const Route& route_of(int id) const { return *requests_[id].route; }

  Limits pick_limits() {
    // The least is about the smallest at which a job on the largest world fits in its share.
    return {.memory_mb = std::array{750, 1000, 4000}[below(3)],
            .exports_per_minute = below(2) == 0 ? 60 : Limits().exports_per_minute};
  }

  // Half of the time it is one that costs memory, or an export, since those meet the limits.
  const Route& pick_route() {
    for (const int wanted = below(4);;) {
      const Route& route = routes_without_handlers[below(routes_without_handlers.size())];
      if (wanted == 0 && !gives_an_export(route)) continue;
      if (wanted == 1 && !makes_a_room(route)) continue;
      if (route.effort != Effort::none) return route;
    }
  }

  void ask_as_a_crowd() {
    const Route& route = pick_route();
    const std::string address = below(4) == 0 ? "home" : "school";
    const int rooms = below(2) == 0 ? 1 : class_size;
    const auto sizes = std::array{Size{200, 120}, default_room_size, limits_.largest_room_size()};
    for (int left = below(3) == 0 ? below(class_size) : 0; left >= 0; --left)
      ask({&route, "room-" + std::to_string(below(rooms)), address, sizes[below(sizes.size())]});
  }

  void finish_some() {
    const Micros time = below(2) * micros_per_second;
    on_both([time](JobRig& rig) { rig.pass_time(time); });
    for (int left = below(12); left >= 0 && !running_.empty(); --left)
      finish(running_[below(running_.size())]);
  }

  void abandon_one() {
    if (live_.empty()) return;
    const int id = *std::next(live_.begin(), below(live_.size()));
    if (server_.state(id) == JobRig::running) return;
    on_those_with(id, [id](JobRig& rig) { rig.abandon(id); });
  }

  void ask(const RigRequest& request) {
    const int id = static_cast<int>(requests_.size());
    requests_.push_back(request);
    live_.insert(id);
    on_those_with(id, [&](JobRig& rig) { rig.ask(id, request); });
  }

  void finish(int id) {
    if (testing::Test::HasFailure()) return;
    std::erase(running_, id);
    on_those_with(id, [&](JobRig& rig) { rig.finish(id, makes_a_room(route_of(id))); });
  }

  void on_both(const std::function<void(JobRig&)>& move) {
    move(server_);
    move(twin_);
    check();
  }

  void on_those_with(int id, const std::function<void(JobRig&)>& move) {
    if (!gives_an_export(route_of(id))) return on_both(move);
    move(server_);
    check();
  }

  void check() {
    if (testing::Test::HasFailure()) return;
    ASSERT_LE(server_.held(), megabytes(limits_.memory_mb)) << "memory is past its limit";
    for (const int id : std::set(live_)) {
      const JobRig::State state = server_.state(id);
      if (!gives_an_export(route_of(id))) {
        ASSERT_EQ(state, twin_.state(id)) << "exports hold up " << name_of(route_of(id));
        ASSERT_EQ(server_.found_space(id), twin_.found_space(id)) << "exports keep a room out";
      }
      if (state == JobRig::done || state == JobRig::refused) live_.erase(id);
      if (state == JobRig::running && std::count(running_.begin(), running_.end(), id) == 0)
        running_.push_back(id);
    }
  }

  std::mt19937 random_;
  Limits limits_;
  JobRig server_{limits_};
  JobRig twin_{limits_};
  std::vector<RigRequest> requests_;  // by id
  std::set<int> live_;
  std::vector<int> running_;  // the one that has run longest comes first
};

TEST(Fairness, PlayNeverWaitsForExportsMemoryHoldsAndNobodyStarves) {
  for (uint32_t seed = 1; seed <= seeds(8) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    FairnessGame game(seed);
    game.play();
    if (!HasFailure()) game.expect_that_nobody_starves();
  }
}

TEST(Fairness, AClassAndItsTeacherCanEachUseEveryRouteAtOnce) {
  const Limits defaults;
  JobGate gate(defaults, process_memory());
  for (int person = 0; person <= class_size; ++person) {
    for (const Route& route : routes_without_handlers)
      ASSERT_NO_THROW(gate.charge(route.effort, route.cost, "school", 0)) << name_of(route);
  }
}

TEST(Fairness, ExportsGiveWayOnTheProcessor) {
  const auto niceness_of = [](const Route& route) {
    std::promise<int> niceness;
    JobQueues queues;
    queues.post({route.effort}, [&] {
      niceness.set_value(in_background([] { return getpriority(PRIO_PROCESS, 0); }));
    });
    return niceness.get_future().get();
  };
  int of_play = INT_MIN;
  int of_exports = INT_MAX;
  for (const Route& route : routes_without_handlers) {
    if (gives_an_export(route)) of_exports = std::min(of_exports, niceness_of(route));
    if (!gives_an_export(route)) of_play = std::max(of_play, niceness_of(route));
  }
  constexpr int nicest = 19;  // which a test that is itself run nicely may reach with both
  EXPECT_GE(of_exports, std::min(of_play + 5, nicest));
}

TEST(Fairness, WhatGoesOverAWorldDeclaresItsMemory) {
  for (const Route& route : routes_without_handlers) {
    // A replay is read a piece at a time, and a pack on trial touches no world.
    if (route.path.ends_with("/replay") || route.path.ends_with("/trial")) continue;
    if (route.effort < Effort::heavy && !makes_a_room(route)) continue;
    EXPECT_GT(route.memory.bytes_for(default_room_size), 0) << name_of(route);
  }
}

TEST(Fairness, EqualRequestsThatWaitTogetherShareOneAnswer) {
  SharedAnswers answers;
  int made = 0;
  const auto make = [&] { return Response{.body = std::to_string(++made)}; };
  const auto first = answers.join("clip");
  const auto second = answers.join("clip");
  const auto other = answers.join("another clip");
  EXPECT_THROW(first->get([]() -> Response { throw Refusal{}; }), Refusal);
  EXPECT_EQ(second->get(make).body, "1");
  EXPECT_EQ(first->get(make).body, "1");
  EXPECT_EQ(other->get(make).body, "2");
  EXPECT_EQ(answers.join("clip")->get(make).body, "3") << "the room may have changed since";
}

}  // namespace
}  // namespace sandlot
