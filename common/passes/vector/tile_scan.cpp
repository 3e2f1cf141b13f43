#include "common/passes/vector/tile_scan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/vector/tile_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/passes/vector/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {

// The cells of `cells` under which loose cells end on air, gas or runny liquid within a few rows.
uint64_t afloat(const World& world, Strip strip, uint64_t cells) {
  const Ruleset& rules = world.rules();
  uint64_t floating = 0;
  for (int rows = 0; rows < max_afloat_rows && cells != 0; ++rows) {
    strip += world.layout().strip_stride();
    const uint64_t heaped = ids_in(world, strip, rules.sets().settling);
    if ((cells & ~heaped) != 0)
      floating |= cells & ~heaped & ids_below(world, strip, rules.first_solid_id());
    cells &= heaped;
  }
  return floating;
}

TileContents contents_of(const World& world, Strip strip) {
  const Ruleset& rules = world.rules();
  const int down = world.layout().strip_stride();
  TileContents tile;
  uint64_t floating = 0;  // what a cell of this row would be afloat on
  strip += (block_side - 1) * down;
  for (int y = block_side - 1; y >= 0; --y, strip -= down) {
    tile.airy[y] = ids_below(world, strip, rules.first_loose_id());
    if (tile.airy[y] != 0) tile.empty[y] = ids_below(world, strip, 1);
    tile.loose[y] = ids_below(world, strip, rules.first_solid_id()) & ~tile.airy[y];
    if (tile.loose[y] != 0) tile.runny[y] = ids_in(world, strip, rules.sets().runny);
    const uint64_t heaped = tile.loose[y] & ~tile.runny[y];
    if (y == block_side - 1) floating = afloat(world, strip, heaped);
    const uint64_t lying = heaped & ~floating;
    if (lying != 0) tile.settled[y] = lying & ~states_with(world, strip, lying, moving_bits);
    floating = (floating & heaped) | tile.airy[y] | tile.runny[y];
  }
  return tile;
}

TileCells solids_of(const World& world, Strip strip) {
  const Ruleset& rules = world.rules();
  TileCells solids;
  for (int y = 0; y < block_side; ++y, strip += world.layout().strip_stride()) {
    solids[y] = ~ids_below(world, strip, rules.first_solid_id());
    if (solids[y] != 0) solids[y] &= ~ids_in(world, strip, rules.sets().swimmers);
  }
  return solids;
}

TileCells alike(const World& world, Strip strip, TileCells cells, Index model, State bits) {
  const Bytes id = bytes_of(id_of(world.material(model)));
  const Words mask = words_of(bits.word());
  const Words wanted = words_of(bits.word() & world.state(model).word());
  for (int y = 0; y < block_side; ++y) {
    if (cells[y] == 0) continue;
    const Index first = first_cell(strip) + y * world.stride();
    uint64_t same = 0;
    for (int lane = 0; lane < strip_cells; lane += byte_lanes)
      same |= to_bits(ByteTag(), hn::Eq(load_ids(world, first + lane), id), lane);
    cells[y] &= same;
    if (bits == State{}) continue;
    const auto* states = reinterpret_cast<const int32_t*>(world.states(first));
    same = 0;
    for (int lane = 0; lane < strip_cells; lane += word_lanes) {
      const Words masked = hn::And(hn::Load(WordTag(), states + lane), mask);
      same |= to_bits(WordTag(), hn::Eq(masked, wanted), lane);
    }
    cells[y] &= same;
  }
  return cells;
}

uint64_t moving_runny(const World& world, Strip strip) {
  const MaterialSets& sets = world.rules().sets();
  uint64_t cells = ids_in(world, strip, sets.runny);
  if (~cells != 0) {
    const uint64_t on_runny =
        ~cells & ids_in(world, strip + world.layout().strip_stride(), sets.runny);
    if (on_runny != 0) cells |= on_runny & ids_in(world, strip, sets.settling);
  }
  return states_with(world, strip, cells, moving_bits);
}

