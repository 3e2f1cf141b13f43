#include "common/passes/flow/warmth.hpp"

#include <cstring>

#include "common/state/bulk_writer.hpp"

namespace sandlot {
namespace {

template <class Word, class T>
Word row_at(const T* first) {
  static_assert(sizeof(Word) == block_side * sizeof(T));
  Word word;
  std::memcpy(&word, first, sizeof word);
  return word;
}

// Whether any cell that could flow into a tile may be warm or cold.
bool is_near_heat(const World& world, Point place) {
  uint64_t columns = 0;
  const int top = place.y * block_side;
  for (int y = top - max_cells_per_tick; y < top + block_side + max_cells_per_tick; ++y)
    columns |= world.heated().columns(y);
  return (widened(columns) >> place.x & 1) != 0;
}

}  // namespace

// Deep in one liquid, each row of a block is taken as a whole. Returns false if that cannot be
// done.
bool Warmth::sample_rows(const Flowing& flowing, const Tile& tile, int block) {
  const World& world = flowing.step.world;
  const Point stride = flowing.current.stride_of(tile, block);
  const int back = stride.x + stride.y * world.stride();
  const size_t before = rows_.size();
  for (int y = 0; y < block_side && back != 0; ++y) {
    const Index at = tile.corner(block) + y * world.stride();
    if (row_at<uint32_t>(world.materials(at)) != row_at<uint32_t>(world.materials(at - back))) {
      rows_.resize(before);
      return false;
    }
    const auto heats = row_at<uint64_t>(world.heats(at - back));
    if (heats != row_at<uint64_t>(world.heats(at)))
      rows_.push_back({at, __builtin_bit_cast(Heats, heats)});
  }
  return true;
}

void Warmth::sample_cells(const Flowing& flowing, const Tile& tile, int block, BlockCells cells) {
  const World& world = flowing.step.world;
  const Sources sources = flowing.current.sources(tile, block);
  for_each_bit(cells, [&](int i) {
    const Index at = tile.corner(block) + i / block_side * world.stride() + i % block_side;
    const Index from = tile.corner(block) + sources[i];
    const Material material = world.material(from);
    if (world.heat(from) == world.heat(at) && material == world.material(at)) return;
    if (flowing.outline.in_body(from) && world.rules().sets().runny.contains(material))
      cells_.push_back({at, world.heat(from), material});
  });
}

void Warmth::sample(const Flowing& flowing) {
  cells_.clear();
  rows_.clear();
  const World& world = flowing.step.world;
  if (!world.heated().any()) return;
  flowing.for_each_tile([&](const Tile& tile, const PoolTile& part) {
    TileCells target;
    for (int y = 0; y < block_side; ++y)
      target[y] = flowing.outline.target(flowing.strip_in(tile, y));
    if (in_any_row(target) == 0) return;
    const bool is_warm = is_near_heat(world, tile.place);
    const BlockSet deep = tile.has_riders ? 0 : part.inside & ~(part.changing | tile.near_wall);
    // Liquid that arrives from elsewhere in the pool must lose the heat that it had there.
    for_each_bit(blocks_with(in_any_row(target)) & (is_warm ? all_blocks : part.changing),
                 [&](int block) {
                   if ((deep >> block & 1) == 0 || !sample_rows(flowing, tile, block))
                     sample_cells(flowing, tile, block, gathered(target, block));
                 });
  });
  for (const auto& [at, heats] : rows_) BulkWriter(flowing.step.world).put_heats(at, heats);
}

void Warmth::apply(World& world) const {
  for (const auto [at, heat, material] : cells_) {
    if (world.material(at) == material && world.heat(at) != heat)
      BulkWriter(world).put_heats(at, std::array{heat});
  }
}

}  // namespace sandlot
