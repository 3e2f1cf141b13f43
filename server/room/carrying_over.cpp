#include "server/room/carrying_over.hpp"

#include "common/history/placement.hpp"

namespace sandlot {
namespace {

// Finds the cells their places in `world`, and returns them as a clip of its size.
World placed_in(World& world, std::vector<TaggedCell> cells) {
  const Ruleset& rules = world.rules();
  World clip(rules, world.size());
  // A paste covers what is in a solid's way, so nothing is pushed aside for one.
  std::erase_if(cells, [&](const TaggedCell& cell) {
    if (!rules.is_solid(cell.cell.material)) return false;
    if (rules.is_solid(world.material(cell.at))) return true;
    world.put(cell.at, cell.cell);
    clip.put(cell.at, cell.cell);
    return true;
  });
  Changes changed(world);
  for (const TaggedCell& cell : put_back(world, std::move(cells), changed))
    clip.put(cell.at, cell.cell);
  return clip;
}

// Adds a command for each piece of which any cell is in the clip.
void add_pieces(const Pieces& pieces, const World& clip, std::vector<Command>& commands) {
  for (const Piece& piece : pieces.all()) {
    std::vector<Point> cells;
    for (const Index at : *piece.places) {
      if (clip.rules().is_solid(clip.material(at))) cells.push_back(clip.layout().point(at));
    }
    if (cells.empty()) continue;
    const PastePiece pasted = PastePiece::of(std::move(cells), {piece.laid, piece.mount});
    if (pasted.runs.size() <= PastePiece::max_runs_bytes) commands.emplace_back(pasted);
  }
}

}  // namespace

std::vector<AuthoredCommand> work_since(const TaggedSimulation& past,
                                        const TaggedSimulation& present) {
  const auto steps = present.ledger().steps_since(past.ledger());
  if (steps.empty()) return {};
  const World& from = present.world();
  const MaterialMap map(from.rules(), past.world().rules());

  std::map<Tag, Author> authors;
  for (const auto& [author, edits] : steps) {
    for (const Edit* edit : edits) authors[edit->tag] = author;
  }
  std::map<Author, std::vector<TaggedCell>> cells;
  for_each_by_tag(
      from, [&](Tag tag) { return authors.find(present.ledger().stroke_of(tag)); },
      [&](Index at, auto made) {
        if (made != authors.end())
          cells[made->second].push_back({at, 0, translated(from.cell(at), map)});
      });

  World world = past.world();
  world.keep_tags();
  std::vector<AuthoredCommand> work;
  std::vector<AuthoredCommand> joining;  // last, since a joint may end on anyone's cells
  for (const auto& [author, edits] : steps) {
    std::vector<Command> commands;
    if (cells.contains(author)) {
      const World clip = placed_in(world, std::move(cells[author]));
      for (Paste& paste : pastes_of(clip, {}, world.size()))
        commands.emplace_back(std::move(paste));
      add_pieces(present.simulation().pieces(), clip, commands);
    }
    for (const Joint& joint : present.simulation().joints().all()) {
      const auto made_it = [&](const Edit* edit) {
        return std::count(edit->joints.to_take.begin(), edit->joints.to_take.end(), joint.id) > 0;
      };
      if (std::any_of(edits.begin(), edits.end(), made_it))
        joining.push_back({the_room, author, Join::pasting(joint)});
    }
    for (const Sign& sign : present.simulation().signs().all()) {
      const auto put_it_up = [&](const Edit* edit) {
        return std::any_of(edit->signs.begin(), edit->signs.end(),
                           [&](const SignChange& change) { return change.after == sign; });
      };
      if (std::any_of(edits.begin(), edits.end(), put_it_up)) commands.emplace_back(PutSign{sign});
    }
    for (Command& command : commands) work.push_back({the_room, author, std::move(command)});
  }
  work.insert(work.end(), joining.begin(), joining.end());
  return work;
}

}  // namespace sandlot
