#include "common/sync/outbox.hpp"

#include <iterator>

namespace sandlot {
namespace {

// A room that has only the start of a stroke would make the rest a step of its own, and an Undo
// that follows would leave the start behind. So the rest is not drawn, and the Undo takes the
// start.
void drop_the_rest_of_an_undone_stroke(std::deque<PendingInput>& inputs) {
  const auto lift = std::find_if(inputs.begin(), inputs.end(),
                                 [](const PendingInput& input) { return !input.drags_on; });
  if (inputs.end() - lift >= 2 && is<Lift>(lift->command) && is<Undo>(std::next(lift)->command))
    inputs.erase(inputs.begin(), lift);
}

}  // namespace

Outbox::Doubt Outbox::start_again(int64_t received, Micros now) {
  const bool exact = received >= saved_;
  const int64_t had = std::max(received, saved_);
  Doubt doubt = had < first_kept() ? Doubt::given_up : Doubt::none;

  confirm(had);
  for (; applied_ > had && !unsaved_.empty(); --applied_) {
    pending_.push_front(std::move(unsaved_.back()));
    unsaved_.pop_back();
  }

  std::deque<PendingInput> again;
  for (; applied_ < sent_; ++applied_, pending_.pop_front()) {
    PendingInput& input = pending_.front();
    const IfLost if_lost = traits_of(input.command).if_lost;
    if (if_lost == IfLost::sent_again) {
      if (!exact && is_work(input.command)) doubt = std::max(doubt, Doubt::drawn_again);
    } else if (!exact || now - input.made_at > max_lost_input_age_us) {
      doubt = Doubt::given_up;
      if (if_lost == IfLost::given_up) continue;
      input.command = Lift{};
    }
    again.push_back(std::move(input));
  }
  if (exact) drop_the_rest_of_an_undone_stroke(again);
  pending_.insert(pending_.begin(), std::make_move_iterator(again.begin()),
                  std::make_move_iterator(again.end()));

  applied_ = sent_ = received;
  saved_ = std::min(saved_, received);
  discarded_ = false;
  timing_ = Timing::interrupted;
  return doubt;
}

}  // namespace sandlot
