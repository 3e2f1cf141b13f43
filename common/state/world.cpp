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
      heated_(layout_),
      census_(size.width * size.height),
      waking_(layout_),
      writes_(layout_) {
  for (int y = 0; y < size.height; ++y) {
    std::fill_n(&materials_[layout_.index({0, y})], size.width, Material::empty);
  }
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
  if (materials_[at] == Material::empty) tags_.mark_with_pen(at);
  breaks_.note_change(at, materials_[at], cell.material);
  census_.note_change(materials_[at], cell.material);
  if (cell.heat != 0 || rules_->sets().unstable.contains(cell.material)) heated_.set(at);
  materials_[at] = cell.material;
  states_[at] = cell.state;
  heats_[at] = cell.heat;
  note_edit(strip_of(at), bit_of(at));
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
  waking_.wake_like(source.waking_);
  census_ = source.census_;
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
  changed.writes_.add(writes_.cells());
  *this = std::move(changed);
}

void World::clear() {
  for (int y = 0; y < layout_.height(); ++y) {
    for (int x = 0; x < layout_.width(); ++x) put(Point{x, y}, Cell{});
  }
}

void World::begin_step() {
  waking_.begin_step();
  if (rules_->features().pieces) breaks_.start(rules_->sets().structural);
}

void World::end_step() {
  breaks_.stop();
  writes_.add(waking_.moved());
  waking_.end_step();
  ++tick_;
}

}  // namespace sandlot
