// Writes to a world for passes that move many cells at once, where World::move() on each would be
// too slow. None of it changes how many cells there are of any material.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "common/state/world.hpp"

namespace sandlot {

// A cell that is out of the grid for a moment. The census still counts it.
struct LiftedCell {
  Cell cell;
  Tag tag = 0;
};

class BulkWriter {
 public:
  explicit BulkWriter(World& world) : world_(world) {}

  // To move cells straight down, exchange them through these planes and then call moved_down().
  Planes planes() const {
    return {world_.materials_.data(), world_.states_.data(), world_.stride()};
  }
  // Moves the heat and tags of those `cells` of a strip that went down by `rows`, and ends the
  // turns at both ends.
  void moved_down(Strip strip, uint64_t cells, int rows) const {
    World& world = world_;
    const Strip to = strip + rows * world.layout().strip_stride();
    if (world.is_heated(strip) || world.is_heated(to)) {
      for_each_bit(cells, [&](int bit) {
        world.exchange_heat(first_cell(strip) + bit, first_cell(to) + bit);
      });
    }
    if (world.keeps_tags()) {
      Tag* upper = world.tags_.plane(first_cell(strip));
      Tag* lower = world.tags_.plane(first_cell(to));
      for_each_bit(cells, [=](int bit) { std::swap(upper[bit], lower[bit]); });
    }
    world.waking_.end_turns(strip, cells);
    world.waking_.end_turns(to, cells);
  }

  // Moves `count` cells along their row, and those in their way to behind them. Ends all their
  // turns. Together they must be no more than two strips long.
  [[gnu::always_inline]] void shift(Index first, int count, int by) const {
    World& world = world_;
    const Index left = first + std::min(by, 0);
    const int span = count + std::abs(by);
    shift_values(&world.materials_[first], count, by);
    shift_values(&world.states_[first], count, by);
    if (world.keeps_tags()) shift_values(world.tags_.plane(first), count, by);
    if (world.is_heated(strip_of(left)) || world.is_heated(strip_of(left + span / 2)) ||
        world.is_heated(strip_of(left + span - 1))) {
      shift_values(&world.heats_[first], count, by);
      world.heated_.set_run(left, span);
    }
    world.waking_.end_turns_of_run(left, span);
  }

  // Takes a cell out of the grid, and lays it in an empty place before the pass is over. Neither
  // wakes anything: at both places the caller must end the turn or call note_edit().
  LiftedCell lift(Index at) const {
    World& world = world_;
    const Heat heat =
        world.is_heated(strip_of(at)) ? std::exchange(world.heats_[at], Heat{0}) : Heat{0};
    return {{std::exchange(world.materials_[at], Material::empty),
             std::exchange(world.states_[at], {}), heat},
            world.keeps_tags() ? world.tag(at) : 0};
  }
  void lay(Index at, const LiftedCell& lifted) const {
    World& world = world_;
    world.materials_[at] = lifted.cell.material;
    world.states_[at] = lifted.cell.state;
    if (lifted.cell.heat != 0 || world.is_heated(strip_of(at))) {
      world.heats_[at] = lifted.cell.heat;
      world.heated_.set(at);
    }
    if (world.keeps_tags()) world.tags_.set(at, lifted.tag);
  }
  // Has the heat pass look at a cell that may be at just the room's temperature.
  void mark_heated(Index at) const { world_.heated_.set(at); }
  // Wakes cells and records them as written. They may still act in this tick.
  void note_edit(Strip strip, uint64_t cells) const { world_.note_edit(strip, cells); }
  void note_edit(Index at) const { note_edit(strip_of(at), bit_of(at)); }

  // Writes the temperatures of a few cells that lie side by side in one strip. That wakes only the
  // heat pass.
  template <size_t count>
  void put_heats(Index first, const std::array<Heat, count>& heats) const {
    const uint64_t cells = bit_of(first) * ((uint64_t{1} << count) - 1);
    std::copy(heats.begin(), heats.end(), &world_.heats_[first]);
    world_.heated_.add(strip_of(first), cells);
    world_.waking_.heat_stirred().add(strip_of(first), cells);
    world_.writes_.add(strip_of(first), cells);
  }
  // Writes a strip's temperatures, of which only `changed` differ. That wakes only the heat pass.
  // `heated` becomes the strip's part of World::heated().
  void put_heats(Strip strip, const Heat* heats, uint64_t changed, uint64_t heated) const {
    world_.heated_.assign(strip, heated);
    if (changed == 0) return;
    std::copy_n(heats, strip_cells, &world_.heats_[first_cell(strip)]);
    world_.waking_.heat_stirred().add(strip, changed);
    world_.writes_.add(strip, changed);
  }

 private:
  World& world_;
};

}  // namespace sandlot
