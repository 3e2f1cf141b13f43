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
    std::shared_ptr<SharedAnswer> answer = answers_[target].lock();
    if (!answer || answer->begun()) answers_[target] = answer = std::make_shared<SharedAnswer>();
    return answer;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<SharedAnswer>> answers_;
};

}  // namespace sandlot
