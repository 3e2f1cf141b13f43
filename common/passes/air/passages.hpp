// The air's boundary conditions: where it can go, what warms it, and what drives it. All of it
// follows from the cells alone, and a tile is surveyed again only once cells in or beside it
// change.
#pragma once

#include <optional>

#include "common/passes/vector/air_stencil.hpp"

namespace sandlot {

// The speed that a block's fans drive its air towards, and the pressure that the pumps beside it
// do.
struct AirDrive {
  Point cell;  // the block's corner
  Point speed{};
  int pressure = 0;
};

class Passages {
 public:
  explicit Passages(const BlockLayout& layout);

  // Call one of these in every step. The first returns the tiles in or beside which cells changed.
  const TileSet& notice_changes(const World& world);
  void forget();

  // Brings up to date every tile that may warm or drive the air.
  void find_sources(const World& world);
  const TileSet& sources() const { return sources_; }
  const std::vector<AirDrive>& drives(Point tile) const { return tiles_[slot_of(tile)].drives; }

  // Brings up to date the tiles in or next to `wanted`.
  void survey_around(const World& world, const TileSet& wanted);
  const AirWays& ways() const { return ways_; }
  // The cells that a tile's air is in. A place may be just below or to the right of the world.
  const TileCells& open_cells(const World& world, Point tile);

 private:
  struct TileSurvey {
    TileCells open{};
    std::vector<AirDrive> drives;
  };

  int slot_of(Point tile) const { return tile.y * (layout_.columns() + 1) + tile.x; }
  void survey(const World& world, Point tile);
  bool find_glow(const World& world, Point tile);
  bool find_drives(const World& world, Point tile);

  BlockLayout layout_;
  std::vector<TileSurvey> tiles_;
  AirWays ways_;
  TileSet changed_;
  TileSet stale_cells_;  // whose open cells are out of date
  TileSet stale_;        // whose ways and drives are out of date
  TileSet sources_;
  bool has_fans_ = false;
  bool has_grilles_ = false;
  bool has_pumps_ = false;
};

// Whether the air of its block is in the cell at `p`, and not across a wall from it.
bool is_open_to_air(const World& world, Point p);
// The first cell that is open to the air, going `way` from the airy cell at `p` and through nothing
// else.
std::optional<Point> nearest_open_cell(const World& world, Point p, Point way);

}  // namespace sandlot
