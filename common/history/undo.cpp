#include "common/history/undo.hpp"

#include <algorithm>

#include "common/history/bonds.hpp"
#include "common/history/placement.hpp"
#include "common/history/spread_heat.hpp"

namespace sandlot {
namespace {

using CellVector = std::vector<TaggedCell>;

// The cells of the world that a stroke for which `wanted` holds has had a hand in, and
// which may be changed.
template <class Predicate>
CellVector cells_made_by(const World& world, const Mixtures& mixtures, const Changes& changes,
                         Predicate wanted) {
  CellVector cells;
  const auto involves = [&](Tag tag) {
    const Mixture* mixture = mixtures.find(tag);
    return mixture == nullptr ? wanted(tag)
                              : wanted(mixture->own.tag) || wanted(mixture->other.tag);
  };
  for_each_by_tag(world, involves, [&](Index at, bool is_wanted) {
    if (is_wanted && changes.allows(at)) cells.push_back({at, world.tag(at), world.cell(at)});
  });
  return cells;
}

// What is left of stored cells now, the last first.
CellVector all_remains_of(const World& world, const CellList& list, const Makers& makers) {
  CellVector remains;
  for (const TaggedCell& cell : list.unpacked()) {
    if (const auto left = makers.remains_of(world, cell)) remains.push_back(*left);
  }
  std::reverse(remains.begin(), remains.end());
  return remains;
}

// How version 2 of the ledger took back a step's heat. Later steps are marked, and come here with
// none.
void cool_round(World& world, const CellVector& warmed, const Edit& edit, Changes& changed) {
  SpreadHeat heat = SpreadHeat::of(edit.heat_added, edit.heated.unpacked());
  heat.sources = warmed;
  Bitmap spared(world.layout());
  for (const TaggedCell& cell : warmed) spared.set(cell.at);
  take_back(world, heat, std::move(spared), changed);
}

// Takes so many cells out of the world as `cells` has of each tag and material: those that are
// still in their places, and for grains that have moved, any others. Returns the entries of `cells`
// for which one was found.
CellVector take_away(World& world, const CellList& cells, Changes& changed) {
  CellVector taken;
  std::map<Ingredient, CellVector> moved;
  CellVector stored = cells.unpacked();
  follow_bonds(stored, changed);
  for (const TaggedCell& cell : stored) {
    if (world.material(cell.at) == cell.cell.material && world.tag(cell.at) == cell.tag) {
      if (!changed.allows(cell.at)) continue;
      put_tagged(world, cell.at, {}, changed);
      taken.push_back(cell);
    } else if (!world.rules().is_solid(cell.cell.material)) {
      moved[{cell.tag, cell.cell.material}].push_back(cell);
    }
  }
  note_bonds(world, taken, changed);
  if (moved.empty()) return taken;
  for_each_filled(world, [&](Index at) {
    const auto like = moved.find({world.tag(at), world.material(at)});
    if (like == moved.end() || changed.is_closed(at)) return;
    put_tagged(world, at, {}, changed);
    taken.push_back(like->second.back());
    like->second.pop_back();
    if (like->second.empty()) moved.erase(like);
  });
  return taken;
}

}  // namespace

void undo_edit(World& world, Edit& edit, const Makers& makers, Changes& changed) {
  CellVector removed =
      cells_made_by(world, makers.mixtures, changed, [&](Tag tag) { return tag == edit.tag; });
  note_bonds(world, removed, changed);
  CellVector warmed;
  CellVector left;
  std::map<Tag, int> warmed_of_stroke;
  for (const TaggedCell& cell : removed) {
    const Mixture* mixture = makers.mixtures.find(cell.tag);
    std::optional<TaggedCell> remains;
    if (mixture != nullptr && mixture->product == Material::empty &&
        mixture->touch == Touch::none && mixture->other.tag == edit.tag) {
      warmed.push_back(cell);
      ++warmed_of_stroke[mixture->own.tag];
    } else if ((remains = makers.remains_of(world, cell))) {
      left.push_back(*remains);
    }
    put_tagged(world, cell.at, remains.value_or(TaggedCell{}), changed);
  }
  if (!warmed.empty()) cool_round(world, warmed, edit, changed);
  edit.removed = CellList(removed);
  edit.left = CellList(left);

  // A grain comes back only in exchange for what it has become, or it might be there twice.
  CellVector unheated = all_remains_of(world, edit.heated, makers);
  std::erase_if(unheated, [&](const TaggedCell& cell) {
    return !world.rules().is_solid(cell.cell.material) &&
           --warmed_of_stroke[makers.mixtures.stroke_of(cell.tag)] < 0;
  });
  edit.heated = CellList(put_back(world, unheated, changed));
  edit.covered = CellList(put_back(world, all_remains_of(world, edit.covered, makers), changed));
}

void redo_edit(World& world, Edit& edit, const Makers& makers, Changes& changed) {
  edit.covered = CellList(take_away(world, edit.covered, changed));
  edit.heated = CellList(take_away(world, edit.heated, changed));
  take_away(world, std::exchange(edit.left, {}), changed);
  put_back(world, all_remains_of(world, std::exchange(edit.removed, {}), makers), changed);
}

void change_signs(const World& world, Signs& signs, std::span<const SignChange> changes,
                  Changes& changed) {
  const auto stands = [&](const Sign& sign) {
    const Sign there = signs.at(sign.at);
    return there.kind == sign.kind && there.text == sign.text;
  };
  const bool may = std::all_of(changes.begin(), changes.end(), [&](const SignChange& change) {
    return stands(change.before) && changed.allows(world.layout().index(change.before.at));
  });
  if (!may) return;
  for (const SignChange& change : changes) {
    signs.put(change.after);
    changed.signs.push_back(change.after);
  }
}

void remove_strokes(World& world, const std::set<Tag>& strokes, const Makers& makers,
                    Changes& changed) {
  const auto is_removed = [&](Tag tag) { return strokes.contains(tag); };
  for (const TaggedCell& cell : cells_made_by(world, makers.mixtures, changed, is_removed)) {
    put_tagged(world, cell.at, makers.remains_of(world, cell).value_or(TaggedCell{}), changed);
  }
}

}  // namespace sandlot
