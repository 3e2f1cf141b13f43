#include "common/state/pieces.hpp"

#include <cstdlib>

#include "common/base/mirror_stream.hpp"

namespace sandlot {
namespace {

constexpr int pieces_format_version = 1;
// How far outside the world a cell's place in its piece may be, while the cell itself lies
// elsewhere.
constexpr int max_stray = piece_range_cells / 4;
constexpr int max_offset = 2 * piece_range_cells;

template <class Stream>
void transfer_within(Stream& s, std::string_view name, Point& p, int limit) {
  s.integer(name, p.x, -limit, limit);
  s.integer(name, p.y, -limit, limit);
}

// Everything about a piece but its cells.
template <class Stream>
void transfer_heading(Stream& s, Piece& piece) {
  s.integer("a piece's id", piece.id, 1, INT32_MAX / 2);
  transfer_within(s, "a piece's place", piece.laid.origin, max_offset);
  s.integer("a piece's angle", piece.laid.angle, -full_turn, full_turn);
  transfer_within(s, "a piece's place", piece.motion.at, max_offset * fine_per_cell);
  s.integer("a piece's angle", piece.motion.angle, -full_turn, full_turn);
  transfer_within(s, "a piece's speed", piece.motion.velocity, max_piece_speed);
  s.integer("a piece's spin", piece.motion.spin, -max_spin, max_spin);
  transfer_flag(s, "a piece falls", piece.motion.falls);
  s.integer("a piece's mount", piece.mount, 0, static_cast<int>(Mount::anticlockwise_motor));
  s.integer("a piece's time awake", piece.awake_ticks, 0, piece_awake_ticks);
  transfer_flag(s, "a piece is steered", piece.steered);
}

template <class Stream>
void transfer_grip(Stream& s, Grip& grip) {
  s.integer("a grip's player", grip.player, 0, max_player_id);
  s.integer("a grip's piece", grip.piece, 1, INT32_MAX / 2);
  transfer_within(s, "a grip's hold", grip.held, max_offset);
  transfer_within(s, "a grip's hand", grip.hand, max_offset);
}

template <class T>
void mirror_list(MirrorWriter& out, const std::shared_ptr<const std::vector<T>>& list) {
  out.copy(*list);
}
template <class T>
void mirror_list(MirrorReader& in, std::shared_ptr<const std::vector<T>>& list) {
  list = std::make_shared<const std::vector<T>>(in.read<std::vector<T>>());
}

}  // namespace

int Piece::reach() const {
  int most = 0;
  for (const Point p : *shape) {
    const auto [lesser, greater] = std::minmax({std::abs(p.x), std::abs(p.y)});
    most = std::max(most, greater + lesser / 2);
  }
  return most + 2;
}

size_t Pieces::total_cells() const {
  size_t total = 0;
  for (const Piece& piece : all_) total += piece.size();
  return total;
}

const Piece* Pieces::find(PieceId id) const {
  const auto found =
      std::partition_point(all_.begin(), all_.end(), [&](const Piece& p) { return p.id < id; });
  return found != all_.end() && found->id == id ? &*found : nullptr;
}

const Piece* Pieces::piece_at(Index at) const {
  if (!holds(at)) return nullptr;
  return &*std::find_if(all_.begin(), all_.end(), [&](const Piece& piece) {
    return std::find(piece.places->begin(), piece.places->end(), at) != piece.places->end();
  });
}

PieceId Pieces::held_by(PlayerId player) const {
  const auto found = std::find_if(grips_.begin(), grips_.end(),
                                  [&](const Grip& grip) { return grip.player == player; });
  return found != grips_.end() ? found->piece : 0;
}

Pieces Pieces::only(const Piece& piece) const {
  Pieces one(layout_.size());
  one.all_ = {piece};
  std::copy_if(grips_.begin(), grips_.end(), std::back_inserter(one.grips_),
               [&](const Grip& grip) { return grip.piece == piece.id; });
  return one;
}

Piece& Pieces::add(Piece piece) {
  if (!taken_) taken_.emplace(layout_);
  for (const Index at : *piece.places) taken_->set(at);
  piece.id = all_.empty() ? 1 : all_.back().id + 1;
  return all_.emplace_back(std::move(piece));
}

void Pieces::remove(PieceId id) {
  for (const Index at : *find(id)->places) mark(at, false);
  std::erase_if(all_, [&](const Piece& piece) { return piece.id == id; });
  std::erase_if(grips_, [&](const Grip& grip) { return grip.piece == id; });
  if (all_.empty()) taken_.reset();
}

void Pieces::release_grip(PlayerId player) {
  std::erase_if(grips_, [&](const Grip& grip) { return grip.player == player; });
}

void Pieces::copy_from(const Pieces& source) {
  all_ = source.all_;
  grips_ = source.grips_;
  in_doubt_ = source.in_doubt_;
  if (!source.taken_) return taken_.reset();
  taken_ ? taken_->clear() : void(taken_.emplace(layout_));
  taken_->add(*source.taken_);
}

template <class Stream>
void Pieces::mirror(Stream& s) {
  size_t count = all_.size();
  s.copy(count);
  all_.resize(count);
  for (auto& [id, shape, places, laid, motion, mount, awake_ticks, steered] : all_) {
    mirror_list(s, shape);
    mirror_list(s, places);
    s.copy(id);
    s.copy(laid);
    s.copy(motion);
    s.copy(mount);
    s.copy(awake_ticks);
    s.copy(steered);
  }
  s.copy(grips_);
  s.copy(in_doubt_);
  if (all_.empty()) return taken_.reset();
  s.copy(taken_ ? *taken_ : taken_.emplace(layout_));
}
template void Pieces::mirror(MirrorWriter&);
template void Pieces::mirror(MirrorReader&);

bool Pieces::asleep() const {
  return grips_.empty() &&
         std::all_of(all_.begin(), all_.end(), [](const Piece& p) { return p.awake_ticks == 0; });
}

Checksum Pieces::checksum() const {
  if (all_.empty()) return 0;
  Writer out;
  transfer(out);
  return hash_bytes(out.take());
}

// Each cell is its step from the last in the shape, and then how far it lies from its own place.
void Pieces::transfer(Writer& out) const {
  out.varint(pieces_format_version);
  out.varint(all_.size());
  for (Piece piece : all_) {
    transfer_heading(out, piece);
    out.varint(piece.size());
    const Rotation turned(piece.laid.angle);
    Point last;
    for (size_t i = 0; i < piece.size(); ++i) {
      const Point p = (*piece.shape)[i];
      Point step = p - std::exchange(last, p);
      transfer_within(out, "", step, 1);
      out.integer("", (*piece.places)[i] - layout_.index(piece.laid.origin + turned(p)), -1, 1);
    }
  }
  out.varint(grips_.size());
  for (Grip grip : grips_) transfer_grip(out, grip);
}

void Pieces::transfer(Reader& in) {
  in.ranged("the pieces' version", 1, pieces_format_version);
  in_doubt_ = true;
  for (int64_t left = in.ranged("the number of pieces", 0, max_pieces); left > 0; --left) {
    Piece piece;
    transfer_heading(in, piece);
    if (!all_.empty() && piece.id <= all_.back().id) in.fail("a piece's id", "is out of order");
    const auto size = static_cast<size_t>(in.ranged("a piece's size", 1, max_piece_cells));
    if (total_cells() + size > max_loose_cells) in.fail("the pieces", "are too large");
    if (!taken_) taken_.emplace(layout_);
    const Rotation turned(piece.laid.angle);
    std::vector<Point> shape;
    std::vector<Index> places;
    for (Point p; shape.size() < size && !in.failed();) {
      Point step;
      transfer_within(in, "a piece's shape", step, 2 * max_offset);
      p = p + step;
      const Point own = piece.laid.origin + turned(p);
      const Index at = layout_.index(own) + static_cast<Index>(in.ranged(
                                                "a piece's cell", -INT32_MAX / 2, INT32_MAX / 2));
      const bool far_out = std::min(own.x, own.y) < -max_stray ||
                           own.x > layout_.width() + max_stray ||
                           own.y > layout_.height() + max_stray;
      if (far_out || at < 0 || !layout_.contains(layout_.point(at)) || holds(at)) {
        in.fail("a piece's cell", "is outside the world or in two pieces");
      } else {
        mark(at, true);
        shape.push_back(p);
        places.push_back(at);
      }
    }
    if (in.failed()) return clear();
    piece.shape = std::make_shared<const std::vector<Point>>(std::move(shape));
    piece.places = std::make_shared<const std::vector<Index>>(std::move(places));
    all_.push_back(std::move(piece));
  }
  grips_.resize(in.ranged("the number of grips", 0, max_player_id));
  for (Grip& grip : grips_) {
    transfer_grip(in, grip);
    if (find(grip.piece) == nullptr) in.fail("a grip", "holds no piece");
  }
  if (in.failed()) clear();
}

}  // namespace sandlot
