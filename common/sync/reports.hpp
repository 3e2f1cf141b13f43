// What a client tells the room at intervals, or when it changes: its pings, the frames that it has
// applied, where its pointer hovers, and which frames it wants.
#pragma once

#include <optional>

#include "common/sync/session.hpp"

namespace sandlot {

class Reports {
 public:
  explicit Reports(Session& session) : session_(session) {}

  // For a new connection, which knows nothing of earlier ones. Sends its first ping.
  void restart(Micros now) {
    session_.send(Ping{pinged_at_ = now});
    pings_ = 1;
    subscribed_ = {};
    watching_air_ = false;
    watched_.reset();
    acked_ = 0;
  }
  // Pings quickly again from now, as a new connection does.
  void relearn_link() { pinged_at_ = pings_ = 0; }
  // Keeps only the latest, until send_hover() finds it due.
  void hover(const Hover& hover) { hover_ = hover; }

  void send_hover(Micros now, const MaterialMap& materials) {
    if (!hover_ || !is_due(hovered_at_, hover_interval_us, now)) return;
    hover_->brush.material = materials.theirs(hover_->brush.material).value_or(Material::empty);
    session_.send(*hover_);
    hover_.reset();
  }
  void send_ack(Micros now, Sequence applied) {
    if (applied != acked_ && is_due(acked_at_, ack_interval_us, now)) {
      session_.send(Ack{acked_ = applied});
    }
  }
  void send_subscription(Subscription wanted) {
    if (wanted != subscribed_) session_.send(subscribed_ = wanted);
  }
  void send_watch_air(bool everywhere) {
    if (everywhere != watching_air_) session_.send(WatchAir{watching_air_ = everywhere});
  }
  void send_watch_area(Micros now, const WatchArea& area) {
    if (area != watched_ && is_due(watched_at_, watch_area_interval_us, now))
      session_.send(*(watched_ = area));
  }
  void send_ping(Micros now, bool busy) {
    const bool eager = busy || pings_ < first_pings;
    if (!is_due(pinged_at_, eager ? busy_ping_interval_us : resting_ping_interval_us, now)) return;
    session_.send(Ping{now});
    ++pings_;
  }

 private:
  // A new connection pings quickly this many times, to learn the link.
  static constexpr int first_pings = 6;

  // Whether `interval` has passed since `last`, which then becomes `now`.
  static bool is_due(Micros& last, Micros interval, Micros now) {
    if (now - last < interval) return false;
    last = now;
    return true;
  }

  Session& session_;
  Subscription subscribed_;
  bool watching_air_ = false;
  std::optional<WatchArea> watched_;
  Micros watched_at_ = 0;
  std::optional<Hover> hover_;
  Micros hovered_at_ = 0;
  Sequence acked_ = 0;
  Micros acked_at_ = 0;
  int pings_ = 0;
  Micros pinged_at_ = 0;
};

}  // namespace sandlot
