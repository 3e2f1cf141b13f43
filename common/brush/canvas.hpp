// A world as one player's tools write to it. It leaves out the cells that are closed to them, and
// keeps a record of the rest for undo.
#pragma once

#include <vector>

#include "common/brush/closed_cells.hpp"
#include "common/state/joints.hpp"
#include "common/state/mixtures.hpp"

namespace sandlot {

// The piece that a cell is in, or 0 for none, and the cell's point in that piece's shape.
struct Bond {
  PieceId piece = 0;
  Point offset{};

  template <class Stream>
  friend void transfer(Stream& s, Bond& bond) {
    s.integer("a piece's id", bond.piece, 0, INT32_MAX / 2);
    if (bond.piece == 0) return;
    for (int* along : {&bond.offset.x, &bond.offset.y})
      s.integer("a place in a piece", *along, -2 * piece_range_cells, 2 * piece_range_cells);
  }
};

struct TaggedCell {
  Index at = 0;
  Tag tag = 0;
  Cell cell{};
  Bond bond{};
};

// Why the hand, or a shape that was to be loose, has done nothing.
enum class Snag : uint8_t {
  none,
  no_solid,
  wall,
  fixed,
  loose_already,
  too_small,
  too_large,
  too_many,
  loose_end,
  too_long,
  too_many_joints
};

// What has been painted in a world that keeps tags.
struct PaintRecord {
  bool anything = false;
  std::vector<TaggedCell> covered;   // the cells of other strokes that were there before
  std::vector<TaggedCell> heated;    // as they were before the stroke first heated or cooled them
  std::vector<TaggedCell> handled;   // of the shape that the hand has taken, as they were
  std::vector<Joint> joints_before;  // that it has cut, or may have moved or changed, as they were
  std::vector<JointId> joints_made;
  int64_t heat_added = 0;
  Snag snag = Snag::none;
  Mixtures* mixtures = nullptr;  // without these, heating and cooling are not recorded
  // False up to version 2 of the ledger, which left no marks of heat, and missed some of what was
  // covered.
  bool is_exact = false;
};

class Canvas {
 public:
  // A world converts to a canvas that keeps no record. With a record, it must keep tags.
  Canvas(World& world, PaintRecord* record = nullptr, ClosedCells* closed = nullptr)
      : world_(world), record_(record), closed_(closed) {}

  // One that lays cells only in the air, and takes each from `cells_left` until there are none.
  Canvas with_ink(int& cells_left) const {
    Canvas limited = *this;
    limited.ink_ = &cells_left;
    return limited;
  }

  World& world() const { return world_; }
  PaintRecord* record() const { return record_; }
  // Null if the player may change any cell.
  ClosedCells* closed() const { return closed_; }
  // Ask this before changing a cell in any way but those below.
  bool allows(Index at) const { return closed_ == nullptr || !closed_->stops(at); }

  // Writes a cell, which takes the pen's tag whatever was there.
  void lay(Index at, Cell cell) const {
    const Cell before = world_.cell(at);
    // A paste over the very same cells may go on to set them loose, so it must own them.
    const bool takes_over =
        record_ != nullptr && record_->is_exact && cell.material != Material::empty;
    if ((cell == before && !takes_over) || !allows(at)) return;
    if (ink_ != nullptr && (*ink_ == 0 || !world_.rules().is_airy(before.material))) return;
    if (ink_ != nullptr) --*ink_;
    world_.put(at, cell);
    const bool only_air = before.material == Material::empty && cell.material == Material::empty;
    if (record_ == nullptr || only_air) return;
    record_->anything = true;
    // Flames and smoke that were only in the way are not worth bringing back, but a cloud is water.
    const Ruleset& rules = world_.rules();
    const Lifetime& lifetime = rules.spec(before.material).lifetime;
    const bool fleeting = cell.material != Material::empty && rules.is_airy(before.material) &&
                          lifetime.ticks > 0 &&
                          !(record_->is_exact && rules.is_liquid(lifetime.into.id));
    if (before.material != Material::empty && !fleeting && world_.tag(at) != world_.tags().pen()) {
      record_->covered.push_back({at, world_.tag(at), before});
    }
    world_.tags().set(at, world_.tags().pen());
  }

  // Changes the temperature of a cell that is not empty.
  void set_heat(Index at, Heat heat) const {
    if (!allows(at)) return;
    const Cell before = world_.cell(at);
    world_.put(at, {before.material, before.state, heat});
    if (record_ == nullptr || record_->mixtures == nullptr || heat == before.heat) return;
    record_->anything = true;
    record_->heat_added += heat - before.heat;
    const Tag tag = world_.tag(at);
    Mixtures& mixtures = *record_->mixtures;
    const Touch touch = heat > before.heat ? Touch::heat : Touch::cold;
    if (record_->is_exact ? mixtures.mark(world_, at, before.material, world_.tags().pen(), touch)
                          : mixtures.note_heating(world_, at))
      record_->heated.push_back({at, tag, before});
  }

  // Call it before the hand changes how a shape is held.
  void note_handling(const std::vector<Index>& cells) const {
    if (record_ == nullptr) return;
    for (const Index at : cells) {
      if (world_.rules().sets().structural.contains(world_.material(at)))
        record_->handled.push_back({at, world_.tag(at), world_.cell(at)});
    }
  }
  void note(Snag snag) const {
    if (record_ != nullptr) record_->snag = snag;
  }

 private:
  World& world_;
  PaintRecord* record_;
  ClosedCells* closed_;
  int* ink_ = nullptr;
};

}  // namespace sandlot
