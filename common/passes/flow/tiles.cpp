#include "common/passes/flow/tiles.hpp"

#include "common/passes/flow/pipes.hpp"
#include "common/passes/flow/weights.hpp"

namespace sandlot {
namespace {

// A block with fewer cells than this that are not falling is rain, unless it has no gaps at all.
constexpr int min_held_cells = 4;
// On a floor this many wet cells make a block full, so that a thin sheet is still pushed along.
constexpr int min_sheet_fill = 7;
// A tile with more kinds than this is taken to be mixed all through.
constexpr int max_kinds_in_tile = 3;

BlockSet blocks_with_any(const TileCells& cells) { return blocks_with(in_any_row(cells)); }

TileCells without(TileCells cells, const TileCells& others) {
  for (int y = 0; y < block_side; ++y) cells[y] &= ~others[y];
  return cells;
}

void set_blocks(int16_t* field, BlockSet blocks, int value) {
  static constexpr auto bits = [] {
    PerBlock<uint16_t> by_block{};
    for (int block = 0; block < tile_blocks; ++block) by_block[block] = 1 << block;
    return by_block;
  }();
#pragma GCC unroll 1
  for (int block = 0; block < tile_blocks; ++block) {
    const auto chosen =
        static_cast<int16_t>(-int{(static_cast<uint16_t>(blocks) & bits[block]) != 0});
    field[block] = static_cast<int16_t>((field[block] & ~chosen) | (value & chosen));
  }
}

// Those of `blocks` in which nearly all cells are falling straight down by themselves.
BlockSet find_rain(const World& world, const Tile& tile, BlockSet blocks) {
  TileCells others = tile.wet;
  for (int y = 0; y < block_side; ++y) {
    const Strip strip = tile.strip + y * world.layout().strip_stride();
    const uint64_t moving = tile.moving[y] & cells_of(blocks);
    if (moving != 0) others[y] &= ~moving | flying_cells(world, strip, moving);
  }
  return blocks & ~blocks_reaching(count_by_block(others), min_held_cells);
}

// A block of several materials is judged by one cell from each of its rows.
void weigh_mixed_block(const World& world, const Tile& tile, int block, BlockFields& fields) {
  int density = 0;
  int drag = 0;
  int samples = 0;
  for (int y = 0; y < block_side; ++y) {
    const Material material = world.material(tile.corner(block) + y * world.stride() + y);
    if ((nibble(tile.wet[y], block) >> y & 1) == 0 || world.rules().is_solid(material)) continue;
    density += weight_in_flow(world.rules().spec(material));
    drag = std::max(drag, world.rules().spec(material).drag);
    ++samples;
  }
  fields.lightness[tile.first + block] =
      samples > 0 ? lightness_at(density / samples) : lightness_of_water;
  fields.drag[tile.first + block] = static_cast<int16_t>(drag);
}

// Sets each block's kind, lightness and drag.
void find_kinds(const World& world, const Kinds& table, Tile& tile, BlockFields& fields) {
  int16_t* kinds = &fields.kind[tile.first];
  BlockSet pure = 0;
  tile.kind = air_kind;
  TileCells left = tile.runny;
  for (int count = 0; count < max_kinds_in_tile && in_any_row(left) != 0; ++count) {
    const int block = std::countr_zero(in_any_row(left)) / block_side;
    const Index model = tile.corner(0) + first_in_block(left, block, world.stride());
    const Material material = world.material(model);
    const TileCells alike =
        cells_like(world, tile.strip, left, model, table.telling_bits(material));
    left = without(left, alike);
    const Kind kind = table.at(world, model);
    tile.kind = count == 0 ? kind : several_kinds;
    const BlockSet blocks = blocks_with_any(alike) & ~blocks_with_any(without(tile.runny, alike));
    const MaterialSpec& s = world.rules().spec(material);
    set_blocks(kinds, blocks, kind);
    set_blocks(&fields.lightness[tile.first], blocks, lightness_at(weight_in_flow(s)));
    set_blocks(&fields.drag[tile.first], blocks, s.drag);
    pure |= blocks;
  }
  const BlockSet wet = blocks_with_any(tile.wet);
  const BlockSet laden = tile.has_riders ? blocks_with_any(without(tile.wet, tile.runny)) : 0;
  for_each_bit(tile.full & (~pure | laden),
               [&](int block) { weigh_mixed_block(world, tile, block, fields); });
  set_blocks(kinds, ~pure | blocks_with_any(without(tile.open, tile.wet)), several_kinds);
  set_blocks(kinds, ~wet, air_kind);
}

}  // namespace

Tiles::Tiles(const Ruleset& rules, const BlockLayout& layout)
    : kinds_(rules),
      stride_(layout.columns() + 1),
      tiles_(static_cast<size_t>(stride_) * (layout.rows() + 2 * margin) + 1),
      fields_(layout),
      open_(Layout(layout.cells())),
      stale_solids_(layout),
      stale_pipes_(layout),
      stale_contents_(layout),
      stale_ways_(layout),
      grainy_(layout) {
  for (Tile& tile : tiles_) tile.solids.fill(~uint64_t{0});
  for (TileSet* stale : {&stale_solids_, &stale_pipes_, &stale_contents_}) stale->fill();
  stale_solids_.for_each([&](Point place) {
    Tile& tile = at(place);
    tile.place = place;
    tile.strip = Layout(layout.cells()).strip(place.x, place.y * block_side);
    tile.first = layout.first_of(place);
  });
}

void Tiles::note_changes(const TileSet& changed) {
  stale_solids_.add(changed);
  stale_contents_.add(changed);
  for (int y = 0; y < changed.rows(); ++y) {
    if (grainy_.row(y) == 0) continue;
    for (int under = y + 1; under <= y + max_afloat_rows / block_side; ++under)
      stale_contents_.add_row(y, grainy_.row(y) & changed.row(under));
  }
}

void Tiles::survey(const World& world, const TileSet& region) {
  const auto refresh = [&](TileSet& stale, int reach, auto find) {
    for (int y = 0; y < region.rows(); ++y) {
      const uint64_t columns =
          stale.row(y) & (reach > 0 ? region.row_near(y, reach) : region.row(y));
      stale.set_row(y, stale.row(y) & ~columns);
      for_each_bit(columns, [&](int x) { find(at({x, y})); });
    }
  };
  refresh(stale_solids_, pipe_reach_tiles, [&](Tile& tile) { find_solids(world, tile); });
  refresh(stale_pipes_, 0, [&](Tile& tile) { find_pipes(tile); });
  refresh(stale_contents_, 0, [&](Tile& tile) { find_contents(world, tile); });
  refresh(stale_ways_, 0, [&](Tile& tile) { find_ways(tile); });
}

void Tiles::find_solids(const World& world, Tile& tile) {
  const TileCells solids = fixed_solids(world, tile.strip);
  if (std::exchange(tile.solids, solids) == solids) return;
  stale_pipes_.add_near(tile.place, pipe_reach_tiles);
  if (tile.place.y > 0) stale_contents_.add(tile.place - Point{0, 1});
}

void Tiles::find_pipes(Tile& tile) {
  SolidsAround solids{.left = left_of(tile).solids, .right = right_of(tile).solids};
  for (int i = -pipe_reach_tiles; i <= pipe_reach_tiles; ++i)
    solids.column[pipe_reach_tiles + i] = at(tile.place + Point{0, i}).solids;
  const TileCells walled = walled_cells(solids);
  if (std::exchange(tile.walled, walled) != walled) stale_contents_.add(tile.place);
}

void Tiles::find_contents(const World& world, Tile& tile) {
  const TileContents contents = scan_tile(world, tile.strip);
  grainy_.set(tile.place, contents.loose != contents.runny);
  TileCells open;
  for (int y = 0; y < block_side; ++y) open[y] = ~(tile.walled[y] | contents.settled[y]);
  const BlockSet partly_open = close_lesser_parts(open);
  if (std::exchange(tile.open, open) != open) {
    tile.roomy = blocks_with_any(open);
    tile.clear = tile.roomy & ~partly_open;
    for (int y = 0; y < block_side; ++y)
      open_.assign(tile.strip + y * world.layout().strip_stride(), open[y]);
    stale_ways_.add_near(tile.place, margin);
  }

  for (int y = 0; y < block_side; ++y) {
    const Strip strip = tile.strip + y * world.layout().strip_stride();
    tile.wet[y] = open[y] & ~contents.airy[y];
    tile.runny[y] = open[y] & contents.runny[y];
    tile.gas[y] = open[y] & contents.airy[y] & ~contents.empty[y];
    const uint64_t loose = open[y] & contents.loose[y];
    tile.moving[y] = loose == 0 ? 0 : moving_cells(world, strip, loose);
  }
  tile.liquid = blocks_with_any(tile.runny);
  tile.stirred = blocks_with_any(tile.moving);
  tile.has_riders = tile.wet != tile.runny;
  tile.has_gas = in_any_row(tile.gas) != 0;

  PerBlock<uint8_t> fill = count_by_block(tile.wet);
  for_each_bit(partly_open, [&](int block) {
    fill[block] =
        static_cast<uint8_t>(fill[block] * block_cells / std::popcount(gathered(open, block)));
  });
  std::copy(fill.begin(), fill.end(), &fields_.fill[tile.first]);
  const BlockSet floored = ~blocks_with(~below(tile).solids.front());
  tile.full =
      blocks_reaching(fill, min_full_fill) | (floored & blocks_reaching(fill, min_sheet_fill));
  if (const BlockSet gappy = tile.full & tile.stirred & ~blocks_reaching(fill, block_cells);
      gappy != 0)
    tile.full &= ~(gappy & find_rain(world, tile, gappy));
  find_kinds(world, kinds_, tile, fields_);
}

void Tiles::find_ways(Tile& tile) {
  const Nibbles across = apertures_to_right(tile.open, right_of(tile).open);
  const Nibbles down = apertures_down(tile.open, below(tile).open);
  static_assert(margin * block_side == max_cells_per_tick);
  uint64_t clear = ~uint64_t{0};  // with the tiles to the left and right
  for (int y = -margin; y <= margin; ++y) {
    Tile& other = at(tile.place + Point{0, y});
    clear &= left_of(other).clear | other.clear << tile_blocks |
             uint64_t{right_of(other).clear} << 2 * tile_blocks;
  }
  tile.near_wall = widened(widened(~clear)) >> tile_blocks & all_blocks;
  tile.to_right = blocks_with(across);
  tile.to_below = blocks_with(down);
  for (int block = 0; block < tile_blocks; ++block) {
    fields_.across.aperture[tile.first + block] = static_cast<int16_t>(nibble(across, block));
    fields_.down.aperture[tile.first + block] = static_cast<int16_t>(nibble(down, block));
  }
}

}  // namespace sandlot
