// Writes to the store on a thread of its own, in the order given, many rooms to a transaction. What
// fails is kept and tried again. Every member is thread-safe.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>

#include "server/metrics.hpp"
#include "server/store/leases.hpp"
#include "server/store/store.hpp"

namespace sandlot {

class Saver {
 public:
  struct Write {
    std::function<void(Store&)> run;
    size_t bytes = 0;
  };

  Saver(Store& store, std::shared_ptr<Metrics> metrics);
  Saver(const Saver&) = delete;
  Saver& operator=(const Saver&) = delete;
  // Whatever has not been saved by now is lost.
  ~Saver();

  // Nothing is written under a lease that has passed to another node.
  void post(std::shared_ptr<Lease> lease, Write write);
  // For a write that takes work to make. `prepare` holds `bytes` until then.
  void post(std::shared_ptr<Lease> lease, size_t bytes, std::function<Write()> prepare);
  // Whether all that was posted under the lease so far, or under any if null, is done in time.
  bool wait(const Lease* lease, Micros timeout_us);

  Archive::Load load() const;
  size_t unsaved_bytes() const { return unsaved_bytes_; }
  // Empty unless saves are failing.
  std::string trouble() const;

 private:
  struct Job {
    std::shared_ptr<Lease> lease;
    int64_t number = 0;
    Write write;
    std::function<Write()> prepare;
  };

  void post(Job job);
  void run();
  std::vector<Job*> next_batch();
  bool save(const std::vector<Job*>& batch);
  void set_trouble(const std::string& trouble, std::string_view detail);

  Store& store_;
  std::shared_ptr<Metrics> metrics_;
  std::atomic<size_t> unsaved_bytes_ = 0;
  std::atomic<int> unprepared_ = 0;
  std::atomic<bool> failing_ = false;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;  // only the saver's thread touches one that is in here
  int64_t posted_ = 0;
  std::string trouble_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace sandlot
