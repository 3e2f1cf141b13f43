// Heat: conduction, cooling to the room's temperature, and what follows from being hot or cold.
//
// Every new temperature is worked out from the old ones, so the order of cells cannot matter. A
// world that is all at room temperature costs nothing here.
#pragma once

#include <array>
#include <vector>

#include "common/passes/pass.hpp"
#include "common/passes/vector/heat_stencil.hpp"

namespace sandlot {

class HeatPass final : public StepPass {
 public:
  explicit HeatPass(const Ruleset& rules) : tables_(rules) {}

  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest rest) override;

 private:
  void warm_everywhere(const StepContext& step);
  void warm_awake(const StepContext& step);
  void warm(const StepContext& step, Strip strip, HeatStencil stencil);
  void finish(const StepContext& step);

  HeatTables tables_;
  HeatStencil vector_stencil_ = best_heat_stencil();
  std::vector<WarmedStrip> strips_;  // the first `used_` are this tick's
  size_t used_ = 0;
  std::vector<std::pair<Index, const Transition*>> changes_;  // null for a fuel that catches
  std::vector<Index> melting_;  // cells that are held at their melting point in this tick
};

}  // namespace sandlot
