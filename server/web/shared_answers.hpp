// Lets equal requests that are waiting together be answered by one job, as when a class
// saves a GIF of one room. Thread-safe.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "server/web/http.hpp"

namespace sandlot {

class SharedAnswer {
 public:
  // The first to ask runs the job. If that throws, the next does.
  Response get(const std::function<Response()>& job) {
    const std::lock_guard lock(mutex_);
    begun_ = true;
    if (!response_) response_ = job();
    return *response_;
  }
  bool begun() const { return begun_; }

  std::atomic<double> progress = 0;  // from 0 to 1, as the job reports it

 private:
  std::mutex mutex_;
  std::atomic<bool> begun_ = false;
  std::optional<Response> response_;
};

class SharedAnswers {
 public:
  // Nobody joins a job that has begun, so no answer is older than its request.
  std::shared_ptr<SharedAnswer> join(const std::string& target) {
    const std::lock_guard lock(mutex_);
    std::erase_if(answers_, [](const auto& entry) { return entry.second.expired(); });
    for (auto [at, end] = answers_.equal_range(target); at != end; ++at) {
      std::shared_ptr<SharedAnswer> waiting = at->second.lock();
      if (waiting && !waiting->begun()) return waiting;
    }
    auto answer = std::make_shared<SharedAnswer>();
    answers_.emplace(target, answer);
    return answer;
  }

  // That of the oldest job for `target` that has begun, if any has.
  std::optional<double> progress(const std::string& target) {
    const std::lock_guard lock(mutex_);
    for (auto [at, end] = answers_.equal_range(target); at != end; ++at) {
      const std::shared_ptr<SharedAnswer> answer = at->second.lock();
      if (answer && answer->begun()) return answer->progress.load();
    }
    return std::nullopt;
  }

 private:
  std::mutex mutex_;
  std::multimap<std::string, std::weak_ptr<SharedAnswer>> answers_;
};

}  // namespace sandlot
