// The tags of cells that two strokes have made together: brine from my salt and your water, or your
// ice that I have heated. Such a tag moves with its cell like any other, and tells an undo of
// either stroke what to leave in its place. No rule reads one.
#pragma once

#include <map>

#include "common/state/world.hpp"

namespace sandlot {

struct Ingredient {
  Tag tag = 0;  // of a stroke, and never of a mixture
  Material material = Material::empty;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that this makes
  friend auto operator<=>(const Ingredient&, const Ingredient&) = default;
};

struct Mixture {
  Ingredient own;    // what the cell was
  Ingredient other;  // what changed it; the material is empty unless it was used up
  Material product = Material::empty;  // what it became; empty if it was only heated or cooled
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that this makes
  friend auto operator<=>(const Mixture&, const Mixture&) = default;
};

// A mixture of another list of materials, in our ids.
inline Mixture translated(Mixture mixture, const MaterialMap& map) {
  for (Material* material : {&mixture.own.material, &mixture.other.material, &mixture.product}) {
    *material = map.ours(*material);
  }
  return mixture;
}

class Mixtures {
 public:
  // Strokes' tags are all below this.
  static constexpr Tag first_tag = Tag{1} << 31;

  // Null for the tag of a stroke.
  const Mixture* find(Tag tag) const;
  // The stroke whose cell it is.
  Tag stroke_of(Tag tag) const;
  const std::map<Tag, Mixture>& all() const { return by_tag_; }

  // Call it after the cells at `a` and `b`, which were of these materials, have reacted.
  void note_reaction(World& world, Index a, Material a_was, Index b, Material b_was);
  // Call it after the `solvent` at `to` has taken some of what is dissolved at `from`.
  void note_thinning(World& world, Index from, Index to, Material solvent);
  // Marks a cell as heated or cooled by the world's pen. False if it is the pen's already.
  bool note_heating(World& world, Index at);

  void add(Tag tag, const Mixture& mixture);

 private:
  Tag tag_for(const Mixture& mixture);

  std::map<Tag, Mixture> by_tag_;
  std::map<Mixture, Tag> tags_;
};

}  // namespace sandlot
