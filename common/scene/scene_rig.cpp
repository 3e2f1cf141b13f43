#include "common/scene/scene_rig.hpp"

#include "common/brush/solid_shapes.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {

void SceneRig::add_cell(const LegendEntry& entry, Point at, int line) {
  Cells& cells = loose_[{entry.piece, entry.piece.empty() ? entry.symbol : 0}];
  cells.points.push_back(at);
  cells.first_line = line - at.y;
}

std::optional<SceneError> SceneRig::add_joint(std::u32string_view text, int line) {
  auto read = read_joint_line(text);
  if (auto* error = std::get_if<SceneError>(&read)) return std::move(*error);
  if (joints_.size() == max_joints + max_pieces)
    return SceneError{line, 1, "a scene has at most " + std::to_string(max_joints) + " joints"};
  joints_.emplace_back(*std::get_if<JointEntry>(&read), line);
  return std::nullopt;
}

// A group that is too small to be a piece crumbles.
std::optional<SceneError> SceneRig::make_pieces(Simulation& simulation) const {
  World& world = simulation.world();
  auto& pieces = simulation.part<Pieces>();
  Bitmap left(world.layout());
  for (const auto& entry : loose_) {
    const Cells& cells = entry.second;
    for (const Point p : cells.points) left.set(world.layout().index(p));
    for (const Point first : cells.points) {
      if (!left.test(world.layout().index(first))) continue;
      std::vector<Index> group{world.layout().index(first)};
      left.remove(group.front());
      for (size_t next = 0; next < group.size() && group.size() <= max_piece_cells; ++next) {
        for (const Point by : around) {
          const Index at = group[next] + by.x + by.y * world.stride();
          if (left.test(at)) group.push_back(at);
          left.remove(at);
        }
      }
      const auto refusal = [&](size_t most, const char* of) {
        return SceneError{
            cells.first_line + first.y, first.x + 1,
            "this is too much to be loose; the limit is " + std::to_string(most) + of};
      };
      if (group.size() > max_piece_cells) return refusal(max_piece_cells, " cells in a piece");
      if (pieces.total_cells() + group.size() > max_loose_cells)
        return refusal(max_loose_cells, " cells in all");
      if (pieces.all().size() == max_pieces && group.size() >= min_piece_cells)
        return refusal(max_pieces, " pieces");
      set_loose(world, pieces, std::move(group));
    }
  }
  return std::nullopt;
}

// Returns what is wrong with it, if anything.
std::string SceneRig::make_joint(Simulation& simulation, const JointEntry& entry) {
  World& world = simulation.world();
  auto& pieces = simulation.part<Pieces>();
  if (!world.rules().features().joints) return "joints need the newest physics";
  for (const Point end : {entry.from, entry.to.value_or(entry.from)}) {
    if (!can_hold_a_joint(world, end))
      return "there is no solid at " + std::to_string(end.x) + "," + std::to_string(end.y) +
             "; places count from 0,0 at the top left";
  }
  if (!entry.to) {
    const Piece* piece = pieces.piece_at(world.layout().index(entry.from));
    if (piece == nullptr)
      return "only a loose piece can turn on a pin; add 'loose' to its line in the legend";
    std::vector<Index> cells = *piece->places;
    pieces.remove(piece->id);
    set_loose(world, pieces, std::move(cells), entry.from)->mount =
        static_cast<Mount>(static_cast<int>(entry.kind) + 1);
    return {};
  }
  Joint joint{0, entry.kind, {entry.from, *entry.to}, entry.length};
  if (joint.span() > max_joint_length + hand_reach || joint.length > max_joint_length)
    return "a joint is at most " + std::to_string(max_joint_length) + " cells long";
  if (joint.length == 0) joint.length = std::min(joint.span(), max_joint_length);
  if (simulation.part<Joints>().add(world, joint) == 0)
    return "a scene has at most " + std::to_string(max_joints) + " joints";
  return {};
}

std::optional<SceneError> SceneRig::build(Scene& scene) const {
  if (loose_.empty() && joints_.empty()) return std::nullopt;
  Simulation simulation(std::move(scene.world));
  if (std::optional<SceneError> error = make_pieces(simulation)) return error;
  for (const auto& [entry, line] : joints_) {
    if (std::string fault = make_joint(simulation, entry); !fault.empty())
      return SceneError{line, 1, std::move(fault)};
    // A motor needs a hub of its own material, to be switched or driven.
    World& world = simulation.world();
    if (is_motor(entry.kind) && simulation.pieces().holds(world.layout().index(entry.from)) &&
        world.cell(entry.from).material != world.rules().named().motor)
      world.put(entry.from, {world.rules().named().motor, {.shade = 1}});
  }
  scene.world = simulation.world();
  scene.parts = simulation.save_parts();
  return std::nullopt;
}

}  // namespace sandlot
