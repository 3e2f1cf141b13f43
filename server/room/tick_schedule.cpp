#include "server/room/tick_schedule.hpp"

#include <algorithm>

namespace sandlot {

bool TickSchedule::suspended() const {
  return !world_.feeds().anyone_watching() && !seats_.first_input_tick();
}

void TickSchedule::pass_idle_time(Micros now) {
  const Tick due = clock_.ticks_due(now);
  if (due == 0) return;
  if (suspended()) {
    clock_.slip(now);
  } else if (world_.simulation().resting()) {
    const Tick tick = world_.simulation().tick();
    const Tick until = std::clamp(seats_.first_input_tick().value_or(tick + due), tick, tick + due);
    clock_.pass(until - tick);
    world_.skip_to(until);
  }
}

std::optional<Micros> TickSchedule::next_tick_at() const {
  if (suspended()) return std::nullopt;
  const Simulation& simulation = world_.simulation();
  if (!simulation.resting()) return clock_.due();
  const std::optional<Tick> wanted = seats_.first_input_tick();
  if (!wanted) return std::nullopt;
  return clock_.due() + std::max<Tick>(*wanted - simulation.tick(), 0) * clock_.tick_us();
}

void TickSchedule::note_tick(Micros began, Micros ended) {
  const Micros lateness = began - clock_.due();
  if (lateness > max_tick_lateness_us) clock_.slip(began);
  clock_.pass(1);

  const Micros cost = ended - began;
  ++counters_.run;
  counters_.late += lateness >= clock_.tick_us() ? 1 : 0;
  counters_.busy_us += cost;
  metrics_.ticked(cost, lateness);
  if (world_.simulation().resting()) return clock_.note_rest();
  // A room that outruns the disk slows down like one that outruns its core.
  const Micros least_cost = world_.recorder().lagging() ? lagging_tick_cost_us : 0;
  clock_.note_cost(std::max(cost, least_cost), began);
}

}  // namespace sandlot
