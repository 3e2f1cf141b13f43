// Tells air that can make way for a liquid from air that is trapped, as it is under a cup.
#pragma once

#include <vector>

#include "common/state/world.hpp"

namespace sandlot {

inline constexpr int max_trapped_cells = 32768;

// Airy cells that are joined side to side.
struct AirSpace {
  enum Kind : uint8_t {
    open,     // it reaches the top of the world, or is large enough to be squeezed
    bubble,   // under no more solid than liquid, or only a few empty cells
    trapped,  // under more solid than liquid; powder counts as neither
  };
  Kind kind = open;
  int number = 0;  // 0 unless it is trapped, and then its own
};

class AirSpaces {
 public:
  // Forgets every answer. Call it whenever cells have moved.
  void start(const World& world);
  // The space that an airy cell is in.
  AirSpace at(Index cell);
  // Adds the cells of every trapped space that has been asked about.
  void add_trapped_cells(Bitmap& cells) const;

 private:
  static constexpr int none = -1;
  // Cells of one strip and one space.
  struct Piece {
    Strip strip = 0;
    uint64_t cells = 0;
    int space = 0;
    int next = none;  // in the same strip
  };

  const Piece* piece_with(Strip strip, uint64_t cells) const;
  bool flood(Index from, int space);
  AirSpace judge(size_t first_piece, int space) const;

  bool has_grilles_ = false;
  const World* world_ = nullptr;
  std::vector<int> first_pieces_;  // by strip
  std::vector<Piece> pieces_;
  std::vector<AirSpace> spaces_;
  std::vector<std::pair<Strip, uint64_t>> waiting_;
};

// The bits of `within` that are joined side to side to one of `seeds`.
constexpr uint64_t spread(uint64_t seeds, uint64_t within) {
  seeds &= within;
  uint64_t rightwards = within;
  uint64_t leftwards = within;
  for (int shift = 1; shift < 64; shift *= 2) {
    seeds |= (seeds << shift & rightwards) | (seeds >> shift & leftwards);
    rightwards &= rightwards << shift;
    leftwards &= leftwards >> shift;
  }
  return seeds;
}

}  // namespace sandlot
