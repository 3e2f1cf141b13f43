// Scenes of liquid on the move, other than the peers'. docs/performance.md describes them.
#pragma once

#include <cmath>

#include "common/brush/brush.hpp"
#include "common/engine/commands.hpp"
#include "tests/support/peer_scenes.hpp"

namespace sandlot {

inline constexpr auto liquid_scene_names =
    std::to_array<std::string_view>({"hills", "oil", "stream", "boat", "warm", "drip"});

class LiquidScene {
 public:
  LiquidScene(const Ruleset& rules, std::string_view name)
      : name_(name), simulation_(World(rules, peer_scene_size, 1)) {
    World& world = simulation_.world();
    for (Point p; p.y < height; ++p.y) {
      for (p.x = 0; p.x < width; ++p.x) {
        Luck luck = Dice(0, 1).luck(p.y * width + p.x, Purpose::paint);
        Cell cell = painted_cell(rules, named(material_at(p)), p, p.y, luck);
        if (name == "warm" && Rect{60, 240, 180, 320}.contains(p)) cell.heat = from_celsius(80);
        world.put(p, cell);
      }
    }
    if (name == "boat") simulation_.apply(the_room, Handle{Handling::loosen, {300, 118}});
  }

  Simulation& simulation() { return simulation_; }

  // Call it before each tick.
  void feed() {
    World& world = simulation_.world();
    if (name_ == "stream") paint(world, {named("water"), 6}, {100, 40}, {100, 40}, world.tick());
    if (name_ == "drip") world.put(Point{300, 100}, Cell{named("water")});
  }

 private:
  static constexpr int width = peer_scene_size.width;
  static constexpr int height = peer_scene_size.height;

  Material named(std::string_view name) const {
    return material_named(name, simulation_.world().rules());
  }

  std::string_view material_at(Point p) const {
    if (name_ == "hills" && p.y > 320 + 40 * std::sin(p.x / 45.0)) return "wall";
    if (name_ == "boat" && Rect{260, 100, 340, 120}.contains(p))
      return Rect{264, 100, 336, 116}.contains(p) ? "empty" : "wood";
    const bool is_level = name_ == "stream" || name_ == "drip";
    const int depth = p.y - (is_level ? 140 : 90 + 100 * p.x / width);
    return depth < 0 ? "empty" : name_ == "oil" && depth < 30 ? "oil" : "water";
  }

  std::string_view name_;
  Simulation simulation_;
};

}  // namespace sandlot
