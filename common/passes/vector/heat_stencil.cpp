#include "common/passes/vector/heat_stencil.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/vector/heat_stencil.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/passes/vector/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

using Row = std::array<uint8_t, strip_cells>;

// What the materials of a strip say about each of its cells.
struct Properties {
  alignas(64) std::array<Row, 4> faces;
  alignas(64) Row airy;  // all ones or none
  alignas(64) Row hot;
  alignas(64) Row cold;
};

HWY_INLINE void look_up_properties(const World& world, const HeatTables& tables, Index first,
                                   const std::array<int, 4>& offsets, Properties& out) {
  const ByteTag tag;
  const Bytes first_loose = bytes_of(world.rules().first_loose_id());
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Index at = first + lane;
    const Bytes ids = load_ids(world, at);
    Bytes own = hn::Zero(tag);
    Bytes hot = own;
    Bytes cold = own;
    std::array<Bytes, 4> others{own, own, own, own};
    // Most cells are among their like, and then one look serves for all.
    const int id = id_of(world.material(at));
    Bytes unlike = hn::Xor(ids, bytes_of(id));
    for (const int offset : offsets)
      unlike = hn::Or(unlike, hn::Xor(load_ids(world, at + offset), ids));
    const bool all_alike = hn::AllTrue(tag, hn::Eq(unlike, own));
    if (all_alike) {
      others.fill(own = bytes_of(tables.conductivity[id]));
      hot = bytes_of(tables.hot_from[id]);
      cold = bytes_of(tables.cold_from[id]);
    }
    for (uint64_t blocks = all_alike ? 0 : tables.blocks; blocks != 0; blocks &= blocks - 1) {
      const Block block(std::countr_zero(blocks));
      own = hn::Or(own, block.look_up(tables.conductivity.data(), ids));
      hot = hn::Or(hot, block.look_up(tables.hot_from.data(), ids));
      cold = hn::Or(cold, block.look_up(tables.cold_from.data(), ids));
      for (int face = 0; face < 4; ++face) {
        const Bytes beside = load_ids(world, at + offsets[face]);
        others[face] = hn::Or(others[face], block.look_up(tables.conductivity.data(), beside));
      }
    }
    for (int face = 0; face < 4; ++face) {
      hn::Store(hn::Min(own, others[face]), tag, &out.faces[face][lane]);
    }
    hn::Store(hn::VecFromMask(tag, hn::Lt(ids, first_loose)), tag, &out.airy[lane]);
    hn::Store(hot, tag, &out.hot[lane]);
    hn::Store(cold, tag, &out.cold[lane]);
  }
}

using HeatTag = hn::CappedTag<Heat, strip_cells / 2>;
using Heats = hn::Vec<HeatTag>;
constexpr int heat_lanes = static_cast<int>(hn::MaxLanes(HeatTag()));
static_assert(from_celsius(max_celsius) - from_celsius(min_celsius) <= INT16_MAX);

HWY_INLINE Heats heats_of(int value) { return hn::Set(HeatTag(), static_cast<Heat>(value)); }

// Reads the bytes as signed.
HWY_INLINE Heats load_wide(const uint8_t* from) {
  return hn::PromoteTo(
      HeatTag(), hn::LoadU(hn::Rebind<int8_t, HeatTag>(), reinterpret_cast<const int8_t*>(from)));
}

// A sum of flows in 1024ths. It is too large for 16 bits, and wider lanes would be half as many, so
// it is kept in two parts.
struct Flow {
  Heats wholes = hn::Zero(HeatTag());  // each term rounded
  Heats low_bits = hn::Zero(HeatTag());

  HWY_INLINE void add(Heats difference, Heats conductivity) {
    wholes = hn::Add(wholes, hn::MulFixedPoint15(difference, hn::ShiftLeft<5>(conductivity)));
    low_bits = hn::Add(low_bits, hn::Mul(difference, conductivity));
  }
  // To the nearest whole, with halves away from zero.
  HWY_INLINE Heats rounded() const {
    const Heats rest = hn::Sub(low_bits, hn::ShiftLeft<10>(wholes));
    const Heats negative = hn::ShiftRight<15>(hn::Add(wholes, hn::ShiftRight<10>(rest)));
    return hn::Add(wholes, hn::ShiftRight<10>(hn::Add(hn::Add(rest, negative), heats_of(512))));
  }
};

