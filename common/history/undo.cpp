#include "common/history/undo.hpp"

#include <algorithm>

#include "common/history/placement.hpp"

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

// Heat has spread from the cells that a brush warmed. This follows it downhill through whatever
// conducts, and takes out no more than the brush put in. Cooling is the same with the signs turned.
void take_back_spread_heat(World& world, const CellVector& warmed, const Edit& edit,
                           Changes& changed) {
  constexpr int unevenness = 2 * heat_per_degree;
  const int sign = edit.heat_added > 0 ? 1 : -1;
  int64_t budget = sign * edit.heat_added;
  int level = INT16_MAX;
  for (const TaggedCell& before : edit.heated.unpacked()) {
    level = std::min(level, sign * before.cell.heat);
  }
  Bitmap reached(world.layout());
  std::vector<std::pair<Index, int>> front;
  for (const TaggedCell& cell : warmed) {
    reached.set(cell.at);
    front.emplace_back(cell.at, sign * cell.cell.heat);
  }
  for (size_t next = 0; next < front.size() && budget > 0; ++next) {
    const auto [from, from_heat] = front[next];
    for (const int by : {world.stride(), -1, 1, -world.stride()}) {
      const Index at = from + by;
      Cell cell = world.cell(at);
      const int heat = sign * cell.heat;
      if (reached.test(at) || heat <= level || heat > from_heat + unevenness) continue;
      const MaterialSpec& s = world.rules().spec(cell.material);
      if (s.conductivity == 0 || s.holds_heat) continue;
      const int rest = std::max(level, sign * from_celsius(s.celsius));
      if (heat <= rest || changed.is_closed(at)) continue;
      reached.set(at);
      front.emplace_back(at, heat);
      budget -= heat - rest;
      cell.heat = static_cast<Heat>(sign * rest);
      put_tagged(world, at, {at, world.tag(at), cell}, changed);
    }
  }
}

// Takes so many cells out of the world as `cells` has of each tag and material: those that are
// still in their places, and for grains that have moved, any others. Returns the entries of `cells`
// for which one was found.
CellVector take_away(World& world, const CellList& cells, Changes& changed) {
  CellVector taken;
  std::map<Ingredient, CellVector> moved;
  for (const TaggedCell& cell : cells.unpacked()) {
    if (world.material(cell.at) == cell.cell.material && world.tag(cell.at) == cell.tag) {
      if (!changed.allows(cell.at)) continue;
      put_tagged(world, cell.at, {}, changed);
      taken.push_back(cell);
    } else if (!world.rules().is_solid(cell.cell.material)) {
      moved[{cell.tag, cell.cell.material}].push_back(cell);
    }
  }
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
  const CellVector removed =
      cells_made_by(world, makers.mixtures, changed, [&](Tag tag) { return tag == edit.tag; });
  CellVector warmed;
  CellVector left;
  std::map<Tag, int> warmed_of_stroke;
  for (const TaggedCell& cell : removed) {
    const Mixture* mixture = makers.mixtures.find(cell.tag);
    std::optional<TaggedCell> remains;
    if (mixture != nullptr && mixture->product == Material::empty &&
        mixture->other.tag == edit.tag) {
      warmed.push_back(cell);
      ++warmed_of_stroke[mixture->own.tag];
    } else if ((remains = makers.remains_of(world, cell))) {
      left.push_back(*remains);
    }
    put_tagged(world, cell.at, remains.value_or(TaggedCell{}), changed);
  }
  if (!warmed.empty()) take_back_spread_heat(world, warmed, edit, changed);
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

void remove_strokes(World& world, const std::set<Tag>& strokes, const Makers& makers,
                    Changes& changed) {
  const auto is_removed = [&](Tag tag) { return strokes.contains(tag); };
  for (const TaggedCell& cell : cells_made_by(world, makers.mixtures, changed, is_removed)) {
    put_tagged(world, cell.at, makers.remains_of(world, cell).value_or(TaggedCell{}), changed);
  }
}

}  // namespace sandlot
