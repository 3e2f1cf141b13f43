#include "server/host/job_queue.hpp"

#include <gtest/gtest.h>

#include <future>
#include <latch>

namespace sandlot {
namespace {

// Jobs that are stuck until this is let go, or destroyed.
class Jam {
 public:
  ~Jam() { let_go(); }
  // Posts a job, and waits until it is running.
  void occupy(JobQueue& queue, const std::string& key) {
    const auto began = std::make_shared<std::latch>(1);
    queue.post(key, [began, gate = gate_] {
      began->count_down();
      gate.wait();
    });
    began->wait();
  }
  void let_go() { std::exchange(open_, {}); }

 private:
  std::promise<void> open_;
  std::shared_future<void> gate_ = open_.get_future();
};

TEST(JobQueue, AKeyThatIsStuckHoldsUpOnlyItsOwnJobs) {
  std::atomic<bool> own_ran = false;
  std::latch other_ran(1);
  JobQueue queue({.threads = 3, .threads_per_key = 2});
  Jam jam;
  jam.occupy(queue, "heavy");
  jam.occupy(queue, "heavy");
  queue.post("heavy", [&] { own_ran = true; });
  queue.post("light", [&] { other_ran.count_down(); });
  other_ran.wait();
  EXPECT_FALSE(own_ran);
}

TEST(JobQueue, KeysTakeTurnsAndEachHasABoundedQueue) {
  std::string order;
  std::latch all_ran(5);
  JobQueue queue({.threads = 1, .threads_per_key = 1, .waiting_per_key = 3});
  Jam jam;
  jam.occupy(queue, "jam");
  std::string taken;
  for (const char key : std::string("aaaabc")) {
    const auto job = [&, key] {
      order += key;
      all_ran.count_down();
    };
    if (queue.post({key}, job)) taken += key;
  }
  ASSERT_EQ(taken, "aaabc");
  jam.let_go();
  all_ran.wait();
  EXPECT_EQ(order, "abcaa");
}

}  // namespace
}  // namespace sandlot
