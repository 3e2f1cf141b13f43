// What the flow, levelling and air passes ask about many cells at once. A tile is named by the
// strip of its first row.
#pragma once

#include "common/base/blocks.hpp"
#include "common/state/world.hpp"

namespace sandlot {

// Grains are afloat if they have fluid under them within so many rows.
inline constexpr int max_afloat_rows = 24;

struct TileContents {
  TileCells empty{};
  TileCells airy{};
  TileCells loose{};
  TileCells runny{};
  TileCells settled{};  // grains and thick liquids that lie still, and are not afloat
};

// Loose cells that lie on a loose one.
struct Stacking {
  int pairs = 0;
  std::array<int, block_side> upside_down{};  // with the heavier on top, by row
};

Stacking stacking_in(const World& world, Strip strip);
TileContents scan_tile(const World& world, Strip strip);
// Every solid but those that swim.
TileCells fixed_solids(const World& world, Strip strip);
// Those of a tile's `cells` that have the material of the cell at `model`, and these `bits` of its
// state.
TileCells cells_like(const World& world, Strip strip, const TileCells& cells, Index model,
                     State bits);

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
// Those of `cells` that are going anywhere but straight down.
uint64_t flying_cells(const World& world, Strip strip, uint64_t cells);
uint64_t solid_cells(const World& world, Strip strip);
uint64_t airy_cells(const World& world, Strip strip);
uint64_t cells_in_set(const World& world, Strip strip, const MaterialSet& set);

}  // namespace sandlot
