#include "common/history/touches.hpp"

#include <algorithm>
#include <set>

#include "common/history/bonds.hpp"
#include "common/history/placement.hpp"
#include "common/history/spread_heat.hpp"

namespace sandlot {
namespace {

// A cell of the world, and what is to take its place. Either may be empty.
struct Exchange {
  TaggedCell found;
  TaggedCell wanted;
};

// Pairs stored cells with cells of the world, one to one, in rounds from the surest to the loosest.
class Pairing {
 public:
  // Two cells may pair if their keys are equal. One with no key sits the round out.
  using Key = std::optional<std::pair<Ingredient, int64_t>>;
  using KeyOf = std::function<Key(size_t)>;

  Pairing(size_t stored, size_t found) : partners_(stored), is_taken_(found) {}

  void round(const KeyOf& of_stored, const KeyOf& of_found) {
    const auto stored =
        keyed(partners_.size(), [&](size_t i) { return partners_[i] ? Key{} : of_stored(i); });
    if (stored.empty()) return;
    const auto found =
        keyed(is_taken_.size(), [&](size_t i) { return is_taken_[i] ? Key{} : of_found(i); });
    auto next = found.begin();
    for (const auto& [key, i] : stored) {
      while (next != found.end() && next->first < key) ++next;
      if (next == found.end() || next->first != key) continue;
      partners_[i] = next->second;
      is_taken_[next++->second] = true;
    }
  }
  std::optional<size_t> partner_of(size_t stored) const { return partners_[stored]; }
  bool is_taken(size_t found) const { return is_taken_[found]; }

 private:
  static std::vector<std::pair<Key::value_type, size_t>> keyed(size_t count, const KeyOf& key_of) {
    std::vector<std::pair<Key::value_type, size_t>> all;
    for (size_t i = 0; i < count; ++i) {
      if (const Key key = key_of(i)) all.emplace_back(*key, i);
    }
    std::sort(all.begin(), all.end());
    return all;
  }

  std::vector<std::optional<size_t>> partners_;
  std::vector<bool> is_taken_;
};

// A number for a cell's place: in its piece if it is in one, and otherwise in the world.
int64_t whereabouts_of(const TaggedCell& cell) {
  const auto [piece, offset] = cell.bond;
  if (piece == 0) return cell.at;
  return int64_t{piece} << 32 | (offset.y & 0xffff) << 15 | (offset.x & 0x7fff);
}

Ingredient ingredient_of(const Mixtures& mixtures, const TaggedCell& cell) {
  return {mixtures.stroke_of(cell.tag), cell.cell.material};
}

// A material, and all that heat, cold, fire, a fall or the hand can turn it into.
MaterialSet forms_of(const Ruleset& rules, Material first) {
  MaterialSet forms;
  std::vector<Material> waiting{first};
  while (!waiting.empty()) {
    const Material material = waiting.back();
    waiting.pop_back();
    if (material == Material::empty || forms.contains(material)) continue;
    forms.add(material);
    const MaterialSpec& s = rules.spec(material);
    for (const Ref& next : {s.heated.into, s.cooled.into, s.solvent, s.fuel.into, s.smothered,
                            s.chars, s.debris, s.lifetime.into, s.lifetime.or_into}) {
      if (next) waiting.push_back(next.id);
    }
    if (s.flames) waiting.push_back(rules.named().fire);
    if (!rules.sets().structural.contains(material)) continue;
    for (const char* name : {"pin", "motor", s.fuel.catches ? "ash" : "gravel"}) {
      if (const std::optional<Material> other = rules.find(name)) forms.add(*other);
    }
  }
  return forms;
}

// What a step has touched, as it is now.
class Touched {
 public:
  // The hand moves a piece whole, so for it that includes the rest of any piece with a mark.
  Touched(const World& world, const Edit& edit, const Mixtures& mixtures, Changes& changed)
      : world_(world), mixtures_(mixtures), stroke_(edit.tag) {
    Bitmap places(world.layout());
    for_each_by_tag(
        world, [&](Tag tag) { return mark_in(tag) != nullptr; },
        [&](Index at, bool is_marked) {
          if (is_marked) places.set(at);
        });
    const auto is_marked = [&](Index at) { return places.test(at); };
    for (const Piece& piece : changed.pieces->all()) {
      if (edit.kind != EditKind::handled ||
          std::none_of(piece.places->begin(), piece.places->end(), is_marked))
        continue;
      for (const Index at : *piece.places) {
        if (world.rules().sets().structural.contains(world.material(at))) places.set(at);
      }
    }
    for_each_filled(world, [&](Index at) {
      if (!places.test(at)) return;
      changed.allows(at) ? cells.push_back({at, world.tag(at), world.cell(at)})
                         : void(is_partly_closed = true);
    });
    note_bonds(world, cells, changed);
  }

