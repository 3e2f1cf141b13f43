// Any set of materials, which both scalar and vector code can test quickly.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "common/rules/spec.hpp"

namespace sandlot {

class MaterialSet {
 public:
  void add(Material material) {
    const int id = id_of(material);
    if (std::exchange(contains_[id], true)) return;
    members_[size_++] = material;
    shuffle_tables_[(id >> 7) * 16 + (id & 15)] |= static_cast<uint8_t>(1 << (id >> 4 & 7));
  }
  bool contains(Material material) const { return contains_[id_of(material)]; }
  std::span<const Material> members() const { return {members_.data(), size_}; }

  // Sixteen bytes for ids under 128, and sixteen for the rest. An id's low four bits pick a byte,
  // and the next three a bit of it.
  const uint8_t* shuffle_tables() const { return shuffle_tables_.data(); }

 private:
  alignas(16) std::array<uint8_t, 32> shuffle_tables_{};
  std::array<bool, max_material_ids> contains_{};
  std::array<Material, max_material_ids> members_{};
  size_t size_ = 0;
};

}  // namespace sandlot
