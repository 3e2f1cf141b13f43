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

// Makes cells that touch a piece, and are in none, part of it, as far as it has room.
void add_cells(const World& world, Pieces& pieces, Piece& piece, const std::vector<Index>& cells);

// Turns a solid into its debris, which flies off at a piece's `velocity`.
void crumble_cell(World& world, Index at, Point velocity);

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

inline constexpr int max_knock_speed = 32 * fine_per_cell;

// A piece has broken these cells of other solids.
struct Fracture {
  PieceId piece = 0;
  Point velocity;
  std::vector<Point> cells;

  friend bool operator==(const Fracture&, const Fracture&) = default;
};
inline constexpr size_t max_fracture_cells = 4096;

// Call it between steps. The next one looks for what that has cut off.
void shatter(World& world, const Fracture& fracture);

// The least speed of a knock that cracks a material, or nothing if none does.
std::optional<int> cracking_speed(const MaterialSpec& material);
void crack(World& world, Pieces& pieces, const Knock& knock);

}  // namespace sandlot
