// A world as one player's tools write to it. It leaves out the cells that are closed to them, and
// keeps a record of the rest for undo.
#pragma once

#include <vector>

#include "common/brush/closed_cells.hpp"
#include "common/state/mixtures.hpp"

namespace sandlot {

struct TaggedCell {
  Index at = 0;
  Tag tag = 0;
  Cell cell;
};

// What has been painted in a world that keeps tags.
struct PaintRecord {
  bool anything = false;
  std::vector<TaggedCell> covered;  // the cells of other strokes that were there before
  std::vector<TaggedCell> heated;   // as they were before the stroke first heated or cooled them
  int64_t heat_added = 0;
  Mixtures* mixtures = nullptr;  // without these, heating and cooling are not recorded
};

class Canvas {
 public:
  // A world converts to a canvas that keeps no record. With a record, it must keep tags.
  Canvas(World& world, PaintRecord* record = nullptr, ClosedCells* closed = nullptr)
      : world_(world), record_(record), closed_(closed) {}

  World& world() const { return world_; }
  PaintRecord* record() const { return record_; }
  // Null if the player may change any cell.
  ClosedCells* closed() const { return closed_; }
  // Ask this before changing a cell in any way but those below.
  bool allows(Index at) const { return closed_ == nullptr || !closed_->stops(at); }

  // Writes a cell, which takes the pen's tag whatever was there.
  void lay(Index at, Cell cell) const {
    const Cell before = world_.cell(at);
    if (cell == before || !allows(at)) return;
    world_.put(at, cell);
    const bool only_air = before.material == Material::empty && cell.material == Material::empty;
    if (record_ == nullptr || only_air) return;
    record_->anything = true;
    // Flames and smoke that were only in the way are not worth bringing back.
    const bool fleeting = cell.material != Material::empty &&
                          world_.rules().is_airy(before.material) &&
                          world_.rules().spec(before.material).lifetime.ticks > 0;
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
    if (record_->mixtures->note_heating(world_, at)) record_->heated.push_back({at, tag, before});
  }

 private:
  World& world_;
  PaintRecord* record_;
  ClosedCells* closed_;
};

}  // namespace sandlot
