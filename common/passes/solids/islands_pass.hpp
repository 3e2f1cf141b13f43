// Finds islands, which are joined solids that have lost their support in this tick.
//
// Solids hold each other at sides and corners. When the physics cuts one in two, the parts that
// reach wall or the world's edge stay; if none does, the largest that lies on powder stays, or else
// the largest of all. A search starts only where a lost cell's neighbours no longer touch each
// other, so the cost follows the damage.
//
// Under rules with support, only drawn solids count, and the SupportPass sets the islands loose.
// The largest then stays in the air only if it is no crumb, and the solid did not stand on powder.
// Under other rules an island becomes a piece at once.
#pragma once

#include "common/passes/pass.hpp"

namespace sandlot {

class IslandsPass final : public StepPass {
 public:
  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest rest) override {
    if (rest != Rest::none) scratch_.reset();
  }

 private:
  // A solid beside a cut. Those of one cut were joined before it.
  struct Stump {
    Index at = 0;
    int cut = 0;
  };
  // A node of a union-find forest, in which the cuts of one solid share a root.
  struct Cut {
    int parent = 0;
    bool anchored = false;
    bool stood_on_powder = false;
  };
  struct Island {
    std::vector<Index> cells;
    int cut = 0;
    bool bedded = false;
  };
  struct Scratch {
    explicit Scratch(const Layout& layout) : lost(layout), seen(layout), anchored(layout) {}
    Bitmap lost;
    Bitmap seen;
    Bitmap anchored;
    std::vector<Index> cells;
    std::vector<Stump> stumps;  // in reading order
    std::vector<Cut> cuts;
  };

  void find_stumps(const StepContext& step, Index first_lost);
  void find_leaning(const StepContext& step, const std::vector<Index>& falling,
                    std::vector<Island>& islands);
  bool reaches_anchor(const StepContext& step, Index from);
  int root_of(int cut);
  static void let_fall(const StepContext& step, std::vector<Index> cells);

  std::optional<Scratch> scratch_;
};

}  // namespace sandlot
