// Loops over the whole grid are written for the compiler to turn into vectors. The fringe is small,
// and is visited block by block.
#include "common/passes/retired/vector/currents.hpp"

#include "common/base/bitmap.hpp"
#include "common/state/cell.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/retired/vector/currents.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

using Axis = Currents::Axis;
using In = const int32_t* HWY_RESTRICT;
using Out = int32_t* HWY_RESTRICT;

constexpr int max_fine_speed = max_speed * fine_per_speed;
// Sixteenths of a block. A surface any nearer to a block's middle would make the solver stiff.
constexpr int min_surface_distance = 4;

// Rounds to the nearest, and a half towards 0. So no side is favoured, and the errors are a slight
// friction that brings a small wave to an end.
template <int bits>
HWY_INLINE int32_t shifted(int32_t value) {
  return (value + (1 << (bits - 1)) - 1 - (value >> 31)) >> bits;
}

// Averaging speeds onto faces adds numerical viscosity. So, as in FLIP, a block keeps most of the
// difference between its own speed and its faces'.
HWY_INLINE int32_t kept_detail(int32_t difference) { return shifted<3>(difference * 7); }

HWY_INLINE int32_t limited(int32_t speed) {
  return std::min(std::max(speed, -max_fine_speed), max_fine_speed);
}

ptrdiff_t area(const Currents& c) { return ptrdiff_t{c.size.width} * c.size.height; }

void make_room(Currents& c) {
  Rect box;
  for (const Currents::PoolTile& part : c.tiles) {
    const CellTile* tile = part.tile;
    box = box.united({tile->place.x, tile->place.y, tile->place.x + 1, tile->place.y + 1});
  }
  c.origin = {box.left, box.top};
  c.size = {box.width() * tile_blocks, (box.height() + 1) / 2 * 2};
  for (Axis* axis : {&c.across, &c.down}) {
    for (BlockField* field : {&axis->speed, &axis->aperture}) field->reset(c.size);
    for (BlockField* field : {&axis->stretch, &axis->mobility, &axis->before, &axis->after})
      field->resize(c.size);
  }
  for (BlockField* field : {&c.inside, &c.mass, &c.fill, &c.lightness, &c.drag})
    field->reset(c.size);
  c.fringe.clear();
  c.solver.grids.front().reset(c.size);
}

template <class T>
HWY_INLINE void widen(const PerBlock<T>& from, Out to) {
  for (int block = 0; block < tile_blocks; ++block) to[block] = from[block];
}

HWY_INLINE void widen(Nibbles from, Out to) {
  for (int block = 0; block < tile_blocks; ++block) to[block] = nibble(from, block);
}

// A face counts only between two blocks of the pool, or between one and its fringe.
Nibbles faces_between(BlockSet inside, BlockSet fringe, BlockSet next_inside,
                      BlockSet next_fringe) {
  return cells_of((inside & (next_inside | next_fringe)) | (fringe & next_inside));
}

void gather(const Currents::PoolTile& part, Currents& c) {
  const CellTile& tile = *part.tile;
  const int first = c.first_block_of(tile);
  widen(tile.drift, &c.across.speed[first]);
  widen(tile.fall, &c.down.speed[first]);
  widen(tile.mass, &c.mass[first]);
  widen(tile.fill, &c.fill[first]);
  widen(tile.lightness, &c.lightness[first]);
  widen(tile.drag, &c.drag[first]);
  Out inside = &c.inside[first];
  for (int block = 0; block < tile_blocks; ++block) {
    inside[block] = -static_cast<int32_t>(tile.inside >> block & 1);
  }
  for_each_bit(tile.fringe, [&](int block) { c.fringe.push_back(first + block); });

  if (const CellTile* below = part.below) {
    widen(apertures_down(tile.open, below->open) &
              faces_between(tile.inside, tile.fringe, below->inside, below->fringe),
          &c.down.aperture[first]);
  }
  static constexpr CellTile closed{};
  const CellTile* found = part.right;
  const CellTile& right = found != nullptr ? *found : closed;
  const auto next = [](BlockSet own, BlockSet rights) { return own >> 1 | (rights & 1) << 15; };
  widen(apertures_to_right(tile.open, right.open) & faces_between(tile.inside, tile.fringe,
                                                                  next(tile.inside, right.inside),
                                                                  next(tile.fringe, right.fringe)),
        &c.across.aperture[first]);
}

// `next` is how far it is to the block beyond a face.
void set_up_faces(const Currents& c, ptrdiff_t next, In speed, In aperture, Out before,
                  Out mobility, Out conductance) {
  In mass = c.mass.data();
  In inside = c.inside.data();
  In lightness = c.lightness.data();
  for (ptrdiff_t at = 0, end = area(c); at < end; ++at) {
    const int32_t share = block_cells + mass[at + next] - mass[at];
    before[at] = shifted<5>(speed[at] * 32 + (speed[at + next] - speed[at]) * share);
    mobility[at] = (lightness[at] + lightness[at + next]) >> 1;
    conductance[at] = aperture[at] * mobility[at] & inside[at] & inside[at + next];
  }
}

// Calls `visit(axis, face, neighbour)` for each open face of a block.
template <class Visit>
HWY_INLINE void for_each_face(Currents& c, int at, Visit visit) {
  for (const auto& [axis, next] : {std::pair(&c.across, 1), std::pair(&c.down, c.size.width)}) {
    if (axis->aperture[at] != 0) visit(*axis, at, at + next);
    if (axis->aperture[at - next] != 0) visit(*axis, at - next, at - next);
  }
}

