#include "common/scene/copying.hpp"

#include "common/passes/step_context.hpp"

namespace sandlot {
namespace {

struct CopiedPiece {
  std::vector<Point> cells;
  Seating seating;
};

// The pieces that have any cell in a world of `size`, once `moved` has said where each point goes.
template <class Move>
std::vector<CopiedPiece> moved_pieces(const Simulation& simulation, Size size, Move moved) {
  std::vector<CopiedPiece> pieces;
  for (const Piece& piece : simulation.pieces().all()) {
    CopiedPiece copy{{}, {{moved(piece.laid.origin), piece.laid.angle}, piece.mount}};
    for (const Index at : *piece.places) {
      const Point p = moved(simulation.world().layout().point(at));
      if (Layout(size).contains(p)) copy.cells.push_back(p);
    }
    if (!copy.cells.empty()) pieces.push_back(std::move(copy));
  }
  return pieces;
}

template <class Move>
std::vector<CopiedPiece> moved_pieces(const Snapshot& clip, Size size, Move moved) {
  if (clip.parts.empty()) return {};
  return moved_pieces(simulation_of(clip), size, moved);
}

Snapshot clip_with(World cells, const std::vector<CopiedPiece>& pieces) {
  if (pieces.empty()) return {std::move(cells)};
  Simulation clip(std::move(cells));
  for (const CopiedPiece& piece : pieces)
    seat_pieces(clip.world(), clip.part<Pieces>(), piece.cells, piece.seating);
  return snapshot_of(clip);
}

// An ant's shade holds one of eight headings, and any other animal's whether it faces right. A
// sprout's drift is its lean.
State turned_state(State state, Behaviour behaviour, Orientation orientation) {
  if (behaviour == Behaviour::ant) {
    const auto heading =
        std::find(around.begin(), around.end(), orientation(around[state.shade % 8])) -
        around.begin();
    state.shade = static_cast<uint8_t>(state.shade / 8 * 8 + heading);
  } else if (orientation({1, 0}).x < 0) {
    if (is_animal(behaviour)) state.shade ^= 1;
    if (behaviour == Behaviour::sprout) state.drift = clamp_speed(-state.drift);
  }
  return state;
}

Seating mirrored(Seating seating) {
  seating.pose.angle = wrapped_angle(-seating.pose.angle);
  if (seating.mount > Mount::pin) {
    seating.mount = seating.mount == Mount::clockwise_motor ? Mount::anticlockwise_motor
                                                            : Mount::clockwise_motor;
  }
  return seating;
}

}  // namespace

Snapshot copy_of(const Simulation& simulation, Rect area) {
  area = area.within(simulation.world().size());
  const auto moved = [&](Point p) { return p - Point{area.left, area.top}; };
  return clip_with(clip_of(simulation.world(), area),
                   moved_pieces(simulation, {area.width(), area.height()}, moved));
}

Snapshot turned(const Snapshot& clip, Orientation orientation) {
  const Ruleset& rules = clip.world.rules();
  std::array<Material, max_material_ids> becomes{};
  for (const Material material : rules.materials()) {
    becomes[id_of(material)] =
        turned(rules, material, orientation)
            .value_or(turned(rules, material, {orientation.mirrored}).value_or(material));
  }
  const Size before = clip.world.size();
  const Point far = orientation({before.width - 1, before.height - 1});
  const auto moved = [&](Point p) {
    return orientation(p) - Point{std::min(far.x, 0), std::min(far.y, 0)};
  };
  World cells(rules, {std::abs(far.x) + 1, std::abs(far.y) + 1});
  for_each_filled(clip.world, [&](Index at) {
    const Cell cell = clip.world.cell(at);
    cells.put(
        moved(clip.world.layout().point(at)),
        {becomes[id_of(cell.material)],
         turned_state(cell.state, rules.spec(cell.material).behaviour, orientation), cell.heat});
  });
  std::vector<CopiedPiece> pieces = moved_pieces(clip, cells.size(), moved);
  for (CopiedPiece& piece : pieces) {
    if (orientation.mirrored) piece.seating = mirrored(piece.seating);
  }
  return clip_with(std::move(cells), pieces);
}

std::vector<Material> unturnable_in(const World& clip, Orientation orientation) {
  const Ruleset& rules = clip.rules();
  std::vector<Material> found;
  for (const Material material : rules.materials()) {
    if (clip.count(material) > 0 && faces_a_way(rules.spec(material)) &&
        !turned(rules, material, orientation))
      found.push_back(material);
  }
  return found;
}

std::variant<std::vector<Command>, std::string> commands_to_paste(const Snapshot& clip,
                                                                  Point corner, Size world) {
  std::vector<Command> commands;
  std::vector<CopiedPiece> pieces = moved_pieces(clip, world, [&](Point p) { return p + corner; });
  if (!pieces.empty()) {
    const Size size = clip.world.size();
    const Rect box =
        Rect{corner.x, corner.y, corner.x + size.width, corner.y + size.height}.within(world);
    commands.emplace_back(PastePiece{
        .at = {box.left, box.top}, .size = {box.width(), box.height()}, .continues = false});
  }
  for (Paste& paste : pastes_of(clip.world, corner, world)) {
    paste.continues = !commands.empty();
    commands.emplace_back(std::move(paste));
  }
  for (CopiedPiece& piece : pieces) {
    PastePiece command = PastePiece::of(std::move(piece.cells), piece.seating);
    if (command.runs.size() > PastePiece::max_runs_bytes)
      return "a loose piece in it has too many holes";
    commands.emplace_back(std::move(command));
  }
  return commands;
}

}  // namespace sandlot
