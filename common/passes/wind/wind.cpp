#include "common/passes/wind/wind.hpp"

namespace sandlot {

void blow_wind(const StepContext& step, bool everywhere) {
  const AirPass* air = step.handoffs.air;
  if (air == nullptr) return;
  push_loose_cells(step, *air);
  float_loose_cells(step, *air, everywhere);
  carry_gases(step, *air);
}

}  // namespace sandlot
