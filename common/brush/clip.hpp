// A clip's cells, held as a small world of their own, and the command that lays them.
// scene/copying.hpp has whole clips, with their pieces.
#pragma once

#include <span>
#include <vector>

#include "common/brush/brush.hpp"
#include "common/brush/canvas.hpp"
#include "common/state/delta.hpp"

namespace sandlot {

// A piece of a clip, no larger than a chunk.
struct Paste {
  Point at;
  Size size;
  bool continues = false;  // whether it is part of the same clip as the paste before it
  Bytes delta;             // for a world of `size`
  static constexpr CommandTraits traits{Sender::drawer,      Hold::unchanged,
                                        UndoStep::continued, IfLost::sent_again,
                                        InRemoval::left_out, any_rules};
  static Tools tools() { return {Tool::paste}; }
  Rect reach() const { return {at.x, at.y, at.x + size.width, at.y + size.height}; }
  // A pasted cell is also sent to everyone and journalled, which costs far more than painting it.
  int64_t cost(Size /*world*/) const { return 16 * area_of(size); }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Paste& paste) {
    transfer(s, paste.at);
    s.integer("the width", paste.size.width, 1, strip_cells);
    s.integer("the height", paste.size.height, 1, chunk_rows);
    transfer_flag(s, "continues", paste.continues);
    s.blob("the cells", paste.delta, max_chunk_delta_bytes);
  }
  friend bool operator==(const Paste&, const Paste&) = default;
};

// A clip whose cells `cell_at(point)` gives.
template <class CellAt>
World clip_from(const Ruleset& rules, Size size, CellAt cell_at) {
  World clip(rules, size);
  for (Point p; p.y < size.height; ++p.y) {
    for (p.x = 0; p.x < size.width; ++p.x) clip.put(p, cell_at(p));
  }
  return clip;
}

// The part of `area` that is inside the world, at rest. There must be such a part.
World clip_of(const World& world, Rect area);

// The materials of its cells, and those that its cloners pour.
MaterialSet materials_in(const World& clip);

// The commands that lay `clip` with its top left at `corner`, from the bottom up.
std::vector<Paste> pastes_of(const World& clip, Point corner, Size world);

// A paste's cells, or what is wrong with them. `map` is for a paste in ids other than the rules'.
std::variant<World, std::string> piece_of(const Paste& paste, const Ruleset& rules,
                                          const MaterialMap* map = nullptr);
// Lays a paste's cells. Its empty ones, and those outside the world, change nothing.
void paste_into(Canvas canvas, const Paste& paste);

}  // namespace sandlot