  // Null unless the tag is one of the step's marks.
  const Mixture* mark_in(Tag tag) const {
    const Mixture* mixture = mixtures_.find(tag);
    return mixture != nullptr && mixture->is_mark_of(stroke_) ? mixture : nullptr;
  }
  // What a cell was when it was touched. Nothing if it has come of that in some other way, as what
  // a cloner pours does.
  std::optional<Ingredient> origin_of(const TaggedCell& cell) {
    const Mixture* mark = mark_in(cell.tag);
    if (mark == nullptr) return ingredient_of(mixtures_, cell);
    const auto [forms, is_new] = forms_.try_emplace(mark->own.material);
    if (is_new) forms->second = forms_of(world_.rules(), mark->own.material);
    return forms->second.contains(cell.cell.material) ? std::optional(mark->own) : std::nullopt;
  }

  std::vector<TaggedCell> cells;
  bool is_partly_closed = false;

 private:
  const World& world_;
  const Mixtures& mixtures_;
  Tag stroke_;
  std::map<Material, MaterialSet> forms_;
};

// A cell that is of the right material already keeps its state, since that may be a circuit's.
Cell changed_into(const Ruleset& rules, const Exchange& exchange, EditKind kind) {
  const auto& [found, wanted] = exchange;
  if (found.cell.material != wanted.cell.material) return wanted.cell;
  Cell cell = found.cell;
  if (kind == EditKind::handled || rules.spec(cell.material).solvent)
    cell.state.shade = wanted.cell.state.shade;
  // Under rules without solid hubs, the hand draws a hub afresh and cold.
  const bool is_redrawn = !rules.features().solid_hubs && (cell.material == rules.find("motor") ||
                                                           cell.material == rules.find("pin"));
  if (kind != EditKind::handled || is_redrawn) cell.heat = wanted.cell.heat;
  return cell;
}

// Ice thaws where it is, but steam goes back to where it was water, and a solid to its own place.
bool changes_in_place(const Ruleset& rules, Material from, Material to) {
  return from == to || !(rules.is_solid(to) || rules.is_airy(to) || rules.is_airy(from));
}

// For a shape whose way back is blocked: it stays where it lies, and only how it is held changes.
void keep_where_it_lies(const World& world, std::vector<Exchange>& exchanges, Changes& changed) {
  Seatings seatings;
  for (auto& [found, wanted] : exchanges) {
    wanted.at = found.at;
    if (wanted.bond.piece == 0) continue;
    const Mount mount = changed.of_stored[wanted.bond.piece].mount;
    if (found.bond.piece == 0) {
      seatings[wanted.bond.piece] = {{world.layout().point(found.at) - wanted.bond.offset}, mount};
    } else {
      const bool same_hub = found.bond.offset == wanted.bond.offset;
      wanted.bond = found.bond;
      seatings[found.bond.piece] = {changed.of_taken[found.bond.piece].pose,
                                    same_hub ? mount : Mount::none};
    }
  }
  changed.of_stored = std::move(seatings);
}

// Each `wanted` is left as it has been put, and where.
void carry_out(World& world, std::vector<Exchange>& exchanges, EditKind kind, Changes& changed) {
  const Ruleset& rules = world.rules();
  const bool handled = kind == EditKind::handled;
  std::vector<TaggedCell*> moving;
  for (Exchange& exchange : exchanges) {
    auto& [found, wanted] = exchange;
    wanted.cell = changed_into(rules, exchange, kind);
    if (!handled && changes_in_place(rules, found.cell.material, wanted.cell.material)) {
      wanted.at = found.at;
      put_tagged(world, found.at, wanted, changed);
      continue;
    }
    if (found.cell.material != Material::empty) put_tagged(world, found.at, {}, changed);
    if (wanted.cell.material != Material::empty) moving.push_back(&wanted);
  }
  const auto is_blocked = [&](const TaggedCell* cell) {
    return rules.is_solid(world.material(cell->at)) || !changed.allows(cell->at);
  };
  if (handled && std::any_of(moving.begin(), moving.end(), is_blocked))
    keep_where_it_lies(world, exchanges, changed);

  std::vector<TaggedCell> cells;
  cells.reserve(moving.size());
  for (const TaggedCell* cell : moving) cells.push_back(*cell);
  put_every_one(world, cells,
                handled ? Bonding::Into::new_pieces : Bonding::Into::pieces_that_lack_them,
                changed);
  // One that has no place has a whole world of solids round it.
  for (size_t i = 0; i < cells.size(); ++i)
    *moving[i] = cells[i].at != 0 ? cells[i] : TaggedCell{moving[i]->at};
}

// Keeps both sides of the exchanges, for the way back.
void keep(const World& world, const std::vector<Exchange>& exchanges, CellList& taken,
          CellList& put, const Changes& changed) {
  std::vector<TaggedCell> were;
  std::vector<TaggedCell> are;
  for (const auto& [found, wanted] : exchanges) {
    were.push_back(found);
    are.push_back(wanted);
  }
  Seatings unused;
  note_bonds(world, changed.pieces->all(), are, unused);
  taken = CellList(were);
  put = CellList(are);
}

Pairing paired(Touched& touched, const Edit& edit, const std::vector<TaggedCell>& before,
               const Mixtures& mixtures) {
  const std::vector<TaggedCell>& found = touched.cells;
  const bool handled = edit.kind == EditKind::handled;
  const std::vector<TaggedCell> last_seen = handled ? edit.after.unpacked() : before;
  Pairing pairing(before.size(), found.size());
  const auto round = [&](const std::function<int64_t(const TaggedCell&)>& detail_of) {
    pairing.round(
        [&](size_t i) {
          return Pairing::Key({ingredient_of(mixtures, before[i]), detail_of(last_seen[i])});
        },
        [&](size_t i) {
          const std::optional<Ingredient> origin = touched.origin_of(found[i]);
          return origin ? Pairing::Key({*origin, detail_of(found[i])}) : std::nullopt;
        });
  };
  round(whereabouts_of);
  round([](const TaggedCell& cell) { return id_of(cell.cell.material); });
  round([](const TaggedCell&) { return 0; });
  if (handled) {
    const Pairing::Key any({Ingredient{}, 0});
    pairing.round([&](size_t) { return any; },
                  [&](size_t i) { return found[i].bond.piece != 0 ? any : std::nullopt; });
  }
  return pairing;
}

// The heat that a step has added, less what the exchanges take out by themselves.
SpreadHeat spread_heat_of(const Edit& edit, const std::vector<Exchange>& exchanges) {
  SpreadHeat heat = SpreadHeat::of(edit.heat_added, edit.before.unpacked());
  for (const auto& [found, wanted] : exchanges) {
    if (found.cell.material == Material::empty) continue;
    heat.most -= heat.sign * (found.cell.heat - wanted.cell.heat);
    heat.sources.push_back(found);
  }
  return heat;
}

bool is_solid_fuel(const Ruleset& rules, Material material) {
  return rules.is_solid(material) &&
         (rules.is_fuel(material) || rules.spec(material).fuel.celsius > 0);
}

}  // namespace

void undo_touches(World& world, Edit& edit, const Makers& makers,
                  const std::function<bool()>& is_any_stored, Changes& changed) {
  if (edit.before.empty()) return;
  const Ruleset& rules = world.rules();
  const bool handled = edit.kind == EditKind::handled;
  Touched touched(world, edit, makers.mixtures, changed);
  // Half of a piece cannot go back.
  const std::vector<TaggedCell> before =
      handled && touched.is_partly_closed ? std::vector<TaggedCell>() : edit.before.unpacked();
  const Pairing pairing = paired(touched, edit, before, makers.mixtures);

  std::vector<Exchange> exchanges;
  std::vector<TaggedCell> burnt;
  for (size_t i = 0; i < before.size(); ++i) {
    std::optional<TaggedCell> wanted = makers.remains_of(world, before[i]);
    if (const std::optional<size_t> partner = pairing.partner_of(i)) {
      const TaggedCell& found = touched.cells[*partner];
      if (!wanted || touched.mark_in(found.tag) == nullptr ||
          touched.origin_of(found) != ingredient_of(makers.mixtures, before[i])) {
        const Tag tag = touched.mark_in(found.tag) != nullptr ? makers.mixtures.stroke_of(found.tag)
                                                              : found.tag;
        wanted = {before[i].at, tag, found.cell, before[i].bond};
      }
      exchanges.push_back({found, *wanted});
    } else if (wanted && !handled && is_solid_fuel(rules, wanted->cell.material)) {
      burnt.push_back(*wanted);
    }
  }
  for (size_t i = 0; i < touched.cells.size(); ++i) {
    const TaggedCell& cell = touched.cells[i];
    const Mixture* mark = touched.mark_in(cell.tag);
    if (pairing.is_taken(i) || mark == nullptr) continue;
    const bool is_flame = !handled && rules.is_airy(cell.cell.material) &&
                          is_solid_fuel(rules, mark->own.material) && touched.origin_of(cell);
    is_flame ? put_tagged(world, cell.at, {}, changed) : world.tags().set(cell.at, mark->own.tag);
  }

  const SpreadHeat heat = handled ? SpreadHeat{} : spread_heat_of(edit, exchanges);
  carry_out(world, exchanges, edit.kind, changed);
  if (!burnt.empty() && !touched.is_partly_closed && !is_any_stored()) {
    for (const TaggedCell& cell : put_back(world, std::move(burnt), changed))
      exchanges.push_back({{cell.at}, cell});
  }
  take_back(world, heat, Bitmap(world.layout()), changed);
  keep(world, exchanges, edit.after, edit.before, changed);
}

void redo_touches(World& world, Edit& edit, const Makers& makers, Changes& changed) {
  if (edit.before.empty()) return;
  const Mixtures& mixtures = makers.mixtures;
  const std::vector<TaggedCell> before = edit.before.unpacked();
  const std::vector<TaggedCell> after = edit.after.unpacked();
  std::set<Ingredient> kinds;
  for (const TaggedCell& cell : before) kinds.insert(ingredient_of(mixtures, cell));
  std::vector<TaggedCell> found;
  for_each_by_tag(
      world, [&](Tag tag) { return mixtures.stroke_of(tag); },
      [&](Index at, Tag stroke) {
        if (kinds.contains({stroke, world.material(at)}))
          found.push_back({at, world.tag(at), world.cell(at)});
      });
  note_bonds(world, found, changed);

  Pairing pairing(before.size(), found.size());
  const auto by_place = [&](const TaggedCell& cell) {
    return Pairing::Key({ingredient_of(mixtures, cell), whereabouts_of(cell)});
  };
  // One grain is as good as another.
  const auto by_kind = [&](const TaggedCell& cell) {
    return world.rules().is_solid(cell.cell.material) || changed.is_closed(cell.at)
               ? std::nullopt
               : Pairing::Key({ingredient_of(mixtures, cell), 0});
  };
  pairing.round([&](size_t i) { return by_place(before[i]); },
                [&](size_t i) { return by_place(found[i]); });
  pairing.round([&](size_t i) { return by_kind(before[i]); },
                [&](size_t i) { return by_kind(found[i]); });

  std::vector<Exchange> exchanges;
  bool is_partly_closed = false;
  for (size_t i = 0; i < before.size(); ++i) {
    const std::optional<size_t> partner = pairing.partner_of(i);
    const std::optional<TaggedCell> wanted = makers.remains_of(world, after[i]);
    if (!partner || !wanted) continue;
    changed.allows(found[*partner].at) ? exchanges.push_back({found[*partner], *wanted})
                                       : void(is_partly_closed = true);
  }
  if (edit.kind == EditKind::handled && is_partly_closed) exchanges.clear();
  carry_out(world, exchanges, edit.kind, changed);
  keep(world, exchanges, edit.before, edit.after, changed);
  if (edit.kind != EditKind::handled) edit.after = {};
}

void undo_sweep(World& world, Edit& edit, Changes& changed) {
  const Rect area = edit.swept.within(world.size());
  std::vector<TaggedCell> stopped;
  bool is_partly_closed = false;
  for (Point p{0, area.top}; p.y < area.bottom; ++p.y) {
    for (p.x = area.left; p.x < area.right; ++p.x) {
      const Index at = world.layout().index(p);
      const Cell cell = world.cell(at);
      is_partly_closed = is_partly_closed || changed.is_closed(at);
      if (!cell.state.moving() || world.rules().is_solid(cell.material) || !changed.allows(at))
        continue;
      stopped.push_back({at, 0, cell});
      world.put_state(at, cell.state.at_speeds(0, 0));
      changed.cells.set(at);
    }
  }
  edit.after = CellList(stopped);
  if (!is_partly_closed) changed.calmed = area;
}

void redo_sweep(World& world, Edit& edit, Changes& changed) {
  for (const TaggedCell& stopped : std::exchange(edit.after, {}).unpacked()) {
    const Index at = stopped.at;
    if (world.material(at) != stopped.cell.material || !changed.allows(at)) continue;
    world.put_state(at,
                    world.state(at).at_speeds(stopped.cell.state.drift, stopped.cell.state.fall));
    changed.cells.set(at);
  }
}

}  // namespace sandlot
