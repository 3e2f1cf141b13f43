// Seeded random worlds and commands. This builds as WASM too, and gives the same there.
#pragma once

#include <vector>

#include "common/engine/simulation.hpp"
#include "common/state/checksum.hpp"
#include "common/state/new_cell.hpp"
#include "tests/support/materials.hpp"

namespace sandlot {

class Random {
 public:
  explicit Random(uint32_t seed) : state_(scramble(seed + 1)) {}

  // Draw at most once in an expression, as with Luck.
  Luck luck() { return Luck(scramble(state_ += 0x9e3779b9U)); }
  int below(int n) { return luck().below(n); }
  int between(int low, int high) { return luck().between(low, high); }
  bool one_in(int n) { return below(n) == 0; }
  Point point(Size size, int margin = 0) {
    const int x = between(-margin, size.width - 1 + margin);
    return {x, between(-margin, size.height - 1 + margin)};
  }
  template <class List>
  auto pick(const List& list) {
    return list[below(static_cast<int>(list.size()))];
  }

 private:
  uint32_t state_;
};

// A few materials, so that they meet each other often.
inline std::vector<Material> random_palette(Random& random, const Ruleset& rules = latest_rules()) {
  std::vector<Material> palette{Material::empty, rules.named().wall, rules.named().water};
  for (int count = random.between(1, 7); count > 0; --count) {
    palette.push_back(random.pick(rules.materials()));
  }
  return palette;
}

enum class Warmth : uint8_t { own, random };

// Blocks of one material, and blocks of several mixed, inside `area`.
inline void scatter_blocks(World& world, Rect area, const std::vector<Material>& palette,
                           Random& random, Warmth warmth = Warmth::random) {
  const Size size{area.width(), area.height()};
  for (int blocks = random.between(3, 24); blocks > 0; --blocks) {
    const Point corner = Point{area.left, area.top} + random.point(size);
    const Point far = corner + random.point({size.width / 2 + 1, size.height / 2 + 1});
    const Material main = random.pick(palette);
    const bool mixed = random.one_in(3);
    const int celsius = warmth == Warmth::random && random.one_in(5)
                            ? random.between(min_celsius, random.one_in(2) ? 300 : max_celsius)
                            : room_celsius;
    for (int y = corner.y; y <= std::min(far.y, area.bottom - 1); ++y) {
      for (int x = corner.x; x <= std::min(far.x, area.right - 1); ++x) {
        const Material material = mixed ? random.pick(palette) : main;
        Luck luck = random.luck();
        Cell cell = painted_cell(world.rules(), material, {x, y}, 0, luck);
        if (celsius != room_celsius && world.rules().spec(material).conductivity > 0) {
          cell.heat = from_celsius(celsius);
        }
        world.put(Point{x, y}, cell);
      }
    }
  }
}

// Often a little more or less than whole strips wide, where mistakes at borders would show.
inline World random_world(Random& random, const std::vector<Material>& palette,
                          Warmth warmth = Warmth::random, const Ruleset& rules = latest_rules()) {
  const int width = random.one_in(2) ? random.pick(std::array{1, 63, 64, 65, 127, 128, 129, 193})
                                     : random.between(2, 200);
  const int height = random.between(1, 80);
  World world(rules, {width, height}, static_cast<uint32_t>(random.below(65536)));
  scatter_blocks(world, {0, 0, width, height}, palette, random, warmth);
  return world;
}

// A random world, and random strokes on it, with quiet spells in which it can fall asleep.
class RandomPlay {
 public:
  explicit RandomPlay(uint32_t seed, StepperKind kind = StepperKind::fast,
                      const Ruleset& rules = latest_rules(),
                      const std::vector<Material>& palette = {})
      : random_(seed),
        palette_(palette.empty() ? random_palette(random_, rules) : palette),
        simulation_(random_world(random_, palette_, Warmth::random, rules), kind) {}

  Simulation& simulation() { return simulation_; }
  World& world() { return simulation_.world(); }

  void advance() {
    const auto player = static_cast<PlayerId>(random_.below(2));
    if (random_.one_in(40)) {
      const Material material = random_.pick(palette_);
      const Brush brush{material, random_.below(7)};
      const Point from = random_.point(world().size(), 4);
      simulation_.apply(player, Stroke{brush, from, from + random_.point({1, 1}, 30)});
    } else if (world().rules().features().momentum && random_.one_in(60)) {
      const Point from = random_.point(world().size(), 4);
      const Point to = from + random_.point({1, 1}, 12);
      simulation_.apply(player, Stir{random_.below(16), from, to});
    } else if (world().rules().features().air && random_.one_in(150)) {
      const Point from = random_.point(world().size(), 4);
      const Point to = from + random_.point({1, 1}, 12);
      simulation_.apply(player, Blow{random_.below(24), from, to});
    } else if (world().rules().features().climate && random_.one_in(250)) {
      const int wind = random_.one_in(3) ? random_.between(-max_wind, max_wind) : 0;
      simulation_.apply(player, ChangeClimate{{.wind = wind,
                                               .gravity = random_.pick(std::array{0, 1, 4, 4}),
                                               .weight_breaks = wind % 2 == 0,
                                               .weather = simulation_.tick() % 2 == 0,
                                               .open_edges = simulation_.tick() % 5 == 0}});
    } else if (world().rules().features().joints && random_.one_in(50)) {
      const auto kind = static_cast<JointKind>(random_.below(6));
      const Point from = random_.point(world().size());
      simulation_.apply(player, Join{kind, from, random_.point(world().size()), 0, is_hinge(kind)});
    } else if (!simulation_.joints().all().empty() && random_.one_in(40)) {
      const JointId joint = random_.pick(simulation_.joints().all()).id;
      simulation_.apply(player, Drive{joint, {}, random_.between(-1, 1)});
    } else if (world().rules().features().signs && random_.one_in(200)) {
      const auto kind = static_cast<SignKind>(random_.below(4));
      simulation_.apply(player, PutSign{{random_.point(world().size(), 1), kind, "sign"}});
    } else if (world().rules().features().pieces && random_.one_in(40)) {
      const auto handling = static_cast<Handling>(random_.below(5));
      simulation_.apply(player, Handle{handling, random_.point(world().size(), 4)});
    } else if (!simulation_.pieces().all().empty() && random_.one_in(10)) {
      const Piece& piece = random_.pick(simulation_.pieces().all());
      Correction correction{piece.id, {.at = random_.point({1, 1}, 200), .falls = true}};
      correction.by.velocity = random_.point({1, 1}, 200);
      correction.by.spin = random_.between(-200, 200);
      Steer steer{{correction}, {{piece.id, piece.laid.origin, random_.below(400)}}};
      if (world().rules().features().fractures)
        steer.fractures = {{piece.id, {}, {random_.point(world().size(), 2)}}};
      simulation_.apply(the_room, steer);
    } else if (world().rules().features().circuits && random_.one_in(10)) {
      simulation_.apply(player, Press{random_.point(world().size(), 4)});
    } else if (random_.one_in(3)) {
      simulation_.apply(player, Lift{});
    }
    simulation_.advance();
  }

 private:
  Random random_;
  std::vector<Material> palette_;
  Simulation simulation_;
};

}  // namespace sandlot
