// What the flow, levelling and air passes ask about many cells at once. A tile is named by the
// strip of its first row.
#pragma once

#include "common/passes/vector/tile.hpp"
#include "common/state/world.hpp"

namespace sandlot {

struct TileContents {
  TileCells airy{};
  TileCells loose{};
  TileCells runny{};
  TileCells settled{};  // grains and thick liquids that lie still, and are not afloat
};

TileContents scan_tile(const World& world, Strip strip);
// Every solid but those that swim.
TileCells fixed_solids(const World& world, Strip strip);
// Whether all of a tile's `cells` are of one material.
bool holds_only(const World& world, Strip strip, const TileCells& cells, Material material);
// Sets each block's `drift` and `fall`, from its `loose` cells and its `mass`.
void average_speeds(const World& world, Tile& tile);

// These are of one strip.
// Loose cells with a speed that are runny, or lie on something that is.
uint64_t moving_runny_cells(const World& world, Strip strip);
// The cells whose heat differs by at least `by` from that of the cell above.
uint64_t unlike_heat_above(const World& world, Strip strip, int by);
uint64_t empty_under_runny(const World& world, Strip strip);
// Powder that is falling at 16 units of speed or more.
uint64_t plummeting_grains(const World& world, Strip strip);
// Those of `cells` that have a speed.
uint64_t moving_cells(const World& world, Strip strip, uint64_t cells);
uint64_t solid_cells(const World& world, Strip strip);
uint64_t airy_cells(const World& world, Strip strip);
uint64_t cells_in_set(const World& world, Strip strip, const MaterialSet& set);

}  // namespace sandlot
