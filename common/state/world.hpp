// The grid of cells, and the rules that it is under.
//
// The cells, the rules, the tick and the seed are the world; they alone decide its future. Every
// write also leaves marks that tell the stepper where to look. Those marks are scratch: too many of
// them cost time and change nothing.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "common/base/bitmap.hpp"
#include "common/base/geometry.hpp"
#include "common/base/plane.hpp"
#include "common/base/time.hpp"
#include "common/rules/ruleset.hpp"
#include "common/state/cell.hpp"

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
  // Whether any cell of the strip may be off room temperature.
  bool is_heated(Strip strip) const { return heated_.cells(strip) != 0; }
  int count(Material material) const { return counts_[id_of(material)]; }
  bool is_empty() const { return count(Material::empty) == size().width * size().height; }
  bool holds_any(const MaterialSet& set) const;
  // Whether every cell of `area` is empty and at room temperature.
  bool is_blank(Rect area) const;

  // The planes, for vector code and hashing.
  const Material* materials(Index at) const { return &materials_[at]; }
  const State* states(Index at) const { return &states_[at]; }
  const Heat* heats(Index at) const { return &heats_[at]; }
  // Asks for a row's stirred strips, which lie too far from the last row's for the processor to see
  // them coming. GCC drops a call to any function that only prefetches, a lambda included.
  [[gnu::always_inline]] void prefetch_row(int y, bool with_tags) const {
    constexpr int line_cells = 16;  // of states or tags, in a cache line
    for (uint64_t columns = stirred_.columns(y); columns != 0; columns &= columns - 1) {
      const Strip strip = layout_.strip(std::countr_zero(columns), y);
      __builtin_prefetch(materials(first_cell(strip)));
      for (int bit = 0; bit < strip_cells; bit += line_cells) {
        // For a line that has none, it asks for cell 0, which is cheaper than a branch.
        const bool wanted = static_cast<uint16_t>(stirred_.cells(strip) >> bit) != 0;
        const Index at = (first_cell(strip) + bit) * int{wanted};
        __builtin_prefetch(states(at));
        if (with_tags) __builtin_prefetch(&tags_[at]);
      }
    }
  }

  // Writes a cell. It may still act in this tick.
  void put(Index at, Cell cell);
  void put(Point p, Cell cell) { put(layout_.index(p), cell); }
  void put_state(Index at, State state) {
    if (state == states_[at]) return;
    states_[at] = state;
    note_edit(strip_of(at), bit_of(at));
  }
  // Writes a strip's temperatures, of which only `changed` differ. Only the heat pass wakes.
  void put_heats(Strip strip, const Heat* heats, uint64_t changed);
  // Becomes the same as `source`, given the cells in which the two may differ.
  void copy_from(const World& source, const Bitmap& differences);
  // Goes under the map's rules. Every cell wakes.
  void change_rules(const MaterialMap& map);
  void clear();

  // Only a server's world keeps tags. They move with the cells, and no rule reads them. A cell that
  // turns into another keeps its tag, and one that appears in the air gets the pen's.
  void keep_tags() { tags_.resize(layout_.padded_cells()); }
  bool keeps_tags() const { return !tags_.empty(); }
  Tag tag(Index at) const { return tags_[at]; }
  void set_tag(Index at, Tag tag) { tags_[at] = tag; }
  Tag pen() const { return pen_; }
  void set_pen(Tag tag) { pen_ = tag; }
  // What appears from now on comes from the cell at `at`.
  void act_as(Index at) {
    if (keeps_tags()) pen_ = tags_[at];
  }
  // Writes a cell and ends its turn.
  void replace(Index at, Cell cell) {
    put(at, cell);
    end_turn(at);
  }
  // Writes a cell that grows into a place, and ends its turn. It has the pen's tag whatever was
  // there.
  void grow(Index at, Cell cell) {
    replace(at, cell);
    if (keeps_tags()) tags_[at] = pen_;
  }
  // Moves a cell, which arrives with `state`, and what was in its way back. Ends both turns.
  [[gnu::always_inline]] void move(Index from, Index to, State state) {
    if (is_heated(strip_of(from)) || is_heated(strip_of(to))) exchange_heat(from, to);
    if (keeps_tags()) std::swap(tags_[from], tags_[to]);
    planes().exchange(from, to, state);
    moved_.set(from);
    moved_.set(to);
  }
  // Cells that go straight down are moved in two stages, which is quicker: exchange them through
  // these planes, and then call moved_down().
  Planes planes() { return {materials_.data(), states_.data(), stride()}; }
  // Finishes the move of those `cells` of a strip that went down by `rows`, and ends their turns.
  void moved_down(Strip strip, uint64_t cells, int rows) {
    const Strip to = strip + rows * layout_.strip_stride();
    if (is_heated(strip) || is_heated(to)) {
      for_each_bit(cells,
                   [&](int bit) { exchange_heat(first_cell(strip) + bit, first_cell(to) + bit); });
    }
    if (keeps_tags()) {
      Tag* upper = &tags_[first_cell(strip)];
      Tag* lower = &tags_[first_cell(to)];
      for_each_bit(cells, [=](int bit) { std::swap(upper[bit], lower[bit]); });
    }
    moved_.add(strip, cells);
    moved_.add(to, cells);
  }
  // Moves `count` cells along their row, and those in their way to behind them. Ends all their
  // turns.
  // Together they must be no more than two strips long.
  [[gnu::always_inline]] void shift(Index first, int count, int by) {
    const Index left = first + std::min(by, 0);
    const int span = count + std::abs(by);
    shift_values(&materials_[first], count, by);
    shift_values(&states_[first], count, by);
    if (keeps_tags()) shift_values(&tags_[first], count, by);
    if (is_heated(strip_of(left)) || is_heated(strip_of(left + span / 2)) ||
        is_heated(strip_of(left + span - 1))) {
      shift_values(&heats_[first], count, by);
      heated_.set_run(left, span);
    }
    moved_.set_run(left, span);
  }
  // A cell that is out of the world for a moment. It is still counted.
  struct Lifted {
    Cell cell;
    Tag tag = 0;
  };
  // Leaves the place empty. The cell must be laid in an empty place before the pass is over.
  Lifted lift(Index at) {
    moved_.set(at);
    return take(at);
  }
  void lay(Index at, const Lifted& lifted) {
    materials_[at] = lifted.cell.material;
    states_[at] = lifted.cell.state;
    if (lifted.cell.heat != 0 || is_heated(strip_of(at))) {
      heats_[at] = lifted.cell.heat;
      heated_.set(at);
    }
    if (keeps_tags()) tags_[at] = lifted.tag;
    moved_.set(at);
  }
  // Like lift() and lay(), but the cell keeps its turn. The caller must note_edit() the place,
  // which is quicker for many cells at once.
  Lifted take(Index at) {
    const Heat heat = is_heated(strip_of(at)) ? std::exchange(heats_[at], Heat{0}) : Heat{0};
    return {{std::exchange(materials_[at], Material::empty), std::exchange(states_[at], {}), heat},
            keeps_tags() ? tags_[at] : 0};
  }
  void place(Index at, const Lifted& lifted) {
    materials_[at] = lifted.cell.material;
    states_[at] = lifted.cell.state;
    if (lifted.cell.heat != 0 || is_heated(strip_of(at)) ||
        rules_->sets().unstable.contains(lifted.cell.material)) {
      heats_[at] = lifted.cell.heat;
      heated_.set(at);
    }
    if (keeps_tags()) tags_[at] = lifted.tag;
  }
  void note_edit(Index at) { note_edit(strip_of(at), bit_of(at)); }
  void note_edit(Strip strip, uint64_t cells) {
    stirred_.add(strip, cells);
    restless_.add(strip, cells);
    written_.add(strip, cells);
    has_writes_ = true;
    asleep_ = false;
  }
  // Like move(), but the cell still has its turn.
  void launch(Index from, Index to, State state);
  void end_turn(Index at) { moved_.set(at); }
  void end_turns(Strip strip, uint64_t cells) { moved_.add(strip, cells); }
  // Makes the passes that are still to come in this tick look at a cell.
  void wake_now(Index at) { stirred_.set(at); }
  // Makes the next step look at every cell.
  void wake_all();
  // For a cell that could have acted, and that chance alone held back.
  void keep_awake(Index at) { restless_.set(at); }
  void keep_awake(Strip strip, uint64_t cells) { restless_.add(strip, cells); }

  // Cells whose turn in this tick is over.
  const Bitmap& moved() const { return moved_; }
  // Cells that changed in the last tick or since, or asked to be kept awake. With moved(), these
  // and their neighbours are the only cells that can act.
  const Bitmap& stirred() const { return stirred_; }
  Rect changed_rows() const { return stirred_.rows().united(moved_.rows()); }
  // At least every cell that is not at room temperature.
  Bitmap& heated() { return heated_; }
  const Bitmap& heated() const { return heated_; }
  // Cells whose temperature changed in the last tick, or may in the next.
  Bitmap& heat_stirred() { return heat_stirred_; }
  const Bitmap& heat_stirred() const { return heat_stirred_; }

  // Where this step has so far put something else in place of a structural solid, under rules with
  // pieces.
  std::vector<Index> take_broken_cells() { return std::exchange(broken_, {}); }

  void begin_step();
  void end_step();
  // Whether no step, at any tick, could change a cell.
  bool asleep() const { return asleep_; }

  // The cells written since the last call of forget_writes(), for a ChangeLog to collect.
  const Bitmap& written() const { return written_; }
  bool has_writes() const { return has_writes_ && written_.any(); }
  void forget_writes();

 private:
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
  std::array<int, max_material_ids> counts_{};

  Plane<Tag> tags_;
  Tag pen_ = 0;

  Bitmap moved_;
  Bitmap stirred_;
  Bitmap restless_;  // becomes part of stirred_ when the step ends
  Bitmap heated_;
  Bitmap heat_stirred_;
  bool asleep_ = true;  // neither kind of stirring

  std::vector<Index> broken_;
  bool notes_breaks_ = false;

  Bitmap written_;
  bool has_writes_ = false;  // false only if written_ is empty, which is slower to ask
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
