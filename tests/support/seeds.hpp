#pragma once

#include <cstdint>
#include <cstdlib>

namespace sandlot {

// How many seeds a property is tried on: a quick few, or as many as SANDLOT_SEEDS says.
inline uint32_t seeds(uint32_t usual) {
  const char* wanted = std::getenv("SANDLOT_SEEDS");
  return wanted != nullptr ? static_cast<uint32_t>(std::strtoul(wanted, nullptr, 10)) : usual;
}

}  // namespace sandlot
