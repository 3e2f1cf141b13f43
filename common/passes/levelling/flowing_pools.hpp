// What levelling needs to know of the flow pass that came before it, whichever that is.
#pragma once

#include <vector>

#include "common/base/bitmap.hpp"

namespace sandlot {

// A gap between solids that is no wider is a pipe. Blocks are too coarse to see into one, so what
// it holds is left to the levelling pass.
inline constexpr int max_pipe_cells = 8;

// A block of a pool's surface: one that is partly filled and lies on a full one, under air that is
// not a bubble.
struct SurfaceBlock {
  Index corner = 0;
  int depth = 0;  // of the liquid's top below the world's, in quarters of a cell
};

struct PoolSurfaces {
  std::vector<SurfaceBlock> free;     // under the air that the pool is open to
  std::vector<SurfaceBlock> trapped;  // under any other air, which is trapped
};

// The pools that have flowed in this tick.
class FlowingPools {
 public:
  // Their cells, air too.
  virtual const Bitmap& carried() const = 0;
  // `at` must be one of those.
  virtual const PoolSurfaces& surfaces_of_pool_at(const Layout& layout, Index at) const = 0;

 protected:
  ~FlowingPools() = default;
};

}  // namespace sandlot
