// A current carries heat as a field: each of its cells takes the temperature of the one upstream,
// if that is of the same material.
#pragma once

#include "common/passes/flow/flowing.hpp"

namespace sandlot {

class Warmth {
 public:
  // Call these before and after the cells move.
  void sample(const Flowing& flowing);
  void apply(World& world) const;

 private:
  using Heats = std::array<Heat, block_side>;
  struct Row {
    Index first = 0;
    Heats heats{};
  };
  struct Sample {
    Index at;
    Heat heat;
    Material material;
  };

  bool sample_rows(const Flowing& flowing, const Tile& tile, int block);
  void sample_cells(const Flowing& flowing, const Tile& tile, int block, BlockCells cells);

  std::vector<Row> rows_;
  std::vector<Sample> cells_;
};

}  // namespace sandlot
