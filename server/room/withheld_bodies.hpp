// A character's body cannot be seen, so where it only takes the place of air, a reader of the cells
// feed is left with the air until the room rests. That would be most of what characters cost.
#pragma once

#include "common/passes/vector/tile_scan.hpp"
#include "common/state/world.hpp"

namespace sandlot {

class WithheldBodies {
 public:
  // It takes the reader to have the world as it now is.
  explicit WithheldBodies(const World& world)
      : world_(world), readers_air_(world.layout()), withheld_(world.layout()) {
    MaterialSet air;
    air.add(Material::empty);
    for_each_strip_in(world.layout(), anywhere, [&](Strip strip, uint64_t cells) {
      if (!world.is_heated(strip)) readers_air_.add(strip, cells & cells_in_set(world, strip, air));
    });
  }

  const Bitmap& cells() const { return withheld_; }

  // Those of the changed cells of a strip that the reader can do without.
  uint64_t spare(Strip strip, uint64_t changed) {
    const Material body = world_.rules().named().body;
    if (body == Material::empty || (world_.count(body) == 0 && withheld_.cells(strip) == 0))
      return 0;
    uint64_t air = 0;
    uint64_t bodies = 0;
    for_each_bit(changed & readers_air_.cells(strip), [&](int bit) {
      const Cell cell = world_.cell(first_cell(strip) + bit);
      air |= uint64_t{cell == Cell{}} << bit;
      bodies |= uint64_t{cell.material == body} << bit;
    });
    withheld_.assign(strip, (withheld_.cells(strip) & ~changed) | bodies);
    return air | bodies;
  }

  // The reader now has these cells as they are.
  void note_sent(Strip strip, uint64_t cells) {
    withheld_.remove(strip, cells);
    forget(strip, cells);
    for_each_bit(cells, [&](int bit) {
      if (const Index at = first_cell(strip) + bit; world_.cell(at) == Cell{}) readers_air_.set(at);
    });
  }

  // The reader may now have anything in these cells.
  void forget(Strip strip, uint64_t cells) { readers_air_.remove(strip, cells); }

 private:
  const World& world_;
  Bitmap readers_air_;
  Bitmap withheld_;
};

}  // namespace sandlot
