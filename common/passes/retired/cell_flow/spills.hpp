// Cells are advected by whole places, so even an incompressible current crowds some places and
// leaves holes in others. Were the crowded cells to stop, waves would be slow and full of holes.
// Instead a drop that is in the way is lifted out, and afterwards put in a hole nearby.
#pragma once

#include "common/passes/retired/vector/advection.hpp"
#include "common/passes/search.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

class Spills {
 public:
  explicit Spills(const Layout& layout) : holes_(layout), search_(layout) {}

  // Puts every drop back, and lets some of the holes that are left rise out of the `carried` cells.
  // A drop goes into `trapped_air` only if it can reach no other empty cell.
  void put_back(const StepContext& step, SpilledDrops& drops, const Bitmap& carried,
                const Bitmap& trapped_air);

 private:
  void find_holes(const World& world, const Bitmap& carried);
  Index nearest_hole(const World& world, Index from, Material material) const;
  void put_on_top(const StepContext& step, Index from, LiftedCell drop, const Bitmap& trapped_air);
  Index nearest_empty(const World& world, Index from, const Bitmap& trapped_air);
  void let_holes_rise(const StepContext& step, const Bitmap& carried);

  Bitmap holes_;  // empty cells under runny liquid

  // The last resort is a breadth-first search, which later drops resume if it has reached them.
  Search search_;
};

}  // namespace sandlot
