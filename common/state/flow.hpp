// The speeds and pressures of the pools that are flowing, by block. A part of a simulation's state.
//
// A cell that has no speed of its own goes with its block. Liquid at rest is all zeros, and takes
// no memory until some first flows.
#pragma once

#include "common/base/hash.hpp"
#include "common/base/tile_set.hpp"
#include "common/base/wire.hpp"
#include "common/state/cell.hpp"

namespace sandlot {

// A block's speeds are in fixed point, with this many fine parts to a cell's unit of speed.
inline constexpr int fine_per_speed = 64;
inline constexpr int max_fine_speed = max_speed * fine_per_speed;

class Flow {
 public:
  struct Tile {
    // In fine parts. These three are 0 outside `blocks`.
    PerBlock<int16_t> rightward{};
    PerBlock<int16_t> downward{};
    // A block of water that is at rest adds 16 to that of the next one down.
    PerBlock<int16_t> pressure{};
    uint16_t blocks = 0;  // those that are part of a pool
    // For how long liquid near it goes on flowing, unless it is stirred again.
    uint16_t ticks_left = 0;
  };
  // Longer than the lull at the turn of a wave.
  static constexpr int lively_ticks = 120;

  explicit Flow(Size cells) : layout_(cells), used_(layout_) {}

  const BlockLayout& layout() const { return layout_; }
  // The tiles that may be other than all zeros.
  const TileSet& used() const { return used_; }
  // `place` must be one of those.
  const Tile& tile(Point place) const { return tiles_[number_of(place)]; }
  // Makes it one of those.
  Tile& use(Point place) {
    if (tiles_.empty()) tiles_.resize(static_cast<size_t>(layout_.columns()) * layout_.rows());
    used_.add(place);
    return tiles_[number_of(place)];
  }
  void drop(Point place) {
    use(place) = {};
    used_.set(place, false);
  }

  // Whether a cell of the world is in a block of a pool that flows.
  bool carries(Point cell) const {
    return used_.contains(tile_at(cell)) && (tile(tile_at(cell)).blocks >> block_of(cell) & 1) != 0;
  }
  // In fine parts, for a cell of the world.
  Point velocity(Point cell) const {
    if (!used_.contains(tile_at(cell))) return {};
    const Tile& around = tile(tile_at(cell));
    return {around.rightward[block_of(cell)], around.downward[block_of(cell)]};
  }
  // A cell's state, with its block's speeds if it has none of its own.
  State moved_by(State state, Point cell) const {
    const Point fine = state.moving() ? Point{} : velocity(cell);
    return fine == Point{} ? state
                           : state.at_speeds(fine.x / fine_per_speed, fine.y / fine_per_speed);
  }
  // Takes the speed off a cell's block. Returns whether it had any.
  bool stop(Point cell);
  // Lets the liquid along a row, from `left` to `right`, flow in the next tick.
  void rouse(int y, int left, int right);

  static constexpr std::string_view name = "flow";
  void copy_from(const Flow& source);
  template <class Stream>
  void mirror(Stream& s) {
    TileSet used = used_;
    used.mirror(s);
    drop_all_but(used);
    used.for_each([&](Point place) { s.copy(use(place)); });
  }
  bool asleep() const { return !used_.any(); }
  void clear() { *this = Flow(layout_.cells()); }
  Checksum checksum() const;
  void transfer(Writer& out) const;
  void transfer(Reader& in);

 private:
  void drop_all_but(const TileSet& kept);
  static int block_of(Point cell) { return cell.x % strip_cells / block_side; }
  size_t number_of(Point place) const {
    return static_cast<size_t>(place.y) * layout_.columns() + place.x;
  }

  BlockLayout layout_;
  std::vector<Tile> tiles_;  // in reading order, or none
  TileSet used_;
};

}  // namespace sandlot
