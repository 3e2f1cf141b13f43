// The part of a paste that is not in its cells: which of them are loose, pinned or driven.
#pragma once

#include "common/brush/brush.hpp"
#include "common/state/delta.hpp"

namespace sandlot {

// How a piece lies, but for its cells.
struct Seating {
  Pose pose{};
  Mount mount = Mount::none;

  friend bool operator==(const Seating&, const Seating&) = default;
};

// Makes pieces, at rest, of cells that are in none: one for each joined group. Its shape is the
// cells turned back by the pose's angle, so a copy of a tilted plank is still straight. Only the
// group at the pose's origin is mounted. Cells too few to be a piece stay fixed, and so does what
// the canvas does not allow to be loose or to swing.
void seat_pieces(Canvas canvas, Pieces& pieces, const std::vector<Point>& cells, Seating seating);

// Follows the Pastes of a clip, once for each of its pieces. It first frees the places in its box
// that other pieces have lost. One with no runs does only that, and comes
// before the Pastes: in a pause, a piece that has been cut would otherwise claim their cells.
struct PastePiece {
  Point at;  // the top left of a box round its cells
  Size size;
  Seating seating{};
  Bytes runs{};  // through the box in reading order: how many cells to skip, how many to take, and
                 // so on
  bool continues = true;  // whether it is part of the same clip as the command before it

  static constexpr CommandTraits traits{
      Sender::drawer,     Hold::unchanged,     UndoStep::continued,
      IfLost::sent_again, InRemoval::left_out, {&Features::pieces, "loose pieces need"}};
  static constexpr size_t max_runs_bytes = max_chunk_delta_bytes;

  // There must be some cells. Its runs may come to more than max_runs_bytes, and cannot then be
  // sent.
  static PastePiece of(std::vector<Point> cells, Seating seating);
  // What is wrong with its runs, if anything.
  std::string fault() const;

  static Tools tools() { return {Tool::paste}; }
  static Rect reach() { return anywhere; }
  int64_t cost(Size /*world*/) const {
    return 16 * std::min(area_of(size), int64_t{max_piece_cells});
  }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, PastePiece& piece) {
    transfer(s, piece.at);
    s.integer("the width", piece.size.width, 1, max_world_side);
    s.integer("the height", piece.size.height, 1, max_world_side);
    transfer(s, piece.seating.pose.origin);
    s.integer("the angle", piece.seating.pose.angle, -full_turn / 2, full_turn / 2);
    s.integer("the mount", piece.seating.mount, 0, static_cast<int>(Mount::anticlockwise_motor));
    transfer_flag(s, "continues", piece.continues);
    s.blob("the runs", piece.runs, max_runs_bytes);
  }
  friend bool operator==(const PastePiece&, const PastePiece&) = default;
};

}  // namespace sandlot
