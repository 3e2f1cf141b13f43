#include "common/sync/predictor.hpp"

namespace sandlot {
namespace {

// Long enough for a grain to fall through the tallest world.
constexpr Tick longest_fall_ticks = 5 * ticks_per_second;

}  // namespace

void Predictor::note_mistake() {
  world_.invalidate();
  if (grains_) grains_->invalidate();
}

void Predictor::assume_fence(PlayerId me, const Fence& fence) {
  if (fence == own_fence_.second && (me == own_fence_.first || fence.closed.empty())) return;
  own_fence_ = {me, fence};
  shown().fences().assume_own(me, fence.closed, shown().world().layout());
  note_mistake();
}

void Predictor::paint_inputs(PlayerId me) {
  show_grains_apart(false);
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
  Micros began = links_.now();
  budget.plan(std::min(tick - from, max_lead_ticks), tick - tick_, began);
  const Tick world_tick = onward(shown().tick(), std::min(tick, from + budget.lead_ticks(began)));

  world_.note_rest(confirmed_.last_frame().resting);
  note_pouring();
  show_grains_apart(!budget.affords_whole_world() && budget.affords_grains(began));
  tick_ = grains_apart_ ? std::max(tick, world_tick) : world_tick;
  began = links_.now();
  int64_t steps = links_.count.steps;
  world_.update(confirmed_.simulation(), links_.outbox, me, world_tick,
                grains_apart_ ? std::optional(tick_) : std::nullopt);
  budget.spent(links_.now() - began, links_.count.steps - steps, links_.now());
  if (!grains_apart_) return;

  began = links_.now();
  steps = links_.count.steps;
  grains_->show(world_, links_.outbox, me, tick_);
  budget.spent_on_grains(links_.now() - began, links_.count.steps - steps, grains_->size(),
                         links_.now());
}

void Predictor::note_pouring() {
  const std::optional<HeldBrush>& held = world_.point().held;
  if (held && pours(shown().rules(), held->brush)) {
    last_poured_ = held->brush.material;
    last_poured_at_ = tick_;
  } else if (tick_ - last_poured_at_ > longest_fall_ticks) {
    last_poured_.reset();
  }
}

// Leaves the world without the last frame's grains, either way.
void Predictor::show_grains_apart(bool apart) {
  if (grains_apart_) grains_->withdraw(world_);
  if (std::exchange(grains_apart_, apart) == apart) return;
  world_.invalidate();
  if (!apart) return;
  if (!grains_) grains_ = std::make_unique<OwnGrains>(shown().world(), links_.count);
  // A world that leads is about to slow down, and the grains in the air must not slow with it.
  const bool leads = shown().tick() > confirmed_.simulation().tick() + 1;
  grains_->start(world_, leads ? last_poured_ : std::nullopt);
}

}  // namespace sandlot
