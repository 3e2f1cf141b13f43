#include <bit>

#include "common/passes/falling.hpp"
#include "common/passes/react.hpp"
#include "common/passes/sideways.hpp"
#include "common/passes/sweep.hpp"

namespace sandlot {
namespace {

// Walks the bits of a mask in a row's direction.
template <int direction>
struct Order {
  static int first(uint64_t bits) {
    return direction > 0 ? std::countr_zero(bits) : 63 - std::countl_zero(bits);
  }
  // The bits that come after `bit`.
  static uint64_t after(int bit) {
    return direction > 0 ? ~uint64_t{1} << bit : ~(~uint64_t{0} << bit);
  }
  // The `count` bits that come after `bit`.
  static uint64_t next(int bit, int count) {
    const int last = bit + direction * count;
    return last < 0 || last > 63 ? after(bit) : after(bit) & ~after(last);
  }
};

void move_strip_down(const StepContext& step, const Scanner& scanner, Strip strip) {
  World& world = step.world;
  const uint64_t waiting = ~world.moved().cells(strip);
  if (waiting == 0) return;
  const int strip_stride = world.layout().strip_stride();
  const Index first = first_cell(strip);
  const Planes planes = world.planes();
  const Dice dice = step.dice;
  const StripFall& strip_fall = scanner.strip_fall;
  ColumnScan scan;
  scanner.columns(world, strip, scan);

  if (const uint64_t falling = scan.falling & waiting; falling != 0) {
    Fallen fallen =
        std::popcount(falling) >= strip_fall.worth_from
            ? strip_fall.fall(step.cushions, planes, dice, first, falling, scan.clearance)
            : Fallen{.untried = falling};
    for_each_bit(fallen.untried, [&](int bit) {
      const int distance = fall(step, planes, dice, first + bit, scan.clearance[bit]);
      fallen.by_distance[distance] |= uint64_t{1} << bit;
    });
    for (int rows = 1; rows <= max_cells_per_tick; ++rows) {
      if (fallen.by_distance[rows] != 0) world.moved_down(strip, fallen.by_distance[rows], rows);
    }
  }

  const uint64_t sinking = scan.sinking & waiting & ~world.moved().cells(strip + strip_stride);
  if (sinking != 0) {
    Sunk sunk = std::popcount(sinking) >= strip_fall.worth_from
                    ? strip_fall.sink(step.rules, planes, dice, first, sinking)
                    : Sunk{.untried = sinking};
    for_each_bit(sunk.untried, [&](int bit) {
      sunk.cells |= uint64_t{sink(step.rules, planes, dice, first + bit)} << bit;
    });
    world.keep_awake(strip, sinking);
    world.moved_down(strip, sunk.cells, 1);
  }
}

void move_row_down(const StepContext& step, const Scanner& scanner, int y) {
  const World& world = step.world;
  const uint64_t columns = world.stirred().columns(y) | world.stirred().columns(y + 1) |
                           world.moved().columns(y) | world.moved().columns(y + 1);
  for_each_bit(columns, [&](int column) {
    move_strip_down(step, scanner, world.layout().strip(column, y));
  });
}

// Returns whether any cell acted.
template <int direction, Rule rule>
bool visit_strip(const StepContext& step, Strip strip, Scan scan) {
  const World& world = step.world;
  const uint64_t awake = (world.stirred().cells_near(strip) | world.moved().cells_near(strip)) &
                         ~world.moved().cells(strip);
  if (awake == 0) return false;

  const Candidates candidates = scan(world, strip, awake);
  bool acted = false;
  for (uint64_t pending = awake & candidates.now; pending != 0;) {
    const int bit = Order<direction>::first(pending);
    pending &= Order<direction>::after(bit);
    if (const Reach reach = rule(step, first_cell(strip) + bit); reach > 0) {
      pending |= candidates.if_disturbed & Order<direction>::next(bit, reach);
      pending &= ~world.moved().cells(strip);
      acted = true;
    }
  }
  return acted;
}

template <int direction, Rule rule>
void visit_awake(const StepContext& step, int y, Scan scan) {
  const Layout& layout = step.world.layout();
  for (uint64_t columns = awake_columns(step.world, y); columns != 0;) {
    const int column = Order<direction>::first(columns);
    if (visit_strip<direction, rule>(step, layout.strip(column, y), scan)) {
      columns |= Order<direction>::next(column, 2) & layout.all_columns();
    }
    columns &= Order<direction>::after(column);
  }
}

template <int direction>
void sweep_row(const StepContext& step, const Scanner& scanner, int y, SweepParts parts) {
  step.world.prefetch_row(y - 3, step.world.keeps_tags());
  if (parts.reactions) visit_awake<direction, react>(step, y, scanner.reactive);
  if (!parts.motion) return;
  if (step.climate.gravity > 0) move_row_down(step, scanner, y);
  visit_awake<direction, move_sideways>(step, y, scanner.sideways);
}

}  // namespace

void sweep_awake(const StepContext& step, const Scanner& scanner, SweepParts parts) {
  const World& world = step.world;
  // In a world with nothing reactive and no conductor, nothing in the sweep can make one.
  const MaterialSets& sets = step.rules.sets();
  parts.reactions =
      parts.reactions && (world.holds_any(sets.reactive) || world.holds_any(sets.conductors));
  if (!parts.reactions && !parts.motion) return;
  for_each_awake_row(world, [&](int y) {
    if (row_direction(step, y) > 0) {
      sweep_row<1>(step, scanner, y, parts);
    } else {
      sweep_row<-1>(step, scanner, y, parts);
    }
  });
}

}  // namespace sandlot
