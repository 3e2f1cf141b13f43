// Counts what is open at once, in all and for each address. Thread-safe.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace sandlot {

class Gate {
 public:
  // It counts until it is destroyed, even if it is past a limit.
  struct Place {
    int64_t past_all = 0;  // by how many, if above 0
    int64_t past_address = 0;
    bool within_limits() const { return past_all <= 0 && past_address <= 0; }
  };
  using Pass = std::shared_ptr<const Place>;

  Gate(int64_t most, int64_t most_per_address) : most_(most), most_per_address_(most_per_address) {}

  // An empty address has no limit of its own.
  Pass enter(const std::string& address) {
    const std::lock_guard lock(counts_->mutex);
    const int64_t past_address = ++counts_->by_address[address] - most_per_address_;
    return {new Place{++counts_->all - most_, address.empty() ? 0 : past_address},
            [counts = counts_, address](const Place* place) {
              delete place;
              counts->leave(address);
            }};
  }

  int64_t count() const {
    const std::lock_guard lock(counts_->mutex);
    return counts_->all;
  }

 private:
  // A pass may outlive the gate.
  struct Counts {
    std::mutex mutex;
    int64_t all = 0;
    std::map<std::string, int64_t> by_address;

    void leave(const std::string& address) {
      const std::lock_guard lock(mutex);
      --all;
      if (--by_address[address] == 0) by_address.erase(address);
    }
  };

  int64_t most_;
  int64_t most_per_address_;
  std::shared_ptr<Counts> counts_ = std::make_shared<Counts>();
};

}  // namespace sandlot
