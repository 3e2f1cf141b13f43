#include "common/history/ledger.hpp"

#include <algorithm>

#include "common/history/bonds.hpp"
#include "common/history/joint_undo.hpp"
#include "common/history/touches.hpp"
#include "common/history/undo.hpp"
#include "common/history/undo_version_1.hpp"
#include "common/state/cloners.hpp"

namespace sandlot {
namespace {

constexpr size_t min_tags_before_tidying = 4096;
// A room's steps may keep this much for each cell of its world, which is enough to undo and redo a
// fill of all of it.
constexpr size_t undo_bytes_per_cell = 8;
constexpr size_t min_undo_bytes = size_t{1} << 20;
constexpr size_t version_1_undo_cells_per_cell = 2;

// Calls `visit` with each step that is done or undone.
template <class Edits, class Visit>
void for_each_edit(Edits& edits, Visit visit) {
  for (auto* list : {&edits.done, &edits.undone, &edits.ended})
    std::for_each(list->begin(), list->end(), visit);
}

std::vector<BondedJoint> bonded_joints_of(const Simulation& simulation) {
  return with_bonds(simulation.world().layout(), simulation.pieces().all(),
                    simulation.joints().all());
}

}  // namespace

void Ledger::begin(World& world, PlayerId player, Author author, bool goes_on) {
  Pen& pen = pens_[player];
  if (!goes_on || pen.author != author || pen.tag == 0) pen = {author, ++last_tag_};
  resume(world, player);
}

void Ledger::resume(World& world, PlayerId player) {
  settle(world);
  Pen& pen = pens_[player];
  // A stroke is a step even if it paints nothing, or its undo would take the one before.
  // A brush that is still down after the hand has acted begins another, since the hand's cells are
  // kept in pairs.
  const Edit* last = edit_of(pen);
  if (version_ > 1 && (last == nullptr || last->kind == EditKind::handled)) {
    pen.tag = ++last_tag_;
    add_edit(pen).kind = player == the_room ? EditKind::carried : EditKind::drawn;
  }
  pen_ = pen;
  world.tags().set_pen(pen_.tag);
}

PaintRecord& Ledger::record() {
  record_.mixtures = mixtures();
  record_.is_exact = version_ > 2;
  return record_;
}

Edit* Ledger::edit_of(Pen pen) {
  std::deque<Edit>& done = edits_[pen.author].done;
  const auto found = std::find_if(done.rbegin(), done.rend(),
                                  [&](const Edit& edit) { return edit.tag == pen.tag; });
  return found == done.rend() ? nullptr : &*found;
}

void Ledger::note_hosing(PlayerId player) {
  if (Edit* edit = edit_of(pens_[player])) edit->kind = EditKind::hosed;
}

Edit& Ledger::add_edit(Pen pen) {
  std::deque<Edit>& done = edits_[pen.author].done;
  if (done.size() >= max_undo_steps) done.pop_front();
  edits_[pen.author].ended.clear();
  makers_.authors[pen.tag] = pen.author;
  return done.emplace_back(Edit{pen.tag});
}

Edit& Ledger::add_step(World& world, PlayerId player, Author author, EditKind kind) {
  begin(world, player, author, false);
  end_redos(author);
  Edit& edit = edits_[author].done.back();
  if (kind != EditKind::drawn) edit.kind = kind;
  return edit;
}

void Ledger::end_redos(Author author) {
  Edits& edits = edits_[author];
  if (version_ > 2 && !edits.undone.empty()) edits.ended = std::move(edits.undone);
  edits.undone.clear();
}

void Ledger::add_joints(const World& world, const PaintRecord& laid, Edit& edit) const {
  auto& [to_take, to_put] = edit.joints;
  to_take.insert(to_take.end(), laid.joints_made.begin(), laid.joints_made.end());
  for (const BondedJoint& joint : with_bonds(world.layout(), pieces_, laid.joints_before)) {
    if (to_put.size() < max_joints) to_put.push_back(joint);
  }
}

void Ledger::add_handling(World& world, const Pieces& pieces, PlayerId player, Author author) {
  std::vector<TaggedCell> cells = std::exchange(record_.handled, {});
  if (version_ < 3 || cells.empty()) return;
  const PaintRecord handled = record_;
  Edit& edit = add_step(world, player, author, EditKind::handled);
  add_joints(world, handled, edit);
  note_bonds(world, pieces_, cells, edit.seatings);
  edit.before = CellList(cells);
  for (TaggedCell& cell : cells) {
    makers_.mixtures.mark(world, cell.at, cell.cell.material, edit.tag, Touch::hand);
    cell = {cell.at, world.tag(cell.at), world.cell(cell.at)};
  }
  Seatings unused;
  note_bonds(world, pieces.all(), cells, unused);
  edit.after = CellList(cells);
  keep_to_budget(world);
}

void Ledger::add_signs(World& world, PlayerId player, Author author,
                       std::vector<SignChange> changes) {
  if (version_ > 2 && author != Author{} && !changes.empty())
    add_step(world, player, author, EditKind::drawn).signs = std::move(changes);
}

void Ledger::add_sweep(World& world, PlayerId player, Author author, Rect reach, Point from,
                       Point to) {
  if (version_ < 3 || from == to) return;
  std::deque<Edit>& done = edits_[author].done;
  const bool goes_on = !done.empty() && done.back().kind == EditKind::swept &&
                       done.back().swept_to == from && done.back().tag == pens_[player].tag;
  Edit& edit = goes_on ? done.back() : add_step(world, player, author, EditKind::swept);
  const Rect inside = reach.within(world.size());
  if (!inside.empty()) edit.swept = edit.swept.united(inside);
  edit.swept_to = to;
}

void Ledger::settle_spread_heat(World& world, const Pieces& pieces) {
  const auto reached = makers_.mixtures.take_reached();
  for (const auto& [stroke, places] : reached) {
    const Author author = makers_.author_of(stroke);
    Edit* edit = edits_.contains(author) ? edit_of({author, stroke}) : nullptr;
    if (edit == nullptr) continue;
    std::vector<TaggedCell> cells;
    for (const auto& [at, tag, cell] : places) cells.push_back({at, tag, cell});
    note_bonds(world, pieces.all(), cells, edit->seatings);
    edit->before.append(cells);
  }
  if (!reached.empty()) keep_to_budget(world);
}

void Ledger::settle(World& world) {
  PaintRecord laid = std::exchange(record_, {});
  if (laid.anything) {
    Edit* edit = edit_of(pen_);
    if (edit == nullptr || version_ > 1) end_redos(pen_.author);
    if (edit == nullptr) edit = &add_edit(pen_);
    if (version_ == 1) {
      std::erase_if(laid.covered, [&](const TaggedCell& covered) {
        return !world.rules().is_solid(covered.cell.material);
      });
    }
    if (version_ > 2) {
      for (auto* cells : {&laid.covered, &laid.heated})
        note_bonds(world, pieces_, *cells, edit->seatings);
    }
    if (version_ > 2) add_joints(world, laid, *edit);
    edit->covered.append(laid.covered);
    (version_ > 2 ? edit->before : edit->heated).append(laid.heated);
    edit->heat_added += laid.heat_added;
    if (!laid.covered.empty() || !laid.heated.empty()) keep_to_budget(world);
  } else if (version_ == 1) {
    return;
  }
  if (edits_.size() > max_authors_with_steps) forget_oldest_author();
  const size_t tags = makers_.authors.size() + makers_.mixtures.all().size();
  if (tags > std::max(tidy_at_, min_tags_before_tidying)) forget_unused_tags(world);
}

Changes Ledger::changes_to(Simulation& simulation, ClosedCells* closed) const {
  Changes changed(simulation.world(), closed);
  if (version_ > 2) changed.pieces = &simulation.part<Pieces>();
  return changed;
}

void Ledger::begin_change(Edit& edit, Changes& changed) const {
  changed.of_stored = std::move(edit.seatings);
  changed.is_hosed = edit.kind == EditKind::hosed;
  changed.predates_step = [this, step = edit.tag](Tag tag) {
    return tag != 0 && stroke_of(tag) < step;
  };
}

bool Ledger::is_any_mark_stored(Tag stroke) const {
  const auto is_marked = [&](const TaggedCell& cell) {
    const Mixture* mixture = makers_.mixtures.find(cell.tag);
    return mixture != nullptr && mixture->is_mark_of(stroke);
  };
  for (const auto& [author, edits] : edits_) {
    for (const Edit& edit : edits.done) {
      if (edit.tag == stroke) continue;
      for (const CellList* list : {&edit.covered, &edit.before}) {
        const std::vector<TaggedCell> cells = list->unpacked();
        if (std::any_of(cells.begin(), cells.end(), is_marked)) return true;
      }
    }
  }
  return false;
}

void Ledger::take_back(Simulation& simulation, Edit& edit, Changes& changed) {
  World& world = simulation.world();
  if (version_ == 2) return undo_edit(world, edit, makers_, changed);
  begin_change(edit, changed);
  const std::vector<BondedJoint> joints = bonded_joints_of(simulation);
  if (edit.kind == EditKind::swept) undo_sweep(world, edit, changed);
  undo_touches(
      world, edit, makers_, [&] { return is_any_mark_stored(edit.tag); }, changed);
  undo_edit(world, edit, makers_, changed);
  drop_empty_pieces(world, changed);
  change_joints(world, simulation.part<Joints>(), joints, edit.joints, changed);
  edit.seatings = std::exchange(changed.of_taken, {});
  std::vector<SignChange> back;
  for (auto change = edit.signs.rbegin(); change != edit.signs.rend(); ++change)
    back.push_back({change->after, change->before});
  change_signs(world, simulation.signs(), back, changed);
}

Changes Ledger::undo(Simulation& simulation, PlayerId player, Author author) {
  World& world = simulation.world();
  Changes changed = changes_to(simulation, simulation.fences().of(player));
  if (undo_depth_of(author).undo == 0) return changed;
  Edits& edits = edits_[author];
  edits.ended.clear();
  Edit& edit = edits.undone.emplace_back(std::move(edits.done.back()));
  edits.done.pop_back();
  makers_.authors.erase(edit.tag);
  version_ > 1 ? take_back(simulation, edit, changed)
               : version_1::undo_edit(world, edit, makers_, changed);
  // What is left of the step behind a fence is still its author's.
  if (changed.closed != nullptr && changed.closed->stopped_at()) makers_.authors[edit.tag] = author;
  if (edits.undone.size() > max_undo_steps) edits.undone.pop_front();
  keep_to_budget(world);
  return changed;
}

Changes Ledger::redo(Simulation& simulation, PlayerId player, Author author) {
  World& world = simulation.world();
  Changes changed = changes_to(simulation, simulation.fences().of(player));
  if (undo_depth_of(author).redo == 0) return changed;
  Edits& edits = edits_[author];
  if (edits.done.size() >= max_undo_steps) edits.done.pop_front();
  Edit& edit = edits.done.emplace_back(std::move(edits.undone.back()));
  edits.undone.pop_back();
  makers_.authors[edit.tag] = author;
  if (version_ > 2) begin_change(edit, changed);
  const std::vector<BondedJoint> joints = bonded_joints_of(simulation);
  version_ > 1 ? redo_edit(world, edit, makers_, changed)
               : version_1::redo_edit(world, edit, changed);
  if (version_ < 3) return changed;
  edit.kind == EditKind::swept ? redo_sweep(world, edit, changed)
                               : redo_touches(world, edit, makers_, changed);
  drop_empty_pieces(world, changed);
  change_joints(world, simulation.part<Joints>(), joints, edit.joints, changed);
  edit.seatings = std::move(changed.of_taken);
  change_signs(world, simulation.signs(), edit.signs, changed);
  return changed;
}

Changes Ledger::cancel(Simulation& simulation, PlayerId player, Author author, bool holding) {
  if (undo_depth_of(author).undo == 0) return changes_to(simulation, nullptr);
  Edits& edits = edits_[author];
  const Edit& last = edits.done.back();
  if (last.tag != pens_[player].tag || !(holding || last.kind == EditKind::swept))
    return changes_to(simulation, nullptr);
  // A stroke that has laid nothing has not ended the redos.
  std::deque<Edit> redos = std::exchange(edits.ended.empty() ? edits.undone : edits.ended, {});
  Changes changed = undo(simulation, player, author);
  edits.undone = std::move(redos);
  return changed;
}

Changes Ledger::retract(Simulation& simulation, Author author) {
  World& world = simulation.world();
  Changes changed = changes_to(simulation, nullptr);
  std::set<Tag> strokes;
  for (const auto& [tag, its] : makers_.authors) {
    if (its == author) strokes.insert(tag);
  }
  for (const Tag tag : strokes) makers_.authors.erase(tag);
  std::deque<Edit> done = std::move(edits_[author].done);
  edits_.erase(author);

  if (version_ == 1) remove_strokes(world, strokes, makers_, changed);
  for (; !done.empty(); done.pop_back()) {
    version_ > 1 ? take_back(simulation, done.back(), changed)
                 : version_1::uncover(world, done.back(), makers_, changed);
  }
  if (version_ > 1) remove_strokes(world, strokes, makers_, changed);
  return changed;
}

std::set<Material> Ledger::own_materials_to_undo(const Ruleset& rules, Author author) const {
  std::set<Material> materials;
  if (undo_depth_of(author).undo == 0) return materials;
  for (const TaggedCell& covered : edits_.at(author).done.back().covered.unpacked()) {
    if (makers_.author_of(covered.tag) == author) {
      materials.insert({covered.cell.material, material_poured_by(rules, covered.cell)});
    }
  }
  return materials;
}

std::set<Material> Ledger::materials_to_redo(const Ruleset& rules, Author author) const {
  std::set<Material> materials;
  if (undo_depth_of(author).redo == 0) return materials;
  for (const TaggedCell& removed : edits_.at(author).undone.back().removed.unpacked()) {
    materials.insert({removed.cell.material, material_poured_by(rules, removed.cell)});
  }
  return materials;
}

bool Ledger::would_write(Author author, bool by_redo) const {
  const auto found = edits_.find(author);
  if (found == edits_.end()) return false;
  const std::deque<Edit>& list = by_redo ? found->second.undone : found->second.done;
  return !list.empty() && std::any_of(list.back().signs.begin(), list.back().signs.end(),
                                      [&](const SignChange& change) {
                                        const Sign& sign = by_redo ? change.after : change.before;
                                        return !sign.is_blank() && sign.author == author;
                                      });
}

std::map<Author, std::vector<const Edit*>> Ledger::steps_since(const Ledger& past) const {
  std::map<Author, std::vector<const Edit*>> steps;
  for (const auto& [author, edits] : edits_) {
    for (const Edit& edit : edits.done) {
      if (edit.tag > past.last_tag_ && edit.kind != EditKind::carried)
        steps[author].push_back(&edit);
    }
  }
  return steps;
}

UndoDepth Ledger::undo_depth_of(Author author) const {
  const auto found = edits_.find(author);
  if (found == edits_.end()) return {};
  return {static_cast<int>(found->second.done.size()),
          static_cast<int>(found->second.undone.size())};
}

Tag Ledger::last_step_of(Author author) const {
  return undo_depth_of(author).undo > 0 ? edits_.at(author).done.back().tag : 0;
}

std::map<Author, int> Ledger::cells_by_author(const World& world) const {
  std::map<Author, int> cells;
  for_each_by_tag(
      world, [&](Tag tag) { return makers_.author_of(tag); },
      [&](Index, Author author) { ++cells[author]; });
  return cells;
}

Author Ledger::author_of(PlayerId player) const {
  const auto found = pens_.find(player);
  return found == pens_.end() ? Author{} : found->second.author;
}

void Ledger::start_afresh(World& world, Author author) {
  record_ = {};
  edits_.clear();
  makers_ = {{{++last_tag_, author}}, {}};
  for_each_filled(world, [&](Index at) { world.tags().set(at, last_tag_); });
}

void Ledger::go_back_to(Ledger past) {
  last_tag_ = std::max(last_tag_, past.last_tag_);
  makers_ = std::move(past.makers_);
  edits_ = std::move(past.edits_);
}

void Ledger::translate(const MaterialMap& map) {
  for (auto& [author, edits] : edits_) {
    for_each_edit(edits, [&](Edit& edit) {
      for (CellList* kept : edit.lists()) {
        std::vector<TaggedCell> cells = kept->unpacked();
        for (TaggedCell& cell : cells) cell.cell = translated(cell.cell, map);
        *kept = CellList(cells);
      }
    });
  }
  const Mixtures old = std::exchange(makers_.mixtures, {});
  for (const auto& [tag, mixture] : old.all()) makers_.mixtures.add(tag, translated(mixture, map));
}

// Whoever has most kept gives up their oldest, so nobody can crowd out another's. Version 1 counts
// cells, and lets a step outlive what it covered.
void Ledger::keep_to_budget(const World& world) {
  const size_t area = static_cast<size_t>(world.size().width) * world.size().height;
  const size_t most = version_ > 1 ? std::max(area * undo_bytes_per_cell, min_undo_bytes)
                                   : area * version_1_undo_cells_per_cell;
  while (true) {
    size_t all = 0;
    std::pair<size_t, Edits*> largest{};
    for (auto& [author, edits] : edits_) {
      size_t kept = 0;
      for_each_edit(edits, [&](const Edit& edit) {
        for (const CellList* list : edit.lists())
          kept += version_ > 1 ? list->bytes() : list->size();
      });
      all += kept;
      if (kept > largest.first) largest = {kept, &edits};
    }
    if (all <= most || largest.second == nullptr) return;
    auto& [done, undone, ended] = *largest.second;
    const auto oldest = std::find_if(done.begin(), done.end(), [](const Edit& edit) {
      return !edit.covered.empty() || !edit.heated.empty() || !edit.before.empty();
    });
    if (!ended.empty()) {
      ended.clear();
    } else if (oldest == done.end()) {
      undone.pop_front();
    } else if (version_ > 1) {
      done.erase(done.begin(), oldest + 1);
    } else {
      oldest->covered = {};
    }
  }
}

void Ledger::forget_oldest_author() {
  edits_.erase(std::min_element(edits_.begin(), edits_.end(), [&](const auto& a, const auto& b) {
    return last_step_of(a.first) < last_step_of(b.first);
  }));
}

void Ledger::forget_unused_tags(const World& world) {
  std::set<Tag> used;
  Tag last = 0;
  const auto use = [&](Tag tag) {
    if (std::exchange(last, tag) != tag) used.insert(tag);
  };
  for_each_filled(world, [&](Index at) { use(world.tag(at)); });
  for (const auto& [author, edits] : edits_) {
    for_each_edit(edits, [&](const Edit& edit) {
      use(edit.tag);
      for (const CellList* list : edit.lists()) {
        for (const TaggedCell& cell : list->unpacked()) use(cell.tag);
      }
    });
  }
  const Mixtures old = std::exchange(makers_.mixtures, {});
  for (const auto& [tag, mixture] : old.all()) {
    if (!used.contains(tag)) continue;
    makers_.mixtures.add(tag, mixture);
    used.insert({mixture.own.tag, mixture.other.tag});
  }
  std::erase_if(makers_.authors, [&](const auto& entry) { return !used.contains(entry.first); });
  tidy_at_ = 2 * (makers_.authors.size() + makers_.mixtures.all().size());
}

}  // namespace sandlot
