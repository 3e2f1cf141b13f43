// Gathers a room's ticks into bundles, for a crowd or on a busy host. A write to a socket costs the
// same whatever it holds, and a few frames compress far better together than apart.
#pragma once

#include "server/limits.hpp"
#include "server/room/packet.hpp"

namespace sandlot {

class Bundler {
 public:
  // Returns whether the bundle should be sent now. It is as full as time allows in a slow room.
  bool add(StepFrame frame, Micros now) {
    if (bundle_.frames.empty()) began_at_ = now;
    const bool last = frame.header.resting;
    bundle_.frames.push_back(std::move(frame));
    return last || std::ssize(bundle_.frames) >= max_bundle_ticks ||
           now - began_at_ >= (max_bundle_ticks - 1) * normal_tick_us;
  }
  void add(const Cursors& cursors) {
    std::vector<Cursors::Entry>& entries = bundle_.cursors.entries;
    entries.insert(entries.end(), cursors.entries.begin(), cursors.entries.end());
  }

  bool empty() const { return bundle_.frames.empty() && bundle_.cursors.entries.empty(); }
  Bundle take() { return std::exchange(bundle_, {}); }

 private:
  Bundle bundle_;
  Micros began_at_ = 0;
};

}  // namespace sandlot
