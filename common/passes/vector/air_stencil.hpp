// One tick of the air, as a damped wave. A difference in pressure speeds up the air on the face
// between two blocks, and what flows through the faces changes the pressures. The air also advects
// its own speed and warmth, which is what makes it curl.
#pragma once

#include "common/state/air.hpp"
#include "common/state/world.hpp"

namespace sandlot {

// The share of its speed that a face lets through for each cell of its aperture, in 32768ths. Sound
// then travels 2.2 cells a tick; much faster would break the CFL condition.
inline constexpr int conductance_per_cell = 2560;
// No wall bursts under a smaller pressure.
inline constexpr int least_strain = 800;
// Slower air moves no cell.
inline constexpr int least_breeze = 40;

// The boundary conditions that the cells set for the air of each block.
struct AirWays {
  Plane<int16_t> room;   // all ones if the block has any air
  Plane<int16_t> right;  // the conductance of its right face
  Plane<int16_t> down;
  Plane<int16_t> glow;  // the warmth that hot or cold cells bring its air to, or 0
};

// What each stage of a tick hands to the next.
struct AirDraft {
  Plane<int16_t> pushed_right;  // the speeds once pressure and buoyancy have acted
  Plane<int16_t> pushed_down;
  // The speeds and fluxes below are all zeros where the air is at rest.
  Plane<int16_t> rightward;
  Plane<int16_t> downward;
  Plane<int16_t> warmth;
  Plane<int16_t> flux_right;
  Plane<int16_t> flux_down;
};

struct AirStencil {
  std::array<int16_t*, Air::fields.size()> air{};
  const AirWays* ways = nullptr;
  AirDraft* draft = nullptr;
  int stride = 0;
  int wind = 0;  // the speed that friction draws the air towards
  int gravity = 0;
  bool leaks = false;  // in this tick
};

struct AirOutcome {
  BlockSet windy = 0;
  bool filled = false;
  bool lively = false;
  bool pressed = false;  // by at least least_pressure, before or after
  bool strained = false;
};

// The three stages, for the tile that starts at `first`. Each needs the one before it to have been
// done for the neighbouring tiles too. Advecting the speeds before pressure has acted would be
// unstable.
void push_air(const AirStencil& stencil, BlockIndex first);
void draft_air(const AirStencil& stencil, BlockIndex first);
AirOutcome commit_air(const AirStencil& stencil, BlockIndex first);

// The mean warmth of each block's `open` cells, counting the surfaces that they touch. The tile is
// named by the strip of its first row.
PerBlock<int> warmth_of_blocks(const World& world, Strip strip, const TileCells& open);

}  // namespace sandlot
