// The fences that stand round players in the tick that is running. A part of a simulation's state.
//
// A fence comes down when its tick ends, and the room puts it up again whenever it is needed. So
// none is ever saved, or sent to a client that joins.
#pragma once

#include <map>
#include <memory>
#include <utility>

#include "common/base/mirror_stream.hpp"
#include "common/brush/closed_cells.hpp"
#include "common/state/player_id.hpp"

namespace sandlot {

class Fences {
 public:
  using ByPlayer = std::map<PlayerId, std::shared_ptr<ClosedCells>>;

  // Null if nothing is closed to the player.
  ClosedCells* of(PlayerId player) const {
    for (const ByPlayer* fences : {&standing_, &own_, &assumed_}) {
      if (const auto found = fences->find(player); found != fences->end())
        return found->second.get();
    }
    return nullptr;
  }
  const ByPlayer& standing() const { return standing_; }
  bool stood_in_last_tick(PlayerId player) const { return last_.contains(player); }

  void put_up(PlayerId player, const std::vector<Rect>& closed, const Layout& layout) {
    standing_[player] = std::make_shared<ClosedCells>(closed, layout);
  }
  void take_down(PlayerId player) { standing_.erase(player); }
  void end_tick() { last_ = std::exchange(standing_, {}); }

  // For a prediction, to which no room sends fences: this one stands in every tick.
  void assume_own(PlayerId player, const std::vector<Rect>& closed, const Layout& layout) {
    own_ = {{player, std::make_shared<ClosedCells>(closed, layout)}};
  }
  // A copy is a prediction, which assumes that others' fences stay as they last were.
  void copy_from(const Fences& source) { assumed_ = source.last_; }
  // Between ticks, when only the last tick's matter.
  void mirror(MirrorWriter& out) const {
    out.copy(last_.size());
    for (const auto& [player, closed] : last_) {
      out.copy(player);
      out.copy(closed->size());
      out.copy(closed->rects());
    }
  }
  void mirror(MirrorReader& in) {
    for (auto left = in.read<size_t>(); left > 0; --left) {
      const auto player = in.read<PlayerId>();
      const Layout layout(in.read<Size>());
      put_up(player, in.read<std::vector<Rect>>(), layout);
    }
    end_tick();
  }
  static bool asleep() { return true; }

 private:
  ByPlayer standing_;
  ByPlayer last_;
  ByPlayer own_;
  ByPlayer assumed_;
};

}  // namespace sandlot
