#include "common/scene/copying.hpp"

#include "common/passes/step_context.hpp"

namespace sandlot {
namespace {

struct CopiedPiece {
  std::vector<Point> cells;
  Seating seating;
};

// How the solids of a world are held.
struct Rig {
  std::vector<CopiedPiece> pieces;
  std::vector<Joint> joints;
};

// The pieces that have any cell in a world of `size`, and the joints that have both ends there,
// once `moved` has said where each point goes.
template <class Move>
Rig moved_rig(const Simulation& simulation, Size size, Move moved) {
  Rig rig;
  for (const Piece& piece : simulation.pieces().all()) {
    CopiedPiece copy{{}, {{moved(piece.laid.origin), piece.laid.angle}, piece.mount}};
    for (const Index at : *piece.places) {
      const Point p = moved(simulation.world().layout().point(at));
      if (Layout(size).contains(p)) copy.cells.push_back(p);
    }
    if (!copy.cells.empty()) rig.pieces.push_back(std::move(copy));
  }
  for (Joint joint : simulation.joints().all()) {
    joint.ends = {moved(joint.ends[0]), moved(joint.ends[1])};
    if (Layout(size).contains(joint.ends[0]) && Layout(size).contains(joint.ends[1]))
      rig.joints.push_back(joint);
  }
  return rig;
}

Snapshot clip_with(World cells, const Rig& rig) {
  if (rig.pieces.empty() && rig.joints.empty()) return {std::move(cells)};
  Simulation clip(std::move(cells));
  for (const CopiedPiece& piece : rig.pieces)
    seat_pieces(clip.world(), clip.part<Pieces>(), piece.cells, piece.seating);
  clip.part<Joints>().all() = rig.joints;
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

// For a Mount or a JointKind.
template <class Kind>
Kind mirrored(Kind kind) {
  return kind == Kind::clockwise_motor       ? Kind::anticlockwise_motor
         : kind == Kind::anticlockwise_motor ? Kind::clockwise_motor
                                             : kind;
}

}  // namespace

Snapshot copy_of(const Simulation& simulation, Rect area) {
  area = area.within(simulation.world().size());
  const auto moved = [&](Point p) { return p - Point{area.left, area.top}; };
  return clip_with(clip_of(simulation.world(), area),
                   moved_rig(simulation, {area.width(), area.height()}, moved));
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
  Rig rig = clip.parts.empty() ? Rig{} : moved_rig(simulation_of(clip), cells.size(), moved);
  if (orientation.mirrored) {
    for (CopiedPiece& piece : rig.pieces) {
      const auto [pose, mount] = piece.seating;
      piece.seating = {{pose.origin, wrapped_angle(-pose.angle)}, mirrored(mount)};
    }
    for (Joint& joint : rig.joints) joint.kind = mirrored(joint.kind);
  }
  return clip_with(std::move(cells), rig);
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

std::vector<Command> commands_to_rig(const Simulation& clip, Point corner, Size world) {
  std::vector<Command> commands;
  Rig rig = moved_rig(clip, world, [&](Point p) { return p + corner; });
  for (CopiedPiece& piece : rig.pieces)
    commands.emplace_back(PastePiece::of(std::move(piece.cells), piece.seating));
  for (const Joint& joint : rig.joints) commands.emplace_back(Join::pasting(joint));
  return commands;
}

std::variant<std::vector<Command>, std::string> commands_to_paste(const Snapshot& clip,
                                                                  Point corner, Size world) {
  std::vector<Command> commands;
  std::vector<Command> rigging;
  if (!clip.parts.empty()) rigging = commands_to_rig(simulation_of(clip), corner, world);
  if (!rigging.empty()) {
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
  for (Command& command : rigging) {
    const auto* piece = std::get_if<PastePiece>(&command);
    if (piece != nullptr && piece->runs.size() > PastePiece::max_runs_bytes)
      return "a loose piece in it has too many holes";
    commands.emplace_back(std::move(command));
  }
  return commands;
}

}  // namespace sandlot
