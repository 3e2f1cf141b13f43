// Shares out a list that is too long for one tick, so that each part of it has a turn in rotation.
// It keeps the world stepping until every part has had a turn in which nothing changed.
#pragma once

#include "common/state/world.hpp"

namespace sandlot {

class Rota {
 public:
  // From `first` up to but not including `last`.
  struct Share {
    size_t first = 0;
    size_t last = 0;
  };

  // A list of up to `most` items is never shared out.
  Rota(const World& world, size_t most)
      : most_(most),
        ticks_left_(world.size().width * world.size().height - world.count(Material::empty) >
                            static_cast<int>(most)
                        ? unknown
                        : 0) {}

  // Call it once in each step. The list is `length` long, but costs as much as so many `items`.
  Share take_turn(const World& world, size_t items, size_t length) {
    const size_t parts = (items + most_ - 1) / most_;
    if (parts <= 1) {
      ticks_left_ = 0;
      return {0, length};
    }
    const bool has_changed = ticks_left_ == unknown || !world.waking().changed_rows().empty();
    ticks_left_ =
        has_changed ? static_cast<int>(parts + 1) * ticks_per_turn : std::max(ticks_left_ - 1, 0);
    const size_t turn = static_cast<size_t>(world.tick() / ticks_per_turn) % parts;
    return {turn * length / parts, (turn + 1) * length / parts};
  }

  bool idle() const { return ticks_left_ == 0; }
  void note_skip() { ticks_left_ = idle() ? 0 : unknown; }

 private:
  static constexpr int unknown = -1;
  // Machines act only in every second tick.
  static constexpr int ticks_per_turn = 2;

  size_t most_;
  int ticks_left_;
};

}  // namespace sandlot
