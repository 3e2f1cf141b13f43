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
  constexpr int deepest_rows = 24;
  const Ruleset& rules = world.rules();
  uint64_t floating = 0;
  for (int rows = 0; rows < deepest_rows && cells != 0; ++rows) {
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

bool is_uniform(const World& world, Strip strip, const TileCells& cells, Material material) {
  uint64_t others = 0;
  for (int y = 0; y < block_side; ++y) {
    uint64_t same = 0;
    for (int lane = 0; lane < strip_cells; lane += byte_lanes) {
      const Bytes ids = load_ids(world, first_cell(strip) + y * world.stride() + lane);
      same |= to_bits(ByteTag(), hn::Eq(ids, bytes_of(id_of(material))), lane);
    }
    others |= cells[y] & ~same;
  }
  return others == 0;
}

// Speeds are added as two halves of one word, each raised so that it cannot borrow from the other.
void mean_speeds(const World& world, Tile& tile) {
  constexpr int raised_by = 128;
  static constexpr auto shares = [] {
    std::array<int, block_cells + 1> by_mass{};
    for (int mass = 1; mass <= block_cells; ++mass) by_mass[mass] = 256 * fine_per_speed / mass;
    return by_mass;
  }();
  const WordTag tag;
  alignas(64) std::array<int32_t, strip_cells> columns;
  for (int lane = 0; lane < strip_cells; lane += word_lanes) {
    Words sum = hn::Zero(tag);
    for (int y = 0; y < block_side; ++y) {
      const State* row = world.states(first_cell(tile.strip) + y * world.stride() + lane);
      const Words state = hn::LoadU(tag, reinterpret_cast<const int32_t*>(row));
      const Words raised = hn::Xor(hn::IfThenElseZero(from_bits(tag, tile.loose[y], lane), state),
                                   words_of(raised_by << 16 | raised_by << 8));
      const Words fall = hn::And(hn::ShiftRight<8>(raised), words_of(0xff));
      sum = hn::Add(sum, hn::Or(fall, hn::And(raised, words_of(0xff0000))));
    }
    hn::Store(sum, tag, &columns[lane]);
  }
  for (size_t block = 0; block < tile_blocks; ++block) {
    const int32_t* of = &columns[block * block_side];
    const int sum = of[0] + of[1] + of[2] + of[3];
    const int share = shares[tile.mass[block]];
    const auto mean = [&](int raised) { return (raised - block_cells * raised_by) * share / 256; };
    tile.fall[block] = static_cast<int16_t>(mean(sum & 0xffff));
    tile.drift[block] = static_cast<int16_t>(mean(sum >> 16));
  }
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

uint64_t moving(const World& world, Strip strip, uint64_t cells) {
  return states_with(world, strip, cells, moving_bits);
}

uint64_t solid(const World& world, Strip strip) {
  return ~ids_below(world, strip, world.rules().first_solid_id());
}

uint64_t airy(const World& world, Strip strip) {
  return ids_below(world, strip, world.rules().first_loose_id());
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
HWY_EXPORT(is_uniform);
HWY_EXPORT(mean_speeds);
HWY_EXPORT(moving_runny);
HWY_EXPORT(uneven);
HWY_EXPORT(holes);
HWY_EXPORT(plummeting);
HWY_EXPORT(moving);
HWY_EXPORT(solid);
HWY_EXPORT(airy);
HWY_EXPORT(members);

TileContents scan_tile(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(contents_of)(world, strip);
}
TileCells fixed_solids(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(solids_of)(world, strip);
}
bool holds_only(const World& world, Strip strip, const TileCells& cells, Material material) {
  return HWY_DYNAMIC_DISPATCH(is_uniform)(world, strip, cells, material);
}
void average_speeds(const World& world, Tile& tile) {
  HWY_DYNAMIC_DISPATCH(mean_speeds)(world, tile);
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
  return HWY_DYNAMIC_DISPATCH(moving)(world, strip, cells);
}
uint64_t solid_cells(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(solid)(world, strip);
}
uint64_t airy_cells(const World& world, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(airy)(world, strip);
}
uint64_t cells_in_set(const World& world, Strip strip, const MaterialSet& set) {
  return HWY_DYNAMIC_DISPATCH(members)(world, strip, set);
}

}  // namespace sandlot
#endif
