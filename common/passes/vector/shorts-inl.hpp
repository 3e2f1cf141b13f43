// Vectors with 16 bits for each block, in which air and liquid flow. Highway includes this file
// once for each instruction set, which is what the unusual guard is for.
#if defined(SANDLOT_SHORTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SANDLOT_SHORTS_INL
#undef SANDLOT_SHORTS_INL
#else
#define SANDLOT_SHORTS_INL
#endif

#include "common/base/blocks.hpp"
#include "common/passes/vector/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {

using ShortTag = hn::CappedTag<int16_t, tile_blocks>;
using Shorts = hn::Vec<ShortTag>;
using Flags = hn::Mask<ShortTag>;
constexpr int short_lanes = static_cast<int>(hn::MaxLanes(ShortTag()));

// Fractions are in 32768ths.
constexpr int one = 32768;

HWY_INLINE Shorts all(int value) { return hn::Set(ShortTag(), static_cast<int16_t>(value)); }
HWY_INLINE Shorts load(const int16_t* from) { return hn::LoadU(ShortTag(), from); }
HWY_INLINE void store(Shorts values, int16_t* to) { hn::StoreU(values, ShortTag(), to); }
HWY_INLINE Shorts within(Shorts values, int limit) {
  return hn::Min(hn::Max(values, all(-limit)), all(limit));
}
HWY_INLINE Flags is_set(Shorts values) { return hn::Not(hn::Eq(values, all(0))); }
HWY_INLINE Flags reaches(Shorts values, int least) {
  return hn::Gt(hn::Abs(values), all(least - 1));
}
HWY_INLINE bool any(Flags flags) { return !hn::AllFalse(ShortTag(), flags); }

HWY_INLINE Shorts times(Shorts values, Shorts fraction) {
#if HWY_TARGET == HWY_WASM
  return Shorts{wasm_i16x8_q15mulr_sat(values.raw, fraction.raw)};
#elif HWY_TARGET == HWY_SCALAR
  return all((hn::GetLane(values) * hn::GetLane(fraction) + one / 2) >> 15);
#else
  return hn::MulFixedPoint15(values, fraction);
#endif
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
