// Where pools may flow in this tick: near liquid that has lately been fast, or has just been given
// a speed. So a resting lake costs nothing, and a splash costs only as far as its waves go.
//
// Nothing flows in a wide slurry, which must first sort itself a cell at a time.
#pragma once

#include "common/state/flow.hpp"
#include "common/state/world.hpp"

namespace sandlot {

class PoolReach {
 public:
  explicit PoolReach(const BlockLayout& layout)
      : changed_(layout),
        churning_(layout),
        stirred_(layout),
        unscanned_(layout),
        sources_(layout),
        tiles_(layout),
        region_(layout) {}

  // With `everywhere`, every tile counts as changed.
  void find(const World& world, const Flow& flow, bool everywhere);
  // Call it in a tick in which find() is not.
  void forget() { remembered_ = false; }

  // Where the inside of a pool may lie.
  const TileSet& tiles() const { return tiles_; }
  // Those, with room for a pool's outskirts, and every tile that the Flow uses.
  const TileSet& region() const { return region_; }
  // Those whose cells may have changed since the last tick.
  const TileSet& changed() const { return changed_; }

 private:
  void note_changes(const World& world, bool everywhere);
  uint64_t slurry_in(int y) const;

  bool remembered_ = false;
  TileSet changed_;
  TileSet churning_;
  TileSet stirred_;    // with liquid that has a speed, in or on a block that is dense
  TileSet unscanned_;  // those for which that is out of date
  TileSet sources_;
  TileSet tiles_;
  TileSet region_;
};

}  // namespace sandlot
