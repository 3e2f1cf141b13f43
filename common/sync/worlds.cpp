#include "common/sync/worlds.hpp"

#include "common/engine/seldom.hpp"
#include "common/rules/versions.hpp"

namespace sandlot {

void Worlds::expect(const Welcome& welcome, const Ruleset& rules, bool steppable) {
  if (view_ && !arriving_ && welcome.epoch == epoch_) {
    view_->replica.discard_waiting();
  } else {
    arriving_ = std::make_unique<View>(welcome, rules);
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
  const bool keeps_up =
      budget_.can_keep_up(links_.now(), links_.clock.tick_us(), behind_, worker_.is_present());
  return keeps_up && repairs_.trusts_steps() ? Feed::stepped : Feed::cells;
}

bool Worlds::adopt_arriving() {
  if (!arriving_ || !links_.clock.synced()) return false;
  if (!arriving_->predictor) {
    arriving_->predictor = std::make_unique<Predictor>(
        arriving_->replica, Predictor::Links{links_.outbox, budget_, counters_, links_.now});
    return false;
  }
  if (!has_frames_waiting()) return false;
  view_ = std::move(arriving_);
  worker_.start_again();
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
  if (worker_.has_lost_frames(replica)) worker_.start_again();
  // A second answer is kept for the next update, in case the worker is late with that one's.
  std::string error = worker_.answers() > 0 ? apply_answer() : "";
  while (error.empty() && worker_.answers() > (paced ? 1U : 0U)) error = apply_answer();

  behind_ = false;
  if (error.empty() && worker_.frames_out() == 0) error = apply_here(paced);
  if (!error.empty()) return error;
  if (is_for_worker()) send_job(paced);
  if (replica.ready() && replica.last_frame().resting) verify([&] { return replica.matches(); });
  for (const HeldBrush& held : replica.simulation().held_brushes())
    links_.players.point(held.player, {held.at, held.brush});
  return {};
}

bool Worlds::is_for_worker() {
  wants_worker_ = worker_.is_present() && budget_.wants_worker(links_.clock.tick_us());
  return wants_worker_ && Stepper::has_seldom_passes;
}

bool Worlds::lacks_passes_for(const Frame& frame) const {
  const auto* stepped = std::get_if<StepFrame>(&frame);
  if (Stepper::has_seldom_passes || stepped == nullptr) return false;
  return needs_seldom_passes(view_->replica.simulation()) ||
         std::any_of(stepped->commands.begin(), stepped->commands.end(),
                     [&](const auto& sent) { return needs_seldom_passes(rules(), sent.command); });
}

bool Worlds::lacks_passes() const {
  if (Stepper::has_seldom_passes || !ready()) return false;
  const std::deque<Frame>& waiting = view_->replica.waiting();
  return wants_worker_ || needs_seldom_passes(predictor().shown()) ||
         (!waiting.empty() && lacks_passes_for(waiting.front()));
}

std::string Worlds::apply_here(bool paced) {
  Replica& replica = view_->replica;
  const Micros began = links_.now();
  const Micros budget = std::clamp((began - std::exchange(applied_at_, began)) / 2,
                                   min_frames_budget_us, max_frames_budget_us);
  for (Micros now = began;
       !replica.waiting().empty() && is_due(replica.waiting().front(), paced);) {
    const auto* cells = std::get_if<CellsUpdate>(&replica.waiting().front());
    behind_ = now - began >= budget;
    if (behind_ || (cells == nullptr && is_for_worker()) ||
        lacks_passes_for(replica.waiting().front()))
      break;
    const bool delta = cells != nullptr && !cells->rough && !cells->frame.delta.empty();
    if (delta && paced && !budget_.affords_cells(now)) break;
    take_note_of(replica.waiting().front());
    if (std::string error = replica.apply_next(); !error.empty()) return error;
    if (replica.last_was_stepped()) counters_.add(replica.simulation());
    if (delta) ++counters_.deltas;
    const Micros before = std::exchange(now, links_.now());
    budget_.spent(now - before, replica.last_was_stepped() ? 1 : 0, now);
    if (delta) budget_.spent_on_cells(now - before, now);
    budget_.spent_on_rough_cells(replica.rough(), now - before, now);
    verify([&] { return replica.matches(); });
    if (replica.last_frame().checksum && replica.matches()) ++counters_.checksums_matched;
  }
  return {};
}

std::string Worlds::apply_answer() {
  Replica& replica = view_->replica;
  const auto [answer, frames] = worker_.take_answer();
  for (size_t i = 0; i < frames; ++i) {
    take_note_of(replica.waiting().front());
    replica.take_next();
  }
  JobReport report;
  std::string error = read_answer(answer, replica.simulation(), report);
  counters_.worker_steps += report.count.steps;
  counters_.checksums_matched += report.checksums_matched;
  if (!report.had_handover) budget_.spent_by_worker(report.time, report.count.steps, links_.now());
  verify([&] { return !report.any_checksum_failed; });
  return error;
}

void Worlds::send_job(bool paced) {
  const std::deque<Frame>& waiting = view_->replica.waiting();
  size_t due = 0;
  for (size_t next = worker_.frames_out(); next < waiting.size(); ++next, ++due) {
    if (!std::holds_alternative<StepFrame>(waiting[next]) || !is_due(waiting[next], paced)) break;
  }
  // A backlog goes in small jobs, so that the screen moves on meanwhile.
  const Micros now = links_.now();
  const auto most =
      static_cast<size_t>((now - std::exchange(job_made_at_, now)) / links_.clock.tick_us() + 3);
  const size_t all = worker_.frames_out() + due;
  worker_.send(view_->replica, std::min(due, most));
  behind_ = behind_ || all - worker_.frames_out() > max_buffered_ticks;
}

// Call it just before the frame is applied.
void Worlds::take_note_of(const Frame& frame) {
  const auto* cells = std::get_if<CellsUpdate>(&frame);
  const bool whole = cells != nullptr && cells->frame.from_empty;
  const Tick tick = header_of(frame).tick;
  // A resting room sends nothing, so only its next frame shows that an input has missed its tick.
  Tick late = view_->replica.last_frame().resting ? links_.outbox.postpone_to(tick - 1) : 0;
  confirm_inputs(frame);
  if (cells != nullptr && (cells->rough || !cells->frame.delta.empty()))
    budget_.surprised(links_.now());
  late += links_.outbox.postpone_to(tick);
  if (late > 0 || whole) predictor().note_mistake();
  if (cells != nullptr && (whole || !cells->chunks.empty())) {
    predictor().shown().forget_steps();
    // Every cell that has come is awake, so the next step is much the dearest.
    if (!cells->frame.header.resting && !cells->sampled_air && worker_.is_present())
      budget_.expect_dear_steps();
  }
  if (whole) {
    links_.session.catch_up();
    repairs_.done();
  } else if (late > 0) {
    // Our strokes will land later than they were shown to. The whole world skips on by as much, so
    // that they are never seen to jump back.
    links_.clock.hurry(late);
    ++counters_.late_inputs;
  }
}

// Takes the inputs that `frame` includes out of the outbox, and notes whether it holds a surprise.
void Worlds::confirm_inputs(const Frame& frame) {
  Outbox& outbox = links_.outbox;
  Predictor& predictor = this->predictor();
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

void Worlds::verify(const std::function<bool()>& matches) {
  const Micros now = links_.now();
  if (!repairs_.may_ask(now) || !links_.session.is_joined() || matches()) return;
  repairs_.ask(now);
  ++counters_.repairs;
}

void Worlds::predict() {
  predictor().assume_fence(me_, fence_);
  // What was predicted without some passes would otherwise be taken to have come true.
  if (Stepper::has_seldom_passes && !had_all_passes_) predictor().note_mistake();
  had_all_passes_ = Stepper::has_seldom_passes;
  if (steppable_) {
    predictor().predict(me_, links_.clock.input_tick());
  } else {
    predictor().paint_inputs(me_);
  }
}

}  // namespace sandlot