void warm_strip(const World& world, const HeatTables& tables, bool shave, WarmedStrip& out) {
  const HeatTag tag;
  const Heats zero = hn::Zero(tag);
  const Index first = first_cell(out.strip);
  const std::array offsets{-1, 1, -world.stride(), world.stride()};
  Properties properties;
  look_up_properties(world, tables, first, offsets, properties);

  uint64_t peaks = 0;
  uint64_t ordinary = 0;
  uint64_t same = 0;
  uint64_t cool = 0;
  for (int lane = 0; lane < strip_cells; lane += heat_lanes) {
    const Heat* heats = world.heats(first + lane);
    const Heats heat = hn::LoadU(tag, heats);
    const Heats cold = hn::ShiftRight<15>(heat);
    const auto at_room = hn::Eq(heat, zero);

    // Flows are summed as seen from the cell's own side of room temperature: more is outwards.
    const Heats loses = hn::IfThenZeroElse(at_room, load_wide(&properties.airy[lane]));
    Flow flow{.low_bits = hn::And(loses, heats_of(-airy_least_loss))};
    flow.add(hn::Neg(hn::Abs(heat)), hn::And(loses, heats_of(airy_loss)));
    Heats gains = zero;
    for (int face = 0; face < 4; ++face) {
      const Heats other = hn::LoadU(tag, heats + offsets[face]);
      const Heats difference = hn::Sub(hn::Xor(other, cold), hn::Xor(heat, cold));
      const Heats conductivity = load_wide(&properties.faces[face][lane]);
      flow.add(difference, conductivity);
      gains = hn::Max(gains, hn::Min(difference, conductivity));
    }
    const auto peak = hn::AndNot(at_room, hn::Eq(gains, zero));
    Heats size = hn::Add(hn::Abs(heat), flow.rounded());
    if (shave) {
      const Heats shaving = hn::Add(heats_of(1), hn::ShiftRight<shave_shift>(size));
      size = hn::Sub(size, hn::IfThenElseZero(hn::And(peak, hn::Gt(size, zero)), shaving));
    }
    const Heats after = hn::Sub(hn::Xor(size, cold), cold);
    hn::Store(after, tag, &out.heats[lane]);

    const Heats coarse = hn::ShiftRight<coarse_heat_shift>(after);
    peaks |= to_bits(tag, peak, lane);
    same |= to_bits(tag, hn::Eq(after, heat), lane);
    cool |= to_bits(tag, hn::Eq(after, zero), lane);
    ordinary |= to_bits(tag,
                        hn::And(hn::Lt(coarse, load_wide(&properties.hot[lane])),
                                hn::Gt(coarse, load_wide(&properties.cold[lane]))),
                        lane);
  }
  out.peaks = peaks;
  out.suspects = ~ordinary;
  out.changed = ~same;
  out.warm = ~cool;
}

}  // namespace

HeatStencil heat_stencil() { return warm_strip; }

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HeatTables::HeatTables(const Ruleset& rules) {
  const auto coarse = [](int celsius) { return from_celsius(celsius) >> coarse_heat_shift; };
  for (const Material material : rules.materials()) {
    const MaterialSpec& s = rules.spec(material);
    int hot = s.holds_heat ? INT8_MIN : INT8_MAX;
    if (s.heated.into) hot = std::min(hot, coarse(s.heated.celsius));
    if (s.fuel.celsius > 0) hot = std::min(hot, coarse(s.fuel.celsius));
    const int id = id_of(material);
    conductivity[id] = static_cast<uint8_t>(s.conductivity);
    hot_from[id] = static_cast<uint8_t>(hot);
    cold_from[id] = static_cast<uint8_t>(s.cooled.into ? coarse(s.cooled.celsius) : INT8_MIN);
  }
}

void HeatTables::narrow_to(const World& world) {
  blocks = uint64_t{1} << id_of(world.rules().named().wall) / 16;  // which the padding is made of
  for (int id = 0; id < world.rules().material_count(); ++id) {
    blocks |= uint64_t{world.count(material_with_id(id)) > 0} << id / 16;
  }
}

HWY_EXPORT(heat_stencil);

HeatStencil best_heat_stencil() { return HWY_DYNAMIC_DISPATCH(heat_stencil)(); }

}  // namespace sandlot
#endif
