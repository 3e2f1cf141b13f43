#include "common/state/new_cell.hpp"

#include <cstdlib>

#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// From 0 to n - 1, the same for each (a, b).
int noise(int a, int b, int n) {
  return Luck(scramble(static_cast<uint32_t>(a) * 0x9e3779b1U + static_cast<uint32_t>(b))).below(n);
}

// Up from 0 to `top` and back, once in `period`.
int wave(int64_t time, int period, int top) {
  return std::abs(static_cast<int>(time % period) * 2 - period) * top / period;
}

int shade_at(Texture texture, Point p, int64_t tick, Luck& luck) {
  switch (texture) {
    case Texture::grains:
      return wave(tick, 420, 8) + luck.below(8);
    case Texture::smooth:
      return 4 + luck.below(8);
    case Texture::planks: {
      const int line = p.y + wave(p.x + noise(p.y / 9, 0, 64), 46, 3);
      return 2 + noise(line, 1, 8) + noise(line, (p.x + noise(line, 2, 16)) / 11, 4) +
             luck.below(3);
    }
    case Texture::bricks: {
      const int course = p.y / 5;
      const int along = p.x + course % 2 * 5;
      if (p.y % 5 == 4 || along % 10 == 9) return 1 + luck.below(2);
      return 6 + noise(course, along / 10, 5) + (p.y % 5 == 0 ? 3 : 0) + luck.below(2);
    }
    case Texture::rock:
      return noise((p.x + p.y / 2) / 7, (p.y + p.x / 3) / 5, 7) + noise(p.x / 2, p.y / 2, 5) +
             luck.below(5);
    case Texture::brushed:
      return 2 + wave(p.x + p.y, 38, 9) + luck.below(3);
  }
  return 0;
}

}  // namespace

Cell new_cell(const Ruleset& rules, Material material, Luck& luck) {
  if (material == Material::empty) return {};
  const MaterialSpec& s = rules.spec(material);
  Cell cell{.material = material, .heat = heat_for(rules, material, from_celsius(s.celsius))};
  cell.state.shade = static_cast<uint8_t>(2 + luck.below(shades - 4));
  if (s.solvent) cell.state.shade = full_strength - 1;
  cell.state.life =
      static_cast<uint8_t>(s.lifetime.ticks > 0 ? luck.between(full_life / 2, full_life) : s.life);
  return cell;
}

Cell painted_cell(const Ruleset& rules, Material material, Point place, int64_t tick, Luck& luck) {
  Cell cell = new_cell(rules, material, luck);
  const MaterialSpec& s = rules.spec(material);
  if (material != Material::empty && !s.solvent) {
    const int darkest = s.switched ? 1 : 0;
    cell.state.shade =
        static_cast<uint8_t>(std::max(shade_at(s.texture, place, tick, luck), darkest));
  }
  return cell;
}

}  // namespace sandlot
