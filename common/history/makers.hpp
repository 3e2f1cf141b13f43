// Whose each tag is, and so which strokes still stand.
#pragma once

#include <optional>

#include "common/brush/canvas.hpp"
#include "common/state/player_id.hpp"

namespace sandlot {

struct Makers {
  std::map<Tag, Author> authors;  // of the strokes that have not been taken back
  Mixtures mixtures;

  // Tag 0 is nobody's, and cannot be taken back.
  bool stands(Tag stroke) const { return stroke == 0 || authors.contains(stroke); }
  Author author_of(Tag tag) const;
  // What a cell would be without the strokes that have been taken back, if anything.
  std::optional<TaggedCell> remains_of(const World& world, TaggedCell cell) const;
};

// Calls `visit(at, look_up(tag))` for each cell that is not empty. Neighbours mostly share a tag,
// which saves looking it up again.
template <class LookUp, class Visit>
void for_each_by_tag(const World& world, LookUp look_up, Visit visit) {
  Tag tag = 0;
  auto found = look_up(tag);
  for_each_filled(world, [&](Index at) {
    if (std::exchange(tag, world.tag(at)) != world.tag(at)) found = look_up(tag);
    visit(at, found);
  });
}

}  // namespace sandlot
