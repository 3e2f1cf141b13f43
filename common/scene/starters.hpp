// The scenes that are built in, to start a room from or to watch with `sandlot sim`.
#pragma once

#include <span>
#include <string_view>

#include "common/scene/sketch.hpp"
#include "common/scene/snapshot.hpp"

namespace sandlot {

// The size that they are drawn for. They are scaled to any other.
inline constexpr Size starter_size{1024, 576};
inline constexpr Rect whole_sheet{0, 0, starter_size.width, starter_size.height};

struct Starter {
  std::string_view name;
  std::string_view description;
  void (*draw)(Sketch&);
  Hour hour = Hour::dusk;
  bool is_lesson = false;  // it is opened paused, so that nothing happens before anyone is ready
};

std::span<const Starter> starters();

// Null if there is none of that name.
const Starter* find_starter(std::string_view name);

// With its loose pieces, under rules that have them.
Snapshot starter_snapshot(const Ruleset& rules, const Starter& starter, uint32_t seed,
                          Size size = starter_size, Size sheet = starter_size);

}  // namespace sandlot
