// One line of a scene's legend, such as `w = water 90` or `c = iron loose`, or one of its joints.
#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "common/scene/scene.hpp"

namespace sandlot {

struct LegendEntry {
  char32_t symbol = 0;
  Material material = Material::empty;
  Heat heat = 0;
  bool is_loose = false;
  std::string piece{};  // the name that it shares with other characters of the same pieces, if any

  friend bool operator==(const LegendEntry&, const LegendEntry&) = default;
};

constexpr bool is_space(char32_t c) { return c == ' ' || c == '\t' || c == 0xa0; }

// Whether the line is one character, then `=`, then a letter, with any spacing.
bool looks_like_legend(std::u32string_view line);

// Reads a line that looks like a legend. An error has its column but not its line.
std::variant<LegendEntry, SceneError> read_legend_line(const Ruleset& rules,
                                                       std::u32string_view line);

// What a scene calls each JointKind.
inline constexpr auto joint_words =
    std::to_array<std::string_view>({"pin", "motor", "reversed-motor", "rope", "spring", "weld"});

// A line such as `rope 10,4 30,4`, or for a piece that is mounted on the world `pin 10,4`.
struct JointEntry {
  JointKind kind = JointKind::rope;
  Point from;
  std::optional<Point> to;
  int length = 0;
};

// Whether the line starts with one of those words, and then a space.
bool looks_like_joint(std::u32string_view line);
std::variant<JointEntry, SceneError> read_joint_line(std::u32string_view line);

}  // namespace sandlot
