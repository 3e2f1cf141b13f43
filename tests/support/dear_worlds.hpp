// Seeded worlds of the largest size that are meant to be dear to step: a few materials, often of a
// random pack, in a fine pattern that fills the world.
#pragma once

#include "server/formats/world_file.hpp"
#include "tests/support/random_packs.hpp"

namespace sandlot {

struct DearWorld {
  World world;
  std::string description;
};

// The first two are known to be dear.
inline DearWorld dear_world(uint32_t seed) {
  constexpr Size size{2048, 1152};
  constexpr std::array patterns{"chequers", "a lattice", "noise", "stripes", "layers", "patches"};
  Random random(seed);
  std::shared_ptr<const Ruleset> rules = latest_rules().shared_from_this();
  std::array<Material, 3> materials{};
  for (Material& material : materials) material = random.pick(rules->materials());
  if (random.one_in(2)) {
    const Reaction r = random.pick(rules->reactions());
    materials = {r.actor.id, r.with.id, materials[2]};
  }
  if (seed == 0) {
    rules = rules_with_pack_text(*rules,
                                 "[material.a]\n[material.b]\n[[reaction]]\nactor = 'a'\nwith = "
                                 "'b'\ninto = 'b'\nwith-into = 'a'");
    materials = {material_named("a", *rules), material_named("b", *rules),
                 material_named("a", *rules)};
  } else if (seed == 1) {
    materials = {material_named("stone"), material_named("acid"), material_named("acid")};
  } else if (seed % 4 == 3) {
    const RandomPack pack = random_pack(seed);
    rules = pack.rules;
    for (Material& material : materials) material = random.pick(pack.palette);
  }
  const size_t pattern = seed % patterns.size();
  const int celsius =
      seed > 1 && random.one_in(3) ? random.pick(std::array{-200, 300, 1500}) : room_celsius;
  DearWorld dear{World(*rules, size, seed), patterns[pattern]};
  for (Point p{0, 40}; p.y < size.height; ++p.y) {
    for (p.x = 0; p.x < size.width; ++p.x) {
      Luck luck = random.luck();
      const std::array choices{(p.x + p.y) % 2, int{p.x % 4 != 0 && p.y % 4 != 0},
                               luck.below(3),   p.x / 3 % 3,
                               p.y / 2 % 3,     Luck(scramble(p.x / 16 + p.y / 16 * 200)).below(3)};
      Cell cell = painted_cell(*rules, materials[choices[pattern]], p, 0, luck);
      if (celsius != room_celsius)
        cell.heat = heat_for(*rules, cell.material, from_celsius(celsius));
      dear.world.put(p, cell);
    }
  }
  for (size_t i = 0; i < (pattern < 2 ? 2U : 3U); ++i)
    dear.description += (i == 0 ? " of " : ", ") + std::string(rules->spec(materials[i]).name);
  dear.description +=
      " at " + std::to_string(celsius) + " °C" + (rules->pack().empty() ? "" : ", with a pack");
  return dear;
}

}  // namespace sandlot
