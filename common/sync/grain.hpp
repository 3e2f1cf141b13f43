// One cell that the player has poured, from then until the room's world takes it over.
#pragma once

#include <array>

#include "common/state/world.hpp"
#include "common/sync/limits.hpp"

namespace sandlot {

// No cell of a world has this index, which is in its padding.
inline constexpr Index nowhere = 0;

// On the stage, a grain is tagged with its number and the backdrop with 0.
inline bool has_grain(const World& stage, Index at) {
  return stage.material(at) != Material::empty && stage.tag(at) != 0;
}

struct Grain {
  // What it was poured as, by which its twin is known.
  Material material = Material::empty;
  uint8_t shade = 0;
  Tick born = 0;         // the first tick at which the room's world has it
  Index at = nowhere;    // on the stage; nowhere once something there has consumed it
  Index twin = nowhere;  // the same grain in the room's world, once that has reached `born`
  Index offset = 0;      // from its trail to its twin, which others' grains may have jostled
  std::array<Index, 128> trail{};

  // Where it was at one of the last ticks.
  Index& place_at(Tick tick) { return trail[static_cast<size_t>(tick) % trail.size()]; }
};
static_assert(Grain{}.trail.size() > max_cells_feed_lead_ticks);

}  // namespace sandlot
