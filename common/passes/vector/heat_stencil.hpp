// Works out a strip's next temperatures, a vector of cells at a time.
#pragma once

#include <array>

#include "common/state/world.hpp"

namespace sandlot {

// The arithmetic, which heat_pass.cpp does for one cell and this for a vector of them.
//
// Across each face flows the difference times the lesser conductivity, in 1024ths. Air and gases
// also lose a share to the room. Rounding alone would leave warm patches for ever, so every few
// ticks each peak, a cell that no neighbour is warming (or chilling), is shaved: moved a step
// towards the room's temperature. Nothing is a peak around a heater, so that steady state is exact
// and can sleep.
inline constexpr int airy_loss = 48;
inline constexpr int airy_least_loss = 480;
inline constexpr int shave_interval_ticks = 8;
inline constexpr int shave_shift = 9;

struct WarmedStrip {
  alignas(64) std::array<Heat, strip_cells> heats;
  uint64_t peaks = 0;
  uint64_t suspects = 0;  // at least every cell that holds its heat or is past a threshold
  uint64_t changed = 0;
  uint64_t warm = 0;  // not at room temperature
  Strip strip = 0;
};

// A byte for each material, by id.
using ByteTable = std::array<uint8_t, max_material_ids>;

// Thresholds are looked up as signed bytes: heat without this many bits, rounded to the safe side.
inline constexpr int coarse_heat_shift = 8;

// The columns of the material table that the stencil reads, laid out for byte shuffles.
struct HeatTables {
  explicit HeatTables(const Ruleset& rules);
  // Leaves out of the lookups every block of 16 ids that the world has no cell of.
  void narrow_to(const World& world);

  alignas(16) ByteTable conductivity{};
  alignas(16) ByteTable hot_from{};   // a cell at or over this coarse heat is a suspect
  alignas(16) ByteTable cold_from{};  // a cell at or under this coarse heat is a suspect
  uint64_t blocks = 0;                // a bit for each block of ids to look in
};

using HeatStencil = void (*)(const World&, const HeatTables&, bool shave, WarmedStrip& out);
// The stencil for the widest vectors that this processor has.
HeatStencil best_heat_stencil();

}  // namespace sandlot
