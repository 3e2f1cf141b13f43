#include "common/passes/vector/sorting.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/vector/sorting.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/passes/vector/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

uint64_t random_bits(Dice dice, Index at) {
  const uint32_t low = scramble(dice.question(at, Purpose::flow));
  return uint64_t{scramble(low)} << 32 | low;
}

}  // namespace

void sort(World& world, Dice dice, const Bitmap& within) {
  const Layout& layout = world.layout();
  const MaterialSets& sets = world.rules().sets();
  const ByteTag tag;
  const Rect rows = within.rows();
  std::array<uint64_t, max_world_side / strip_cells> risen{};  // into the row below
  for (int y = rows.bottom - 1; y >= rows.top; --y) {
    for (int column = 0; column < layout.columns(); ++column) {
      const Strip strip = layout.strip(column, y);
      const Strip under = strip + layout.strip_stride();
      uint64_t cells = within.cells(strip) & within.cells(under) & ~std::exchange(risen[column], 0);
      if (cells == 0) continue;
      uint64_t heavier = 0;
      for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
        const Bytes lower = load_ids(world, first_cell(under) + lane);
        heavier |= to_bits(tag, hn::Lt(lower, load_ids(world, first_cell(strip) + lane)), lane);
      }
      cells &= heavier;
      if (cells == 0) continue;
      // A hole under runny liquid is left for a spilt drop to fill.
      const uint64_t runny = ids_in(world, strip, sets.runny);
      const uint64_t on_fluid = ids_in(world, under, sets.runny) |
                                ids_below(world, under, world.rules().first_loose_id());
      cells &=
          (runny & ~ids_below(world, under, 1)) | (ids_in(world, strip, sets.settling) & on_fluid);
      const Index at = first_cell(strip);
      risen[column] = cells & (random_bits(dice, at + 1) | random_bits(dice, at + 2));
      exchange_rows(world, strip, risen[column], 1);
    }
  }
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(sort);

void sort_by_weight(World& world, Dice dice, const Bitmap& within) {
  HWY_DYNAMIC_DISPATCH(sort)(world, dice, within);
}

}  // namespace sandlot
#endif
