// The rough delta codec: blocks of 4×4 cells, in about a tenth of the bytes of an exact delta, for
// a picture on a slow device.
//
// A block is a stack of layers, each of one look with one temperature. Cells that lie still
// keep their places. Of those that are flying only the number is sent, and the reader scatters
// them. Speeds are left out, and so are shades that are only a grain. docs/protocol.md has the
// layout.
#pragma once

#include <map>

#include "common/base/blocks.hpp"
#include "common/state/world.hpp"

namespace sandlot {

struct RoughBlock {
  static constexpr int max_layers = 4;
  static constexpr uint8_t any_shade = 16;

  // What many blocks have in common, so that it is sent once.
  struct Layer {
    Material material = Material::empty;
    uint8_t life = 0;
    uint8_t shade = any_shade;
    uint8_t heat = 0;  // the square root of the mean, with its sign
    bool is_scattered = false;
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that this makes
    friend auto operator<=>(const Layer&, const Layer&) = default;
  };

  // The one whose top left cell is at `corner`. Past four looks, one cell stands for its whole
  // material, and past four materials the lightest stands for more.
  RoughBlock(const World& world, Index corner);

  // Never 0.
  uint32_t hash() const;

  int layer_count = 0;
  std::array<Layer, max_layers> layers{};  // the lightest first, which has the cells of no other
  std::array<uint16_t, max_layers> cells{};
};

class RoughDeltaWriter {
 public:
  explicit RoughDeltaWriter(const Layout& layout) : columns_(layout.columns()) {}

  // A tile's blocks come together, from left to right.
  void add(Point tile, int block, const RoughBlock& rough);
  int blocks() const { return blocks_; }
  Bytes take();

 private:
  using Kind = std::pair<int, std::array<RoughBlock::Layer, RoughBlock::max_layers>>;

  int columns_;
  int blocks_ = 0;
  std::map<Kind, int> kind_numbers_;
  std::vector<std::pair<int, uint16_t>> tiles_;  // the number of each, and its blocks
  Writer kinds_;
  Writer kinds_of_blocks_;
  Writer patterns_;
};

// Writes the delta's blocks into `world`, as far as it can be read. Returns what is wrong with it,
// if anything. A cell that stays the same material keeps its grain.
[[nodiscard]] std::string apply_rough_delta(World& world, ByteView delta, const MaterialMap& map);

}  // namespace sandlot
