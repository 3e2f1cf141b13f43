// The flow pass gives liquids momentum, at a cost that follows their surface and not their volume.
//
// A pool's speeds live on its blocks, in the Flow. For each pool that is on the move, the pass
//
// 1. traces it (pool.hpp), and takes over any speeds that its cells were given (handover.hpp);
// 2. makes its speeds incompressible (vector/projection.hpp), and carries them along with
// themselves;
// 3. finds where its surface goes (outline.hpp);
// 4. and moves only the cells that can be seen to move (riders.hpp, transport.hpp).
//
// It looks only near liquid that has lately been fast, so a resting lake costs nothing and a splash
// costs only as far as its waves go. A pool that is slow and nearly level is stopped, and left to
// the levelling pass.
#pragma once

#include <memory>

#include "common/passes/flow/exchange.hpp"
#include "common/passes/flow/reach.hpp"
#include "common/passes/flow/warmth.hpp"
#include "common/passes/pass.hpp"
#include "common/passes/vector/multigrid.hpp"

namespace sandlot {

class FlowPass final : public StepPass, public FlowingPools {
 public:
  explicit FlowPass(const Layout& layout)
      : reach_(BlockLayout(layout.size())), carried_(layout), last_carried_(layout) {}

  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest rest) override {
    if (rest != Rest::none) scratch_.reset();
  }

  const Bitmap& carried() const override { return carried_; }
  const PoolSurfaces& surfaces_of_pool_at(const Layout& layout, Index at) const override;

 private:
  struct Flowed {
    PoolSurfaces surfaces;
    std::vector<PoolTile> tiles;
  };
  // Needed only while something flows.
  struct Scratch {
    explicit Scratch(const World& world)
        : tiles(world.rules(), BlockLayout(world.size())),
          outline(world.layout()),
          mixed(world.layout()) {}

    Tiles tiles;
    AirSpaces air;
    Pool pool{tiles};
    Multigrid solver;
    Outline outline;
    Exchange exchange;
    Warmth warmth;
    Bitmap mixed;  // carried cells that may have a heavier one over them
    std::vector<Flowed> flowed;
  };

  void visit_pools(const StepContext& step, Tile& tile);
  void visit_pool(const Flowing& flowing);
  void drive_pool(const Flowing& flowing);
  void claim_cells(const Flowing& flowing);
  void finish_tile(const Flowing& flowing, Tile& tile);
  void wake_levelling(World& world);

  PoolReach reach_;
  Bitmap carried_;
  Bitmap last_carried_;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace sandlot
