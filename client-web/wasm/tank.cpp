// A little world of the page's own, in which to try a pack before the room has it.
#include "client-web/wasm/bridge.hpp"
#include "common/render/rendering.hpp"

namespace sandlot {
namespace {

constexpr Size tank_size{128, 72};

struct Tank {
  explicit Tank(const Ruleset& rules)
      : simulation(World(rules, tank_size, 1)), rendering(simulation) {}

  Simulation simulation;
  Rendering rendering;
};
std::unique_ptr<Tank> tank;

}  // namespace

// Starts an empty tank. Input: a compiled pack. Returns what is wrong with it, if anything.
SANDLOT_EXPORT Text open_tank() {
  const RulesOrFault rules =
      bridge.input.empty() ? rules_with_pack(client().rules(), {}) : rules_of_pack(bridge.input);
  if (const auto* fault = std::get_if<std::string>(&rules)) return output_text(*fault);
  tank = std::make_unique<Tank>(**std::get_if<0>(&rules));
  return {0};
}

SANDLOT_EXPORT void close_tank() { tank.reset(); }
SANDLOT_EXPORT int tank_width() { return tank_size.width; }

// Pours for one tick. Input: the name of a material.
SANDLOT_EXPORT void pour_in_tank(int x, int y, int radius) {
  const std::optional<Material> material =
      tank ? tank->simulation.rules().find(input_text()) : std::nullopt;
  if (!material) return;
  const Point at = within_margin({x, y});
  tank->simulation.apply({}, Stroke{{*material, radius}, at, at});
  tank->simulation.apply({}, Lift{});
}

// Runs a tick, and returns the tank as RGBA pixels.
SANDLOT_EXPORT Binary step_tank() {
  if (!tank) return {0};
  tank->simulation.advance();
  tank->rendering.update(tank->simulation, {.ticks = 1});
  return output_binary<Pixel>(tank->rendering.data());
}

}  // namespace sandlot
