#include "common/passes/flow/outline.hpp"

namespace sandlot {
namespace {

constexpr int max_evening_rounds = 3;

// The blocks with the pool's inside or a wall on every side.
BlockSet buried_blocks(Tiles& tiles, Tile& tile) {
  const BlockSet sides = tile.fringe << 1 | tile.fringe >> 1 |
                         Tiles::left_of(tile).fringe >> (tile_blocks - 1) |
                         Tiles::right_of(tile).fringe << (tile_blocks - 1);
  return tile.inside & ~(sides | tiles.above(tile).fringe | tiles.below(tile).fringe);
}

}  // namespace

Outline::Outline(const Layout& layout)
    : down_(layout.strip_stride()),
      body_(layout.padded_cells() / strip_cells),
      present_(body_.size()),
      target_(body_.size()),
      room_(body_.size()) {}

void Outline::find(Tiles& tiles, Pool& pool, const Bitmap& taken) {
  for (size_t i = 0; i < pool.tiles().size(); ++i) {
    Tile& tile = *pool.tiles()[i];
    if (tile.inside == 0) continue;
    const uint64_t cells = cells_of(tile.inside);
    // A hole that is buried closes, and a bubble of gas is carried along.
    const bool has_holes = tile.wet != tile.open;
    const uint64_t buried =
        has_holes ? cells_of(buried_blocks(tiles, tile) & ~pool.blocks().tiles[i].peeling) : 0;
    for (int y = 0; y < block_side; ++y) {
      const Strip strip = tile.strip + y * down_;
      body_[strip] = target_[strip] = (tile.wet[y] & cells) | (tile.open[y] & buried);
      present_[strip] = (tile.wet[y] & cells) | (tile.gas[y] & buried);
    }
  }
  for (size_t i = 0; i < pool.tiles().size(); ++i) {
    const Tile& tile = *pool.tiles()[i];
    if (tile.fringe != 0) pool.blocks().tiles[i].bare = tile.fringe & ~find_joined(tile, taken);
  }
}

// Returns the blocks that have any.
BlockSet Outline::find_joined(const Tile& tile, const Bitmap& taken) {
  const uint64_t fringe = cells_of(tile.fringe);
  if ((in_any_row(tile.wet) & fringe) == 0) return 0;
  Nibbles joined = 0;
  for (const int y : {3, 2, 1, 0, 1, 2, 3}) {
    const Strip strip = tile.strip + y * down_;
    const uint64_t wet = tile.wet[y] & fringe & ~taken.cells(strip);
    uint64_t cells = body_[strip];
    cells |= wet & (body_[strip - down_] | body_[strip + down_] | body_[strip - 1] >> 63 |
                    body_[strip + 1] << 63);
    for (int i = 0; i < block_side; ++i) cells |= wet & widened(cells);
    body_[strip] = target_[strip] = cells;
    present_[strip] |= cells & fringe;
    joined |= cells;
  }
  return blocks_with(joined);
}

BlockCells Outline::body_at(Index corner, const Sources& sources) const {
  const auto* bytes = reinterpret_cast<const uint8_t*>(body_.data());
  BlockCells cells = 0;
#pragma GCC unroll 16
  for (int i = 0; i < block_cells; ++i) {
    const auto from = static_cast<uint32_t>(corner + sources[i]);
    cells |= (bytes[from >> 3] >> (from & 7) & 1U) << i;
  }
  return cells;
}

void Outline::advance(const Pool& pool, const Current& current) {
  edges_.clear();
  for (size_t i = 0; i < pool.tiles().size(); ++i) {
    const Tile& tile = *pool.tiles()[i];
    const PoolTile& part = pool.blocks().tiles[i];
    if ((part.changing | part.fringe | part.outskirts) == 0) continue;
    TileCells wet{};
    for_each_bit(part.changing, [&](int block) {
      const bool peels = (part.peeling >> block & 1) != 0;
      const BlockCells cells = body_at(tile.corner(block), current.sources(tile, block, peels));
      for (int y = 0; y < block_side; ++y)
        wet[y] |= Nibbles{cells >> y * block_side & 15} << block * block_side;
    });
    const uint64_t changing = cells_of(part.changing);
    const uint64_t own = cells_of(part.carried() | part.outskirts);
    for (int y = 0; y < block_side; ++y) {
      const Strip strip = tile.strip + y * down_;
      room_[strip] = tile.open[y] & own;
      // A drop that the surface overtakes is already in its place.
      present_[strip] |= wet[y] & changing & room_[strip] & tile.wet[y];
      target_[strip] = (target_[strip] & ~changing) | (wet[y] & changing & room_[strip]);
      if (part.changing != 0) edges_.push_back(strip);
    }
  }
}

// A bump has air on three sides or more, and a corner on two that meet. Pits and nooks are the same
// in the air.
Outline::Roughness Outline::roughness_of(Strip strip) const {
  const auto shapes = [&](auto other) {
    const uint64_t left = other(strip) << 1 | other(strip - 1) >> 63;
    const uint64_t right = other(strip) >> 1 | other(strip + 1) << 63;
    const uint64_t up = other(strip - down_);
    const uint64_t down = other(strip + down_);
    const uint64_t three = (left & right & (up | down)) | (up & down & (left | right));
    return std::pair(three, (left | right) & (up | down) & ~three);
  };
  const auto wet = [&](Strip near) { return target_[near]; };
  const auto air = [&](Strip near) { return dry(near); };
  const auto [bumps, corners] = shapes(air);
  const auto [pits, nooks] = shapes(wet);
  return {wet(strip) & bumps, dry(strip) & pits, wet(strip) & corners, dry(strip) & nooks};
}

// Takes off corners, or fills nooks, evenly along the outline. Returns what is still in excess.
int Outline::even_out(int excess, uint32_t phase) {
  uint64_t Roughness::*const which = excess > 0 ? &Roughness::corners : &Roughness::nooks;
  int count = 0;
  for (const Roughness& rough : rough_) count += std::popcount(rough.*which);
  if (count == 0) return excess;
  const int wanted = std::min(std::abs(excess), count);
  int due = static_cast<int>(phase % static_cast<uint32_t>(count));
  for (size_t i = 0; i < edges_.size(); ++i) {
    for_each_bit(rough_[i].*which, [&](int bit) {
      due += wanted;
      if (due < count) return;
      due -= count;
      target_[edges_[i]] ^= bit_of(bit);
    });
  }
  return excess > 0 ? excess - wanted : excess + wanted;
}

void Outline::balance(const World& world) {
  const auto survey = [&] {
    rough_.clear();
    for (const Strip edge : edges_) rough_.push_back(roughness_of(edge));
  };
  survey();
  int excess = 0;
  for (size_t i = 0; i < edges_.size(); ++i) {
    Roughness& rough = rough_[i];
    const Strip strip = edges_[i];
    target_[strip] ^= rough.bumps | rough.pits;
    excess += std::popcount(target_[strip]) - std::popcount(present_[strip]);
  }
  const uint32_t phase = scramble(static_cast<uint32_t>(world.tick()) + world.seed());
  for (int round = 0; round < max_evening_rounds && excess != 0; ++round) {
    if (round > 0) survey();
    excess = even_out(excess, phase);
  }
}

void Outline::forget(const Pool& pool) {
  for (const Tile* tile : pool.tiles()) {
    for (Strip strip = tile->strip; strip < tile->strip + block_side * down_; strip += down_)
      body_[strip] = present_[strip] = target_[strip] = room_[strip] = 0;
  }
}

}  // namespace sandlot
