// The solids that have come loose. A part of a simulation's state.
//
// A piece's cells are in the grid like any others. This says only which they are, and how they
// move.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "common/base/bitmap.hpp"
#include "common/base/hash.hpp"
#include "common/base/rotation.hpp"
#include "common/base/wire.hpp"
#include "common/state/player_id.hpp"

namespace sandlot {

inline constexpr size_t max_pieces = 256;
inline constexpr size_t max_piece_cells = 40'000;
inline constexpr size_t max_loose_cells = 160'000;  // in all pieces together

// A piece's origin stays within so many cells before the world's corner, and twice as many beyond
// it. Released rules and stored pieces depend on the number, so it does not follow max_world_side.
inline constexpr int piece_range_cells = 2048;
static_assert(max_world_side <= piece_range_cells,
              "a larger world needs rules in which pieces go further");

// A piece's place and speed are in fixed point, with this many parts to a cell.
inline constexpr int fine_per_cell = 80;
inline constexpr int max_falling_speed = 8 * fine_per_cell;
inline constexpr int max_piece_speed = 16 * fine_per_cell;  // under any rules
inline constexpr int max_spin = full_turn / 16;
// What a tick adds to the speed of a fall, for each quarter of gravity.
inline constexpr int fall_per_quarter = fine_per_cell / 10;
// A piece that nothing has moved or steered for this long is at rest.
inline constexpr int piece_awake_ticks = 60;

constexpr Point to_fine(Point cell) { return {cell.x * fine_per_cell, cell.y * fine_per_cell}; }
constexpr Point nearest_cell(Point fine) {
  constexpr int far = 4 * piece_range_cells;
  const auto nearest = [](int v) {
    return (v + fine_per_cell / 2 + far * fine_per_cell) / fine_per_cell - far;
  };
  return {nearest(fine.x), nearest(fine.y)};
}

struct PieceMotion {
  Point at{};  // the middle of the cell at its origin
  int angle = 0;
  Point velocity{};
  int spin = 0;
  bool falls = false;  // whether it is in free fall

  friend bool operator==(const PieceMotion&, const PieceMotion&) = default;
};

// Where a piece's cells are laid.
struct Pose {
  Point origin;
  int angle = 0;

  static Pose of(const PieceMotion& motion) {
    constexpr int step = full_turn / 1024;
    return {nearest_cell(motion.at), wrapped_angle((motion.angle + step / 2) & -step)};
  }
  friend bool operator==(const Pose&, const Pose&) = default;
};

// What holds a piece's origin in place, if anything.
enum class Mount : uint8_t { none, pin, clockwise_motor, anticlockwise_motor };

using PieceId = int32_t;

struct Piece {
  PieceId id = 0;
  // The lists never change, so that a copy of the state is cheap.
  std::shared_ptr<const std::vector<Point>> shape{};  // from its origin, before it is turned
  std::shared_ptr<const std::vector<Index>>
      places{};  // of each of those, which is nearby if its own was taken
  Pose laid{};
  PieceMotion motion{};
  Mount mount = Mount::none;
  int awake_ticks = piece_awake_ticks;
  bool steered = false;  // whether `motion` is already that of the end of this tick

  size_t size() const { return shape->size(); }
  int reach() const;  // of its furthest cell from its origin, or a little more
};

// A player's hold on a piece.
struct Grip {
  PlayerId player{};
  PieceId piece = 0;
  Point held;  // in its shape
  Point hand;  // in the world
};

class Pieces {
 public:
  explicit Pieces(Size cells) : layout_(cells) {}

  // In the order of their ids.
  std::vector<Piece>& all() { return all_; }
  const std::vector<Piece>& all() const { return all_; }
  std::vector<Grip>& grips() { return grips_; }
  const std::vector<Grip>& grips() const { return grips_; }
  size_t total_cells() const;

  // The cells of a strip that belong to a piece.
  uint64_t cells(Strip strip) const { return taken_ ? taken_->cells(strip) : 0; }
  bool holds(Index at) const { return (cells(strip_of(at)) & bit_of(at)) != 0; }
  void mark(Index at, bool taken) { taken ? taken_->set(at) : taken_->remove(at); }
  void mark(Strip strip, uint64_t these, bool taken) {
    taken_->assign(strip, taken ? cells(strip) | these : cells(strip) & ~these);
  }
  // Null if there is none.
  const Piece* find(PieceId id) const;
  Piece* find(PieceId id) { return const_cast<Piece*>(std::as_const(*this).find(id)); }
  const Piece* piece_at(Index at) const;
  Piece* piece_at(Index at) { return const_cast<Piece*>(std::as_const(*this).piece_at(at)); }
  // The piece that a player holds, or 0.
  PieceId held_by(PlayerId player) const;
  // One of them and the grips on it, only to be saved.
  Pieces only(const Piece& piece) const;

  // Gives it an id. Its places must be in no other piece. References to pieces do not outlive this.
  Piece& add(Piece piece);
  // Its cells stay where they are.
  void remove(PieceId id);
  void release_grip(PlayerId player);

  // True once after loading, when a piece may have lost cells that are not marked as stirred.
  bool take_doubt() { return std::exchange(in_doubt_, false); }

  static constexpr std::string_view name = "pieces";
  void copy_from(const Pieces& source);
  template <class Stream>
  void mirror(Stream& s);
  bool asleep() const;
  void clear() { *this = Pieces(layout_.size()); }
  Checksum checksum() const;
  void transfer(Writer& out) const;
  void transfer(Reader& in);

 private:
  Layout layout_;
  std::vector<Piece> all_;
  std::vector<Grip> grips_;
  std::optional<Bitmap> taken_;  // only while there are pieces
  bool in_doubt_ = false;
};

}  // namespace sandlot
