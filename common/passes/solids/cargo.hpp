// What goes along with a piece that moves: whatever is shut inside it, and creatures that stand on
// it. They are lifted out of the world with the piece, and laid again after it.
//
// The contents of a vessel go as far as its middle does, but do not turn, so its liquid stays
// level.
#pragma once

#include <map>

#include "common/passes/step_context.hpp"
#include "common/state/bulk_writer.hpp"

namespace sandlot {

class Cargo {
 public:
  // A cell that has been taken out of the world, and the place that it was meant for.
  struct Parcel {
    LiftedCell lifted;
    Index at = 0;
  };

  explicit Cargo(const Layout& layout) : shut_(layout), own_(layout) {}

  // Call it for each piece that is about to move, the smallest first, before any is lifted. Adds
  // the places that it has cleared to `vacated`.
  void load(const StepContext& step, Piece& piece, Pose to, std::vector<Index>& vacated);
  // Call it just before a piece is laid.
  void make_room(const StepContext& step, const Piece& piece, Pose pose);
  // Whether a place is inside one of the vessels that have been laid.
  bool is_shut_in(Index at) const { return shut_.test(at); }
  // Call it once they all are. Returns what has no place: whatever a vessel has closed round, and
  // riders whose way was blocked. Adds the places that it may have cleared to `vacated`.
  std::vector<Parcel> unload(const StepContext& step, std::vector<Index>& vacated);
  // Call it last.
  void finish() { shut_.clear(); }

 private:
  struct Hollow {
    std::shared_ptr<const std::vector<Point>> shape;
    std::vector<Point> cavity;
  };
  struct Vessel {
    Piece* piece = nullptr;
    Pose from;
    bool holds_solids = false;  // then its contents stay put, as those do
    std::vector<Parcel> contents{};
  };
  struct Rider {
    LiftedCell lifted;
    const Piece* piece = nullptr;
    size_t under = 0;  // the number of the cell that it stands on
  };

  const std::vector<Point>& cavity(const Piece& piece);
  std::vector<Index> mark_inside(const StepContext& step, const Piece& piece, int& solids);
  void plug_holes(const StepContext& step, Piece& piece, std::vector<Index>& inside);
  void stow(const StepContext& step, Vessel& vessel, std::vector<Index>& inside,
            std::vector<Parcel>& homeless);

  std::map<PieceId, Hollow> hollows_;
  std::vector<Vessel> vessels_;
  std::vector<Rider> riders_;
  Bitmap shut_;
  Bitmap own_;  // the inside of the one vessel that is being worked on
};

// Lays a cell that has been lifted, but does not wake it.
void lay_cell(World& world, Index at, const LiftedCell& lifted);

}  // namespace sandlot
