#include "common/passes/vector/air_stencil.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/vector/air_stencil.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/passes/vector/shorts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

// The greatest Courant number: advection goes no further in a tick than this much of a block.
constexpr int max_carry = one * 7 / 16;
constexpr int friction = one / 400;
constexpr int nearly_still = 12;
constexpr int wind_grip = one / 100;
constexpr int viscosity = one / 256;
constexpr int conduction = one / 40;
constexpr int warming = one / 8;
constexpr int cooling = one / 300;
constexpr int swelling_rate = one / 10;
constexpr int condensing = one / 4;
constexpr int buoyancy_per_quarter = one / 320;

// Exponential decay, and one unit more so that it reaches 0. Only a value near 0 loses that unit in
// every tick, or gentle draughts would die.
HWY_INLINE Shorts loss(const AirStencil& s, Shorts values, int fraction) {
  const Shorts one_more = within(values, 1);
  return hn::Add(times(values, all(fraction)),
                 s.leaks ? one_more : hn::IfThenZeroElse(reaches(values, nearly_still), one_more));
}

HWY_INLINE Shorts pressure_at(const AirStencil& s, BlockIndex at) {
  return hn::Add(load(s.air[Air::excess] + at), hn::ShiftRight<1>(load(s.air[Air::warmth] + at)));
}

// What a field gains by advection along one axis: Lax-Wendroff, with a little added diffusion.
// `twice_speed` is the sum of two faces' speeds. The gradient across a closed face is 0.
HWY_INLINE Shorts carried(const int16_t* field, int next, Shorts twice_speed, Shorts way_back,
                          Shorts way_on, int spreading = viscosity) {
  const Shorts here = load(field);
  const Shorts behind = hn::IfThenElseZero(is_set(way_back), hn::Sub(here, load(field - next)));
  const Shorts ahead = hn::IfThenElseZero(is_set(way_on), hn::Sub(load(field + next), here));
  const Shorts half = hn::ShiftLeft<1>(within(twice_speed, max_carry / 4));
  const Shorts square = times(half, half);
  const Shorts smoothing = hn::Add(hn::Add(square, hn::ShiftLeft<1>(square)),
                                   hn::Add(hn::ShiftRight<4>(hn::Abs(half)), all(spreading)));
  return hn::Sub(times(hn::Sub(ahead, behind), smoothing), times(hn::Add(ahead, behind), half));
}

struct Axis {
  const int16_t* speed;
  const int16_t* way;
  int next;
};

// The speed on the faces along one axis, after advection along both.
HWY_INLINE Shorts carried_speed(Axis along, Axis across) {
  const Shorts speed = load(along.speed);
  const auto both = [&](const int16_t* field) {
    return hn::Add(load(field), load(field + along.next));
  };
  const auto narrower = [&](const int16_t* way) {
    return hn::Min(load(way), load(way + along.next));
  };
  const Shorts cross =
      times(hn::Add(both(across.speed), both(across.speed - across.next)), all(one / 2));
  const Shorts gain =
      hn::SaturatedAdd(carried(along.speed, along.next, hn::Add(speed, speed), all(1), all(1)),
                       carried(along.speed, across.next, cross, narrower(across.way - across.next),
                               narrower(across.way)));
  return hn::SaturatedAdd(speed, gain);
}

// A warmth, clamped between 0 and the glow.
HWY_INLINE Shorts held_by(Shorts glow, Shorts warmth) {
  return hn::Min(hn::Max(warmth, hn::Min(glow, all(0))), hn::Max(glow, all(0)));
}

HWY_INLINE Shorts next_warmth(const AirStencil& s, BlockIndex at, Axis right, Axis down) {
  const int16_t* field = s.air[Air::warmth] + at;
  Shorts warmth = load(field);
  for (const Axis axis : {right, down}) {
    const Shorts twice_speed = hn::Add(load(axis.speed - axis.next), load(axis.speed));
    warmth =
        hn::SaturatedAdd(warmth, carried(field, axis.next, twice_speed, load(axis.way - axis.next),
                                         load(axis.way), conduction));
  }
  warmth = within(warmth, max_air_speed);
  const Shorts glow = load(&s.ways->glow[at]);
  // It quickly gains what it lacks of the glow, and slowly loses what it has beyond that.
  const Shorts held = held_by(glow, warmth);
  warmth = hn::Add(warmth, hn::Sub(times(hn::Sub(glow, held), all(warming)),
                                   loss(s, hn::Sub(warmth, held), cooling)));
  return hn::And(warmth, load(&s.ways->room[at]));
}

}  // namespace

