#include "common/state/world.hpp"

#include <algorithm>
#include <cstring>

#include "common/state/marks.hpp"

namespace sandlot {

World::World(const Ruleset& rules, Size size, uint32_t seed)
    : rules_(rules.shared_from_this()),
      layout_(size),
      seed_(seed),
      materials_(layout_.padded_cells(), rules.named().wall),
      states_(layout_.padded_cells()),
      heats_(layout_.padded_cells()),
      moved_(layout_),
      stirred_(layout_),
      restless_(layout_),
      heated_(layout_),
      heat_stirred_(layout_),
      written_(layout_) {
  for (int y = 0; y < size.height; ++y) {
    std::fill_n(&materials_[layout_.index({0, y})], size.width, Material::empty);
  }
  counts_[id_of(Material::empty)] = size.width * size.height;
}

bool World::holds_any(const MaterialSet& set) const {
  return std::any_of(set.members().begin(), set.members().end(),
                     [&](Material material) { return count(material) > 0; });
}

bool World::is_blank(Rect area) const {
  for (Point p{0, area.top}; p.y < area.bottom; ++p.y) {
    for (p.x = area.left; p.x < area.right; ++p.x) {
      if (cell(p) != Cell{}) return false;
    }
  }
  return true;
}

void World::put(Index at, Cell cell) {
  if (cell == this->cell(at)) return;
  if (keeps_tags() && materials_[at] == Material::empty) tags_[at] = pen_;
  const MaterialSet& structural = rules_->sets().structural;
  if (notes_breaks_ && structural.contains(materials_[at]) && !structural.contains(cell.material))
    broken_.push_back(at);
  --counts_[id_of(materials_[at])];
  ++counts_[id_of(cell.material)];
  if (cell.heat != 0 || rules_->sets().unstable.contains(cell.material)) heated_.set(at);
  materials_[at] = cell.material;
  states_[at] = cell.state;
  heats_[at] = cell.heat;
  note_edit(strip_of(at), bit_of(at));
}

void World::launch(Index from, Index to, State state) {
  exchange_heat(from, to);
  if (keeps_tags()) std::swap(tags_[from], tags_[to]);
  planes().exchange(from, to, state);
  for (const Index at : {from, to}) note_edit(strip_of(at), bit_of(at));
}

void World::put_heats(Strip strip, const Heat* heats, uint64_t changed) {
  std::copy_n(heats, strip_cells, &heats_[first_cell(strip)]);
  heat_stirred_.add(strip, changed);
  written_.add(strip, changed);
  has_writes_ = true;
}

void World::copy_from(const World& source, const Bitmap& differences) {
  differences.for_each_strip([&](Strip strip, uint64_t cells) {
    uint64_t changed = 0;
    for_each_bit(cells, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      const bool same_material = materials_[at] == source.materials_[at];
      const bool same_state = std::memcmp(&states_[at], &source.states_[at], sizeof(State)) == 0;
      changed |= uint64_t{!(same_material && same_state)} << bit;
      materials_[at] = source.materials_[at];
      states_[at] = source.states_[at];
    });
    if (is_heated(strip) || source.is_heated(strip)) {
      changed = cells;
      std::copy_n(&source.heats_[first_cell(strip)], strip_cells, &heats_[first_cell(strip)]);
      heated_.add(strip, source.heated_.cells(strip));
    }
    if (changed != 0) note_edit(strip, changed);
  });
  stirred_.add(source.stirred_);
  heat_stirred_.add(source.heat_stirred_);
  asleep_ = asleep_ && source.asleep_;
  counts_ = source.counts_;
  tick_ = source.tick_;
}

void World::change_rules(const MaterialMap& map) {
  const Ruleset& rules = map.rules();
  World changed(rules, size(), seed_);
  for (int y = 0; y < layout_.height(); ++y) {
    for (int x = 0; x < layout_.width(); ++x) {
      const Cell before = cell(Point{x, y});
      const MaterialSpec& was = rules_->spec(before.material);
      Cell after = translated(before, map);
      after.state = marked_afresh(after.state, was, rules.spec(after.material));
      if (was.conducts != Conduction::none &&
          rules.features().circuits != rules_->features().circuits)
        after.state.life = 0;
      changed.put(Point{x, y},
                  after.material == Material::empty ? Cell{.heat = after.heat} : after);
    }
  }
  changed.tick_ = tick_;
  changed.tags_ = std::move(tags_);
  changed.pen_ = pen_;
  changed.written_.add(written_);
  changed.has_writes_ = true;
  *this = std::move(changed);
}

void World::clear() {
  for (int y = 0; y < layout_.height(); ++y) {
    for (int x = 0; x < layout_.width(); ++x) put(Point{x, y}, Cell{});
  }
}

void World::wake_all() {
  for (int y = 0; y < layout_.height(); ++y)
    stirred_.set_run(layout_.index({0, y}), layout_.width());
  asleep_ = false;
}

void World::begin_step() {
  restless_.clear();
  notes_breaks_ = rules_->features().pieces;
}

void World::end_step() {
  notes_breaks_ = false;
  broken_.clear();
  written_.add(moved_);
  has_writes_ = true;
  std::swap(stirred_, moved_);
  stirred_.add(restless_);
  moved_.clear();
  asleep_ = !stirred_.any() && !heat_stirred_.any();
  ++tick_;
}

void World::forget_writes() {
  written_.clear();
  has_writes_ = false;
}

}  // namespace sandlot
