#include "server/net/workers.hpp"

namespace sandlot {
namespace {

constexpr Micros meanwhile_interval_us = 50'000;

}  // namespace

asio::awaitable<bool> Workers::run(const JobLane& lane, const std::function<void()>& job,
                                   const std::function<void()>& meanwhile) {
  const auto strand = co_await asio::this_coro::executor;
  asio::steady_timer timer(strand);
  bool done = false;
  const bool taken = queues_.post(lane, [&job, &timer, &done, strand] {
    job();
    asio::post(strand, [&timer, &done] {
      done = true;
      timer.cancel();
    });
  });
  while (taken && !done) {
    timer.expires_after(as_duration(meanwhile_interval_us));
    co_await timer.async_wait(with_error);
    if (!done && meanwhile) meanwhile();
  }
  co_return taken;
}

}  // namespace sandlot
