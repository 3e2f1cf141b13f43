// The pool's tiles are worked on as vectors. Its surface is small, and is visited block by block.
#include "common/passes/vector/projection.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/vector/projection.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/passes/vector/shorts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

using Axis = BlockFields::Axis;

// In sixteenths of a block. A surface any nearer to a block's middle would make the solver stiff.
constexpr int min_surface_distance = 4;
// The solver's pressures have so many more bits than the stored ones.
constexpr int pressure_bits = 2;
// Four faces of four cells can add up this much within 16 bits.
constexpr int max_face_speed = 2000;

// Halves round towards 0. So no side is favoured, and the errors are a slight friction that brings
// a small wave to an end.
HWY_INLINE Shorts halved(Shorts values) {
  return hn::ShiftRight<1>(values - hn::ShiftRight<15>(values));
}

// Averaging speeds onto faces adds numerical viscosity. So, as in FLIP, a block keeps most of the
// difference between its own speed and its faces'.
constexpr int kept_eighths = 7;
HWY_INLINE Shorts kept_detail(Shorts difference) {
  const Shorts rounding = all(4) + hn::ShiftRight<15>(difference);
  return difference - hn::ShiftRight<3>(difference * all(8 - kept_eighths) + rounding);
}
HWY_INLINE int kept_detail(int difference) { return difference * kept_eighths / 8; }

HWY_INLINE Flags is_inside(const BlockFields& f, BlockIndex at) {
  return hn::Eq(load(&f.role[at]), all(inside));
}

// What a fall in the solver's pressure adds to the speed of a face.
HWY_INLINE Shorts push(Shorts fall, Shorts mobility) {
  static_assert(lightness_of_water == one >> (3 + 7));
  return times(hn::ShiftLeft<3>(within(fall, INT16_MAX >> 3)), hn::ShiftLeft<7>(mobility));
}

// The solver's grid covers just the tiles with blocks inside the pool.
class Box {
 public:
  explicit Box(const PoolBlocks& pool) {
    for (const PoolTile& tile : pool.tiles) {
      const auto [x, y] = tile.place;
      if (tile.inside != 0) tiles_ = tiles_.united({x, y, x + 1, y + 1});
    }
  }
  Size size() const { return {tiles_.width() * tile_blocks, (tiles_.height() + 1) / 2 * 2}; }
  int first_of(const PoolTile& tile) const {
    return (tile.place.y - tiles_.top) * size().width + (tile.place.x - tiles_.left) * tile_blocks;
  }

 private:
  Rect tiles_;
};

HWY_INLINE void store_wide(Shorts values, int32_t* to) {
#if HWY_TARGET == HWY_SCALAR
  *to = hn::GetLane(values);
#else
  const hn::Repartition<int32_t, ShortTag> wide;
  hn::StoreU(hn::PromoteTo(wide, hn::LowerHalf(values)), wide, to);
  hn::StoreU(hn::PromoteTo(wide, hn::UpperHalf(hn::Half<ShortTag>(), values)), wide,
             to + short_lanes / 2);
#endif
}

// Calls `visit(axis, face, neighbour)` for each open face of a block that has the pool's inside
// beyond it.
template <class Visit>
HWY_INLINE void for_each_face_inwards(BlockFields& f, BlockIndex at, Visit visit) {
  for (Axis* axis : {&f.across, &f.down}) {
    const int next = axis->next;
    if (f.role[at + next] == inside && axis->aperture[at] != 0) visit(*axis, at, at + next);
    if (f.role[at - next] == inside && axis->aperture[at - next] != 0)
      visit(*axis, at - next, at - next);
  }
}

// Pressure is 0 at the surface, which lies as far from a block's middle as the two fills say.
void set_up_surface(BlockFields& f, const PoolBlocks& pool) {
  static constexpr auto nearness = [] {
    std::array<int, 2 * block_cells + 1> by_fills{};
    for (int fills = 0; fills < std::ssize(by_fills); ++fills)
      by_fills[fills] = 256 * block_cells / std::max(fills - block_cells / 2, min_surface_distance);
    return by_fills;
  }();
  for (const PoolTile& tile : pool.tiles) {
    for_each_bit(tile.fringe, [&](int block) HWY_ATTR {
      const BlockIndex at = tile.first + block;
      for_each_face_inwards(f, at, [&](Axis& axis, int face, int full) {
        axis.mobility[face] =
            static_cast<int16_t>(f.lightness[full] * nearness[f.fill[full] + f.fill[at]] >> 8);
        if ((tile.bare >> block & 1) == 0) return;
        f.across.speed[at] = f.across.speed[full];
        f.down.speed[at] = f.down.speed[full];
      });
    });
  }
}

