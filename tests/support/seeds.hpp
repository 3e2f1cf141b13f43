#pragma once

#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace sandlot {

// How many seeds a property is tried on: a quick few, or as many as SANDLOT_SEEDS says.
inline uint32_t seeds(uint32_t usual) {
  const char* wanted = std::getenv("SANDLOT_SEEDS");
  return wanted != nullptr ? static_cast<uint32_t>(std::strtoul(wanted, nullptr, 10)) : usual;
}

// The same as a list, and after them those seeds on which the property has once failed.
inline std::vector<uint32_t> seeds_and(uint32_t usual, std::initializer_list<uint32_t> hard) {
  std::vector<uint32_t> all(seeds(usual));
  std::iota(all.begin(), all.end(), 0U);
  all.insert(all.end(), hard);
  return all;
}

}  // namespace sandlot
