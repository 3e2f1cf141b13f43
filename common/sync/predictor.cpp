#include "common/sync/predictor.hpp"

namespace sandlot {

void Predictor::note_mistake() {
  world_.invalidate();
  window_is_wrong_ = true;
}

void Predictor::assume_fence(PlayerId me, const Fence& fence) {
  if (fence == own_fence_.second && (me == own_fence_.first || fence.closed.empty())) return;
  own_fence_ = {me, fence};
  shown().fences().assume_own(me, fence.closed, shown().world().layout());
  note_mistake();
}

void Predictor::paint_inputs(PlayerId me) {
  tick_ = confirmed_.simulation().tick();
  world_.update(confirmed_.simulation(), links_.outbox, me, tick_, std::nullopt);
}

void Predictor::predict(PlayerId me, Tick present) {
  const auto& pending = links_.outbox.pending();
  StepBudget& budget = links_.budget;
  Tick from = confirmed_.simulation().tick();
  present = std::max(present, from);
  if (confirmed_.last_frame().resting) {
    // A resting world is the same at any tick, so the lead counts from our first input.
    from = pending.empty() ? present : std::clamp(pending.front().tick, from, present);
    if (pending.empty()) budget.rested();
  }
  const bool far = !confirmed_.last_was_stepped() && !budget.affords_whole_world();
  const Tick furthest = from + (far ? max_cells_feed_lead_ticks : max_lead_ticks);
  // Rather wait than be seen to run backwards, unless the clock has been set anew.
  const auto onward = [&](Tick last, Tick next) {
    return last > next && last <= furthest ? last : next;
  };
  const Tick tick = onward(tick_, std::min(present, furthest));
  const Tick elapsed = tick - tick_;
  const Micros began = links_.now();
  budget.plan(std::min(tick - from, max_lead_ticks), elapsed, began);
  Tick world_tick = onward(shown().tick(), std::min(tick, from + budget.lead_ticks(began)));
  if (budget.must_drop_lead(world_tick - from)) world_tick = from;

  const bool by_window = !budget.affords_whole_world() && budget.affords_window(began);
  tick_ = by_window ? std::max(tick, world_tick) : world_tick;
  world_.note_rest(confirmed_.last_frame().resting);
  if (by_window || shows_window_) world_.invalidate();
  if (by_window && world_tick == from) shown().forget_steps();
  const int64_t steps = links_.count.steps;
  world_.update(confirmed_.simulation(), links_.outbox, me, world_tick,
                by_window ? std::optional(tick_) : std::nullopt);
  budget.spent(links_.now() - began, links_.count.steps - steps, links_.now());
  if (by_window) return run_windows(me, elapsed);

  shows_window_ = false;
  const HeldBrush* held = shown().held_brush_of(me);
  if (held != nullptr && pours(shown().rules(), Stroke{held->brush, held->at, held->at})) {
    last_poured_ = held->brush.material;
    last_poured_at_ = tick_;
  }
}

void Predictor::run_windows(PlayerId me, Tick elapsed) {
  const Simulation& room = confirmed_.simulation();
  if (tick_ - last_poured_at_ > links_.budget.window_life()) last_poured_.reset();
  if (!window_) {
    if (links_.outbox.pending().empty() && room.held_brush_of(me) == nullptr && !last_poured_)
      return;
    for (auto* window : {&window_, &chaser_})
      *window = std::make_unique<Window>(Window::Links{room, links_.outbox, links_.count});
  }
  const Micros began = links_.now();
  const Tick usual_ticks =
      window_is_wrong_ ? 0 : elapsed;  // a mistake says nothing of what is usual
  shows_window_ = shows_window_ && window_->tick() <= tick_ && elapsed <= max_lead_ticks;
  if (shows_window_) window_->run_to(tick_);

  const bool is_urgent = !shows_window_ || window_is_wrong_ || window_->has_missed_input() ||
                         window_->piece() != piece_in_hand(me);
  const Micros chase_began = links_.now();
  // The room corrects a held piece in every tick, so then there is no rest between chases.
  if (is_urgent || (!is_chasing_ && (tick_ >= chase_from_ || window_->piece() != 0))) {
    chaser_->restart(me, work_so_far(me), shown().fences());
    is_chasing_ = true;
    chase_us_ = 0;
  }
  const Tick least = is_urgent ? tick_ : std::min(chaser_->tick() + 2 * elapsed + 1, tick_);
  if (is_chasing_) chaser_->run_to(least);
  while (is_chasing_ && chaser_->tick() < tick_ && links_.now() - began < chase_budget_us)
    chaser_->run_to(chaser_->tick() + 1);
  chase_us_ += links_.now() - chase_began;
  if (is_chasing_ && chaser_->tick() >= tick_) {
    std::swap(window_, chaser_);
    chase_from_ = tick_ + std::clamp(chase_us_ / chase_us_per_tick, min_chase_rest_ticks,
                                     max_chase_rest_ticks);
    is_chasing_ = window_is_wrong_ = false;
    shows_window_ = true;
  }
  window_->lay_over(shown(), links_.budget.window_life());
  links_.budget.spent_on_window(links_.now() - began, usual_ticks, window_->size(), links_.now());
}

Window::Work Predictor::work_so_far(PlayerId me) {
  Window::Work work = shows_window_ ? window_->work() : Window::Work{};
  work.piece = piece_in_hand(me);
  if (shows_window_ || !last_poured_) return work;
  // A world that led is about to slow down, and the grains in the air must not slow with it.
  const World& world = confirmed_.simulation().world();
  world.waking().stirred().for_each_strip([&](Strip strip, uint64_t cells) {
    for_each_bit(cells, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      if (world.material(at) == last_poured_ && is_in_the_air(world, at))
        work.grains.push_back({{at, 0, world.cell(at)}, {last_poured_at_}});
    });
  });
  if (work.grains.size() > max_window_cells / 2) work.grains.clear();
  return work;
}

// The piece that the player holds, or has thrown and has yet to land. 0 if there is none.
PieceId Predictor::piece_in_hand(PlayerId me) {
  if (const PieceId held = shown().pieces().held_by(me)) return held;
  const Piece* last = confirmed_.simulation().pieces().find(window_->piece());
  const auto& pending = links_.outbox.pending();
  const bool is_on_its_way =
      last != nullptr &&
      (last->motion.falls || (!pending.empty() && is<Handle>(pending.front().command)));
  return is_on_its_way ? last->id : 0;
}

}  // namespace sandlot
