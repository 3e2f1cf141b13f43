// Making pieces out of cells, and breaking them up again.
#pragma once

#include "common/state/pieces.hpp"
#include "common/state/world.hpp"

namespace sandlot {

// Anything smaller is a crumb, and becomes debris.
inline constexpr size_t min_piece_cells = 10;

// Makes a piece of cells that are in none, with its origin at their middle unless one is given.
// Past the most pieces that there may be, the smallest crumbles. Returns null if this one has not
// been made: it has crumbled, or there are too many loose cells already and it stays where it is.
Piece* set_loose(World& world, Pieces& pieces, std::vector<Index> cells,
                 std::optional<Point> origin = {});

// Takes the cells that are no longer solid out of their pieces, and parts those that this has cut.
void split_damaged_pieces(World& world, Pieces& pieces, bool everywhere);
// The same, for one piece.
void split_if_damaged(World& world, Pieces& pieces, PieceId id);

// A piece has hit something.
struct Knock {
  PieceId piece = 0;
  Point at;
  int speed = 0;  // as a piece's

  friend bool operator==(const Knock&, const Knock&) = default;
};

// The least speed of a knock that cracks a material, or nothing if none does.
std::optional<int> cracking_speed(const MaterialSpec& material);
void crack(World& world, Pieces& pieces, const Knock& knock);

}  // namespace sandlot