// Pressure is 0 at the surface, which lies as far from a block's middle as the two fills say.
void set_up_surface(Currents& c) {
  PressureGrid& grid = c.solver.grids.front();
  for (const int at : c.fringe) {
    for_each_face(c, at, [&](Axis& axis, int face, int full) {
      const int distance =
          std::max(c.fill[full] + c.fill[at] - block_cells / 2, min_surface_distance);
      axis.mobility[face] = c.lightness[full] * block_cells / distance;
      grid.vent[full] += axis.aperture[face] * axis.mobility[face];
    });
  }
  if (!c.fringe.empty()) return;
  // A sealed pool has no surface at zero pressure, so one block is vented, or the system would be
  // singular.
  int first = 0;
  while (c.inside[first] == 0) ++first;
  grid.vent[first] = block_side * lightness_of_water;
}

void find_outflows_wanted(const Currents& c, Out wanted) {
  In wide = c.across.aperture.data();
  In tall = c.down.aperture.data();
  In across = c.across.before.data();
  In down = c.down.before.data();
  In inside = c.inside.data();

  const ptrdiff_t row = c.size.width;
  const int gravity = c.gravity;
  for (ptrdiff_t at = 0, end = area(c); at < end; ++at) {
    const int32_t inflow = wide[at - 1] * across[at - 1] - wide[at] * across[at] +
                           tall[at - row] * (down[at - row] + gravity) -
                           tall[at] * (down[at] + gravity);
    wanted[at] = inflow * lightness_of_water & inside[at];
  }
}

void push_faces(const Currents& c, ptrdiff_t next, int pull, const Axis& axis, Out after) {
  static_assert(lightness_of_water == 1 << 5);
  In pressure = c.solver.pressure.data();
  In aperture = axis.aperture.data();
  In mobility = axis.mobility.data();
  In before = axis.before.data();
  for (ptrdiff_t at = 0, end = area(c); at < end; ++at) {
    const int32_t push = shifted<5>((pressure[at] - pressure[at + next]) * mobility[at]);
    after[at] = limited(before[at] + pull + push) & -static_cast<int32_t>(aperture[at] != 0);
  }
}

// A closed face is at rest, whatever the block was doing.
void update_blocks(const Currents& c, ptrdiff_t next, const Axis& axis, Out speed, Out stretch) {
  In aperture = axis.aperture.data();
  In before = axis.before.data();
  In after = axis.after.data();
  In inside = c.inside.data();
  In drag = c.drag.data();
  for (ptrdiff_t at = 0, end = area(c); at < end; ++at) {
    const int32_t own = speed[at];
    const int32_t far = (own - before[at]) & -static_cast<int32_t>(aperture[at] != 0);
    const int32_t near =
        (own - before[at - next]) & -static_cast<int32_t>(aperture[at - next] != 0);
    const int32_t pushed = shifted<1>(after[at] + after[at - next] + kept_detail(far + near));
    const int32_t slowed = pushed - shifted<10>(pushed * drag[at]);
    speed[at] = (slowed & inside[at]) | (own & ~inside[at]);

    stretch[at] = (after[at] - after[at - next]) & inside[at];
  }
}

// A block of the fringe goes with the faces that it shares with the pool. Along the surface, where
// it has none, it gains what the blocks beside it gain, and is drawn towards their speed.
void update_fringe(Currents& c, int at, Axis& axis, int next) {
  const int32_t own = axis.speed[at];
  int32_t sum = 0;
  int count = 0;
  for (const int face : {at, at - next}) {
    if (axis.aperture[face] == 0) continue;
    sum += axis.after[face] + kept_detail(own - axis.before[face]);
    ++count;
  }
  if (count == 0) {
    for_each_face(c, at, [&](const Axis&, int, int full) {
      int32_t before = 0;
      for (const int face : {full, full - next}) {
        before += axis.aperture[face] != 0 ? axis.before[face] : own;
      }
      sum += shifted<1>(axis.after[full] + axis.after[full - next] + kept_detail(2 * own - before));
      ++count;
    });
  }
  axis.speed[at] = sum / std::max(count, 1);
}

}  // namespace

void project(Currents& c) {
  make_room(c);
  for (const Currents::PoolTile& part : c.tiles) gather(part, c);
  PressureGrid& grid = c.solver.grids.front();
  const int row = c.size.width;
  set_up_faces(c, 1, c.across.speed.data(), c.across.aperture.data(), c.across.before.data(),
               c.across.mobility.data(), grid.right.data());
  set_up_faces(c, row, c.down.speed.data(), c.down.aperture.data(), c.down.before.data(),
               c.down.mobility.data(), grid.down.data());
  set_up_surface(c);
  find_outflows_wanted(c, grid.wanted.data());

  solve_pressure(c.solver, {.least_rounds = 2, .most_rounds = 2, .vent_eighths = 4});

  push_faces(c, 1, 0, c.across, c.across.after.data());
  push_faces(c, row, c.gravity, c.down, c.down.after.data());
  for (const auto& [axis, next] : {std::pair(&c.across, 1), std::pair(&c.down, row)}) {
    update_blocks(c, next, *axis, axis->speed.data(), axis->stretch.data());
    for (const int at : c.fringe) update_fringe(c, at, *axis, next);
  }
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(project);

void find_currents(Currents& currents) { HWY_DYNAMIC_DISPATCH(project)(currents); }

}  // namespace sandlot
#endif
