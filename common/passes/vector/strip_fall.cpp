#include "common/passes/vector/strip_fall.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/vector/strip_fall.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/passes/vector/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

constexpr Odds free_ease = ease_of(always) * ease_of(always);

// The first draw of Dice::luck() for each cell of a strip, a vector at a time.
class Draws {
 public:
  HWY_INLINE Draws(Dice dice, Index first) {
    const uint32_t question = dice.question(first, Purpose::column);
    const uint32_t apart = dice.question(first + 1, Purpose::column) - question;
    questions_ = hn::Add(words_of(question), hn::Mul(hn::Iota(WordTag(), 0), words_of(apart)));
    onward_ = words_of(apart * word_lanes);
  }

  HWY_INLINE Words next() {
    const hn::RebindToUnsigned<WordTag> tag;
    auto bits = hn::BitCast(tag, questions_);
    questions_ = hn::Add(questions_, onward_);
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), hn::Set(tag, scramblers[0]));
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<13>(bits)), hn::Set(tag, scramblers[1]));
    return hn::BitCast(WordTag(), hn::ShiftRight<16>(bits));
  }

 private:
  Words questions_;
  Words onward_;
};

HWY_INLINE Words times_65536ths(Words words, int factor) {
  return hn::ShiftRight<16>(hn::Mul(words, words_of(factor)));
}

// All of a fall that does not depend on what it ends on.
struct alignas(4) Drop {
  uint8_t distance;
  uint8_t speed;        // 0 for a cell that is flying
  uint16_t unhindered;  // more than any speed, unless it runs into something
};
using Drops = std::array<Drop, strip_cells>;

HWY_INLINE void plan_drops(const State* states, Draws draws, const Clearances& clearances,
                           Drops& drops) {
  const WordTag tag;
  for (int lane = 0; lane < strip_cells; lane += word_lanes) {
    const Words state = hn::LoadU(tag, reinterpret_cast<const int32_t*>(states + lane));
    const Words clearance =
        hn::PromoteTo(tag, hn::LoadU(hn::Rebind<uint8_t, WordTag>(), &clearances[lane]));
    const Words fall_and_drift = hn::And(hn::ShiftRight<8>(state), words_of(0xffff));
    const Words speed = hn::Min(hn::Add(fall_and_drift, words_of(1)), words_of(max_speed));
    const Words fifths = hn::Add(hn::Add(speed, speed), times_65536ths(draws.next(), 5));
    const Words reach = hn::Max(times_65536ths(fifths, 65536 / 5 + 1), words_of(1));
    const Words unhindered = hn::IfThenElseZero(hn::Lt(reach, clearance), words_of(INT8_MAX << 16));
    const Words drop =
        hn::Or(hn::Or(hn::Min(reach, clearance), hn::ShiftLeft<8>(speed)), unhindered);
    hn::StoreU(hn::IfThenElseZero(hn::Lt(fall_and_drift, words_of(128)), drop), tag,
               reinterpret_cast<int32_t*>(&drops[lane]));
  }
}

HWY_INLINE Words load_drops(const Drops& drops, int lane) {
  return hn::Load(WordTag(), reinterpret_cast<const int32_t*>(&drops[lane]));
}

HWY_INLINE uint64_t going_by(const Drops& drops, int distance) {
  uint64_t cells = 0;
  for (int lane = 0; lane < strip_cells; lane += word_lanes) {
    const Words distances = hn::And(load_drops(drops, lane), words_of(0xff));
    cells |= to_bits(WordTag(), hn::Eq(distances, words_of(distance)), lane);
  }
  return cells;
}

// Drops `cells`, which all go by `distance`, and returns those that it did: all but any that land.
// Nothing slows those that are `plunging`. Speeds stay in the byte where a state has its fall.
HWY_INLINE uint64_t drop_together(Planes row, const Drops& drops, uint64_t cells, int distance,
                                  uint64_t plunging) {
  const WordTag tag;
  const int offset = distance * row.stride;
  const Words fall_bits = words_of(State{.fall = -1}.word());
  uint64_t fell = 0;
  for (int lane = 0; lane < strip_cells; lane += word_lanes) {
    auto* here = reinterpret_cast<int32_t*>(row.states + lane);
    const Words drop = load_drops(drops, lane);
    Words allowed = hn::Or(hn::Load(tag, here + offset + row.stride), hn::ShiftRight<8>(drop));
    if (plunging != 0)
      allowed = hn::Or(allowed, hn::VecFromMask(tag, from_bits(tag, plunging, lane)));
    const Words speed = hn::Min(hn::And(drop, fall_bits), hn::And(allowed, fall_bits));
    const auto falls = hn::And(from_bits(tag, cells, lane), hn::Gt(speed, hn::Zero(tag)));
    const Words upper = hn::Load(tag, here);
    const Words lower = hn::Load(tag, here + offset);
    const Words arriving = hn::Or(hn::AndNot(fall_bits, upper), speed);
    hn::Store(hn::IfThenElse(falls, lower, upper), tag, here);
    hn::Store(hn::IfThenElse(falls, arriving, lower), tag, here + offset);
    fell |= to_bits(tag, falls, lane);
  }
  exchange_lanes(ByteTag(), reinterpret_cast<uint8_t*>(row.materials), offset, fell);
  return fell;
}

