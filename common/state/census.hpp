// How many cells of each material a world has, so that a pass can skip a world with nothing for it.
#pragma once

#include <array>

#include "common/rules/material_set.hpp"

namespace sandlot {

class Census {
 public:
  // Of a world with so many cells, all empty.
  explicit Census(int cells) { counts_[id_of(Material::empty)] = cells; }

  int count(Material material) const { return counts_[id_of(material)]; }
  bool holds_any(const MaterialSet& set) const;
  void note_change(Material from, Material to) {
    --counts_[id_of(from)];
    ++counts_[id_of(to)];
  }

 private:
  std::array<int, max_material_ids> counts_{};
};

}  // namespace sandlot
