#include "common/state/world.hpp"

#include <algorithm>
#include <cstring>

#include "common/base/mirror_stream.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// Eight cells side by side are copied about as quickly as one.
constexpr int group_cells = 8;

// Calls `visit` with the first cell of each group that holds any of `cells`.
template <class Visit>
void for_each_group(Strip strip, uint64_t cells, Visit visit) {
  while (cells != 0) {
    const int bit = std::countr_zero(cells) & -group_cells;
    visit(first_cell(strip) + bit);
    cells &= ~(uint64_t{0xff} << bit);
  }
}

}  // namespace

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
  if (breaks_.concerns(materials_[at], cell.material))
    breaks_.note_change(at, this->cell(at), cell);
  if (cell == this->cell(at)) return;
  if (materials_[at] == Material::empty) tags_.mark_with_pen(at);
  census_.note_change(materials_[at], cell.material);
  if (cell.heat != 0 || rules_->sets().unstable.contains(cell.material)) heated_.set(at);
  materials_[at] = cell.material;
  states_[at] = cell.state;
  heats_[at] = cell.heat;
  note_edit(strip_of(at), bit_of(at));
}

void World::copy_from(const World& source, const Bitmap& differences) {
  differences.for_each_strip([&](Strip strip, uint64_t cells) {
    if (cells == 0) return;
    const bool has_heat = is_heated(strip) || source.is_heated(strip);
    for_each_group(strip, cells, [&](Index first) {
      std::memcpy(&materials_[first], &source.materials_[first], group_cells * sizeof(Material));
      std::memcpy(&states_[first], &source.states_[first], group_cells * sizeof(State));
      if (has_heat) std::memcpy(&heats_[first], &source.heats_[first], group_cells * sizeof(Heat));
    });
    if (has_heat) heated_.assign(strip, source.heated_.cells(strip));
    note_edit(strip, cells);
  });
  waking_.wake_like(source.waking_);
  census_ = source.census_;
  tick_ = source.tick_;
}

template <class Stream>
void World::mirror(Stream& s, const Bitmap& differences) {
  s.for_each_strip(differences, [&](Strip strip, uint64_t cells) {
    uint64_t heated = heated_.cells(strip);
    s.copy(heated);
    for_each_group(strip, cells, [&](Index first) {
      s.copy(&materials_[first], group_cells);
      s.copy(&states_[first], group_cells);
      if (heated != 0) s.copy(&heats_[first], group_cells);
    });
    if constexpr (Stream::reads) {
      if (heated == 0 && is_heated(strip)) std::fill_n(&heats_[first_cell(strip)], strip_cells, 0);
      heated_.assign(strip, heated);
      writes_.add(strip, cells);
    }
  });
  waking_.mirror(s);
  s.copy(census_);
  s.copy(tick_);
}
template void World::mirror(MirrorWriter&, const Bitmap&);
template void World::mirror(MirrorReader&, const Bitmap&);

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
  if (is_empty() && !heated_.any()) return;
  for (int y = 0; y < layout_.height(); ++y) {
    for (int x = 0; x < layout_.width(); ++x) put(Point{x, y}, Cell{});
  }
  census_ = Census(layout_.width() * layout_.height());
}

void World::begin_step() {
  waking_.begin_step();
  if (rules_->features().pieces) breaks_.start(*rules_);
}

void World::end_step() {
  breaks_.stop();
  writes_.add(waking_.moved());
  waking_.end_step();
  ++tick_;
}

}  // namespace sandlot
