#include "common/passes/levelling/air_spaces.hpp"

#include "common/passes/displacement.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// Flow leaves gaps as small as this behind it, and they must be able to close.
constexpr int max_gap_cells = 12;

}  // namespace

void AirSpaces::start(const World& world) {
  world_ = &world;
  has_grilles_ = world.rules().features().media && world.holds_any(world.rules().sets().grilles);
  first_pieces_.resize(world.layout().padded_cells() / strip_cells, none);
  for (const Piece& piece : pieces_) first_pieces_[piece.strip] = none;
  pieces_.clear();
  spaces_.clear();
}

const AirSpaces::Piece* AirSpaces::piece_with(Strip strip, uint64_t cells) const {
  for (int i = first_pieces_[strip]; i != none; i = pieces_[i].next) {
    if ((pieces_[i].cells & cells) != 0) return &pieces_[i];
  }
  return nullptr;
}

AirSpace AirSpaces::at(Index cell) {
  if (const Piece* known = piece_with(strip_of(cell), bit_of(cell))) return spaces_[known->space];
  const size_t first_piece = pieces_.size();
  const int space = static_cast<int>(spaces_.size());
  return spaces_.emplace_back(flood(cell, space) ? judge(first_piece, space) : AirSpace{});
}

// A flood fill, which returns whether the space is closed. It stops as soon as it knows that the
// space is open, so any earlier fill that it runs into was of an open one.
bool AirSpaces::flood(Index from, int space) {
  const Layout& layout = world_->layout();
  int size = 0;
  waiting_.assign(1, {strip_of(from), bit_of(from)});
  while (!waiting_.empty()) {
    auto [strip, seeds] = waiting_.back();
    waiting_.pop_back();
    while (const Piece* known = piece_with(strip, seeds)) {
      if (known->space != space) return false;
      seeds &= ~known->cells;
    }
    if (seeds == 0) continue;
    const uint64_t cells =
        spread(seeds, has_grilles_ ? porous_cells(*world_, strip) : airy_cells(*world_, strip));
    if (cells == 0) continue;
    const int next = std::exchange(first_pieces_[strip], static_cast<int>(pieces_.size()));
    pieces_.push_back({strip, cells, space, next});
    size += std::popcount(cells);
    if (size > max_trapped_cells || strip < layout.strip(0, 1)) return false;
    waiting_.emplace_back(strip + layout.strip_stride(), cells);
    if ((cells & 1) != 0) waiting_.emplace_back(strip - 1, bit_of(63));
    if (cells >> 63 != 0) waiting_.emplace_back(strip + 1, 1);
    // Straight up is tried first, which in the open is the quickest way.
    waiting_.emplace_back(strip - layout.strip_stride(), cells);
  }
  return true;
}

AirSpace AirSpaces::judge(size_t first_piece, int space) const {
  const World& world = *world_;
  int size = 0;
  int under_liquid = 0;
  int under_solid = 0;
  bool has_gas = false;
  for (size_t i = first_piece; i < pieces_.size(); ++i) {
    const Piece& piece = pieces_[i];
    const Strip over = piece.strip - world.layout().strip_stride();
    const uint64_t liquid = cells_in_set(world, over, world.rules().sets().liquids);
    under_liquid += std::popcount(piece.cells & liquid);
    under_solid += std::popcount(piece.cells & solid_cells(world, over));
    size += std::popcount(piece.cells);
    // A cloner makes its liquid with no need to draw air in, so the air under one is not trapped.
    if ((piece.cells & cells_in_set(world, over, world.rules().sets().cloners)) != 0)
      return {AirSpace::bubble};
    for_each_bit(size <= max_gap_cells ? piece.cells : 0, [&](int bit) {
      has_gas = has_gas || world.material(first_cell(piece.strip) + bit) != Material::empty;
    });
  }
  if (under_liquid >= under_solid || (size <= max_gap_cells && !has_gas)) return {AirSpace::bubble};
  return {AirSpace::trapped, space + 1};
}

void AirSpaces::add_trapped_cells(Bitmap& cells) const {
  for (const Piece& piece : pieces_) {
    if (spaces_[piece.space].kind == AirSpace::trapped) cells.add(piece.strip, piece.cells);
  }
}

}  // namespace sandlot
