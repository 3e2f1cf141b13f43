// The places where a body of still liquid comes to the end of a pipe, or of a hole in a wall.
#pragma once

#include "common/passes/levelling/bodies.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

struct Mouth {
  Index at = 0;  // the body's last cell
  Point way;     // out of the body
  // False for the lower end of liquid that is on its way down a pipe, with more pipe to come.
  bool opens_out = true;
};

// Adds a mouth for each cell across each such place, whatever lies beyond it.
void find_mouths(const StepContext& step, Body body, std::vector<Mouth>& mouths);

}  // namespace sandlot
