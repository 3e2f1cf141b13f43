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

// The fixed solids that are joined to one. If those reach wall, a closed cell or the world's edge,
// only its own material, so that a crate can be taken off the ground. Nothing if that is too large.
std::vector<Index> shape_at(Canvas canvas, const Pieces& pieces, Index first) {
  const World& world = canvas.world();
  const Ruleset& rules = world.rules();
  for (const bool alike : {false, true}) {
    Bitmap seen(world.layout());
    seen.set(first);
    std::vector<Index> cells{first};
    bool anchored = false;
    for (size_t next = 0;
         next < cells.size() && cells.size() <= max_piece_cells && (alike || !anchored); ++next) {
      for (const Point by : around) {
        const Index at = cells[next] + by.x + by.y * world.stride();
        const Material there = world.material(at);
        anchored = anchored || rules.spec(there).strength == unbreakable;
        const bool belongs =
            alike ? there == world.material(first) : rules.sets().structural.contains(there);
        if (!belongs || seen.test(at) || pieces.holds(at)) continue;
        if (canvas.closed() != nullptr && canvas.closed()->contains(at)) {
          anchored = true;
          continue;
        }
        seen.set(at);
        cells.push_back(at);
      }
    }
    if (cells.size() <= max_piece_cells && (alike || !anchored)) return cells;
  }
  return {};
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
  if (!cell) return;
  const Index at = world.layout().index(*cell);
  const Piece& piece = *pieces.piece_at(at);
  if (!allows_all(canvas, *piece.places)) return;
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
  std::vector<Index> cells = piece != nullptr ? *piece->places : shape_at(canvas, pieces, hub);
  if (!may_swing(canvas, cells, on_its_hub ? piece->laid.origin : at)) return;
  if (!on_its_hub) {
    if (cells.size() < min_piece_cells) return;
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
    if (p.x * p.x + p.y * p.y <= 2)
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
  if (!cell) return;
  const Index at = world.layout().index(*cell);
  Piece* piece = pieces.piece_at(at);
  const bool allowed = piece != nullptr ? allows_all(canvas, *piece->places)
                                        : canvas.allows(at) && may_add_piece(canvas, pieces);
  if (!allowed) return;
  if (command.handling != Handling::loosen)
    return mount(canvas, pieces, *cell, command.handling == Handling::motor);
  if (piece != nullptr) {
    piece->mount = Mount::none;
    piece->awake_ticks = piece_awake_ticks;
  } else if (std::vector<Index> cells = shape_at(canvas, pieces, at);
             cells.size() >= min_piece_cells) {
    set_loose(world, pieces, std::move(cells));
  }
}

}  // namespace

void Handle::apply(const Target& target) const {
  handle(target.canvas, target.pieces, target.player, *this);
}

}  // namespace sandlot
