// Jets. Liquid leaves the mouth of a pipe at the speed of a fall from the surface that feeds it,
// which is Torricelli's law. Meanwhile the mouth stays full, which is all that a siphon needs.
#pragma once

#include "common/passes/levelling/mouths.hpp"
#include "common/passes/levelling/survey.hpp"

namespace sandlot {

// The speed after a fall of so many rows.
int torricelli_speed(int head);

// For a mouth that points up, the top of the liquid that has fallen back on it. Any other mouth is
// returned as it is.
Mouth undrowned(const StepContext& step, Mouth mouth);
// Moves a mouth to undrowned(), if there is still enough head there for a fountain.
void raise_to_surface(const StepContext& step, Mouth& mouth, Index highest_donor);
// Whether a mouth has air before it, and so much head that it makes a jet.
bool makes_jet(const StepContext& step, const Mouth& mouth, Index highest_donor);

// Takes the cells for the jets from `donors`, which are in order from the highest.
void run_jets(const StepContext& step, const Survey& survey, std::span<const Mouth> mouths,
              std::span<const Donor> donors);

}  // namespace sandlot
