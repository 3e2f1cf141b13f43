#include "common/brush/handle.hpp"

#include "common/brush/piece_rights.hpp"
#include "common/passes/solids/breaking.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {
namespace {

template <class Predicate>
std::optional<Point> nearest_where(const World& world, Point from, Predicate wanted) {
  std::optional<Point> nearest;
  int least = hand_reach * hand_reach + 1;
  for (Point by{0, -hand_reach}; by.y <= hand_reach; ++by.y) {
    for (by.x = -hand_reach; by.x <= hand_reach; ++by.x) {
      const int square = by.x * by.x + by.y * by.y;
      if (square >= least || !world.layout().contains(from + by) ||
          !wanted(world.layout().index(from + by)))
        continue;
      least = square;
      nearest = from + by;
    }
  }
  return nearest;
}

struct Joined {
  std::vector<Index> cells;
  bool anchored = false;  // whether they reach wall, a closed cell or the world's edge

  bool is_too_large() const { return cells.size() > max_piece_cells; }
};

// The fixed solids that are joined to `first`, or if `alike` those of its material. The search does
// not cross `cut`. It stops once they are too large, or unless `alike`, anchored.
Joined joined_to(Canvas canvas, const Pieces& pieces, Index first, bool alike, Rect cut = {}) {
  const World& world = canvas.world();
  const Ruleset& rules = world.rules();
  Bitmap seen(world.layout());
  seen.set(first);
  Joined joined{{first}};
  for (size_t next = 0;
       next < joined.cells.size() && !joined.is_too_large() && (alike || !joined.anchored);
       ++next) {
    for (const Point by : around) {
      const Index at = joined.cells[next] + by.x + by.y * world.stride();
      if (!cut.empty() && cut.contains(world.layout().point(at))) continue;
      const Material there = world.material(at);
      joined.anchored = joined.anchored || rules.spec(there).strength == unbreakable;
      const bool belongs =
          alike ? there == world.material(first) : rules.sets().structural.contains(there);
      if (!belongs || seen.test(at) || pieces.holds(at)) continue;
      if (canvas.closed() != nullptr && canvas.closed()->contains(at)) {
        joined.anchored = true;
        continue;
      }
      seen.set(at);
      joined.cells.push_back(at);
    }
  }
  return joined;
}

// The fixed solids that are joined to one. If those reach wall, a closed cell or the world's edge,
// only its own material, so that a crate can be taken off the ground. Nothing if that is too large.
std::vector<Index> shape_at(Canvas canvas, const Pieces& pieces, Index first) {
  Joined joined = joined_to(canvas, pieces, first, false);
  if (joined.anchored || joined.is_too_large()) joined = joined_to(canvas, pieces, first, true);
  return joined.is_too_large() ? std::vector<Index>() : std::move(joined.cells);
}

// A plank that only a post under `hub` joins to the ground, or nothing if there is none. A hub that
// is on the post is moved up into the plank.
std::vector<Index> plank_on_a_post(Canvas canvas, const Pieces& pieces, Point& hub) {
  constexpr int max_plank_thickness = 32;
  const World& world = canvas.world();
  const auto is_fixed = [&](Point p) {
    const Index at = world.layout().index(p);
    return world.layout().contains(p) &&
           world.rules().sets().structural.contains(world.material(at)) && !pieces.holds(at);
  };
  const auto row_at = [&](int y) {
    Rect row{hub.x, y, hub.x, y + 1};
    while (is_fixed({row.right, y})) ++row.right;
    while (!row.empty() && is_fixed({row.left - 1, y})) --row.left;
    return row;
  };
  int y = hub.y;
  while (y > hub.y - hand_reach && is_fixed({hub.x, y - 1})) --y;
  // The post begins where the rows, going down, have become narrow and get no narrower.
  for (int widest = 0; y < hub.y + max_plank_thickness; ++y) {
    const Rect row = row_at(y);
    if (row.empty()) break;
    widest = std::max(widest, row.width());
    if (3 * row.width() > widest || row_at(y + 1).width() < row.width()) continue;
    const Point in_plank{hub.x, std::min(hub.y, y - 1)};
    const Index first = world.layout().index(in_plank);
    const Joined whole = joined_to(canvas, pieces, first, false);
    Joined plank = joined_to(canvas, pieces, first, false, row);
    if (!(whole.anchored || whole.is_too_large()) || plank.anchored || plank.is_too_large() ||
        !canvas.allows(first))
      break;
    hub = in_plank;
    return std::move(plank.cells);
  }
  return {};
}

// Why the hand finds nothing to take at a point.
Snag snag_at(const World& world, Point at) {
  const auto is_immovable = [&](Index place) {
    return world.rules().spec(world.material(place)).strength == unbreakable;
  };
  const std::optional<Point> solid = nearest_where(world, at, [&](Index place) {
    return is_immovable(place) || world.rules().sets().structural.contains(world.material(place));
  });
  if (!solid) return Snag::no_solid;
  return is_immovable(world.layout().index(*solid)) ? Snag::wall : Snag::fixed;
}

// Whether these fixed cells can be a piece. If not, the canvas is told why.
bool can_come_loose(Canvas canvas, const Pieces& pieces, const std::vector<Index>& cells) {
  const Snag snag = cells.empty()                                           ? Snag::too_large
                    : cells.size() < min_piece_cells                        ? Snag::too_small
                    : pieces.total_cells() + cells.size() > max_loose_cells ? Snag::too_many
                                                                            : Snag::none;
  canvas.note(snag);
  return snag == Snag::none;
}

void grab(Canvas canvas, Pieces& pieces, PlayerId player, Point hand) {
  const World& world = canvas.world();
  for (Grip& grip : pieces.grips()) {
    if (grip.player != player) continue;
    grip.hand = hand;
    return;
  }
  const std::optional<Point> cell =
      nearest_where(world, hand, [&](Index at) { return pieces.holds(at); });
  if (!cell) {
    // A hand may well close on air, and catch something as it moves.
    if (const Snag snag = snag_at(world, hand); snag != Snag::no_solid) canvas.note(snag);
    return;
  }
  const Index at = world.layout().index(*cell);
  const Piece& piece = *pieces.piece_at(at);
  if (!allows_all(canvas, *piece.places)) return;
  canvas.note_handling(*piece.places);
  const auto number =
      std::find(piece.places->begin(), piece.places->end(), at) - piece.places->begin();
  pieces.grips().push_back({player, piece.id, (*piece.shape)[number], hand});
}

// The cells around it become a hub, so that it can be seen, and rubbed out.
void mount(Canvas canvas, Pieces& pieces, Point at, bool driven) {
  World& world = canvas.world();
  const Index hub = world.layout().index(at);
  Piece* piece = pieces.piece_at(hub);
  const Point from_origin = piece != nullptr ? at - piece->laid.origin : Point{};
  const bool on_its_hub = piece != nullptr && piece->mount != Mount::none &&
                          std::abs(from_origin.x) + std::abs(from_origin.y) <= hand_reach;
  std::vector<Index> cells = piece != nullptr ? *piece->places : std::vector<Index>();
  if (piece == nullptr && world.rules().features().pins_on_posts)
    cells = plank_on_a_post(canvas, pieces, at);
  if (cells.empty()) cells = shape_at(canvas, pieces, hub);
  if (!may_swing(canvas, cells, on_its_hub ? piece->laid.origin : at)) return;
  if (piece == nullptr && !can_come_loose(canvas, pieces, cells)) return;
  if (!on_its_hub && cells.size() < min_piece_cells) return canvas.note(Snag::too_small);
  canvas.note_handling(cells);
  if (!on_its_hub) {
    if (piece != nullptr) pieces.remove(piece->id);
    piece = set_loose(world, pieces, std::move(cells), at);
    if (piece == nullptr) return;
  }
  piece->mount = !driven                                  ? Mount::pin
                 : piece->mount == Mount::clockwise_motor ? Mount::anticlockwise_motor
                                                          : Mount::clockwise_motor;
  piece->awake_ticks = piece_awake_ticks;
  const std::optional<Material> material = world.rules().find(driven ? "motor" : "pin");
  for (size_t i = 0; i < piece->size() && material; ++i) {
    const Point p = (*piece->shape)[i];
    const bool is_solid =
        world.rules().sets().structural.contains(world.material((*piece->places)[i]));
    if (p.x * p.x + p.y * p.y <= 2 && (is_solid || !world.rules().features().solid_hubs))
      world.put((*piece->places)[i],
                {*material, {.shade = static_cast<uint8_t>(p == Point{} ? 1 : shades - 1)}});
  }
}

void handle(Canvas canvas, Pieces& pieces, PlayerId player, const Handle& command) {
  World& world = canvas.world();

  if (command.handling == Handling::let_go) return pieces.release_grip(player);
  if (command.handling == Handling::grab) return grab(canvas, pieces, player, command.at);
  const std::optional<Point> cell = nearest_where(world, command.at, [&](Index at) {
    return world.rules().sets().structural.contains(world.material(at));
  });
  if (!cell) return canvas.note(snag_at(world, command.at));
  const Index at = world.layout().index(*cell);
  Piece* piece = pieces.piece_at(at);
  const bool allowed = piece != nullptr ? allows_all(canvas, *piece->places)
                                        : canvas.allows(at) && may_add_piece(canvas, pieces);
  if (!allowed) return;
  if (command.handling != Handling::loosen)
    return mount(canvas, pieces, *cell, command.handling == Handling::motor);
  if (piece != nullptr) {
    piece->mount == Mount::none ? canvas.note(Snag::loose_already)
                                : canvas.note_handling(*piece->places);
    piece->mount = Mount::none;
    piece->awake_ticks = piece_awake_ticks;
  } else if (std::vector<Index> cells = shape_at(canvas, pieces, at);
             can_come_loose(canvas, pieces, cells)) {
    canvas.note_handling(cells);
    set_loose(world, pieces, std::move(cells));
  }
}

}  // namespace

void Handle::apply(const Target& target) const {
  handle(target.canvas, target.pieces, target.player, *this);
}

}  // namespace sandlot
