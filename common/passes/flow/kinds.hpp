// Tells which cells of runny liquid can take each other's places unseen.
#pragma once

#include "common/passes/vector/block_fields.hpp"
#include "common/state/marks.hpp"
#include "common/state/world.hpp"

namespace sandlot {

class Kinds {
 public:
  explicit Kinds(const Ruleset& rules) {
    for (const Material material : rules.materials()) {
      State& bits = telling_[id_of(material)];
      if (rules.spec(material).solvent) bits.shade = shades - 1;
      if (rules.sets().dyeable.contains(material)) bits.life = 7 << stain_shift;
    }
  }

  // The bits of a liquid's state that belong to its kind: its dye, and its strength.
  State telling_bits(Material material) const { return telling_[id_of(material)]; }
  Kind at(const World& world, Index at) const {
    const Material material = world.material(at);
    const State bits = telling_bits(material);
    const State state = world.state(at);
    return static_cast<Kind>(id_of(material) | (state.shade & bits.shade) << 8 |
                             (state.life & bits.life) >> stain_shift << 12);
  }
  bool differ(const World& world, Index a, Index b) const {
    const uint32_t bits = world.state(a).word() ^ world.state(b).word();
    return ((id_of(world.material(a)) ^ id_of(world.material(b))) |
            (bits & telling_bits(world.material(a)).word())) != 0;
  }

 private:
  std::array<State, max_material_ids> telling_{};
};

}  // namespace sandlot
