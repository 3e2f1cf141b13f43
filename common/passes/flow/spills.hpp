// Cells move a whole number of places, so a current that keeps its volume still crowds some places
// and leaves holes in others. Were the crowded cells to stop, waves would be slow and full of
// holes. Instead a drop that is in the way is lifted out, and afterwards put in a hole nearby.
#pragma once

#include "common/passes/search.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

class Spills {
 public:
  explicit Spills(const Layout& layout) : holes_(layout), search_(layout) {}

  // Leaves its place empty.
  void lift(World& world, Index at) { drops_.emplace_back(at, world.lift(at)); }
  // Puts every drop back, and lets some of the holes that are left rise out of the `carried` cells.
  // None goes into the air behind `lids`.
  void put_back(const StepContext& step, const Bitmap& carried, const Bitmap& lids);

 private:
  void find_holes(const World& world, const Bitmap& carried);
  Index nearest_hole(const World& world, Index from, Material material) const;
  void put_on_top(const StepContext& step, Index from, World::Lifted drop, const Bitmap& lids);
  Index nearest_empty(const World& world, Index from, const Bitmap& lids);
  void let_holes_rise(const StepContext& step, const Bitmap& carried);

  std::vector<std::pair<Index, World::Lifted>> drops_;
  Bitmap holes_;  // empty cells under runny liquid

  // The last resort is a search outwards, which later drops go on with if they lie within it.
  Search search_;
};

}  // namespace sandlot
