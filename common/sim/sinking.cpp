#include "common/sim/sinking.hpp"

#include "common/sim/falling.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/sim/sinking.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/sim/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

constexpr MaterialSet viscous =
    MaterialSet::where([](Material material) { return spec(material).flow.value < always.value; });
constexpr Odds free_ease = ease_of(always) * ease_of(always);

// The first draw of Dice::luck() for each of these questions.
HWY_INLINE Words first_draws(Words questions) {
  const hn::RebindToUnsigned<WordTag> tag;
  auto bits = hn::BitCast(tag, questions);
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), hn::Set(tag, scramblers[0]));
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<13>(bits)), hn::Set(tag, scramblers[1]));
  return hn::BitCast(WordTag(), hn::ShiftRight<16>(bits));
}

// Exchanges the states of those of `cells` that sink, and returns which they are.
HWY_INLINE uint64_t sink_states(Planes planes, Dice dice, Index first, uint64_t cells) {
  const WordTag tag;
  const Words zero = hn::Zero(tag);
  const uint32_t question = dice.question(first, Purpose::column);
  const uint32_t apart = dice.question(first + 1, Purpose::column) - question;
  Words questions = hn::Add(words_of(question), hn::Mul(hn::Iota(tag, 0), words_of(apart)));
  uint64_t sank = 0;
  for (int lane = 0; lane < strip_cells; lane += word_lanes) {
    auto* here = reinterpret_cast<int32_t*>(planes.states + first + lane);
    const Words upper = hn::LoadU(tag, here);
    const Words lower = hn::LoadU(tag, here + planes.stride);
    const auto grounded =
        hn::Eq(hn::And(upper, words_of(word_of({.fall = INT8_MIN, .drift = -1}))), zero);
    const auto lucky = hn::Lt(first_draws(questions), words_of(free_ease.value));
    const auto sinks = hn::And(from_bits(tag, cells, lane), hn::And(grounded, lucky));
    const Words stopped = hn::AndNot(words_of(word_of({.fall = -1})), upper);
    hn::StoreU(hn::IfThenElse(sinks, lower, upper), tag, here);
    hn::StoreU(hn::IfThenElse(sinks, stopped, lower), tag, here + planes.stride);
    sank |= to_bits(tag, sinks, lane);
    questions = hn::Add(questions, words_of(apart * word_lanes));
  }
  return sank;
}

Sunk sink_strip(Planes planes, Dice dice, Index first, uint64_t sinking) {
  const ByteTag tag;
  auto* upper = reinterpret_cast<int8_t*>(planes.materials + first);
  int8_t* lower = upper + planes.stride;
  Sunk sunk;
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const auto either = hn::Or(in_set(viscous, hn::LoadU(tag, upper + lane)),
                               in_set(viscous, hn::LoadU(tag, lower + lane)));
    sunk.untried |= sinking & to_bits(tag, either, lane);
  }
  sunk.cells = sink_states(planes, dice, first, sinking & ~sunk.untried);
  for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
    const auto sank = from_bits(tag, sunk.cells, lane);
    const Bytes heavier = hn::LoadU(tag, upper + lane);
    const Bytes lighter = hn::LoadU(tag, lower + lane);
    hn::StoreU(hn::IfThenElse(sank, lighter, heavier), tag, upper + lane);
    hn::StoreU(hn::IfThenElse(sank, heavier, lighter), tag, lower + lane);
  }
  return sunk;
}

}  // namespace

StripSinker strip_sinker() { return {sink_strip, 3 * strip_cells / 4 / word_lanes}; }

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(strip_sinker);

StripSinker best_strip_sinker() { return HWY_DYNAMIC_DISPATCH(strip_sinker)(); }

}  // namespace sandlot
#endif
