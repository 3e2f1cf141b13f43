// The flow pass gives liquids momentum. For each pool that is on the move it finds an
// incompressible velocity field (currents.hpp), and advects the cells by it
// (advection.hpp). The speeds live in the cells, so the pass keeps no state.
//
// It starts only from liquid that has a speed, so a resting lake costs nothing. A pool that is slow
// and nearly level is stopped, and left to the levelling pass.
#pragma once

#include <memory>

#include "common/passes/pass.hpp"
#include "common/passes/retired/cell_flow/pool.hpp"
#include "common/passes/retired/cell_flow/spills.hpp"
#include "common/passes/retired/vector/advection.hpp"

namespace sandlot {

class CellFlowPass final : public StepPass, public FlowingPools {
 public:
  explicit CellFlowPass(const Layout& layout) : moving_(layout), carried_(layout) {}

  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest rest) override {
    if (rest != Rest::none) scratch_.reset();
  }

  const Bitmap& carried() const override { return carried_; }
  const PoolSurfaces& surfaces_of_pool_at(const Layout& layout, Index at) const override;

 private:
  // Needed only while something flows.
  struct Scratch {
    explicit Scratch(const Layout& layout) : travel(layout), spills(layout) {}

    CellTiles tiles;
    AirSpaces air;
    CellPool pool;
    Currents currents;
    Travel travel;
    Spills spills;
    std::vector<const CellTile*> carried_tiles;
    std::vector<PoolSurfaces> surfaces;  // by the pool's number, less 1
  };

  void find_moving(const World& world, bool everywhere);
  void visit_pools(const StepContext& step, CellTile& tile, BlockSet blocks);
  void visit_pool(const StepContext& step);
  void drive_pool(const StepContext& step);

  Bitmap moving_;  // cells with a speed that are runny, or on something that is
  bool remembered_ = false;
  Bitmap carried_;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace sandlot
