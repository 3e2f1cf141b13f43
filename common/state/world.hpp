// The grid of cells, and the rules that it is under.
//
// The cells, the rules, the tick and the seed alone decide a world's future. There are three ways
// to write a cell: put(), put_state() and move(). Each keeps the records that go with the grid up
// to date: the census, the tags, what is awake, what has broken and what has been written. Passes
// that write many cells at once use a BulkWriter.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "common/base/plane.hpp"
#include "common/base/time.hpp"
#include "common/rules/ruleset.hpp"
#include "common/state/breaks.hpp"
#include "common/state/cell.hpp"
#include "common/state/census.hpp"
#include "common/state/tags.hpp"
#include "common/state/waking.hpp"
#include "common/state/writes.hpp"

namespace sandlot {

// Where a world's materials and states lie, for the innermost loops. Held by value, it stays in
// registers; read through the world, it would be loaded again after every store of a byte.
struct Planes {
  Material* materials = nullptr;
  State* states = nullptr;
  int stride = 0;

  // Moves a cell, which arrives with `state`, and what was in its way back, and no more.
  void exchange(Index from, Index to, State state) const {
    std::swap(materials[from], materials[to]);
    states[from] = states[to];
    states[to] = state;
  }
};

// What a move does to the turns of the two cells in this tick.
enum class Turn : uint8_t { ends, continues };

class World {
 public:
  // An empty world. Each side must be from 1 to max_world_side.
  World(const Ruleset& rules, Size size, uint32_t seed = 0);

  const Ruleset& rules() const { return *rules_; }
  const Layout& layout() const { return layout_; }
  Size size() const { return layout_.size(); }
  int stride() const { return layout_.stride(); }
  uint32_t seed() const { return seed_; }
  Tick tick() const { return tick_; }
  void set_tick(Tick tick) { tick_ = tick; }

  Material material(Index at) const { return materials_[at]; }
  State state(Index at) const { return states_[at]; }
  Heat heat(Index at) const { return heats_[at]; }
  Cell cell(Index at) const { return {materials_[at], states_[at], heats_[at]}; }
  Cell cell(Point p) const { return cell(layout_.index(p)); }
  // Whether every cell of `area` is empty and at room temperature.
  bool is_blank(Rect area) const;
  // At least every cell that is not at room temperature.
  const Bitmap& heated() const { return heated_; }
  bool is_heated(Strip strip) const { return heated_.cells(strip) != 0; }

  // The planes, for vector code and hashing.
  const Material* materials(Index at) const { return &materials_[at]; }
  const State* states(Index at) const { return &states_[at]; }
  const Heat* heats(Index at) const { return &heats_[at]; }

  // Writes a cell. It may still act in this tick.
  void put(Index at, Cell cell);
  void put(Point p, Cell cell) { put(layout_.index(p), cell); }
  // The same, for a cell that keeps its material and its heat.
  void put_state(Index at, State state) {
    if (state == states_[at]) return;
    states_[at] = state;
    note_edit(strip_of(at), bit_of(at));
  }
  // Exchanges two cells, with their heat and tags. The one from `from` arrives with `state`.
  [[gnu::always_inline]] void move(Index from, Index to, State state, Turn turn = Turn::ends) {
    if (is_heated(strip_of(from)) || is_heated(strip_of(to))) exchange_heat(from, to);
    tags_.exchange(from, to);
    Planes{materials_.data(), states_.data(), stride()}.exchange(from, to, state);
    if (turn == Turn::ends) {
      waking_.end_turn(from);
      waking_.end_turn(to);
    } else {
      note_edit(strip_of(from), bit_of(from));
      note_edit(strip_of(to), bit_of(to));
    }
  }

  // Becomes the same as `source`, given the cells in which the two may differ.
  void copy_from(const World& source, const Bitmap& differences);
  // The same in two halves, with a MirrorWriter and a MirrorReader. Only the writer's `differences`
  // count. What the reader has awake becomes just what the writer has.
  template <class Stream>
  void mirror(Stream& s, const Bitmap& differences);
  // Goes under the map's rules. Every cell wakes.
  void change_rules(const MaterialMap& map);
  void clear();

  void begin_step();
  void end_step();

  const Census& census() const { return census_; }
  int count(Material material) const { return census_.count(material); }
  bool holds_any(const MaterialSet& set) const { return census_.holds_any(set); }
  bool is_empty() const { return count(Material::empty) == size().width * size().height; }

  Waking& waking() { return waking_; }
  const Waking& waking() const { return waking_; }
  bool asleep() const { return waking_.asleep(); }

  Tags& tags() { return tags_; }
  const Tags& tags() const { return tags_; }
  // A world has no tags until it is asked to keep them, as a server's is.
  void keep_tags() { tags_.keep(layout_); }
  bool keeps_tags() const { return tags_.are_kept(); }
  Tag tag(Index at) const { return tags_.of(at); }

  Breaks& breaks() { return breaks_; }
  Writes& writes() { return writes_; }
  const Writes& writes() const { return writes_; }

 private:
  friend class BulkWriter;

  void note_edit(Strip strip, uint64_t cells) {
    waking_.wake(strip, cells);
    writes_.add(strip, cells);
  }
  void exchange_heat(Index a, Index b) {
    if ((heats_[a] | heats_[b]) == 0) return;
    std::swap(heats_[a], heats_[b]);
    heated_.set(a);
    heated_.set(b);
  }

  std::shared_ptr<const Ruleset> rules_;
  Layout layout_;
  uint32_t seed_;
  Tick tick_ = 0;
  Plane<Material> materials_;
  Plane<State> states_;
  Plane<Heat> heats_;
  Bitmap heated_;

  Census census_;
  Tags tags_;
  Waking waking_;
  Breaks breaks_;
  Writes writes_;
};

// Calls `visit` with the index of each cell that is not empty, in reading order.
template <class Visit>
void for_each_filled(const World& world, Visit visit) {
  for (int y = 0; y < world.size().height; ++y) {
    const Index first = world.layout().index({0, y});
    for (Index at = first; at < first + world.size().width; ++at) {
      if (world.material(at) != Material::empty) visit(at);
    }
  }
}

}  // namespace sandlot
