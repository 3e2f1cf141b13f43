#include "common/passes/vector/scan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/vector/scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/passes/vector/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

constexpr ByteTag tag;

// What a ruleset says of a vector of ids.
class Classes {
 public:
  HWY_INLINE explicit Classes(const Ruleset& rules)
      : sets_(rules.sets()),
        first_loose_(bytes_of(rules.first_loose_id())),
        first_solid_(bytes_of(rules.first_solid_id())) {}

  HWY_INLINE auto airy(Bytes ids) const { return hn::Lt(ids, first_loose_); }
  HWY_INLINE auto loose(Bytes ids) const {
    return hn::AndNot(airy(ids), hn::Lt(ids, first_solid_));
  }
  HWY_INLINE auto liquid(Bytes ids) const { return in_set(sets_.liquids, ids); }
  HWY_INLINE auto fluid(Bytes ids) const { return in_set(sets_.fluids, ids); }
  HWY_INLINE auto yields(Bytes other, Bytes mover) const {
    return hn::And(hn::Lt(other, mover), fluid(other));
  }
  HWY_INLINE auto sinks(Bytes upper, Bytes lower) const {
    const auto heavier = hn::And(hn::And(loose(upper), loose(lower)), hn::Lt(lower, upper));
    return hn::And(heavier, hn::Or(liquid(upper), liquid(lower)));
  }

 private:
  const MaterialSets& sets_;
  Bytes first_loose_;
  Bytes first_solid_;
};

void measure_clearance(const World& world, Index first, ColumnScan& scan) {
  const Classes is(world.rules());
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    if (scan.falling >> lane << (64 - byte_lanes) == 0) continue;
    Bytes open = bytes_of(-1);
    Bytes clearance = hn::Zero(tag);
    for (int depth = 1; depth <= max_clearance; ++depth) {
      const Bytes ids = load_ids(world, first + lane + depth * world.stride());
      open = hn::And(open, hn::VecFromMask(tag, is.airy(ids)));
      clearance = hn::Sub(clearance, open);
    }
    hn::Store(clearance, tag, &scan.clearance[lane]);
  }
}

void scan_columns(const World& world, Strip strip, ColumnScan& scan) {
  const Classes is(world.rules());
  const Index first = first_cell(strip);
  uint64_t falling = 0;
  uint64_t on_lighter = 0;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Bytes here = load_ids(world, first + lane);
    const Bytes under = load_ids(world, first + lane + world.stride());
    falling |= to_bits(tag, hn::And(is.loose(here), is.airy(under)), lane);
    on_lighter |= to_bits(tag, hn::And(is.loose(here), hn::Lt(under, here)), lane);
  }
  scan.falling = falling;
  for (int lane = 0; lane < strip_cells && on_lighter != falling; lane += byte_lanes) {
    const Bytes under = load_ids(world, first + lane + world.stride());
    scan.sinking |= to_bits(tag, is.sinks(load_ids(world, first + lane), under), lane);
  }
  measure_clearance(world, first, scan);
}

Candidates scan_reactive(const World& world, Strip strip, uint64_t /*awake*/) {
  const MaterialSets& sets = world.rules().sets();
  uint64_t reactive = 0;
  uint64_t conducting = 0;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Bytes here = load_ids(world, first_cell(strip) + lane);
    reactive |= to_bits(tag, in_set(sets.reactive, here), lane);
    conducting |= to_bits(tag, in_set(sets.conductors, here), lane);
  }
  if (conducting != 0) reactive |= states_with(world, strip, conducting, {.life = 0xff});
  return {reactive, reactive};
}

// At least the cells that rest on something, with a lighter fluid beside them and under that.
uint64_t on_slopes(const World& world, Strip strip) {
  const Classes is(world.rules());
  uint64_t fluid_beside = 0;
  uint64_t fluid_under = 0;
  uint64_t lighter_left = 0;
  uint64_t lighter_right = 0;
  uint64_t lighter_under = 0;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Index at = first_cell(strip) + lane;
    const Index under = at + world.stride();
    const Bytes here = load_ids(world, at);
    const Bytes left = hn::Max(load_ids(world, at - 1), load_ids(world, under - 1));
    const Bytes right = hn::Max(load_ids(world, at + 1), load_ids(world, under + 1));
    fluid_beside |= to_bits(tag, is.fluid(here), lane);
    fluid_under |= to_bits(tag, is.fluid(load_ids(world, under)), lane);
    lighter_left |= to_bits(tag, hn::Lt(left, here), lane);
    lighter_right |= to_bits(tag, hn::Lt(right, here), lane);
    lighter_under |= to_bits(tag, hn::Lt(load_ids(world, under), here), lane);
  }
  const uint64_t firm = ~(fluid_beside & fluid_under);
  const uint64_t open = (lighter_left & ~(firm << 1)) | (lighter_right & ~(firm >> 1));
  return open & ~(lighter_under & fluid_under);
}

Candidates scan_sideways(const World& world, Strip strip, uint64_t awake) {
  const Classes is(world.rules());
  uint64_t gas = 0;
  uint64_t grains = 0;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Bytes here = load_ids(world, first_cell(strip) + lane);
    gas |= to_bits(tag, hn::AndNot(hn::Eq(here, hn::Zero(tag)), is.airy(here)), lane);
    grains |= to_bits(tag, is.loose(here), lane);
  }
  const uint64_t waiting = grains & ~world.waking().moved().cells(strip);
  if ((waiting & awake) == 0) return {gas, gas | waiting};
  const uint64_t sliding = waiting & on_slopes(world, strip);
  const uint64_t moving = states_with(world, strip, waiting & awake & ~sliding, moving_bits);
  return {.now = gas | sliding | moving, .if_disturbed = gas | waiting};
}

LiquidScan scan_liquid(const World& world, Strip strip, uint64_t changed, uint64_t& moving) {
  const Classes is(world.rules());
  const Index first = first_cell(strip);
  uint64_t liquid = 0;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    liquid |= to_bits(tag, is.liquid(load_ids(world, first + lane)), lane);
  }
  moving = (moving & ~changed) | states_with(world, strip, liquid & changed, moving_bits);
  LiquidScan scan{.still = liquid & ~moving};
  if (scan.still == 0) return {};

  uint64_t sinking = 0;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Index at = first + lane;
    const Bytes here = load_ids(world, at);
    sinking |= to_bits(tag, is.sinks(here, load_ids(world, at + world.stride())), lane);
    scan.grains |= to_bits(tag, is.loose(here), lane);
    scan.joined |= to_bits(tag, hn::Eq(here, load_ids(world, at - 1)), lane);
    scan.surface |= to_bits(tag, is.yields(load_ids(world, at - world.stride()), here), lane);
  }
  scan.grains &= ~liquid;
  scan.surface &= liquid;
  return with_suspension(world, strip, scan, sinking);
}

}  // namespace

Scanner scanner() {
  return {hwy::TargetName(HWY_TARGET), scan_columns, scan_reactive, scan_sideways, scan_liquid};
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(scanner);

Scanner best_scanner() { return HWY_DYNAMIC_DISPATCH(scanner)(); }

}  // namespace sandlot
#endif