template <bool cushioned>
HWY_INLINE Fallen drop_cells(const MaterialSet* cushions, Planes planes, Dice dice, Index first,
                             uint64_t falling, const Clearances& clearances) {
  const ByteTag tag;
  const Planes row{planes.materials + first, planes.states + first, planes.stride};
  uint64_t over_gas = 0;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const Bytes under =
        hn::LoadU(tag, reinterpret_cast<uint8_t*>(row.materials + row.stride + lane));
    over_gas |= to_bits(tag, hn::Not(hn::Eq(under, hn::Zero(tag))), lane);
  }
  alignas(64) Drops drops;
  plan_drops(row.states, Draws(dice, first), clearances, drops);

  Fallen fallen{.untried = falling & over_gas};
  // Those in a cloud mostly go equally far. The rest are taken one by one.
  uint64_t left = falling & ~over_gas;
  for (uint64_t unseen = left; std::popcount(unseen) >= crowd_of_cells;) {
    const int distance = drops[std::countr_zero(unseen)].distance;
    const uint64_t cells = unseen & going_by(drops, distance);
    unseen &= ~cells;
    if (distance == 0 || std::popcount(cells) < crowd_of_cells) continue;
    const uint64_t plunging =
        cushioned ? ids_in(row.materials + (distance + 1) * row.stride, *cushions) : 0;
    fallen.by_distance[distance] = drop_together(row, drops, cells, distance, plunging);
    fallen.untried |= cells & ~fallen.by_distance[distance];
    left &= ~cells;
  }
  for (; left != 0; left &= left - 1) {
    const int bit = std::countr_zero(left);
    const auto [distance, speed, unhindered] = drops[bit];
    const Index to = bit + distance * row.stride;
    int allowed = speed_allowed_by(row.states[to + row.stride]) | unhindered;
    if (cushioned) allowed |= INT8_MAX * int{cushions->contains(row.materials[to + row.stride])};
    const int arrives_at = std::min<int>(speed, allowed);
    if (arrives_at == 0) [[unlikely]] {
      fallen.untried |= left & -left;
    } else {
      row.exchange(bit, to, row.states[bit].falling_at(arrives_at));
      fallen.by_distance[distance] |= left & -left;
    }
  }
  return fallen;
}

Fallen drop_strip(const MaterialSet* cushions, Planes planes, Dice dice, Index first,
                  uint64_t falling, const Clearances& clearances) {
  return cushions != nullptr
             ? drop_cells<true>(cushions, planes, dice, first, falling, clearances)
             : drop_cells<false>(cushions, planes, dice, first, falling, clearances);
}

// Exchanges the states of those of `cells` that sink, and returns which they are.
HWY_INLINE uint64_t sink_states(Planes planes, Dice dice, Index first, uint64_t cells) {
  const WordTag tag;
  const Words zero = hn::Zero(tag);
  Draws draws(dice, first);
  uint64_t sank = 0;
  for (int lane = 0; lane < strip_cells; lane += word_lanes) {
    auto* here = reinterpret_cast<int32_t*>(planes.states + first + lane);
    const Words upper = hn::LoadU(tag, here);
    const Words lower = hn::LoadU(tag, here + planes.stride);
    const auto grounded = hn::Eq(hn::And(upper, words_of(flying_bits.word())), zero);
    const auto lucky = hn::Lt(draws.next(), words_of(free_ease.value));
    const auto sinks = hn::And(from_bits(tag, cells, lane), hn::And(grounded, lucky));
    const Words stopped = hn::AndNot(words_of(State{.fall = -1}.word()), upper);
    hn::StoreU(hn::IfThenElse(sinks, lower, upper), tag, here);
    hn::StoreU(hn::IfThenElse(sinks, stopped, lower), tag, here + planes.stride);
    sank |= to_bits(tag, sinks, lane);
  }
  return sank;
}

Sunk sink_strip(const Ruleset& rules, Planes planes, Dice dice, Index first, uint64_t sinking) {
  const MaterialSet& viscous = rules.sets().viscous;
  const ByteTag tag;
  auto* upper = reinterpret_cast<uint8_t*>(planes.materials + first);
  const uint8_t* lower = upper + planes.stride;
  Sunk sunk;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const auto either = hn::Or(in_set(viscous, hn::LoadU(tag, upper + lane)),
                               in_set(viscous, hn::LoadU(tag, lower + lane)));
    sunk.untried |= sinking & to_bits(tag, either, lane);
  }
  sunk.cells = sink_states(planes, dice, first, sinking & ~sunk.untried);
  exchange_lanes(tag, upper, planes.stride, sunk.cells);
  return sunk;
}

}  // namespace

StripFall strip_fall() { return {drop_strip, sink_strip, 3 * strip_cells / 4 / word_lanes}; }

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(strip_fall);

StripFall best_strip_fall() { return HWY_DYNAMIC_DISPATCH(strip_fall)(); }

}  // namespace sandlot
#endif
