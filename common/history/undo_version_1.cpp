#include "common/history/undo_version_1.hpp"

namespace sandlot::version_1 {

void undo_edit(World& world, Edit& edit, const Makers& makers, Changes& changed) {
  std::vector<TaggedCell> removed;
  for_each_filled(world, [&](Index at) {
    if (world.tag(at) != edit.tag) return;
    removed.push_back({at, edit.tag, world.cell(at)});
    put_tagged(world, at, {}, changed);
  });
  edit.removed.append(removed);
  uncover(world, edit, makers, changed);
}

void uncover(World& world, Edit& edit, const Makers& makers, Changes& changed) {
  std::vector<TaggedCell> back;
  const std::vector<TaggedCell> covered = edit.covered.unpacked();
  for (auto cell = covered.rbegin(); cell != covered.rend(); ++cell) {
    if (!makers.stands(cell->tag) || world.material(cell->at) != Material::empty) continue;
    put_tagged(world, cell->at, *cell, changed);
    back.push_back(*cell);
  }
  edit.covered = CellList(back);
}

void redo_edit(World& world, Edit& edit, Changes& changed) {
  std::vector<TaggedCell> covered = edit.covered.unpacked();
  std::erase_if(covered, [&](const TaggedCell& cell) {
    return world.material(cell.at) != cell.cell.material || world.tag(cell.at) != cell.tag;
  });
  edit.covered = CellList(covered);
  for (const TaggedCell& cell : covered) put_tagged(world, cell.at, {}, changed);

  // How far up each column has been found full, so that no part of it is searched twice.
  std::vector<Index> full_to(world.size().width, world.layout().padded_cells());
  const std::vector<TaggedCell> removed = std::exchange(edit.removed, {}).unpacked();
  for (auto cell = removed.rbegin(); cell != removed.rend(); ++cell) {
    Index at = cell->at;
    if (world.material(at) != Material::empty) {
      Index& top = full_to[world.layout().point(at).x];
      at = std::min(at, top);
      while (world.material(at) != Material::empty && !world.rules().is_solid(world.material(at))) {
        at -= world.stride();
      }
      top = at;
      if (world.material(at) != Material::empty) continue;
      if (world.rules().is_solid(cell->cell.material)) {
        // A wall belongs where it was. What has come to lie there goes on top instead.
        put_tagged(world, at, {at, world.tag(cell->at), world.cell(cell->at)}, changed);
        at = cell->at;
      }
    }
    put_tagged(world, at, *cell, changed);
  }
}

}  // namespace sandlot::version_1
