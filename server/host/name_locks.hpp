// A mutex for each room's name, so that a slow job on one room holds up no other. Thread-safe.
#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <string>

namespace sandlot {

class NameLocks {
 public:
  // Waits until no other thread holds the name, and then holds it for as long as it lives.
  class Guard {
   public:
    Guard(NameLocks& locks, std::string name) : locks_(locks), name_(std::move(name)) {
      std::unique_lock lock(locks_.mutex_);
      locks_.released_.wait(lock, [this] { return !locks_.held_.contains(name_); });
      locks_.held_.insert(name_);
    }
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() {
      const std::lock_guard lock(locks_.mutex_);
      locks_.held_.erase(name_);
      locks_.released_.notify_all();
    }

    const std::string& name() const { return name_; }

   private:
    NameLocks& locks_;
    std::string name_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable released_;
  std::set<std::string> held_;
};

}  // namespace sandlot