// A face counts only between two blocks of the pool's inside, or between one and its fringe.
HWY_INLINE void guess_faces(const BlockFields& f, Axis& axis, BlockIndex at, int pull) {
  const BlockIndex next = at + axis.next;
  const Shorts roles = load(&f.role[at]) + load(&f.role[next]);
  const Flags counts = hn::Gt(roles, all(2 * fringe));
  const Shorts width = hn::IfThenElseZero(counts, load(&axis.aperture[at]));
  const Shorts own = load(&axis.speed[at]);
  const Shorts other = load(&axis.speed[next]);
  // The fuller block counts for more.
  const Shorts lean = hn::ShiftLeft<10>(load(&f.fill[next]) - load(&f.fill[at]));
  const Shorts before = halved(own + other) + times(other - own, lean);
  const Shorts mobility =
      hn::IfThenElse(hn::Eq(roles, all(2 * inside)),
                     hn::ShiftRight<1>(load(&f.lightness[at]) + load(&f.lightness[next])),
                     load(&axis.mobility[at]));
  const Shorts fall = hn::SaturatedSub(load(&f.pressure[at]), load(&f.pressure[next]));
  const Shorts pushed =
      push(hn::ShiftLeft<pressure_bits>(within(fall, INT16_MAX >> pressure_bits)), mobility);
  store(width, &axis.width[at]);
  store(before, &axis.before[at]);
  store(mobility, &axis.mobility[at]);
  store(within(before + all(pull) + pushed, max_face_speed), &axis.after[at]);
}

HWY_INLINE void pose_problem(const BlockFields& f, BlockIndex at, PressureGrid& grid, int to) {
  const Flags here = is_inside(f, at);
  Shorts inflow = all(0);
  Shorts vent = all(0);
  const auto along = [&](const Axis& axis, BlockField& conductances) HWY_ATTR {
    const BlockIndex back = at - axis.next;
    const Shorts near = load(&axis.width[back]);
    const Shorts far = load(&axis.width[at]);
    inflow = inflow + near * load(&axis.after[back]) - far * load(&axis.after[at]);
    const Shorts onward = hn::IfThenElseZero(here, far * load(&axis.mobility[at]));
    const Shorts inward = hn::IfThenElseZero(is_inside(f, at + axis.next), onward);
    vent = vent + onward - inward +
           hn::IfThenZeroElse(is_inside(f, back), near * load(&axis.mobility[back]));
    store_wide(inward, &conductances[to]);
  };
  along(f.across, grid.right);
  along(f.down, grid.down);
  store_wide(hn::IfThenElseZero(here, vent), &grid.vent[to]);
  store_wide(hn::IfThenElseZero(here, inflow), &grid.wanted[to]);
}

// The speed at the top of a block that is peeling off a ceiling, where pressure is 0.
int peeling_speed(const BlockFields& f, BlockIndex at, int gravity) {
  const int lift = (f.pressure[at] * 2 << pressure_bits) * f.lightness[at] / lightness_of_water;
  return std::clamp(f.down.speed[at] + gravity - lift, -max_fine_speed, max_fine_speed);
}

// A closed face is at rest, whatever the block was doing.
HWY_INLINE void update_blocks(const BlockFields& f, Axis& axis, BlockIndex at) {
  const Shorts own = load(&axis.speed[at]);
  Shorts faces = all(0);
  Shorts detail = all(0);
  for (const BlockIndex face : {at, at - axis.next}) {
    const Flags closed = hn::Eq(load(&axis.width[face]), all(0));
    faces = faces + hn::IfThenZeroElse(closed, load(&axis.after[face]));
    detail = detail + hn::IfThenZeroElse(closed, own - load(&axis.before[face]));
  }
  const Shorts pushed = halved(faces + kept_detail(detail));
  const Shorts slowed = pushed - times(pushed, hn::ShiftLeft<5>(load(&f.drag[at])));
  store(hn::IfThenElse(is_inside(f, at), within(slowed, max_fine_speed), own), &axis.speed[at]);
}

// The quotient by a count of up to four.
HWY_INLINE int16_t mean_of(int sum, int count) {
  static constexpr std::array shares{0, 4096, 2048, 1366, 1024};
  return static_cast<int16_t>(
      std::clamp(sum * shares[count] / 4096, -max_fine_speed, max_fine_speed));
}

// A block of the fringe goes with the faces that it shares with the pool. Along the surface, where
// it has none, it gains what the blocks beside it gain, and is drawn towards their speed.
HWY_INLINE void update_fringe(Axis& axis, const Axis& other, BlockIndex at) {
  const int own = axis.speed[at];
  int sum = 0;
  int count = 0;
  for (const BlockIndex face : {at, at - axis.next}) {
    if (axis.width[face] == 0) continue;
    sum += axis.after[face] + kept_detail(own - axis.before[face]);
    ++count;
  }
  const auto follow = [&](BlockIndex full) {
    int twice = 0;
    for (const BlockIndex face : {full, full - axis.next}) {
      if (axis.width[face] != 0) twice += axis.after[face] + kept_detail(own - axis.before[face]);
    }
    sum += twice / 2;
    ++count;
  };
  if (count == 0) {
    if (other.width[at] != 0) follow(at + other.next);
    if (other.width[at - other.next] != 0) follow(at - other.next);
  }
  axis.speed[at] = mean_of(sum, count);
}

