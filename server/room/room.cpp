// A room's ticks and timers. room_messages.cpp has its conversations.
#include "server/room/room.hpp"

#include <algorithm>

namespace sandlot {

Room::Room(World world, About about, uint64_t epoch, const RoomOptions& options,
           std::function<Micros()> clock)
    : now_(std::move(clock)),
      epoch_(epoch),
      build_(options.build),
      about_(std::move(about)),
      stage_(std::move(world)),
      clock_(now_()),
      feeds_(stage_, seats_, options.offer_steps, options.budget) {}

std::optional<Micros> Room::update() {
  const Micros now = now_();
  pass_idle_time(now);
  if (const auto due = next_tick_at(); due && *due <= now) run_tick(now);

  std::optional<Micros> wake_at;
  for (const std::optional<Micros> time : {drop_the_unresponsive(now), feeds_.catch_up_readers(now),
                                           send_cursors(now), next_tick_at()}) {
    if (time && (!wake_at || *time < *wake_at)) wake_at = time;
  }
  return wake_at;
}

void Room::load(const World& world) {
  pass_idle_time(now_());
  feeds_.put_all_behind();
  World& own = stage_.world();
  const Point corner{(own.size().width - world.size().width) / 2,
                     own.size().height - world.size().height};
  for (Point p; p.y < own.size().height; ++p.y) {
    for (p.x = 0; p.x < own.size().width; ++p.x) {
      own.put(p, world.layout().contains(p - corner) ? world.cell(p - corner) : Cell{});
    }
  }
}

// The ticks of a resting room would change nothing, so they are counted and not run. Those of a
// suspended room do not happen at all.
void Room::pass_idle_time(Micros now) {
  const Tick due = clock_.ticks_due(now);
  if (due == 0) return;
  if (suspended()) {
    clock_.slip(now);
  } else if (stage_.resting()) {
    const Tick until = std::clamp(seats_.first_stamp().value_or(stage_.tick() + due), stage_.tick(),
                                  stage_.tick() + due);
    clock_.pass(until - stage_.tick());
    stage_.skip_to(until);
  }
}

std::optional<Micros> Room::next_tick_at() const {
  if (suspended()) return std::nullopt;
  if (!stage_.resting()) return clock_.due();
  const std::optional<Tick> stamp = seats_.first_stamp();
  if (!stamp) return std::nullopt;
  return clock_.due() + std::max<Tick>(*stamp - stage_.tick(), 0) * clock_.tick_us();
}

void Room::run_tick(Micros now) {
  const Micros lateness = now - clock_.due();
  if (lateness > max_tick_lateness_us) clock_.slip(now);
  clock_.pass(1);

  std::vector<PlayerCommand> commands = seats_.apply_due(stage_, now);
  stage_.advance();
  feeds_.publish(std::move(commands), now);

  const Micros cost = now_() - now;
  ++ticks_.run;
  ticks_.late += lateness >= clock_.tick_us() ? 1 : 0;
  ticks_.busy_us += cost;
  if (stage_.resting() ? clock_.note_rest() : clock_.note_cost(cost, now)) {
    send_to_all(make_packet(Pace{clock_.tick_us()}));
  }
}

std::optional<Micros> Room::send_cursors(Micros now) {
  if (now >= cursors_due_) {
    Cursors cursors = seats_.take_unsent_cursors();
    if (cursors.entries.empty()) return std::nullopt;
    feeds_.send_to_live(make_packet(std::move(cursors)));
    cursors_due_ = now + cursor_interval_us;
  }
  return cursors_due_;
}

std::optional<Micros> Room::drop_the_unresponsive(Micros now) {
  if (connections_.empty()) return std::nullopt;
  if (now < inspection_due_) return inspection_due_;
  inspection_due_ = now + 2 * micros_per_second;

  for (Peer* peer : feeds_.stalled_peers(now)) {
    close(*peer, CloseCode::too_slow, "no frame was acknowledged for too long");
  }
  for (auto next = connections_.begin(); next != connections_.end();) {
    const Connection& connection = (next++)->second;
    if (connection.seat == nullptr && now - connection.opened_at > hello_timeout_us) {
      close(*connection.peer, CloseCode::too_slow, "no hello came");
    }
  }
  return inspection_due_;
}

}  // namespace sandlot
