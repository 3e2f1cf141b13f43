#include "common/sync/worlds.hpp"

#include "common/rules/versions.hpp"

namespace sandlot {

void Worlds::expect(const Welcome& welcome, const Ruleset& rules, bool steppable) {
  if (view_ && !arriving_ && welcome.epoch == epoch_) {
    view_->replica.discard_waiting();
  } else {
    arriving_ = std::make_unique<View>(
        welcome, rules, Predictor::Links{links_.outbox, budget_, counters_, links_.now});
  }
  epoch_ = welcome.epoch;
  me_ = welcome.player;
  steppable_ = steppable;
  repairs_.done();
}

const Ruleset& Worlds::rules() const {
  return view_ ? view_->replica.simulation().rules() : latest_rules();
}

bool Worlds::has_frames_waiting() const {
  const View* view = arriving_ ? arriving_.get() : view_.get();
  return view != nullptr && !view->replica.waiting().empty();
}

Feed Worlds::affordable_feed() {
  const bool keeps_up = budget_.can_keep_up(links_.now(), links_.clock.tick_us(), behind_);
  return keeps_up && repairs_.trusts_steps() ? Feed::stepped : Feed::cells;
}

bool Worlds::adopt_arriving() {
  if (!arriving_ || !has_frames_waiting() || !links_.clock.synced()) return false;
  view_ = std::move(arriving_);
  ++generation_;
  return true;
}

bool Worlds::is_due(const Frame& frame, bool paced) const {
  const Replica& replica = view_->replica;
  if (!links_.session.is_joined()) return links_.clock.synced();
  if (!paced || !links_.clock.synced()) return true;
  const Tick tick = header_of(frame).tick;
  return tick <= links_.clock.playback_tick() ||
         tick > links_.clock.playback_tick() + max_lead_ticks ||
         tick + max_buffered_ticks <= header_of(replica.waiting().back()).tick;
}

std::string Worlds::apply_frames(bool paced) {
  if (arriving_ || !view_) return {};
  Replica& replica = view_->replica;
  const Micros began = links_.now();
  const Micros budget = std::clamp((began - std::exchange(applied_at_, began)) / 2,
                                   min_frames_budget_us, max_frames_budget_us);
  Micros now = began;
  behind_ = false;
  while (!replica.waiting().empty() && is_due(replica.waiting().front(), paced)) {
    behind_ = now - began >= budget;
    if (behind_) break;
    const Frame& frame = replica.waiting().front();
    const auto* cells = std::get_if<CellsUpdate>(&frame);
    const bool delta = cells != nullptr && !cells->frame.delta.empty();
    if (delta && paced && !budget_.affords_cells(now)) break;
    const int steps = cells == nullptr ? 1 : 0;
    const bool whole = cells != nullptr && cells->frame.from_empty;
    // A resting room sends nothing, so only its next frame shows that an input has missed its tick.
    Tick late =
        replica.last_frame().resting ? links_.outbox.postpone_to(header_of(frame).tick - 1) : 0;
    confirm_inputs(frame);
    if (delta) budget_.surprised(now);
    if (std::string error = replica.apply_next(); !error.empty()) return error;
    if (steps > 0) counters_.add(replica.simulation());
    if (delta) ++counters_.deltas;
    const Micros before = std::exchange(now, links_.now());
    budget_.spent(now - before, steps, now);
    if (delta) budget_.spent_on_cells(now - before, now);

    late += links_.outbox.postpone_to(replica.simulation().tick());
    if (late > 0 || whole) view_->predictor.note_mistake();
    if (whole) {
      links_.session.catch_up();
      repairs_.done();
    } else if (late > 0) {
      // Our strokes will land later than they were shown to. The whole world skips on by as much,
      // so that they are never seen to jump back.
      links_.clock.hurry(late);
      ++counters_.late_inputs;
    }
    verify();
    if (replica.last_frame().checksum && replica.matches()) ++counters_.checksums_matched;
    for (const HeldBrush& held : replica.simulation().held_brushes()) {
      links_.players.point(held.player, {held.at, held.brush});
    }
  }
  if (replica.ready() && replica.last_frame().resting) verify();
  return {};
}

// Takes the inputs that `frame` includes out of the outbox, and notes whether it holds a surprise.
void Worlds::confirm_inputs(const Frame& frame) {
  Outbox& outbox = links_.outbox;
  Predictor& predictor = view_->predictor;
  if (const auto* cells = std::get_if<CellsUpdate>(&frame)) {
    outbox.confirm(cells->inputs_applied.value_or(0));
    predictor.note_surprise();
    return;
  }
  const auto* stepped = std::get_if<StepFrame>(&frame);
  bool surprise = false;
  for (const auto& [player, command] : stepped->commands) {
    if (player != me_) {
      surprise = true;
      continue;
    }
    if (is<Fence>(command)) continue;  // which the prediction assumes
    const bool ours = !is<Drop>(command) && !outbox.pending().empty();
    if (!ours || is<Refused>(command) ||
        outbox.pending().front().tick != stepped->header.tick - 1) {
      predictor.note_mistake();
    }
    if (ours) outbox.confirm(outbox.applied() + 1);
  }
  if (!surprise) return;
  predictor.note_surprise();
  budget_.surprised(links_.now());
}

void Worlds::verify() {
  const Micros now = links_.now();
  if (!repairs_.may_ask(now) || !links_.session.is_joined() || confirmed().matches()) return;
  repairs_.ask(now);
  ++counters_.repairs;
}

void Worlds::predict() {
  predictor().assume_fence(me_, fence_);
  if (steppable_) {
    predictor().predict(me_, links_.clock.input_tick());
  } else {
    predictor().paint_inputs(me_);
  }
}

}  // namespace sandlot