void push(const AirStencil& s, BlockIndex first) {
  for (BlockIndex at = first; at < first + tile_blocks; at += short_lanes) {
    const Shorts pressure = pressure_at(s, at);
    const auto pushed = [&](Shorts speed, int next, const Plane<int16_t>& ways) {
      speed = hn::SaturatedAdd(speed, hn::Sub(pressure, pressure_at(s, at + next)));
      return hn::IfThenElseZero(is_set(load(&ways[at])), within(speed, max_air_speed));
    };
    const int16_t* warmth = s.air[Air::warmth] + at;
    const Shorts lift = times(hn::Add(load(warmth), load(warmth + s.stride)),
                              all(buoyancy_per_quarter * s.gravity));
    store(pushed(load(s.air[Air::rightward] + at), 1, s.ways->right), &s.draft->pushed_right[at]);
    store(pushed(hn::Sub(load(s.air[Air::downward] + at), lift), s.stride, s.ways->down),
          &s.draft->pushed_down[at]);
  }
}

void draft(const AirStencil& s, BlockIndex first) {
  AirDraft& out = *s.draft;
  for (BlockIndex at = first; at < first + tile_blocks; at += short_lanes) {
    const Axis right{&out.pushed_right[at], &s.ways->right[at], 1};
    const Axis down{&out.pushed_down[at], &s.ways->down[at], s.stride};
    const Shorts pressure = pressure_at(s, at);
    const auto flow = [&](Air::Field field, Axis axis, Axis across, int wind, int16_t* speeds,
                          int16_t* fluxes) {
      const Shorts way = load(axis.way);
      const Shorts fall = hn::Sub(pressure, pressure_at(s, at + axis.next));
      Shorts speed = within(carried_speed(axis, across), max_air_speed);
      speed = hn::Sub(speed, loss(s, hn::Sub(speed, all(wind)), wind == 0 ? friction : wind_grip));
      // Friction that exactly balanced a pressure gradient would let a trickle run for ever.
      if (s.leaks && wind == 0) {
        speed =
            hn::Sub(speed, hn::IfThenElseZero(is_set(load(s.air[field] + at)), within(speed, 1)));
      }
      speed = hn::IfThenElseZero(is_set(way), speed);
      store(speed, speeds + at);
      // A little air diffuses down the pressure gradient, which damps the shortest waves.
      store(times(hn::Add(speed, times(fall, all(one / 8))), way), fluxes + at);
    };
    flow(Air::rightward, right, down, s.wind, out.rightward.data(), out.flux_right.data());
    flow(Air::downward, down, right, 0, out.downward.data(), out.flux_down.data());
    store(next_warmth(s, at, right, down), &out.warmth[at]);
  }
}

