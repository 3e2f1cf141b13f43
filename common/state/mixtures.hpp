// The tags of cells that two strokes have made together: brine from my salt and your water, or your
// ice that I have heated. Such a tag moves with its cell like any other, and tells an undo of
// either stroke what to leave in its place. No rule reads one.
#pragma once

#include <map>
#include <vector>

#include "common/state/world.hpp"

namespace sandlot {

struct Ingredient {
  Tag tag = 0;  // of a stroke, and never of a mixture
  Material material = Material::empty;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that this makes
  friend auto operator<=>(const Ingredient&, const Ingredient&) = default;
};

// What a stroke has done to a cell that it did not make. A mixture that has one is a mark.
enum class Touch : uint8_t { none, heat, cold, hand };

struct Mixture {
  Ingredient own;    // what the cell was
  Ingredient other;  // what changed it; the material is empty unless it was used up
  Material product = Material::empty;  // what it became; empty if it was only touched
  Touch touch = Touch::none;

  bool is_mark_of(Tag stroke) const { return touch != Touch::none && other.tag == stroke; }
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
  // Marks a cell, which `was` of this material, as touched by a stroke. False if it is the stroke's
  // already.
  bool mark(World& world, Index at, Material was, Tag stroke, Touch touch);
  // Call it before a cell melts, boils, freezes or sets. If the heat or cold has come from a marked
  // cell, it is marked too. What a marked cell gives off is its marker's, so this may set the pen.
  void note_phase_change(World& world, Index at, Touch touch);
  // A cell that a stroke's heat has reached beyond the brush, as it was.
  struct Reached {
    Index at = 0;
    Tag tag = 0;
    Cell cell;
  };
  // By stroke, since this was last called.
  std::map<Tag, std::vector<Reached>> take_reached() { return std::exchange(reached_, {}); }

  // A change, and the latest stroke that had a part in it.
  struct Sighting {
    Tag stroke = 0;
    Change change;
    friend bool operator==(const Sighting&, const Sighting&) = default;
  };
  // Call it before the cell at `at` changes because of the one at `other`. The same again is mostly
  // left out.
  void note_change(const World& world, Index at, Index other, Change change);
  // The same, where the cause is the hottest or the coldest cell beside it.
  void note_change(const World& world, Index at, Cause cause);
  // Since this was last called.
  std::vector<Sighting> take_sightings() { return std::exchange(sightings_, {}); }

  // What version 2 of the ledger did in place of mark(), for the world's pen.
  bool note_heating(World& world, Index at);

  void add(Tag tag, const Mixture& mixture);

 private:
  Tag tag_for(const Mixture& mixture);
  Tag source_of_heat(const World& world, Index at, Touch touch) const;

  std::map<Tag, Mixture> by_tag_;
  std::map<Mixture, Tag> tags_;
  std::map<Tag, std::vector<Reached>> reached_;
  std::vector<Sighting> sightings_;
  std::array<Sighting, 64> recent_sightings_{};  // each in the place that its hash gives
  bool has_marks_of_heat_ = false;
};

}  // namespace sandlot
