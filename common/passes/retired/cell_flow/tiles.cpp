#include "common/passes/retired/cell_flow/tiles.hpp"

#include "common/passes/flow/pipes.hpp"
#include "common/passes/flow/weights.hpp"
#include "common/passes/retired/vector/advection.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// A block of several materials is judged by one cell from each of its rows.
void weigh_blocks(const World& world, CellTile& tile) {
  const Ruleset& rules = world.rules();
  tile.lightness.fill(lightness_of_water);
  const BlockSet blocks = blocks_with(in_any_row(tile.loose));
  if (blocks == 0) return;
  const Index model =
      tile.corner(0) + first_in_block(tile.loose, std::countr_zero(blocks), world.stride());
  if (cells_like(world, tile.strip, tile.loose, model, {}) == tile.loose) {
    const Material first = world.material(model);
    tile.lightness.fill(lightness_at(weight_in_flow(rules.spec(first))));
    tile.drag.fill(static_cast<uint8_t>(rules.spec(first).drag));
    return;
  }
  for_each_bit(tile.full, [&](int block) {
    int density = 0;
    int drag = 0;
    int samples = 0;
    for (int y = 0; y < block_side; ++y) {
      if ((nibble(tile.loose[y], block) >> y & 1) == 0) continue;
      const MaterialSpec& s =
          rules.spec(world.material(tile.corner(block) + y * world.stride() + y));
      density += weight_in_flow(s);
      drag = std::max(drag, s.drag);
      ++samples;
    }
    if (samples > 0) tile.lightness[block] = lightness_at(density / samples);
    tile.drag[block] = static_cast<uint8_t>(drag);
  });
}

// The tiles whose solids can make a pipe in the one at `place`, and so also those in which its own
// can.
template <class Visit>
void for_each_pipe_maker(Point place, Visit visit) {
  for (const int x : {-1, 1}) visit(place + Point{x, 0});
  for (int y = -pipe_reach_tiles; y <= pipe_reach_tiles; ++y) visit(place + Point{0, y});
}

}  // namespace

void CellTiles::start(const World& world) {
  world_ = &world;
  slots_across_ = world.layout().columns() + 2 * margin;
  slots_.resize(static_cast<size_t>(slots_across_) *
                (world.size().height / block_side + 1 + 2 * margin));
  for (const int slot : used_slots_) {
    slots_[slot].tile = nullptr;
    slots_[slot].knows_solids = false;
  }
  used_slots_.clear();
  used_tiles_ = 0;
}

bool CellTiles::is_in_world(Point place) const {
  return world_->layout().contains({place.x * strip_cells, place.y * block_side});
}

const TileCells& CellTiles::solids_at(Point place) {
  Slot& slot = slots_[slot_of(place)];
  if (std::exchange(slot.knows_solids, true)) return slot.solids;
  used_slots_.push_back(slot_of(place));
  TileCells solids;
  solids.fill(~uint64_t{0});
  if (is_in_world(place))
    solids = fixed_solids(*world_, world_->layout().strip(place.x, place.y * block_side));
  if (std::exchange(slot.solids, solids) == solids) return slot.solids;
  for_each_pipe_maker(place, [&](Point near) {
    if (is_in_world(near)) slots_[slot_of(near)].knows_walled = false;
  });
  return slot.solids;
}

// Solids, and the pipes between them.
const TileCells& CellTiles::walled_at(Point place) {
  for_each_pipe_maker(place, [&](Point near) {
    if (!slots_[slot_of(near)].knows_solids) solids_at(near);
  });
  Slot& slot = slots_[slot_of(place)];
  if (std::exchange(slot.knows_walled, true)) return slot.walled;
  SolidsAround solids{.left = solids_at(place - Point{1, 0}),
                      .right = solids_at(place + Point{1, 0})};
  for (int i = -pipe_reach_tiles; i <= pipe_reach_tiles; ++i)
    solids.column[pipe_reach_tiles + i] = solids_at(place + Point{0, i});
  return slot.walled = walled_cells(solids);
}

CellTile& CellTiles::survey(Point place) {
  if (used_tiles_ == tiles_.size()) tiles_.emplace_back();
  CellTile& tile = tiles_[used_tiles_++];
  tile = {.place = place, .strip = world_->layout().strip(place.x, place.y * block_side)};
  solids_at(place);
  slots_[slot_of(place)].tile = &tile;
  if (!is_in_world(place)) return tile;

  const TileCells& walled = walled_at(place);
  const TileContents contents = scan_tile(*world_, tile.strip);
  for (int y = 0; y < block_side; ++y) tile.open[y] = ~(walled[y] | contents.settled[y]);
  const BlockSet partly_open = close_lesser_parts(tile.open);
  Nibbles runny = 0;
  for (int y = 0; y < block_side; ++y) {
    tile.wet[y] = tile.open[y] & ~contents.airy[y];
    tile.loose[y] = tile.open[y] & contents.loose[y];
    runny |= tile.open[y] & contents.runny[y];
  }
  if (in_any_row(tile.wet) == 0) return tile;

  tile.liquid = blocks_with(runny);
  tile.mass = count_by_block(tile.loose);
  tile.fill = count_by_block(tile.wet);
  for_each_bit(partly_open, [&](int block) {
    const int room = std::popcount(gathered(tile.open, block));
    tile.fill[block] = static_cast<uint8_t>(tile.fill[block] * block_cells / room);
  });
  for (int block = 0; block < tile_blocks; ++block) {
    tile.full |= BlockSet{tile.fill[block] >= min_full_fill} << block;
  }
  average_speeds(*world_, tile);
  weigh_blocks(*world_, tile);
  return tile;
}

}  // namespace sandlot
