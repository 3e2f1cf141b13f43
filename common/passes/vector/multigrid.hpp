// Solves for the pressure in a grid of blocks, in integers: conjugate gradients, with a multigrid
// cycle as the preconditioner. It starts from zero, and is given only what is still wrong.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "common/base/geometry.hpp"
#include "common/base/plane.hpp"

namespace sandlot {

// Lightness is inverse density, on a scale that gives water this much.
inline constexpr int lightness_of_water = 32;

// A number for each block of a grid, in reading order. It may be read a row beyond either end,
// where it is 0.
class BlockField {
 public:
  // For one that is about to be written all over.
  void resize(Size size) {
    margin_ = (size.width + 16) / 16 * 16;
    values_.resize(static_cast<size_t>(size.width) * size.height + 2 * margin_);
    std::fill_n(values_.data(), margin_, 0);
    std::fill_n(values_.data() + values_.size() - margin_, margin_, 0);
  }
  void reset(Size size) {
    resize(size);
    std::fill(values_.begin(), values_.end(), 0);
  }
  int32_t* data() { return values_.data() + margin_; }
  const int32_t* data() const { return values_.data() + margin_; }
  int32_t& operator[](int at) { return data()[at]; }
  int32_t operator[](int at) const { return data()[at]; }

 private:
  Plane<int32_t> values_;
  size_t margin_ = 0;
};

// What flows out of a block is the sum over its faces of their conductance times the fall in
// pressure. Blocks with no conductance at all are not part of the problem.
struct PressureGrid {
  Size size;          // both sides even
  BlockField right;   // the conductance to the next block
  BlockField down;    // and to the one below
  BlockField vent;    // and to the air, where pressure is 0
  BlockField wanted;  // what should flow out; used up in solving

  // Scratch.
  // The runs of blocks that hold the problem, in reading order. Outside them every field is 0.
  std::vector<std::pair<int, int>> spans;
  BlockField total;
  BlockField inverse;
  BlockField guess;
  BlockField spare;

  void reset(Size new_size) {
    size = new_size;
    spans = {{0, size.width * size.height}};
    for (BlockField* field : {&right, &down, &vent, &wanted}) field->reset(size);
    for (BlockField* field : {&total, &inverse, &guess, &spare}) field->resize(size);
  }
};

struct Multigrid {
  std::vector<PressureGrid> grids{1};  // the problem, and then ever coarser copies
  BlockField pressure;                 // the answer
  BlockField direction;
};

struct Effort {
  int least_rounds = 1;
  int most_rounds = 1;  // which it goes on to while the cycle guesses badly
  // How much of four blocks' vents a coarser block has. With too little, it overshoots.
  int vent_eighths = 6;
};

void solve_pressure(Multigrid& multigrid, Effort effort);

}  // namespace sandlot
