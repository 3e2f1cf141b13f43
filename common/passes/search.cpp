#include "common/passes/search.hpp"

namespace sandlot {

void Search::forget() {
  for (int i = 0; i < count_; ++i) reached_[strip_of(queue_[i])] = 0;
  for (const Index at : put_off_) reached_[strip_of(at)] = 0;
  put_off_.clear();
  count_ = next_ = 0;
}

void Search::start(Index from) {
  forget();
  revisit(from, 0);
}

void Search::revisit(Index at, int others) {
  if (count_ == std::ssize(queue_)) grow();
  reached_[strip_of(at)] |= bit_of(at);
  const auto place = queue_.begin() + next_ + std::min(others, count_ - next_);
  std::copy_backward(place, queue_.begin() + count_, queue_.begin() + count_ + 1);
  *place = at;
  ++count_;
}

void Search::put_off(Index at) {
  reached_[strip_of(at)] |= bit_of(at);
  put_off_.push_back(at);
}

void Search::resume() {
  for (const Index at : put_off_) revisit(at, count_);
  put_off_.clear();
}

void Search::grow() { queue_.resize(2 * queue_.size() + 64); }

}  // namespace sandlot