AirOutcome commit(const AirStencil& s, BlockIndex first) {
  const AirDraft& draft = *s.draft;
  AirOutcome outcome;
  for (BlockIndex at = first; at < first + tile_blocks; at += short_lanes) {
    const Shorts before = pressure_at(s, at);
    const Shorts flux_right = load(&draft.flux_right[at]);
    const Shorts flux_down = load(&draft.flux_down[at]);
    const Shorts inflow = hn::Add(hn::Sub(load(&draft.flux_right[at - 1]), flux_right),
                                  hn::Sub(load(&draft.flux_down[at - s.stride]), flux_down));
    Shorts excess = within(hn::Add(load(s.air[Air::excess] + at), inflow), max_excess);
    const Shorts swelling = load(s.air[Air::swelling] + at);
    const Shorts swollen = loss(s, swelling, swelling_rate);
    excess = within(hn::Add(excess, swollen), max_excess);
    const Shorts warmth = load(&draft.warmth[at]);
    const Shorts leak = hn::IfThenZeroElse(hn::Or(reaches(excess, least_pressure), is_set(warmth)),
                                           within(excess, 1));
    if (s.leaks) excess = hn::Sub(excess, leak);
    // Most steam is not cells but excess pressure. A very cold surface condenses that, and so draws
    // more.
    const Shorts glow = load(&s.ways->glow[at]);
    excess =
        hn::Sub(excess, hn::IfThenElseZero(hn::Lt(glow, all(0)), times(excess, all(condensing))));
    // A block that is filled only for a moment, as by a splash, has its air back afterwards.
    excess = hn::Sub(excess, hn::AndNot(load(&s.ways->room[at]), loss(s, excess, one / 16)));

    const Shorts rightward = load(&draft.rightward[at]);
    const Shorts downward = load(&draft.downward[at]);
    Shorts motion =
        hn::Or(hn::Or(hn::Or(flux_right, flux_down), hn::Or(rightward, downward)), leak);
    Shorts contents = all(0);
    const auto keep = [&](Air::Field field, Shorts values) {
      motion = hn::Or(motion, hn::Xor(values, load(s.air[field] + at)));
      contents = hn::Or(contents, values);
      store(values, s.air[field] + at);
    };
    keep(Air::excess, excess);
    keep(Air::swelling, hn::Sub(swelling, swollen));
    keep(Air::rightward, rightward);
    keep(Air::downward, downward);
    keep(Air::warmth, warmth);
    motion = hn::Or(motion, hn::Xor(warmth, held_by(glow, warmth)));

    const Shorts after = pressure_at(s, at);
    const Shorts fastest =
        hn::Max(hn::Max(hn::Abs(rightward), hn::Abs(load(&draft.rightward[at - 1]))),
                hn::Max(hn::Abs(downward), hn::Abs(load(&draft.downward[at - s.stride]))));
    outcome.windy |=
        static_cast<BlockSet>(to_bits(ShortTag(), reaches(fastest, least_breeze), at - first));
    outcome.filled |= any(is_set(contents));
    outcome.lively |= any(is_set(motion));
    outcome.pressed |= any(reaches(hn::Max(hn::Abs(before), hn::Abs(after)), least_pressure));
    outcome.strained |= any(reaches(after, least_strain));
  }
  return outcome;
}

PerBlock<int> block_warmths(const World& world, Strip strip, const TileCells& open) {
  const int down = world.layout().strip_stride();
  const int first_loose = world.rules().first_loose_id();
  alignas(64) std::array<int16_t, strip_cells> columns{};
  // A heat is divided by 16 before it is added, and a surface counts as two cells.
  const auto add = [&](uint64_t cells, Index first, int weight) {
    for (int lane = 0; lane < strip_cells && cells != 0; lane += short_lanes) {
      const Shorts heats = times(load(world.heats(first + lane)), all(weight * one / block_cells));
      const Shorts wanted = hn::IfThenElseZero(from_bits(ShortTag(), cells, lane), heats);
      store(hn::SaturatedAdd(load(&columns[lane]), wanted), &columns[lane]);
    }
  };
  uint64_t above = ~ids_below(world, strip - down, first_loose);
  uint64_t level = ~ids_below(world, strip, first_loose);
  for (int y = 0; y < block_side; ++y, strip += down) {
    const uint64_t below = ~ids_below(world, strip + down, first_loose);
    const Index first = first_cell(strip);
    const auto blocks = [&](Index at) {
      return uint64_t{id_of(world.material(at)) >= first_loose};
    };
    add(open[y], first, 1);
    add(open[y] & above, first - world.stride(), 2);
    add(open[y] & below, first + world.stride(), 2);
    add(open[y] & (level << 1 | blocks(first - 1)), first - 1, 2);
    add(open[y] & (level >> 1 | blocks(first + strip_cells) << 63), first + 1, 2);
    above = std::exchange(level, below);
  }
  PerBlock<int> warmths;
  for (size_t block = 0; block < tile_blocks; ++block) {
    const int16_t* of = &columns[block * block_side];
    warmths[block] = (of[0] + of[1] + of[2] + of[3]) * warmth_per_degree / heat_per_degree;
  }
  return warmths;
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(push);
HWY_EXPORT(draft);
HWY_EXPORT(commit);
HWY_EXPORT(block_warmths);

void push_air(const AirStencil& stencil, BlockIndex first) {
  HWY_DYNAMIC_DISPATCH(push)(stencil, first);
}
void draft_air(const AirStencil& stencil, BlockIndex first) {
  HWY_DYNAMIC_DISPATCH(draft)(stencil, first);
}
AirOutcome commit_air(const AirStencil& stencil, BlockIndex first) {
  return HWY_DYNAMIC_DISPATCH(commit)(stencil, first);
}
PerBlock<int> warmth_of_blocks(const World& world, Strip strip, const TileCells& open) {
  return HWY_DYNAMIC_DISPATCH(block_warmths)(world, strip, open);
}

}  // namespace sandlot
#endif
