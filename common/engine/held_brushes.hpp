// The brushes that are down, each of which pours on every tick. A part of a simulation's state.
#pragma once

#include <algorithm>
#include <vector>

#include "common/engine/commands.hpp"

namespace sandlot {

class HeldBrushes {
 public:
  // In the order of their players.
  const std::vector<HeldBrush>& all() const { return brushes_; }
  // Null if the player's brush is not down.
  const HeldBrush* of(PlayerId player) const {
    const auto held = place_of(player);
    return held != brushes_.end() && held->player == player ? &*held : nullptr;
  }

  void hold(const HeldBrush& held) {
    lift(held.player);
    brushes_.insert(place_of(held.player), held);
  }
  void lift(PlayerId player) {
    if (of(player) != nullptr) brushes_.erase(place_of(player));
  }
  void assign(const std::vector<HeldBrush>& brushes) { brushes_ = brushes; }
  void translate(const MaterialMap& map) {
    for (HeldBrush& held : brushes_) held.brush = translated(held.brush, map);
  }

  void copy_from(const HeldBrushes& source) { brushes_ = source.brushes_; }
  template <class Stream>
  void mirror(Stream& s) {
    s.copy(brushes_);
  }
  bool asleep() const { return brushes_.empty(); }

 private:
  std::vector<HeldBrush>::const_iterator place_of(PlayerId player) const {
    return std::lower_bound(brushes_.begin(), brushes_.end(), player,
                            [](const HeldBrush& held, PlayerId id) { return held.player < id; });
  }

  std::vector<HeldBrush> brushes_;
};

}  // namespace sandlot