// Each block of the outskirts takes the mean speed of its neighbours that already have one.
void extend_speeds(BlockFields& f, const PoolBlocks& pool) {
  size_t ring = 0;
  for (size_t i = 0; i < pool.outskirts.size(); ++i) {
    const BlockIndex at = pool.outskirts[i];
    if (at == 0) {
      for (; ring < i; ++ring) f.role[pool.outskirts[ring]] = outskirts;
      ++ring;
      continue;
    }
    Point sum;
    int count = 0;
    for (const int by : {1, -1, f.down.next, -f.down.next}) {
      const int known = int{f.role[at + by] != no_role};
      sum = sum + Point{f.across.speed[at + by] * known, f.down.speed[at + by] * known};
      count += known;
    }
    f.across.speed[at] = mean_of(sum.x, count);
    f.down.speed[at] = mean_of(sum.y, count);
  }
}

}  // namespace

void project(BlockFields& f, const PoolBlocks& pool, int gravity, Multigrid& solver) {
  const Box box(pool);
  PressureGrid& grid = solver.grids.front();
  grid.reset(box.size());
  const auto for_each_vector = [&](BlockSet PoolTile::*blocks, auto visit) HWY_ATTR {
    for (const PoolTile& tile : pool.tiles) {
      if ((tile.inside | tile.*blocks) == 0) continue;
      for (int lane = 0; lane < tile_blocks; lane += short_lanes)
        visit(tile.first + lane, box.first_of(tile) + lane);
    }
  };
  const auto for_each_peeling = [&](auto visit) HWY_ATTR {
    for (const PoolTile& tile : pool.tiles) {
      for_each_bit(tile.peeling,
                   [&](int block) { visit(tile.first + block, box.first_of(tile) + block); });
    }
  };

  set_up_surface(f, pool);
  for_each_vector(&PoolTile::fringe, [&](BlockIndex at, int) HWY_ATTR {
    guess_faces(f, f.across, at, 0);
    guess_faces(f, f.down, at, gravity);
  });
  for_each_vector(&PoolTile::inside,
                  [&](BlockIndex at, int to) HWY_ATTR { pose_problem(f, at, grid, to); });
  for_each_peeling([&](BlockIndex at, int to) {
    grid.vent[to] += 2 * block_side * f.lightness[at];
    grid.wanted[to] += block_side * peeling_speed(f, at, gravity);
  });
  int32_t* wanted = grid.wanted.data();
  for (int at = 0, end = grid.size.width * grid.size.height; at < end; ++at)
    wanted[at] *= lightness_of_water;
  if (!pool.is_open) {
    // With no surface at zero pressure the system would be singular, so one block is vented.
    const PoolTile& tile = pool.tiles.front();
    grid.vent[box.first_of(tile) + std::countr_zero(tile.inside)] = block_side * lightness_of_water;
  }

  solve_pressure(solver, {.least_rounds = pool.is_new ? 3 : 1, .most_rounds = 3});

  BlockFields::Field& correction = f.spare;
  for (const PoolTile& tile : pool.tiles) {
    int16_t* HWY_RESTRICT to = &correction[tile.first];
    if (tile.inside == 0) {
      std::fill_n(to, tile_blocks, 0);
      continue;
    }
    const int32_t* HWY_RESTRICT from = &solver.pressure[box.first_of(tile)];
    for (int block = 0; block < tile_blocks; ++block)
      to[block] = static_cast<int16_t>(std::min(std::max(from[block], -INT16_MAX), +INT16_MAX));
  }
  for_each_vector(&PoolTile::fringe, [&](BlockIndex at, int) HWY_ATTR {
    const Shorts own = load(&correction[at]);
    for (Axis* axis : {&f.across, &f.down}) {
      const Shorts fall = hn::SaturatedSub(own, load(&correction[at + axis->next]));
      const Shorts after = load(&axis->after[at]) + push(fall, load(&axis->mobility[at]));
      store(within(after, max_fine_speed), &axis->after[at]);
    }
    const Shorts stored = times(own, all(one >> pressure_bits));
    store(hn::SaturatedAdd(load(&f.pressure[at]), stored), &f.pressure[at]);
  });
  std::vector<int> peeling;
  for_each_peeling([&](BlockIndex at, int) { peeling.push_back(peeling_speed(f, at, gravity)); });
  for_each_vector(&PoolTile::inside, [&](BlockIndex at, int) HWY_ATTR {
    update_blocks(f, f.across, at);
    update_blocks(f, f.down, at);
  });
  auto top = peeling.begin();
  for_each_peeling([&](BlockIndex at, int) {
    f.down.speed[at] = mean_of(2 * f.down.speed[at] + std::max(*top++, 0), 2);
  });
  for (const PoolTile& tile : pool.tiles) {
    for_each_bit(tile.fringe, [&](int block) HWY_ATTR {
      update_fringe(f.across, f.down, tile.first + block);
      update_fringe(f.down, f.across, tile.first + block);
    });
  }
  extend_speeds(f, pool);
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(project);

void project_speeds(BlockFields& fields, const PoolBlocks& pool, int gravity, Multigrid& solver) {
  HWY_DYNAMIC_DISPATCH(project)(fields, pool, gravity, solver);
}

}  // namespace sandlot
#endif
