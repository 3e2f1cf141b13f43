#include "common/history/undisturbed_pieces.hpp"

namespace sandlot {
namespace {

// How far round a piece anything can act on it within a tick.
constexpr int piece_surroundings = max_piece_speed / fine_per_cell + 2;

// Smoke and other gases push a piece too little to count.
bool has_same_matter(const World& a, const World& b, Rect box) {
  const Ruleset& rules = a.rules();
  const auto alike = [&](Material x, Material y) {
    return x == y || (rules.is_airy(x) && rules.is_airy(y));
  };
  for (int y = box.top; y < box.bottom; ++y) {
    const Index first = a.layout().index({box.left, y});
    const Material* row = a.materials(first);
    if (!std::equal(row, row + box.width(), b.materials(first), alike)) return false;
  }
  return true;
}

// Any change stirs the air of the whole world a little, so only what could move a piece counts.
bool has_like_air(const Air& a, const Air& b, Rect box) {
  for (const int y : {box.top, box.bottom - 1}) {
    for (const int x : {box.left, box.right - 1}) {
      const Point wind = a.velocity({x, y}) - b.velocity({x, y});
      if (std::abs(wind.x) + std::abs(wind.y) > air_cell_speed / 2 ||
          std::abs(a.pressure_at({x, y}) - b.pressure_at({x, y})) > atmosphere / 4)
        return false;
    }
  }
  return true;
}

std::vector<Point> holds_on(const Pieces& pieces, PieceId id) {
  std::vector<Point> holds;
  for (const Grip& grip : pieces.grips()) {
    if (grip.piece == id) holds.insert(holds.end(), {grip.held, grip.hand});
  }
  return holds;
}

const Piece* twin_of(const Piece& piece, const Pieces& own, const Pieces& others) {
  for (const Piece& other : others.all()) {
    if (other.motion == piece.motion && other.mount == piece.mount &&
        *other.places == *piece.places && holds_on(others, other.id) == holds_on(own, piece.id))
      return &other;
  }
  return nullptr;
}

}  // namespace

std::map<PieceId, PieceId> undisturbed_pieces(const Simulation& recorded,
                                              const Simulation& edited) {
  const World& world = edited.world();
  if (recorded.rules().id() != edited.rules().id() ||
      recorded.climate().gravity != edited.climate().gravity)
    return {};

  std::map<PieceId, PieceId> twins;
  std::map<PieceId, Rect> boxes;  // of the twins, by their recorded ids
  std::vector<Rect> disturbed;
  for (const Piece& piece : edited.pieces().all()) {
    const Rect box =
        box_around(world.layout(), *piece.places).grown(piece_surroundings).within(world.size());
    const Piece* twin = twin_of(piece, edited.pieces(), recorded.pieces());
    if (twin != nullptr && has_same_matter(world, recorded.world(), box) &&
        has_like_air(edited.air(), recorded.air(), box)) {
      twins[twin->id] = piece.id;
      boxes[twin->id] = box;
    } else {
      disturbed.push_back(box);
    }
  }
  const auto disturb_ends = [&](const Joint& joint) {
    for (const auto [x, y] : joint.ends) disturbed.push_back({x, y, x + 1, y + 1});
  };
  std::vector<Joint> shared;
  for (const auto& [ours, theirs] :
       {std::pair(&edited, &recorded), std::pair(&recorded, &edited)}) {
    for (const Joint& joint : ours->joints().all()) {
      const Joint* twin = theirs->joints().find(joint.id);
      twin != nullptr&&* twin == joint ? shared.push_back(joint) : disturb_ends(joint);
    }
  }
  // Pieces that may touch, or are joined, are an island, which Box2D must be given whole.
  for (size_t next = 0; next < disturbed.size(); ++next) {
    std::erase_if(shared, [&, area = disturbed[next]](const Joint& joint) {
      const bool is_reached = area.contains(joint.ends[0]) || area.contains(joint.ends[1]);
      if (is_reached) disturb_ends(joint);
      return is_reached;
    });
    for (const auto& [id, box] : boxes) {
      if (box.overlaps(disturbed[next]) && twins.erase(id) > 0) disturbed.push_back(box);
    }
  }
  return twins;
}

}  // namespace sandlot
