// Steps the air. Only tiles near ones that are in motion are looked at, so air at rest costs
// nothing, even where a vessel holds it under pressure.
#pragma once

#include <memory>

#include "common/passes/air/passages.hpp"
#include "common/passes/pass.hpp"

namespace sandlot {

// The speed of the air for each step of a climate's wind.
inline constexpr int speed_per_wind = 160;

class AirPass final : public StepPass {
 public:
  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest rest) override {
    if (rest == Rest::cells_and_air) scratch_.reset();
  }

  // The rows that may have a breeze, as of the last run, and a bit for each such strip of row `y`.
  Rect windy_rows() const { return scratch_ ? scratch_->windy_rows : Rect{}; }
  uint64_t windy_columns(int y) const {
    return scratch_ ? scratch_->windy_tiles.row(y / block_side) : 0;
  }
  // The cells of a strip that are in a block with a breeze, and those of them that its air is in.
  struct Breeze {
    uint64_t blocks = 0;
    uint64_t open = 0;
  };
  Breeze breeze_in(int column, int y) const {
    if ((windy_columns(y) >> column & 1) == 0) return {};
    const WindyTile& tile = scratch_->windy[y / block_side * scratch_->columns + column];
    return {tile.blocks, tile.blocks & tile.open[y % block_side]};
  }

 private:
  struct WindyTile {
    Nibbles blocks = 0;  // as one row of their cells
    TileCells open{};
  };
  struct Scratch {
    explicit Scratch(const BlockLayout& layout);

    int columns;
    Passages passages;
    AirDraft draft;
    TileSet seeds;
    TileSet was_lively;
    TileSet active;
    TileSet windy_tiles;
    Rect windy_rows;
    std::vector<WindyTile> windy;
  };

  void choose_tiles(const StepContext& step, const TileSet& changed, bool everywhere);
  void advance(const StepContext& step);

  std::unique_ptr<Scratch> scratch_;
};

}  // namespace sandlot
