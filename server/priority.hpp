// Who gives way on a machine that is short of time. Sockets cannot be slowed, so they come first. A
// room can slow its clock. A job that one person has asked for, such as a fork, can wait for both,
// and an export for all of them.
#pragma once

#include <sys/resource.h>

#include <future>
#include <thread>

namespace sandlot {

enum class Priority : uint8_t { room = 5, background = 10, exporting = 15, filming = 19 };

// What in_background() means on this thread.
inline thread_local Priority background_priority = Priority::background;

// A thread cannot take its priority back, and the threads that it starts inherit it.
inline void lower_this_thread_to([[maybe_unused]] Priority priority) {
#ifdef __linux__  // elsewhere a priority is the whole process's
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + static_cast<int>(priority));
#endif
}

// Runs `job` on a thread of background priority, and waits for what it returns or throws.
template <class Job>
auto in_background(Job job) {
  std::packaged_task<decltype(job())()> task(std::move(job));
  std::thread([&task, priority = background_priority] {
    lower_this_thread_to(priority);
    task();
  }).join();
  return task.get_future().get();
}

}  // namespace sandlot
