// Moves the cells of pieces to where their motion has taken them.
//
// No cell is made or lost. What was in a piece's way goes to the nearest empty place that it can
// reach without crossing a solid, so the water that a boat displaces stays outside it. If another
// solid is where one of the piece's cells belongs, that cell is put nearby, until the piece moves
// again.
#pragma once

#include "common/passes/displacement.hpp"
#include "common/passes/pass.hpp"
#include "common/passes/search.hpp"
#include "common/passes/solids/cargo.hpp"

namespace sandlot {

class PiecesPass final : public StepPass {
 public:
  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest rest) override;

 private:
  // A piece that is out of the world for a moment.
  struct Move {
    Piece* piece = nullptr;
    Pose to;
    std::vector<LiftedCell> cells{};
  };
  struct Displaced {
    LiftedCell lifted;
    Index from = 0;
    Point way;                                         // in which it was pushed
    std::shared_ptr<const std::vector<Index>> behind;  // the places that its pusher left
    Point velocity;                                    // of what pushed it
  };

  void move_all(const StepContext& step, std::span<Move> dry, std::span<Move> wet);
  void shift(const StepContext& step, std::span<Move> moves);
  void lay(const StepContext& step, Move& move);
  void put_cell(const StepContext& step, const Move& move, size_t number, Index at);
  Index free_place_beside(const StepContext& step, Index piece_cell,
                          const std::vector<Index>& left);
  void put_displaced_back(const StepContext& step);
  void squeeze_out(const StepContext& step, std::vector<Displaced>& stranded);
  Index take_spare_place(const World& world);
  void pour_out(const StepContext& step, Displaced displaced, Index to);
  void fill_wake(const StepContext& step);

  std::optional<Outlets> outlets_;
  std::optional<Search> search_;
  std::optional<Cargo> cargo_;  // it stays empty under rules without cargo
  std::optional<Bitmap> laid_;  // the cells of the piece that is being squeezed
  std::vector<Index> vacated_;
  std::vector<Index> spare_;  // those of them that may still be free
  std::vector<Displaced> displaced_;
};

}  // namespace sandlot
