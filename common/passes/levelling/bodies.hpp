// Finds bodies of liquid: still cells of one material that are joined side to side, or through a
// valve, a sieve or a filter that lets them by.
//
// What each strip holds is remembered from tick to tick, and only bodies near a change are traced,
// so a sleeping lake costs nothing. Tracing leaps over a body's inside, and costs only its outline.
#pragma once

#include <span>
#include <vector>

#include "common/passes/rota.hpp"
#include "common/passes/vector/scan.hpp"
#include "common/state/world.hpp"

namespace sandlot {

// Cells of one row, both ends included.
struct Run {
  Index first = 0;
  Index last = 0;
};

// A body's runs, in reading order.
using Body = std::span<const Run>;

// How far below a body, above it and to its sides lie the cells that its balance depends on.
inline constexpr int body_reach_below = 2;
inline constexpr int body_reach_above = 4;
inline constexpr int body_reach_sideways = 48;

class BodyFinder {
 public:
  explicit BodyFinder(const World& world);

  // These cells, if any, are part of no body until the next call.
  void leave_out(const Bitmap* cells) {
    left_out_ = cells != nullptr && cells->any() ? cells : nullptr;
  }

  // In the order of their first cells: every body, or at least those whose balance may have changed
  // since the last tick.
  std::span<const Body> find(const World& world, bool everywhere) {
    has_screens_ =
        world.rules().features().displacement && world.holds_any(world.rules().sets().screens);
    return everywhere ? find_all(world) : find_awake(world);
  }
  // Call it in a tick in which bodies are not looked for.
  void forget(const World& world) {
    remembered_ = false;
    rota_.take_turn(world, 0, 0);
  }
  // In a world with too many runs of liquid, only bodies that reach into one band of rows are
  // found.
  Rota& rota() { return rota_; }
  const Rota& rota() const { return rota_; }
  // Frees the lists that the last bodies were returned in.
  void release_lists();

  bool is_still_liquid(Index at) const {
    return (still_in(strip_of(at)) & ~strips_[strip_of(at)].grains & bit_of(at)) != 0;
  }

  // Calls `visit` for each cell of `run` that lies under a lighter fluid, from left to right.
  template <class Visit>
  void for_each_surface_cell(Run run, Visit visit) const {
    for_each_strip_of(run, [&](Strip strip, uint64_t cells) {
      for_each_bit(cells & strips_[strip].surface,
                   [&](int bit) { visit(first_cell(strip) + bit); });
    });
  }

 private:
  // A bit for each of the 64 strips from `first` that is deep: all one still liquid with the cell
  // before it, and with no surface.
  uint64_t deep_from(Strip first) const {
    return deep_.strips_from(first) & ~(left_out_ == nullptr ? 0 : left_out_->strips_from(first));
  }
  // Of deep strips that lie side by side it visits only the first.
  template <class Visit>
  void for_each_strip_of(Run run, Visit visit) const {
    const Strip first = strip_of(run.first);
    const Strip last = strip_of(run.last);
    const uint64_t deep = first == last ? 0 : deep_from(first);
    for_each_bit(((uint64_t{2} << (last - first)) - 1) & ~(deep & deep << 1), [&](int offset) {
      const Strip strip = first + offset;
      uint64_t cells = ~uint64_t{0};
      if (strip == first) cells &= ~(bit_of(run.first) - 1);
      if (strip == last) cells &= bit_of(run.last) * 2 - 1;
      visit(strip, cells);
    });
  }

  uint64_t still_in(Strip strip) const {
    const LiquidScan& scan = strips_[strip];
    const uint64_t left_out = left_out_ == nullptr ? 0 : left_out_->cells(strip);
    // A run must not end in a grain.
    return left_out == 0 ? scan.still : scan.still & ~(left_out | scan.grains);
  }
  std::span<const Body> find_all(const World& world);
  std::span<const Body> find_awake(const World& world);
  void remember(Strip strip, const LiquidScan& scan);
  uint64_t untraced_in(Strip strip) const;
  bool is_traced(Index at) const { return (untraced_in(strip_of(at)) & bit_of(at)) == 0; }
  uint64_t linked_to_left(Strip strip) const;
  Run run_through(Index at) const;
  void trace(const World& world, Index seed);
  void trace_strip(const World& world, Strip strip);
  // Traces every body in the rows whose turn it is. Unless that is `forced`, it does nothing and
  // returns false if all rows have had every turn of late.
  bool trace_band(const World& world, bool forced);
  std::span<const Body> finish(const World& world);

  Scanner scanner_ = best_scanner();
  std::vector<LiquidScan> strips_;
  std::vector<uint64_t> moving_;
  bool remembered_ = false;  // whether strips_ and moving_ were kept up to date in the last tick

  Rota rota_;
  bool was_crowded_ = false;
  bool has_screens_ = false;
  const Bitmap* left_out_ = nullptr;
  Bitmap unscanned_;               // strips that changed while they were wholly left out
  Bitmap any_still_;               // the still liquid, so that rows without any are passed over
  Bitmap deep_;                    // a cell of each strip that is deep, unless it is left out
  Bitmap traced_;                  // but for deep strips, where the start of the run must be asked
  std::vector<Index> underneath_;  // cells of heavier bodies that the traced ones lie on
  std::vector<Run> runs_;
  std::vector<size_t> body_ends_;
  std::vector<Body> bodies_;
};

}  // namespace sandlot
