#include "common/passes/flow/pipes.hpp"

namespace sandlot {
namespace {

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

TileCells walled_cells(const SolidsAround& solids) {
  const auto row_at = [&](int y) {
    return solids.column[(max_pipe_cells + y) / block_side][(max_pipe_cells + y) % block_side];
  };
  uint64_t any = 0;
  for (const TileCells& tile : solids.column) any |= in_any_row(tile);

  TileCells walled;
  for (int y = 0; y < block_side; ++y) {
    walled[y] = closed_along_row(solids.left[y], row_at(y), solids.right[y]);
    uint64_t near_above = 0;
    for (int reach = 1; reach <= max_pipe_cells && any != 0; ++reach) {
      near_above |= row_at(y - reach);
      walled[y] |= near_above & row_at(y + max_pipe_cells + 1 - reach);
    }
  }
  return walled;
}

}  // namespace sandlot
