// A world to try things in: drawn as a small picture, run, and then asked about.
#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <sstream>
#include <string>

#include "common/brush/brush.hpp"
#include "common/engine/simulation.hpp"
#include "common/scene/scene.hpp"
#include "common/scene/snapshot.hpp"
#include "common/state/new_cell.hpp"
#include "server/mechanics/mechanics.hpp"
#include "tests/support/materials.hpp"

namespace sandlot {

// Names the first cell in which two worlds differ, if there is one.
inline testing::AssertionResult same_cells(const World& a, const World& b) {
  const auto describe = [&](const Cell& cell) {
    std::ostringstream text;
    text << a.rules().spec(cell.material).name << " (shade " << +cell.state.shade << ", fall "
         << +cell.state.fall << ", drift " << +cell.state.drift << ", life " << +cell.state.life
         << ", heat " << cell.heat << ")";
    return text.str();
  };
  if (a.size() != b.size()) return testing::AssertionFailure() << "the sizes differ";
  for (Point p; p.y < a.size().height; ++p.y) {
    for (p.x = 0; p.x < a.size().width; ++p.x) {
      if (a.cell(p) == b.cell(p)) continue;
      return testing::AssertionFailure()
             << "at tick " << a.tick() << ", (" << p.x << ", " << p.y << ") is "
             << describe(a.cell(p)) << " and " << describe(b.cell(p));
    }
  }
  return testing::AssertionSuccess();
}

class Lab {
 public:
  explicit Lab(World world) : simulation_(std::move(world)) {}
  explicit Lab(Snapshot snapshot) : simulation_(simulation_of(std::move(snapshot))) {}
  explicit Lab(Size size, uint32_t seed = 1) : Lab(blank_world(size, seed)) {}
  // Scene text, which may be indented.
  explicit Lab(const std::string& picture, uint32_t seed = 1) : Lab(read(picture, seed)) {}

  World& world() { return simulation_.world(); }
  const World& world() const { return simulation_.world(); }
  Simulation& simulation() { return simulation_; }
  const Air& air() const { return simulation_.air(); }
  const Pieces& pieces() const { return simulation_.pieces(); }
  const std::vector<Joint>& joints() const { return simulation_.joints().all(); }
  Cells& cells() { return simulation_.cells(); }

  void fill(std::string_view name, Rect rect, std::optional<int> celsius = {}) {
    for (Point p{0, rect.top}; p.y < rect.bottom; ++p.y) {
      for (p.x = rect.left; p.x < rect.right; ++p.x) {
        Luck luck =
            Dice(world().tick(), world().seed()).luck(world().layout().index(p), Purpose::paint);
        Cell cell = painted_cell(world().rules(), material_named(name, world().rules()), p,
                                 world().tick(), luck);
        if (celsius) cell.heat = from_celsius(*celsius);
        world().put(p, cell);
      }
    }
  }
  void pour(std::string_view name, Point at, int radius, int ticks) {
    for (int i = 0; i < ticks; ++i) {
      paint(world(), {material_named(name, world().rules()), radius}, at, at, world().tick());
      run(1);
    }
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) mechanics_->advance(simulation_);
  }
  // Whether `holds` comes true within `ticks`. The world stops at the tick where it does.
  template <class Condition>
  bool runs_until(int ticks, Condition holds) {
    for (int i = 0; i < ticks && !holds(); ++i) run(1);
    return holds();
  }
  bool settles(int ticks = 3000) {
    return runs_until(ticks, [&] { return simulation_.resting(); });
  }
  bool makes(std::string_view name, int ticks) {
    return runs_until(ticks, [&] { return count(name) > 0; });
  }
  bool uses_up(std::string_view name, int ticks) {
    return runs_until(ticks, [&] { return count(name) == 0; });
  }

  std::string_view at(int x, int y) const {
    return world().rules().spec(world().cell(Point{x, y}).material).name;
  }
  int celsius(int x, int y) const { return to_celsius(world().cell(Point{x, y}).heat); }
  int count(std::string_view name) const {
    return world().count(material_named(name, world().rules()));
  }
  int count(std::string_view name, Rect rect) const {
    int found = 0;
    for (int y = rect.top; y < rect.bottom; ++y) {
      for (int x = rect.left; x < rect.right; ++x) found += at(x, y) == name ? 1 : 0;
    }
    return found;
  }
  // The smallest rectangle that holds all of a material.
  Rect bounds(std::string_view name) const {
    Rect rect;
    for (int y = 0; y < world().size().height; ++y) {
      for (int x = 0; x < world().size().width; ++x) {
        if (at(x, y) == name) rect = rect.united({x, y, x + 1, y + 1});
      }
    }
    return rect;
  }
  // The row of the highest such cell in a column, or the world's height.
  int top(std::string_view name, int x) const {
    int y = 0;
    while (y < world().size().height && at(x, y) != name) ++y;
    return y;
  }
  std::string text() const { return "\n" + write_scene(world()); }

 private:
  static Snapshot read(const std::string& picture, uint32_t seed) {
    std::istringstream lines(picture);
    std::string text;
    for (std::string line; std::getline(lines >> std::ws, line);) text += line + "\n";
    Scene scene = std::get<Scene>(read_scene(latest_rules(), text, seed));
    return {std::move(scene.world), std::move(scene.parts)};
  }

  Simulation simulation_;
  std::unique_ptr<Mechanics> mechanics_ = std::make_unique<Mechanics>();
};

}  // namespace sandlot