uint64_t uneven(const World& world, Strip strip, int by) {
  const hn::CappedTag<Heat, strip_cells / 2> tag;
  const Heat* heats = world.heats(first_cell(strip));
  uint64_t cells = 0;
  for (int lane = 0; lane < strip_cells; lane += static_cast<int>(hn::Lanes(tag))) {
    const auto difference =
        hn::Sub(hn::Load(tag, heats + lane), hn::Load(tag, heats + lane - world.stride()));
    cells |=
        to_bits(tag, hn::Gt(hn::Abs(difference), hn::Set(tag, static_cast<Heat>(by - 1))), lane);
  }
  return cells;
}

uint64_t holes(const World& world, Strip strip) {
  const uint64_t empty = ids_below(world, strip, 1);
  return empty == 0 ? 0
                    : empty & ids_in(world, strip - world.layout().strip_stride(),
                                     world.rules().sets().runny);
}

uint64_t plummeting(const World& world, Strip strip) {
  const uint64_t fast =
      states_with(world, strip, ids_in(world, strip, world.rules().sets().powders), {.fall = 16});
  return fast & ~states_with(world, strip, fast, flying_bits);
}

uint64_t marked(const World& world, Strip strip, uint64_t cells, State bits) {
  return states_with(world, strip, cells, bits);
}

uint64_t solid(const World& world, Strip strip) {
  return ~ids_below(world, strip, world.rules().first_solid_id());
}

uint64_t airy(const World& world, Strip strip) {
  return ids_below(world, strip, world.rules().first_loose_id());
}

Stacking stacking(const World& world, Strip strip) {
  const ByteTag tag;
  const Bytes last_airy = bytes_of(world.rules().first_loose_id() - 1);
  const Bytes first_solid = bytes_of(world.rules().first_solid_id());
  Stacking counts;
  for (int y = 0; y < block_side; ++y) {
    for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
      const Index at = first_cell(strip) + y * world.stride() + lane;
      const Bytes upper = load_ids(world, at);
      const Bytes lower = load_ids(world, at + world.stride());
      const auto loose = hn::And(hn::Lt(last_airy, hn::Min(upper, lower)),
                                 hn::Lt(hn::Max(upper, lower), first_solid));
      counts.pairs += static_cast<int>(hn::CountTrue(tag, loose));
      counts.upside_down[y] +=
          static_cast<int>(hn::CountTrue(tag, hn::And(loose, hn::Lt(lower, upper))));
    }
  }
  return counts;
}

uint64_t members(const World& world, Strip strip, const MaterialSet& set) {
  return ids_in(world, strip, set);
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(contents_of);
HWY_EXPORT(solids_of);
HWY_EXPORT(alike);
HWY_EXPORT(moving_runny);
HWY_EXPORT(uneven);
HWY_EXPORT(holes);
HWY_EXPORT(plummeting);
HWY_EXPORT(marked);
HWY_EXPORT(solid);
HWY_EXPORT(airy);
HWY_EXPORT(stacking);
HWY_EXPORT(members);

TileContents scan_tile(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(contents_of)(world, strip);
}
TileCells fixed_solids(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(solids_of)(world, strip);
}
TileCells cells_like(const World& world, Strip strip, const TileCells& cells, Index model,
                     State bits) {
  return HWY_DYNAMIC_DISPATCH(alike)(world, strip, cells, model, bits);
}
uint64_t moving_runny_cells(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(moving_runny)(world, strip);
}
uint64_t unlike_heat_above(const World& world, Strip strip, int by) {
  return HWY_DYNAMIC_DISPATCH(uneven)(world, strip, by);
}
uint64_t empty_under_runny(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(holes)(world, strip);
}
uint64_t plummeting_grains(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(plummeting)(world, strip);
}
uint64_t moving_cells(const World& world, Strip strip, uint64_t cells) {
  return HWY_DYNAMIC_DISPATCH(marked)(world, strip, cells, moving_bits);
}
uint64_t flying_cells(const World& world, Strip strip, uint64_t cells) {
  return HWY_DYNAMIC_DISPATCH(marked)(world, strip, cells, flying_bits);
}
uint64_t solid_cells(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(solid)(world, strip);
}
uint64_t airy_cells(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(airy)(world, strip);
}
Stacking stacking_in(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(stacking)(world, strip);
}
uint64_t cells_in_set(const World& world, Strip strip, const MaterialSet& set) {
  return HWY_DYNAMIC_DISPATCH(members)(world, strip, set);
}

}  // namespace sandlot
#endif
