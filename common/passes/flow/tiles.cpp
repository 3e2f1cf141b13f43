#include "common/passes/flow/tiles.hpp"

#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// Of a block's 16 cells. It is well over half, so that heavy rain is seldom taken for a pool.
constexpr int min_full_fill = 11;

PerBlock<uint8_t> count_by_block(const TileCells& rows) {
  const Nibbles upper = counted(rows[0]) + counted(rows[1]);
  const Nibbles lower = counted(rows[2]) + counted(rows[3]);
  constexpr uint64_t low_nibbles = 0x0f0f0f0f0f0f0f0f;
  const uint64_t even = (upper & low_nibbles) + (lower & low_nibbles);
  const uint64_t odd = (upper >> 4 & low_nibbles) + (lower >> 4 & low_nibbles);
  PerBlock<uint8_t> counts;
  for (size_t pair = 0; pair < tile_blocks / 2; ++pair) {
    counts[2 * pair] = static_cast<uint8_t>(even >> 8 * pair);
    counts[2 * pair + 1] = static_cast<uint8_t>(odd >> 8 * pair);
  }
  return counts;
}

// The density, within the range in which the solver converges well. What is heavier still sinks by
// sort_by_weight().
int weight_in_flow(const MaterialSpec& material) { return std::clamp(material.density, 600, 4000); }

uint8_t lightness_at(int density) {
  return static_cast<uint8_t>(lightness_of_water * 1000 / density);
}

// A block of several materials is judged by one cell from each of its rows.
void weigh_blocks(const World& world, Tile& tile) {
  const Ruleset& rules = world.rules();
  tile.lightness.fill(lightness_of_water);
  const BlockSet blocks = blocks_with(in_any_row(tile.loose));
  if (blocks == 0) return;
  const Material first =
      world.material(first_in_block(tile, tile.loose, std::countr_zero(blocks), world.stride()));
  if (holds_only(world, tile.strip, tile.loose, first)) {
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

// The cells of `row` that are solid, or in a pipe with solids to its left and right.
uint64_t closed_along_row(uint64_t left, uint64_t row, uint64_t right) {
  uint64_t closed = row;
  uint64_t near_left = 0;  // with a solid no more than `reach` cells to the left
  if ((row | left >> (64 - max_pipe_cells)) == 0) return 0;
  for (int reach = 1; reach <= max_pipe_cells; ++reach) {
    near_left |= row << reach | left >> (64 - reach);
    const int rest = max_pipe_cells + 1 - reach;
    closed |= near_left & (row >> rest | right << (64 - rest));
  }
  return closed;
}

}  // namespace

void Tiles::start(const World& world) {
  world_ = &world;
  slots_across_ = world.layout().columns() + 2 * margin;
  slots_.resize(static_cast<size_t>(slots_across_) *
                (world.size().height / block_side + 1 + 2 * margin));
  for (const int slot : used_slots_) slots_[slot] = {};
  used_slots_.clear();
  used_tiles_ = 0;
}

bool Tiles::is_in_world(Point place) const {
  return world_->layout().contains({place.x * strip_cells, place.y * block_side});
}

const TileCells& Tiles::solids_at(Point place) {
  Slot& slot = slots_[slot_of(place)];
  if (std::exchange(slot.knows_solids, true)) return slot.solids;
  used_slots_.push_back(slot_of(place));
  slot.solids.fill(~uint64_t{0});
  if (is_in_world(place)) {
    slot.solids = fixed_solids(*world_, world_->layout().strip(place.x, place.y * block_side));
  }
  return slot.solids;
}

// Solids, and the pipes between them.
TileCells Tiles::walled_at(Point place) {
  constexpr int reach_tiles = max_pipe_cells / block_side;
  std::array<uint64_t, block_side + 2 * max_pipe_cells> rows;
  for (int i = -reach_tiles; i <= reach_tiles; ++i) {
    const TileCells& solids = solids_at(place + Point{0, i});
    std::copy(solids.begin(), solids.end(), &rows[max_pipe_cells + i * block_side]);
  }
  const TileCells& left = solids_at(place - Point{1, 0});
  const TileCells& right = solids_at(place + Point{1, 0});
  uint64_t any = 0;
  for (const uint64_t row : rows) any |= row;

  TileCells walled;
  for (int y = 0; y < block_side; ++y) {
    const int row = max_pipe_cells + y;
    walled[y] = closed_along_row(left[y], rows[row], right[y]);
    uint64_t near_above = 0;
    for (int reach = 1; reach <= max_pipe_cells && any != 0; ++reach) {
      near_above |= rows[row - reach];
      walled[y] |= near_above & rows[row + max_pipe_cells + 1 - reach];
    }
  }
  return walled;
}

Tile& Tiles::survey(Point place) {
  if (used_tiles_ == tiles_.size()) tiles_.emplace_back();
  Tile& tile = tiles_[used_tiles_++];
  tile = {.place = place, .strip = world_->layout().strip(place.x, place.y * block_side)};
  solids_at(place);
  slots_[slot_of(place)].tile = &tile;
  if (!is_in_world(place)) return tile;

  const TileCells walled = walled_at(place);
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
