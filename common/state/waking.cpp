#include "common/state/waking.hpp"

#include <utility>

namespace sandlot {

void Waking::wake_all(const Layout& layout) {
  for (int y = 0; y < layout.height(); ++y) stirred_.set_run(layout.index({0, y}), layout.width());
  asleep_ = false;
}

void Waking::wake_like(const Waking& other) {
  stirred_.add(other.stirred_);
  heat_stirred_.add(other.heat_stirred_);
  asleep_ = asleep_ && other.asleep_;
}

void Waking::sleep() {
  stirred_.clear();
  heat_stirred_.clear();
  asleep_ = true;
}

void Waking::end_step() {
  std::swap(stirred_, moved_);
  stirred_.add(restless_);
  moved_.clear();
  asleep_ = !stirred_.any() && !heat_stirred_.any();
}

}  // namespace sandlot
