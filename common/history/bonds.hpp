// Keeps what was loose loose, across an undo or a redo.
//
// A cell that is stored from a piece has a bond: the piece's id, and the cell's place in its shape.
// It goes back into that piece wherever that has got to. If the piece has gone, the cells of one
// bond become a piece again, as it lay and with its pin or motor.
#pragma once

#include "common/history/edit.hpp"

namespace sandlot {

// Gives each cell the bond that its place has among `pieces`, if any, and notes how those lie. If
// one has moved since it was first noted, its cells are given their places in that first pose.
void note_bonds(const World& world, std::span<const Piece> pieces, std::span<TaggedCell> cells,
                Seatings& seatings);
// The same for cells that an undo or a redo is about to take out, or has just put in.
void note_bonds(const World& world, std::span<TaggedCell> cells, Changes& changed);
// Moves each stored cell to where its piece has that part of its shape now, if it has.
void follow_bonds(std::span<TaggedCell> cells, const Changes& changed);

// Joins cells that are being put back to their pieces.
class Bonding {
 public:
  enum class Into : uint8_t { pieces_that_lack_them, new_pieces };

  // Gives each bonded cell the place that it now belongs in.
  Bonding(World& world, std::span<TaggedCell> cells, Into into, Changes& changed);
  // Call it once they are in the world. One whose place is 0 is not.
  void join(std::span<const TaggedCell> cells);

 private:
  World& world_;
  Changes& changed_;
  std::map<PieceId, bool> is_hosted_;
};

// Forgets the pieces from which `changed` has taken the last cell.
void drop_empty_pieces(World& world, Changes& changed);

}  // namespace sandlot
