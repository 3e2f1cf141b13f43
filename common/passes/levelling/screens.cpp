#include "common/passes/levelling/screens.hpp"

#include "common/passes/displacement.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {

std::vector<Index> beyond_screens(const World& world, Run run) {
  const Material liquid = world.material(run.first);
  std::vector<Index> beyond;
  const auto cross = [&](Index at, Point way) {
    const Index end = beyond_screen(world, at, way);
    for (; at != end; at += way.x + way.y * world.stride()) {
      if (!lets_through(world, at, liquid)) return;
    }
    beyond.push_back(end);
  };
  const MaterialSet& screens = world.rules().sets().screens;
  if (screens.contains(world.material(run.first - 1))) cross(run.first - 1, {-1, 0});
  if (screens.contains(world.material(run.last + 1))) cross(run.last + 1, {1, 0});
  for (const int way : {-1, 1}) {
    const Run beside{run.first + way * world.stride(), run.last + way * world.stride()};
    for (Strip strip = strip_of(beside.first); strip <= strip_of(beside.last); ++strip) {
      for_each_bit(cells_in_set(world, strip, screens), [&](int bit) {
        const Index at = first_cell(strip) + bit;
        if (at >= beside.first && at <= beside.last &&
            world.material(at - way * world.stride()) == liquid)
          cross(at, {0, way});
      });
    }
  }
  return beyond;
}

void wake_around_screens(World& world) {
  const MaterialSet& screens = world.rules().sets().screens;
  if (!world.rules().features().displacement || !world.holds_any(screens)) return;
  std::vector<Index> ends;
  const Rect rows = world.waking().changed_rows();
  for (int y = rows.top; y < rows.bottom; ++y) {
    for_each_bit(world.waking().changed_columns(y), [&](int column) {
      const Strip strip = world.layout().strip(column, y);
      for_each_bit(world.waking().changed_cells(strip) & cells_in_set(world, strip, screens),
                   [&](int bit) {
                     for (const Point way : faces)
                       ends.push_back(beyond_screen(world, first_cell(strip) + bit, way));
                   });
    });
  }
  for (const Index at : ends) {
    if (world.rules().is_liquid(world.material(at))) world.waking().wake_now(at);
  }
}

}  // namespace sandlot
