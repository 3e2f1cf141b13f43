#include "common/history/bonds.hpp"

#include <algorithm>
#include <unordered_map>

#include "common/brush/piece_rights.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {
namespace {

struct ReadingOrder {
  bool operator()(Point a, Point b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};
// A piece's places, by their points in its shape.
using Slots = std::map<Point, Index, ReadingOrder>;

// The place of a point of the piece's shape, or 0 if the shape lacks it.
Index place_in(const Piece& piece, Point offset) {
  const std::vector<Point>& shape = *piece.shape;
  const auto found = std::lower_bound(shape.begin(), shape.end(), offset, ReadingOrder{});
  return found != shape.end() && *found == offset ? (*piece.places)[found - shape.begin()] : 0;
}

Point place_in(Pose pose, Bond bond) { return pose.origin + Rotation(pose.angle)(bond.offset); }

bool holds_structure(const World& world, Index at) {
  return world.rules().sets().structural.contains(world.material(at));
}

bool is_off_limits(const Piece& piece, const Changes& changed) {
  return changed.closed != nullptr && changed.closed->contains_any(*piece.places);
}

// Ids are used again, so a piece counts as the same only if the cells fit against it.
bool lacks_cells(const World& world, const Piece& piece, std::span<const TaggedCell> cells) {
  bool fit = false;
  for (const TaggedCell& cell : cells) {
    if (cell.bond.piece != piece.id) continue;
    const Index there = place_in(piece, cell.bond.offset);
    if (there != 0 && holds_structure(world, there)) return false;
    fit = fit || there != 0 || std::any_of(around.begin(), around.end(), [&](Point by) {
            return place_in(piece, cell.bond.offset + by) != 0;
          });
  }
  return fit;
}

void fill_with(Piece& piece, const Slots& slots) {
  std::vector<Point> shape;
  std::vector<Index> places;
  for (const auto& [offset, place] : slots) {
    shape.push_back(offset);
    places.push_back(place);
  }
  piece.shape = std::make_shared<const std::vector<Point>>(std::move(shape));
  piece.places = std::make_shared<const std::vector<Index>>(std::move(places));
  piece.awake_ticks = piece_awake_ticks;
}

// Gives a piece the mount that it had, if it has its hub and may swing where it is.
void mount_again(World& world, Piece& piece, Mount mount, const Changes& changed) {
  if (mount != Mount::none && place_in(piece, {}) != 0 &&
      may_swing({world, nullptr, changed.closed}, *piece.places, piece.laid.origin))
    piece.mount = mount;
}

// Takes from each piece the places in `filled`, which have been given to other cells.
void give_up_places(const World& world, Changes& changed, const Bitmap& filled,
                    const std::map<PieceId, bool>& hosts) {
  Pieces& pieces = *changed.pieces;
  for (const Piece& was : std::vector(pieces.all())) {
    const auto is_filled = [&](Index at) { return filled.test(at); };
    if (std::none_of(was.places->begin(), was.places->end(), is_filled) ||
        is_off_limits(was, changed))
      continue;
    changed.pieces_changed = true;
    Slots kept;
    for (size_t i = 0; i < was.size(); ++i) {
      const Index at = (*was.places)[i];
      is_filled(at) ? pieces.mark(at, false) : void(kept.emplace((*was.shape)[i], at));
    }
    fill_with(*pieces.find(was.id), kept);
    const auto host = hosts.find(was.id);
    const bool is_gone = std::none_of(kept.begin(), kept.end(), [&](const auto& slot) {
      return holds_structure(world, slot.second);
    });
    if (is_gone && (host == hosts.end() || !host->second)) pieces.remove(was.id);
  }
}

bool has_room_for(const Pieces& pieces, size_t cells, size_t beside) {
  return cells + beside <= max_piece_cells && pieces.total_cells() + cells <= max_loose_cells;
}

void mend(World& world, Piece& piece, Slots slots, Changes& changed) {
  Pieces& pieces = *changed.pieces;
  const bool brings_hub = slots.contains({});
  if (!has_room_for(pieces, slots.size(), piece.size())) return;
  for (const auto& [offset, place] : slots) pieces.mark(place, true);
  for (size_t i = 0; i < piece.size(); ++i) {
    if (!slots.emplace((*piece.shape)[i], (*piece.places)[i]).second)
      pieces.mark((*piece.places)[i], false);
  }
  fill_with(piece, slots);
  if (brings_hub) mount_again(world, piece, changed.of_stored[piece.id].mount, changed);
}

// It has its old id if that is free, since earlier steps know it by that.
void make_again(World& world, PieceId id, const Slots& slots, Changes& changed) {
  Pieces& pieces = *changed.pieces;
  if (pieces.all().size() == max_pieces || !has_room_for(pieces, slots.size(), 0)) return;
  const auto [pose, mount] = changed.of_stored[id];
  Piece piece{.laid = pose, .motion = {.at = to_fine(pose.origin), .angle = pose.angle}};
  fill_with(piece, slots);
  mount_again(world, piece, mount, changed);
  const bool is_free = pieces.find(id) == nullptr;
  Piece& added = pieces.add(std::move(piece));
  if (is_free) added.id = id;
  std::sort(pieces.all().begin(), pieces.all().end(),
            [](const Piece& a, const Piece& b) { return a.id < b.id; });
}

}  // namespace

void note_bonds(const World& world, std::span<const Piece> pieces, std::span<TaggedCell> cells,
                Seatings& seatings) {
  std::unordered_map<Index, TaggedCell*> solids;
  Index first = INT32_MAX;
  Index last = 0;
  for (TaggedCell& cell : cells) {
    cell.bond = {};
    if (pieces.empty() || !world.rules().sets().structural.contains(cell.cell.material)) continue;
    solids[cell.at] = &cell;
    first = std::min(first, cell.at);
    last = std::max(last, cell.at);
  }
  if (solids.empty()) return;
  for (const Piece& piece : pieces) {
    for (size_t i = 0; i < piece.size(); ++i) {
      const Index at = (*piece.places)[i];
      const auto found = at >= first && at <= last ? solids.find(at) : solids.end();
      if (found == solids.end()) continue;
      TaggedCell& cell = *found->second;
      cell.bond = {piece.id, (*piece.shape)[i]};
      auto& [pose, mount] = seatings.try_emplace(piece.id, Seating{piece.laid}).first->second;
      // A piece that has lost its hub is not mounted, but is again once that is back.
      if (piece.mount != Mount::none) mount = piece.mount;
      if (const Point own = place_in(pose, cell.bond);
          pose != piece.laid && world.layout().contains(own))
        cell.at = world.layout().index(own);
    }
  }
}

void note_bonds(const World& world, std::span<TaggedCell> cells, Changes& changed) {
  if (changed.pieces != nullptr) note_bonds(world, changed.pieces->all(), cells, changed.of_taken);
}

void follow_bonds(std::span<TaggedCell> cells, const Changes& changed) {
  for (TaggedCell& cell : cells) {
    const Piece* piece = cell.bond.piece != 0 ? changed.pieces->find(cell.bond.piece) : nullptr;
    if (const Index at = piece != nullptr ? place_in(*piece, cell.bond.offset) : 0; at != 0)
      cell.at = at;
  }
}

Bonding::Bonding(World& world, std::span<TaggedCell> cells, Into into, Changes& changed)
    : world_(world), changed_(changed) {
  for (TaggedCell& cell : cells) {
    if (!world.rules().sets().structural.contains(cell.cell.material)) cell.bond = {};
    if (cell.bond.piece == 0 || into == Into::new_pieces) continue;
    const Piece* piece = changed.pieces->find(cell.bond.piece);
    const auto [hosted, is_first] = is_hosted_.try_emplace(cell.bond.piece);
    if (is_first && piece != nullptr)
      hosted->second = !is_off_limits(*piece, changed) && lacks_cells(world, *piece, cells);
    if (!hosted->second) continue;

    const bool has_moved = piece->laid != changed.of_stored[cell.bond.piece].pose;
    const Point own = place_in(piece->laid, cell.bond);
    if (const Index slot = place_in(*piece, cell.bond.offset); slot != 0) {
      cell.at = slot;
    } else if (has_moved && world.layout().contains(own) &&
               !world.rules().is_solid(world.cell(own).material)) {
      cell.at = world.layout().index(own);
    }
  }
}

void Bonding::join(std::span<const TaggedCell> cells) {
  Pieces& pieces = *changed_.pieces;
  Bitmap filled(world_.layout());
  for (const TaggedCell& cell : cells) {
    if (cell.at != 0 && holds_structure(world_, cell.at)) filled.set(cell.at);
  }
  give_up_places(world_, changed_, filled, is_hosted_);

  std::map<PieceId, Slots> groups;
  for (const TaggedCell& cell : cells) {
    if (cell.at != 0 && cell.bond.piece != 0 && !pieces.holds(cell.at))
      groups[cell.bond.piece].emplace(cell.bond.offset, cell.at);
  }
  changed_.pieces_changed = changed_.pieces_changed || !groups.empty();
  for (const auto& [id, slots] : groups) {
    if (is_hosted_[id]) mend(world_, *pieces.find(id), slots, changed_);
  }
  drop_empty_pieces(world_, changed_);
  for (const auto& [id, slots] : groups) {
    if (!is_hosted_[id]) make_again(world_, id, slots, changed_);
  }
}

void drop_empty_pieces(World& world, Changes& changed) {
  for (const Piece& piece : std::vector(changed.pieces->all())) {
    const std::vector<Index>& places = *piece.places;
    const auto is_left = [&](Index at) { return holds_structure(world, at); };
    const auto is_changed = [&](Index at) { return changed.cells.test(at); };
    if (std::any_of(places.begin(), places.end(), is_left) || is_off_limits(piece, changed))
      continue;
    if (!places.empty() && std::none_of(places.begin(), places.end(), is_changed)) continue;
    changed.pieces->remove(piece.id);
    changed.pieces_changed = true;
  }
}

}  // namespace sandlot
