#include "common/state/rough_delta.hpp"

#include <cmath>

#include "common/base/hash.hpp"
#include "common/state/new_cell.hpp"

namespace sandlot {
namespace {

constexpr unsigned whole_block = (1U << block_cells) - 1;
constexpr unsigned bottom_row = 0xf000;
// Heats from here up stand for cold, as in a signed byte.
constexpr int first_cold_heat = 192;
// Scattered cells are given this speed, so that they are drawn and heard as falling.
constexpr int scattered_fall = 12;

Index cell_of_block(Index corner, int cell, int stride) {
  return corner + cell / block_side * stride + cell % block_side;
}

uint8_t rough_heat(int heat) {
  const auto root = static_cast<int>(std::lround(std::sqrt(std::abs(heat))));
  return static_cast<uint8_t>(heat < 0 ? -root : root);
}

Heat heat_from_rough(int root) {
  const int heat = root < first_cold_heat ? root * root : -(256 - root) * (256 - root);
  return static_cast<Heat>(
      std::clamp<int>(heat, from_celsius(min_celsius), from_celsius(max_celsius)));
}

struct ReadLayer {
  Cell cell;
  bool is_scattered = false;
  bool has_shade = false;
};
using ReadKind = std::vector<ReadLayer>;

ReadKind read_kind(Reader& in, const MaterialMap& map) {
  ReadKind kind(in.ranged("a block's layers", 1, RoughBlock::max_layers));
  for (auto& [cell, is_scattered, has_shade] : kind) {
    in.integer("a layer's material", cell.material, 0, max_material_ids - 1);
    in.integer("a layer's life", cell.state.life, 0, UINT8_MAX);
    const int64_t shade = in.ranged("a layer's shade", 0, RoughBlock::any_shade);
    has_shade = shade != RoughBlock::any_shade;
    cell.state.shade = static_cast<uint8_t>(has_shade ? shade : 0);
    cell.heat = heat_from_rough(static_cast<int>(in.ranged("a layer's heat", 0, UINT8_MAX)));
    transfer_flag(in, "a layer is scattered", is_scattered);
    if (!map.knows(cell.material)) in.fail("a layer's material", "is out of range");
    cell = translated(cell, map);
    if (is_scattered && map.rules().is_loose(cell.material)) cell.state.fall = scattered_fall;
  }
  return kind;
}

// So many of the `free` cells of a block, or all if there are fewer.
unsigned scatter(int count, unsigned free, Luck& luck) {
  unsigned chosen = 0;
  for (; count > 0 && free != 0; --count) {
    const unsigned onward = free & ~0U << luck.below(block_cells);
    const unsigned cell = 1U << std::countr_zero(onward != 0 ? onward : free);
    chosen |= cell;
    free &= ~cell;
  }
  return chosen;
}

void lay_layer(World& world, Point corner, unsigned cells, const ReadLayer& layer, Luck& luck) {
  const Cell& model = layer.cell;
  // Most cells are air that stays as it is.
  const Index first = world.layout().index(corner);
  for (int y = 0; y < block_side && model == Cell{}; ++y) {
    const Index row = first + y * world.stride();
    if (world.is_heated(strip_of(row))) continue;
    for (int x = 0; x < block_side; ++x)
      cells &= ~(unsigned{world.material(row + x) == Material::empty} << (y * block_side + x));
  }
  for_each_bit(cells, [&](int bit) {
    const Point p = corner + Point{bit % block_side, bit / block_side};
    if (!world.layout().contains(p)) return;
    const Index at = world.layout().index(p);
    Cell cell = model;
    if (!layer.has_shade && model.material != Material::empty) {
      cell.state.shade =
          world.material(at) == model.material
              ? world.state(at).shade
              : painted_cell(world.rules(), model.material, p, world.tick(), luck).state.shade;
    }
    if (cell != world.cell(at)) world.put(at, cell);
  });
}

void read_block(World& world, Point corner, const ReadKind& kind, Reader& patterns) {
  Luck luck = Dice(world.tick(), 0).luck(world.layout().index(corner), Purpose::paint);
  std::array<unsigned, RoughBlock::max_layers> cells{whole_block};
  for (size_t i = 1; i < kind.size(); ++i) {
    const ByteView bytes = patterns.raw("a layer's cells", kind[i].is_scattered ? 1 : 2);
    if (bytes.empty()) return;
    cells[i] = kind[i].is_scattered ? bytes[0] : bytes[0] | unsigned{bytes[1]} << 8;
    if (!kind[i].is_scattered) cells[0] &= ~cells[i];
  }
  for (size_t i = kind.size(); i-- > 0;) {
    if (i > 0 && kind[i].is_scattered) {
      cells[i] = scatter(static_cast<int>(cells[i]), cells[0], luck);
      cells[0] &= ~cells[i];
    }
    lay_layer(world, corner, cells[i], kind[i], luck);
  }
}

// What a cell looks like, but for its grain and its heat.
RoughBlock::Layer look_of(const World& world, Index at) {
  const MaterialSpec& spec = world.rules().spec(world.material(at));
  const auto& state = world.state(at);
  const bool shade_is_colour = spec.look == Look::tinted || spec.look == Look::hues;
  // Fewer kinds of what fades, which look much the same.
  return {world.material(at), static_cast<uint8_t>(state.life | (spec.lifetime.ticks > 0 ? 3 : 0)),
          shade_is_colour ? state.shade : RoughBlock::any_shade};
}

// The cells that `wanted` picks out of a block, by their looks.
template <class Wanted>
unsigned cells_where(const std::array<RoughBlock::Layer, block_cells>& looks, Wanted wanted) {
  unsigned cells = 0;
  for (int cell = 0; cell < block_cells; ++cell) cells |= unsigned{wanted(looks[cell])} << cell;
  return cells;
}

}  // namespace

RoughBlock::RoughBlock(const World& world, Index corner) {
  const Ruleset& rules = world.rules();
  std::array<Layer, block_cells> looks{};
  int different = 0;
  for (int cell = 0; cell < block_cells; ++cell) {
    looks[cell] = look_of(world, cell_of_block(corner, cell, world.stride()));
    different += std::find(looks.begin(), looks.end(), looks[cell]) == looks.begin() + cell ? 1 : 0;
  }

  for (unsigned left = whole_block; left != 0 && layer_count < max_layers; ++layer_count) {
    Layer lightest = looks[std::countr_zero(left)];
    for_each_bit(left, [&](int cell) {
      if (looks[cell].material < lightest.material) lightest = looks[cell];
    });
    const Material material = lightest.material;
    const bool by_look = different <= max_layers && rules.spec(material).lifetime.ticks == 0;
    const unsigned own = cells_where(looks, [&](const Layer& look) {
      return by_look ? look == lightest : look.material == material;
    });
    left &= ~own;

    int heat = 0;
    bool all_move = true;
    for_each_bit(own, [&](int cell) {
      const Index at = cell_of_block(corner, cell, world.stride());
      heat += world.heat(at);
      all_move = all_move && world.state(at).moving();
    });
    const bool flies = rules.is_gas(material) || (rules.is_loose(material) && all_move);
    lightest.heat = rough_heat(heat / std::popcount(own));
    lightest.is_scattered = layer_count > 0 && flies && (own & bottom_row) != bottom_row;
    layers[layer_count] = lightest;
    cells[layer_count] = static_cast<uint16_t>(own);
  }
}

uint32_t RoughBlock::hash() const {
  static_assert(sizeof(RoughBlock) == sizeof(int) + sizeof(layers) + sizeof(cells));
  return static_cast<uint32_t>(hash_bytes({reinterpret_cast<const uint8_t*>(this), sizeof *this})) |
         1;
}

void RoughDeltaWriter::add(Point tile, int block, const RoughBlock& rough) {
  const int number = tile.y * columns_ + tile.x;
  if (tiles_.empty() || tiles_.back().first != number) tiles_.emplace_back(number, 0);
  tiles_.back().second |= 1 << block;
  ++blocks_;

  const auto [kind, is_new] = kind_numbers_.try_emplace({rough.layer_count, rough.layers},
                                                        static_cast<int>(kind_numbers_.size()));
  kinds_of_blocks_.varint(kind->second);
  if (is_new) kinds_.varint(rough.layer_count);
  for (int i = 0; is_new && i < rough.layer_count; ++i) {
    const auto [material, life, shade, heat, is_scattered] = rough.layers[i];
    for (const int field : {id_of(material), int{life}, int{shade}, int{heat}, int{is_scattered}})
      kinds_.varint(field);
  }
  for (int i = 1; i < rough.layer_count; ++i) {
    if (rough.layers[i].is_scattered) {
      patterns_.byte(static_cast<uint8_t>(std::popcount(rough.cells[i])));
    } else {
      for (const int shift : {0, 8}) patterns_.byte(static_cast<uint8_t>(rough.cells[i] >> shift));
    }
  }
}

Bytes RoughDeltaWriter::take() {
  Writer out;
  out.varint(kind_numbers_.size());
  out.raw(kinds_.take());
  out.blob("", kinds_of_blocks_.take(), 0);
  out.blob("", patterns_.take(), 0);
  int last = 0;
  for (const auto& [number, blocks] : tiles_) {
    out.integer("", number - std::exchange(last, number), -1, 1);
    out.varint(blocks);
  }
  return out.take();
}

std::string apply_rough_delta(World& world, ByteView delta, const MaterialMap& map) {
  Reader in(delta);
  std::vector<ReadKind> kinds;
  for (int64_t left = in.ranged("the kinds", 0, std::ssize(delta)); left > 0 && !in.failed();
       --left)
    kinds.push_back(read_kind(in, map));
  const auto section = [&](std::string_view name) {
    return Reader(in.raw(name, in.ranged(name, 0, std::ssize(delta))));
  };
  Reader kinds_of_blocks = section("the blocks");
  Reader patterns = section("the patterns");

  const Layout& layout = world.layout();
  const int64_t tiles = int64_t{layout.columns()} * ((layout.height() - 1) / block_side + 1);
  for (int64_t number = 0; in.room() > 0 && !in.failed();) {
    number += in.ranged("a tile's number", -tiles, tiles);
    if (number < 0 || number >= tiles) in.fail("a tile", "is outside the world");
    const auto tile = static_cast<int>(number);
    for_each_bit(in.ranged("a tile's blocks", 0, UINT16_MAX), [&](int block) {
      const int64_t kind = kinds_of_blocks.ranged("a block's kind", 0, std::ssize(kinds));
      if (kind == std::ssize(kinds)) kinds_of_blocks.fail("a block's kind", "is out of range");
      if (in.failed() || kinds_of_blocks.failed()) return;
      const Point corner{tile % layout.columns() * strip_cells + block * block_side,
                         tile / layout.columns() * block_side};
      read_block(world, corner, kinds[kind], patterns);
    });
  }
  for (Reader* part : {&in, &kinds_of_blocks, &patterns}) {
    if (std::string error = part->finish(); !error.empty()) return error;
  }
  return {};
}

}  // namespace sandlot
