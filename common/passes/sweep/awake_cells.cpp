#include <bit>

#include "common/passes/motion/falling.hpp"
#include "common/passes/motion/sideways.hpp"
#include "common/passes/reactions/react.hpp"
#include "common/passes/sweep/sweeps.hpp"
#include "common/state/bulk_writer.hpp"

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
  const uint64_t waiting = ~world.waking().moved().cells(strip);
  if (waiting == 0) return;
  const int strip_stride = world.layout().strip_stride();
  const Index first = first_cell(strip);
  const Planes planes = BulkWriter(world).planes();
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
      if (fallen.by_distance[rows] != 0)
        BulkWriter(world).moved_down(strip, fallen.by_distance[rows], rows);
    }
  }

  const uint64_t sinking =
      scan.sinking & waiting & ~world.waking().moved().cells(strip + strip_stride);
  if (sinking != 0) {
    Sunk sunk = std::popcount(sinking) >= strip_fall.worth_from
                    ? strip_fall.sink(step.rules, planes, dice, first, sinking)
                    : Sunk{.untried = sinking};
    for_each_bit(sunk.untried, [&](int bit) {
      sunk.cells |= uint64_t{sink(step.rules, planes, dice, first + bit)} << bit;
    });
    world.waking().keep_awake(strip, sinking);
    BulkWriter(world).moved_down(strip, sunk.cells, 1);
  }
}

void move_row_down(const StepContext& step, const Scanner& scanner, int y) {
  const World& world = step.world;
  const uint64_t columns =
      world.waking().changed_columns(y) | world.waking().changed_columns(y + 1);
  for_each_bit(columns, [&](int column) {
    move_strip_down(step, scanner, world.layout().strip(column, y));
  });
}

// Returns whether any cell acted.
template <int direction, Rule rule>
bool visit_strip(const StepContext& step, Strip strip, Scan scan) {
  const World& world = step.world;
  const uint64_t awake =
      (world.waking().changed_cells_near(strip)) & ~world.waking().moved().cells(strip);
  if (awake == 0) return false;

  const Candidates candidates = scan(world, strip, awake);
  bool acted = false;
  for (uint64_t pending = awake & candidates.now; pending != 0;) {
    const int bit = Order<direction>::first(pending);
    pending &= Order<direction>::after(bit);
    if (const Reach reach = rule(step, first_cell(strip) + bit); reach > 0) {
      pending |= candidates.if_disturbed & Order<direction>::next(bit, reach);
      pending &= ~world.waking().moved().cells(strip);
      acted = true;
    }
  }
  return acted;
}

template <int direction, Rule rule>
void visit_awake(const StepContext& step, int y, Scan scan) {
  const Layout& layout = step.world.layout();
  for (uint64_t columns = step.world.waking().changed_columns_near(y); columns != 0;) {
    const int column = Order<direction>::first(columns);
    if (visit_strip<direction, rule>(step, layout.strip(column, y), scan)) {
      columns |= Order<direction>::next(column, 2) & layout.all_columns();
    }
    columns &= Order<direction>::after(column);
  }
}

template <Rule rule>
void visit_awake_row(const StepContext& step, int y, Scan scan) {
  if (row_direction(step, y) > 0) {
    visit_awake<1, rule>(step, y, scan);
  } else {
    visit_awake<-1, rule>(step, y, scan);
  }
}

}  // namespace

void react_in_row(const StepContext& step, const Scanner& scanner, int y) {
  visit_awake_row<react>(step, y, scanner.reactive);
}

void move_in_row(const StepContext& step, const Scanner& scanner, int y) {
  if (step.climate.gravity > 0) move_row_down(step, scanner, y);
  visit_awake_row<move_sideways>(step, y, scanner.sideways);
}

}  // namespace sandlot
