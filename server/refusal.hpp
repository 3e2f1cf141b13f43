#pragma once

#include <string>

namespace sandlot {

// Thrown where something that was asked for will not be done. The status is HTTP's, and the reason
// is for the person who asked.
struct Refusal {
  int status = 400;
  std::string why;
};

}  // namespace sandlot
