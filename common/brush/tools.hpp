// The tools that an owner can bar. Rooms store them by number, so new ones go at the end.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sandlot {

enum class Tool : uint8_t {
  brush,
  erase,
  line,
  rectangle,
  ellipse,
  fill,
  replace,
  heat,
  cool,
  stir,
  wind,
  hand,
  paste,
  sign,
  character,
  count
};
inline constexpr auto tool_names = std::to_array<std::string_view>(
    {"brush", "erase", "line", "rectangle", "ellipse", "fill", "replace", "heat", "cool", "stir",
     "wind", "hand", "paste", "sign", "character"});

static_assert(tool_names.size() == static_cast<size_t>(Tool::count), "a tool needs a name");

class Tools {
 public:
  constexpr Tools(std::initializer_list<Tool> tools) {
    for (const Tool tool : tools) bits_ |= bit_for(tool);
  }
  constexpr Tools with(Tool tool) const {
    Tools more = *this;
    more.bits_ |= bit_for(tool);
    return more;
  }
  constexpr bool contains(Tool tool) const { return (bits_ & bit_for(tool)) != 0; }

 private:
  static constexpr uint64_t bit_for(Tool tool) { return uint64_t{1} << static_cast<int>(tool); }

  uint64_t bits_ = 0;
};

}  // namespace sandlot
