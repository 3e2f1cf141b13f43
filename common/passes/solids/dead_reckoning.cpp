#include "common/passes/solids/dead_reckoning.hpp"

namespace sandlot {
namespace {

// A held piece's velocity is what would take it to the hand in this many ticks.
constexpr int follow_ticks = 6;

Point within(Point p, int low, int high) {
  return {std::clamp(p.x, low, high), std::clamp(p.y, low, high)};
}

PieceMotion limited(PieceMotion motion, Pull pull) {
  const int top_speed = pull.top_speed * fine_per_cell;
  motion.at =
      within(motion.at, -piece_range_cells * fine_per_cell, 2 * piece_range_cells * fine_per_cell);
  motion.angle = wrapped_angle(motion.angle);
  motion.velocity = within(motion.velocity, -top_speed, top_speed);
  motion.velocity.y = std::min(motion.velocity.y, max_falling_speed);
  motion.spin = std::clamp(motion.spin, -max_spin, max_spin);
  return motion;
}

}  // namespace

PieceMotion dead_reckoned(const Piece& piece, std::span<const Grip> grips, Pull pull) {
  PieceMotion motion = piece.motion;
  if (motion.falls) motion.velocity.y += fall_per_quarter * pull.gravity;
  Point gap;
  int hands = 0;
  for (const Grip& grip : grips) {
    if (grip.piece != piece.id) continue;
    gap = gap + to_fine(grip.hand - Rotation(motion.angle)(grip.held)) - motion.at;
    ++hands;
  }
  if (hands > 0) motion.velocity = {gap.x / (hands * follow_ticks), gap.y / (hands * follow_ticks)};
  if (piece.mount != Mount::none) motion.velocity = {};
  motion = limited(motion, pull);
  motion.at = motion.at + motion.velocity;
  // The mechanics take two substeps, so in a tick a piece falls a quarter of the tick's gain in
  // speed less than its final speed.
  if (motion.falls && hands == 0 && piece.mount == Mount::none)
    motion.at.y -= fall_per_quarter * pull.gravity / 4;
  motion.angle += motion.spin;
  return limited(motion, pull);
}

void correct(Pieces& pieces, const Correction& correction, Pull pull) {
  Piece* piece = pieces.find(correction.piece);
  if (piece == nullptr) return;
  const PieceMotion motion = dead_reckoned(*piece, pieces.grips(), pull);
  const PieceMotion& by = correction.by;
  piece->motion = limited({motion.at + by.at, motion.angle + by.angle,
                           motion.velocity + by.velocity, motion.spin + by.spin, by.falls},
                          pull);
  piece->steered = true;
  piece->awake_ticks = piece_awake_ticks;
}

}  // namespace sandlot
