// A simulation of only some tiles of a room's, so that a step costs the same whatever the rest of
// the room is doing. It is of the room's size, so each cell has the luck that it has there.
//
// It takes the ground, and leaves out what is in the air. A piece at rest is a fixed solid in it.
// One that moves is left out, since it will have gone by the time that anything could land on it.
#pragma once

#include "common/engine/simulation.hpp"

namespace sandlot {

// Whether the cell is air or gas, or is falling through them. Cells that move hold nothing up.
bool is_in_the_air(const World& world, Index at);
// The same, or it is in a blob of liquid that is. This may look a long way down.
bool is_off_the_ground(const World& world, Index at);

class Cutout {
 public:
  // How much of the ground is taken.
  enum class Depth : uint8_t {
    surface,  // enough to land on, and none of it moves: powder stands as wall, and liquid is
              // absent
    whole,    // all of it, with a rim of wall wherever it could spill out
  };

  explicit Cutout(const World& room);

  // It keeps tags. The ground has none, and never takes the place of a cell that has one.
  Simulation& simulation() { return simulation_; }
  const Simulation& simulation() const { return simulation_; }

  // Becomes empty, at the tick and under the climate of `room`. The piece `in_hand`, if there is
  // one, counts as moving.
  void restart(const Simulation& room, const std::vector<HeldBrush>& held_brushes, PieceId in_hand);
  // Copies those tiles of `area` that it does not yet have so deeply, as the room now has them.
  void take_in(Rect area, Depth depth, const Simulation& room);
  // Runs a tick in the room's air.
  void advance(const Simulation& room);
  // Whether the room has a pool or a moving piece there, which the cutout lacks.
  bool is_in_something_absent(Index at, const World& room) const;

 private:
  void find_moving_pieces(const Simulation& room);
  void copy_surface(Point tile, const World& room);
  void copy_whole(Point tile, const Simulation& room);
  void put_ground(Index at, Cell cell);

  Simulation simulation_;
  TileSet tiles_;
  TileSet whole_tiles_;
  Bitmap moving_;  // the cells of the room's pieces that move
  std::optional<Tick> moving_found_at_;
  PieceId in_hand_ = 0;
};

}  // namespace sandlot
