// The air: a pressure, a warmth and two speeds for each block. A part of a simulation's state.
//
// Still air at the room's pressure is all zeros, and takes no memory until it is first disturbed.
//
// A fan, a heater or a steady wind would keep the air going for ever. So once no cell has moved for
// a long time the air is held just as it is, and the world can rest.
#pragma once

#include "common/base/hash.hpp"
#include "common/base/plane.hpp"
#include "common/base/tile_set.hpp"
#include "common/base/time.hpp"
#include "common/base/wire.hpp"

namespace sandlot {

// Air that moves one cell in a tick has this speed.
inline constexpr int air_cell_speed = 1024;
// What one cell's worth of gas adds to the pressure of a block, and what a block's worth adds.
inline constexpr int pressure_per_cell = 96;
inline constexpr int atmosphere = pressure_per_cell * block_cells;
inline constexpr int warmth_per_degree = 4;
// These leave the stencil room to add and subtract within 16 bits.
inline constexpr int max_air_speed = 8191;
inline constexpr int max_excess = 12000;
// A smaller excess leaks away from air at room temperature, and a smaller pressure pushes no
// liquid.
inline constexpr int least_pressure = 64;

class Air {
 public:
  enum Field : uint8_t {
    excess,     // how much more air a block holds than usual, as the pressure that it makes
    rightward,  // the speed through its right face
    downward,   // the speed through its lower face
    warmth,     // above the room's
    swelling,   // excess that is still to come, added over several ticks so that boiling bursts no
                // vessel
  };
  static constexpr std::array fields{excess, rightward, downward, warmth, swelling};

  explicit Air(Size cells)
      : layout_(cells), filled_(layout_), lively_(layout_), strained_(layout_) {}

  const BlockLayout& layout() const { return layout_; }
  int get(Field field, BlockIndex at) const {
    return values_.empty() ? 0 : values_[place(field, at)];
  }
  // Above the room's. Warm air presses harder.
  int pressure(BlockIndex at) const { return get(excess, at) + (get(warmth, at) >> 1); }
  int pressure_at(Point cell) const { return pressure(layout_.block_at(cell)); }
  // The speeds at a cell, from those of its block's faces.
  Point velocity(Point cell) const {
    if (values_.empty()) return {};
    const BlockIndex at = layout_.block_at(cell);
    const auto between = [&](Field field, int back, unsigned along) {
      const int16_t* face = &values_[place(field, at)];
      const int weight = static_cast<int>(2 * (along % block_side) + 1);
      return (face[-back] * (2 * block_side - weight) + face[0] * weight) / (2 * block_side);
    };
    return {between(rightward, 1, cell.x), between(downward, layout_.stride(), cell.y)};
  }

  // Sets a field of the block that holds `cell`, as near to `value` as the field's range allows.
  void set(Field field, Point cell, int value);
  void add(Field field, Point cell, int amount) {
    set(field, cell, get(field, layout_.block_at(cell)) + amount);
  }
  // For the air pass, which keeps the sets below up to date itself.
  int16_t* plane(Field field);

  // At least the tiles that are not all zeros.
  const TileSet& filled() const { return filled_; }
  TileSet& filled() { return filled_; }
  // Tiles in motion. Any other stays as it is until one of these is near, or cells near it change.
  const TileSet& lively() const { return lively_; }
  TileSet& lively() { return lively_; }
  // Tiles whose pressure may break a solid.
  TileSet& strained() { return strained_; }

  // Call it at the end of every step.
  void count_tick(bool cells_are_asleep);
  bool is_held() const { return idle_ticks_ == ticks_until_held; }
  // Ends any hold, and starts the count of idle ticks again.
  void release() { idle_ticks_ = 0; }

  static constexpr std::string_view name = "air";
  // With an `area`, the air outside that becomes still.
  void copy_from(const Air& source, const TileSet* area = nullptr);
  template <class Stream>
  void mirror(Stream& s);
  bool asleep() const { return is_held() || !lively_.any(); }
  void clear() { *this = Air(layout_.cells()); }
  Checksum checksum() const;
  void transfer(Writer& out) const;
  void transfer(Reader& in);

 private:
  // 50 seconds. It is in ticks, since released rules and stored air depend on the count.
  static constexpr int ticks_until_held = 3000;

  static constexpr int limit_of(Field field) {
    return field == excess || field == swelling ? max_excess : max_air_speed;
  }
  size_t place(Field field, BlockIndex at) const {
    return static_cast<size_t>(field) * layout_.padded_blocks() + at;
  }
  void zero(Point tile);
  bool is_zero(Field field, Point tile) const;
  // The tiles that are not all zeros, in reading order.
  std::vector<Point> used_tiles() const;

  BlockLayout layout_;
  Plane<int16_t> values_;  // each field's plane in turn, or nothing
  TileSet filled_;
  TileSet lively_;
  TileSet strained_;
  int idle_ticks_ = 0;  // in which the air has moved and no cell has
};

}  // namespace sandlot
