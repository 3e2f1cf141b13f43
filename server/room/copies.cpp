#include "server/room/copies.hpp"

#include "common/scene/copying.hpp"

namespace sandlot {
namespace {

// What copying a cell costs, against painting one.
constexpr double copy_weight = 16;

}  // namespace

Copied answer_to(const Copy& copy, Seat& seat, const Simulation& simulation, Micros now) {
  const auto refused = [&] {
    seat.send(Notice{"You are copying too fast, so this copy has no loose pieces."});
    return Copied{copy.id};
  };
  if (!seat.commands.take(now)) return refused();
  const Layout& layout = simulation.world().layout();
  const auto [x, y] = copy.at;
  const Rect area = Rect{x, y, x + copy.size.width, y + copy.size.height}.within(layout.size());
  const auto is_in_area = [&](const Piece& piece) {
    return box_around(layout, *piece.places).overlaps(area);
  };
  const std::vector<Piece>& pieces = simulation.pieces().all();
  if (std::none_of(pieces.begin(), pieces.end(), is_in_area)) return {copy.id};
  if (!seat.cells.take(now, copy_weight * area.width() * area.height())) return refused();
  const Snapshot clip = copy_of(simulation, area);
  return {copy.id, encode_snapshot(clip.world, clip.parts)};
}

}  // namespace sandlot
