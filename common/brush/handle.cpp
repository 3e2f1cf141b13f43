#include "common/brush/handle.hpp"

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

// The fixed solids that are joined to one. If those reach wall or the world's edge, only its own
// material, so that a crate can be taken off the ground. Nothing if that is too large.
std::vector<Index> shape_at(const World& world, const Pieces& pieces, Index first) {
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
        seen.set(at);
        cells.push_back(at);
      }
    }
    if (cells.size() <= max_piece_cells && (alike || !anchored)) return cells;
  }
  return {};
}

void grab(const World& world, Pieces& pieces, PlayerId player, Point hand) {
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
  const auto number =
      std::find(piece.places->begin(), piece.places->end(), at) - piece.places->begin();
  pieces.grips().push_back({player, piece.id, (*piece.shape)[number], hand});
}

// The cells around it become a hub, so that it can be seen, and rubbed out.
void mount(World& world, Pieces& pieces, Point at, bool driven) {
  const Index hub = world.layout().index(at);
  Piece* piece = pieces.piece_at(hub);
  const Point from_origin = piece != nullptr ? at - piece->laid.origin : Point{};
  const bool on_its_hub = piece != nullptr && piece->mount != Mount::none &&
                          std::abs(from_origin.x) + std::abs(from_origin.y) <= hand_reach;
  if (!on_its_hub) {
    std::vector<Index> cells = piece != nullptr ? *piece->places : shape_at(world, pieces, hub);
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

}  // namespace

void handle(World& world, Pieces& pieces, PlayerId player, const Handle& command) {
  if (!world.rules().has_pieces()) return;
  if (command.handling == Handling::let_go) return pieces.release_grip(player);
  if (command.handling == Handling::grab) return grab(world, pieces, player, command.at);
  const std::optional<Point> cell = nearest_where(world, command.at, [&](Index at) {
    return world.rules().sets().structural.contains(world.material(at));
  });
  if (!cell) return;
  const Index at = world.layout().index(*cell);
  if (command.handling != Handling::loosen)
    return mount(world, pieces, *cell, command.handling == Handling::motor);
  if (Piece* piece = pieces.piece_at(at)) {
    piece->mount = Mount::none;
    piece->awake_ticks = piece_awake_ticks;
  } else if (std::vector<Index> cells = shape_at(world, pieces, at);
             cells.size() >= min_piece_cells) {
    set_loose(world, pieces, std::move(cells));
  }
}

}  // namespace sandlot
