#include "common/passes/levelling/bodies.hpp"

#include <algorithm>
#include <bit>

#include "common/base/sort.hpp"
#include "common/passes/levelling/screens.hpp"
#include "common/passes/prefetch.hpp"

namespace sandlot {
namespace {

// How far ahead to ask for memory. In a large, busy world little of it is still in the caches.
constexpr int prefetch_rows = 5;

LiquidScan scan_cell_by_cell(const World& world, Strip strip) {
  const Ruleset& rules = world.rules();
  LiquidScan scan;
  uint64_t sinking = 0;
  for (Index at = first_cell(strip); at < first_cell(strip + 1); ++at) {
    const Material here = world.material(at);
    if (rules.sinks_through(here, world.material(at + world.stride()))) sinking |= bit_of(at);
    if (rules.is_powder(here)) scan.grains |= bit_of(at);
    if (!rules.is_liquid(here)) continue;
    if (!world.state(at).moving()) scan.still |= bit_of(at);
    if (world.material(at - 1) == here) scan.joined |= bit_of(at);
    if (rules.yields_to(world.material(at - world.stride()), here)) scan.surface |= bit_of(at);
  }
  return with_suspension(world, strip, scan, sinking);
}

template <class Visit>
void for_every_strip(const Layout& layout, Visit visit) {
  for (int y = 0; y < layout.height(); ++y) {
    for (int column = 0; column < layout.columns(); ++column) visit(layout.strip(column, y));
  }
}

}  // namespace

BodyFinder::BodyFinder(const World& world)
    : strips_(world.layout().padded_cells() / strip_cells),
      moving_(strips_.size()),
      rota_(world, world.rules().tuning().effort_per_pass / 4),
      unscanned_(world.layout()),
      any_still_(world.layout()),
      deep_(world.layout()),
      traced_(world.layout()) {}

void BodyFinder::remember(Strip strip, const LiquidScan& scan) {
  strips_[strip] = scan;
  any_still_.assign(strip, scan.still);
  deep_.assign(strip, uint64_t{~(scan.still & scan.joined & ~scan.grains & ~scan.surface) == 0});
}

uint64_t BodyFinder::untraced_in(Strip strip) const {
  const uint64_t cells = still_in(strip) & ~traced_.cells(strip);
  const bool is_deep = ~cells == 0 && (deep_from(strip) & 1) != 0;
  return is_deep && traced_.test(run_through(first_cell(strip)).first) ? 0 : cells;
}

std::span<const Body> BodyFinder::find_all(const World& world) {
  runs_.clear();
  for_every_strip(world.layout(), [&](Strip s) { remember(s, scan_cell_by_cell(world, s)); });
  trace_band(world, true);
  return finish(world);
}

std::span<const Body> BodyFinder::find_awake(const World& world) {
  const Layout& layout = world.layout();
  if (!world.holds_any(world.rules().sets().liquids)) {
    forget(world);
    return {};
  }
  const auto scan = [&](Strip strip, uint64_t changed) {
    if (left_out_ != nullptr && ~left_out_->cells(strip) == 0) return unscanned_.add(strip, 1);
    remember(strip, scanner_.liquid(world, strip, changed, moving_[strip]));
  };
  unscanned_.for_each_strip([&](Strip strip, uint64_t) {
    unscanned_.assign(strip, 0);
    scan(strip, ~uint64_t{0});
  });
  const auto rescan = [&](Strip strip) { scan(strip, world.waking().changed_cells(strip)); };
  if (!std::exchange(remembered_, true)) {
    for_every_strip(layout, [&](Strip strip) { scan(strip, ~uint64_t{0}); });
  }

  const Rect rows = world.waking().changed_rows();
  const int top = std::max(rows.top - body_reach_below, 0);
  const int bottom = std::min(rows.bottom + body_reach_above, layout.height());
  const Waking& waking = world.waking();
  for (int y = top; y < bottom; ++y) {
    prefetch_row(world, y + prefetch_rows, false);
    for (uint64_t ahead = waking.changed_columns(y + prefetch_rows); ahead != 0;
         ahead &= ahead - 1) {
      __builtin_prefetch(&moving_[layout.strip(std::countr_zero(ahead), y + prefetch_rows)]);
    }
    const uint64_t level = waking.changed_columns(y);
    for_each_bit(waking.changed_columns(y - 1) | level | waking.changed_columns(y + 1),
                 [&](int column) { rescan(layout.strip(column, y)); });
    // A strip's first cell is compared with the last cell of the strip before it.
    for_each_bit(level << 1 & ~level & layout.all_columns(), [&](int column) {
      const Strip strip = layout.strip(column, y);
      if ((strips_[strip].still & 1) != 0) rescan(strip);
    });
  }

  static_assert(body_reach_sideways <= strip_cells);
  runs_.clear();
  if (trace_band(world, false)) return finish(world);
  for (int y = top; y < bottom; ++y) {
    const uint64_t with_liquid = any_still_.columns(y);
    if (with_liquid == 0) continue;
    uint64_t near = 0;
    for (int dy = -body_reach_above; dy <= body_reach_below; ++dy)
      near |= waking.changed_columns(y + dy);
    for_each_bit(widened(near) & with_liquid,
                 [&](int column) { trace_strip(world, layout.strip(column, y)); });
  }
  return finish(world);
}

void BodyFinder::release_lists() {
  const auto release = [](auto&... lists) { ((lists.clear(), lists.shrink_to_fit()), ...); };
  release(underneath_, runs_, body_ends_, bodies_);
}

uint64_t BodyFinder::linked_to_left(Strip strip) const {
  const uint64_t still = still_in(strip);
  return still & strips_[strip].joined & (still << 1 | still_in(strip - 1) >> 63);
}

Run BodyFinder::run_through(Index at) const {
  Strip left = strip_of(at);
  uint64_t breaks = ~linked_to_left(left) & (bit_of(at) * 2 - 1);
  while (breaks == 0) {
    const int before = std::min(left, 64);
    left -= std::max(std::countl_one(deep_from(left - before) << (64 - before)), 1);
    breaks = ~linked_to_left(left);
  }
  const Index first = first_cell(left) + 63 - std::countl_zero(breaks);

  Strip right = strip_of(at);
  breaks = ~linked_to_left(right) & ~(bit_of(at) * 2 - 1);
  while (breaks == 0) {
    right += 1 + std::countr_one(deep_from(right + 1));
    breaks = ~linked_to_left(right);
  }
  return {first, first_cell(right) + std::countr_zero(breaks) - 1};
}

void BodyFinder::trace(const World& world, Index seed) {
  const Material material = world.material(seed);
  const size_t begin = runs_.size();
  const auto add_run_through = [&](Index at) {
    const Run run = run_through(at);
    const Index ahead = prefetch_rows * world.stride();
    __builtin_prefetch(world.materials(run.first + ahead));
    for (const Index end : {run.first, run.last})
      __builtin_prefetch(&strips_[strip_of(end + ahead)]);
    for_each_strip_of(run, [&](Strip strip, uint64_t cells) { traced_.add(strip, cells); });
    runs_.push_back(run);
  };

  add_run_through(seed);
  for (size_t next = begin; next < runs_.size(); ++next) {
    if (has_screens_) {
      for (const Index at : beyond_screens(world, runs_[next])) {
        if (world.material(at) == material && is_still_liquid(at) && !is_traced(at))
          add_run_through(at);
      }
    }
    for (const int shift : {-world.stride(), world.stride()}) {
      const Run beside{runs_[next].first + shift, runs_[next].last + shift};
      for_each_strip_of(beside, [&](Strip strip, uint64_t cells) {
        const LiquidScan& scan = strips_[strip];
        const uint64_t fresh = cells & untraced_in(strip);
        // The first liquid cell of each run. The addition's carry moves a start past any grains.
        const uint64_t starts = fresh & ~(fresh << 1 & scan.joined);
        for_each_bit((starts + scan.grains) & fresh & ~scan.grains, [&](int bit) {
          const Index at = first_cell(strip) + bit;
          if (world.material(at) == material) {
            add_run_through(at);
          } else if (shift > 0 && world.material(at) > material) {
            underneath_.push_back(at);
          }
        });
      });
    }
  }
  sort_by(std::span(runs_).subspan(begin), [](Run run) { return run.first; });
  body_ends_.push_back(runs_.size());
}

void BodyFinder::trace_strip(const World& world, Strip strip) {
  while (const uint64_t fresh = untraced_in(strip)) {
    trace(world, first_cell(strip) + std::countr_zero(fresh));
  }
}

bool BodyFinder::trace_band(const World& world, bool forced) {
  int cells = 0;
  for (const Material liquid : world.rules().sets().liquids.members()) cells += world.count(liquid);
  size_t runs = 0;
  if (cells > world.rules().tuning().effort_per_pass / 4) {
    any_still_.for_each_strip([&](Strip strip, uint64_t) {
      if (!deep_.test(first_cell(strip)))
        runs += std::popcount(still_in(strip) & ~linked_to_left(strip));
    });
  }
  const auto rows = static_cast<size_t>(world.size().height);
  const auto [top, bottom] = rota_.take_turn(world, runs, rows);
  const bool is_crowded = bottom - top < rows;
  if (!std::exchange(was_crowded_, is_crowded) && !is_crowded && !forced) return false;
  for (auto y = static_cast<int>(top); y < static_cast<int>(bottom); ++y)
    for_each_bit(any_still_.columns(y),
                 [&](int column) { trace_strip(world, world.layout().strip(column, y)); });
  return true;
}

std::span<const Body> BodyFinder::finish(const World& world) {
  // Heavier bodies underneath are traced too, since whether one can lift a traced body depends on
  // all of that body's depth.
  while (!underneath_.empty()) {
    const Index at = underneath_.back();
    underneath_.pop_back();
    if (!is_traced(at)) trace(world, at);
  }
  traced_.clear();

  bodies_.clear();
  size_t begin = 0;
  for (const size_t end : body_ends_) {
    bodies_.push_back(Body(runs_).subspan(begin, end - begin));
    begin = end;
  }
  body_ends_.clear();
  sort_by(bodies_, [](Body body) { return body.front().first; });
  return bodies_;
}

}  // namespace sandlot
