// Worlds as text: a legend, a blank line, then the rows. docs/scenes.md describes the format.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/engine/simulation.hpp"

namespace sandlot {

inline constexpr int scene_format_version = 1;

// The characters that a scene chose for its materials, as UTF-8.
using Symbols = std::map<Material, std::string>;

struct Scene {
  World world;
  Symbols symbols;
  Bytes parts{};  // its pieces and joints, as in a Snapshot
};

struct SceneError {
  int line = 0;    // from 1
  int column = 0;  // from 1, in characters
  std::string message;
};

// Reads UTF-8, or UTF-16 with a byte order mark. `seed` becomes the world's, and picks the shades.
std::variant<Scene, SceneError> read_scene(const Ruleset& rules, std::string_view bytes,
                                           uint32_t seed = 0);

// A world as a character for each cell, and what each character stands for.
struct Picture {
  struct Key {
    std::string symbol;
    Material material = Material::empty;
    int celsius = room_celsius;
    int piece = 0;  // 0 if it is fixed; pieces that touch have different numbers
  };
  std::vector<Key> legend;
  std::vector<std::string> rows;
  int degrees_step = 1;  // what its temperatures are rounded to, or 0 if they are left out
};

enum class Temperatures : uint8_t { left_out, kept };

// A character for each cell. Kept temperatures are in whole degrees, or rounded further if the
// characters would run out; the temperature of the air is never kept.
Picture draw_picture(const World& world, const Symbols& symbols, Temperatures temperatures);

std::string write_scene(const World& world, const Symbols& symbols = {});
// With its pieces and joints, under rules that have joints.
std::string write_scene(const Simulation& simulation, const Symbols& symbols = {});

}  // namespace sandlot
