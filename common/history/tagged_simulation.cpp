#include "common/history/tagged_simulation.hpp"

#include "common/history/character_undo.hpp"
#include "common/scene/copying.hpp"
#include "common/state/delta.hpp"

namespace sandlot {
namespace {

// Where the top left cell of a smaller world goes.
Point corner_for(const World& world, const World& source) {
  return {(world.size().width - source.size().width) / 2,
          world.size().height - source.size().height};
}

void copy_cells(World& world, const World& source) {
  const Point corner = corner_for(world, source);
  for (Point p; p.y < world.size().height; ++p.y) {
    for (p.x = 0; p.x < world.size().width; ++p.x) {
      world.put(p, source.layout().contains(p - corner) ? source.cell(p - corner) : Cell{});
    }
  }
}

// A sign's author is not sent with it, and is known only here.
std::optional<Command> signed_by(Author author, const Command& command) {
  const auto* put = std::get_if<PutSign>(&command);
  if (put == nullptr) return std::nullopt;
  return PutSign{{put->sign.at, put->sign.kind, put->sign.text, author}};
}

// Those that have come down are first, so that a full world has room for one that has moved.
std::vector<SignChange> changes_between(const std::vector<Sign>& before, const Signs& now) {
  std::vector<SignChange> changes;
  for (const Sign& sign : before) {
    if (now.at(sign.at) != sign) changes.push_back({sign, now.at(sign.at)});
  }
  for (const Sign& sign : now.all()) {
    if (std::any_of(before.begin(), before.end(),
                    [&](const Sign& old) { return old.at == sign.at; }))
      continue;
    SignChange& change = changes.emplace_back();
    change.before.at = sign.at;
    change.after = sign;
  }
  return changes;
}

std::optional<std::pair<Point, Point>> path_swept_by(const Command& command) {
  return std::visit(
      []<class Kind>(const Kind& kind) -> std::optional<std::pair<Point, Point>> {
        if constexpr (Kind::traits.undo == UndoStep::swept) return std::pair(kind.from, kind.to);
        return std::nullopt;
      },
      command);
}

template <class Part>
Bytes saved_form(Part& part) {
  Writer out;
  part.transfer(out);
  return out.take();
}

}  // namespace

Effect TaggedSimulation::apply(const AuthoredCommand& authored) {
  const auto& [player, author, command] = authored;
  World& world = simulation_.world();
  if (!world.keeps_tags()) {
    simulation_.apply(player, command);
    return {};
  }
  if (is<Patch>(command) || is<PatchParts>(command)) return {};  // worked out from the tags instead

  const UndoStep step = traits_of(command).undo;
  const bool holds_brush = simulation_.held_brush_of(player) != nullptr;
  const std::vector<Grip>& grips = simulation_.pieces().grips();
  const bool holds = holds_brush || std::any_of(grips.begin(), grips.end(), [&](const Grip& grip) {
                       return grip.player == authored.player;
                     });
  if (step == UndoStep::own || step == UndoStep::while_held || step == UndoStep::continued)
    ledger_.begin(world, player, author,
                  (step == UndoStep::while_held && holds_brush) || continues_the_last(command));
  ledger_.note_pieces(simulation_.pieces());
  const std::vector<Sign> signs =
      step == UndoStep::of_signs ? simulation_.signs().all() : std::vector<Sign>();
  const std::optional<MaterialMap> change_of_ids = change_of_rules(world.rules(), command);

  const bool was_in_run = simulation_.course().run.has_value();

  PaintRecord& record = ledger_.record();
  const std::optional<Command> with_author = signed_by(author, command);
  simulation_.apply(player, with_author ? *with_author : command, &record);
  Effect effect{.snag = record.snag, .cells_handled = record.handled.size()};
  if (step == UndoStep::of_the_hand)
    ledger_.add_handling(world, simulation_.pieces(), player, author);
  if (step == UndoStep::of_signs)
    ledger_.add_signs(world, player, author, changes_between(signs, simulation_.signs()));
  if (const auto path = path_swept_by(command);
      path && traits_of(command).need.is_met_by(world.rules().features()))
    ledger_.add_sweep(world, player, author, reach_of(command), path->first, path->second);
  ledger_.settle(world);
  if (const auto* wield = std::get_if<Wield>(&command); wield && wield->use != Wielding::dig)
    ledger_.note_hosing(player);
  if (change_of_ids) ledger_.translate(*change_of_ids);
  if (const auto* change = std::get_if<ChangeUndo>(&command)) ledger_.upgrade_to(change->version);
  if (is<Clear>(command)) ledger_.start_afresh(world, author);
  // The cells that have been put back are nobody's, and no step is left that fits them.
  if ((is<Restart>(command) || is<EndRun>(command)) && was_in_run) ledger_.start_afresh(world, {});

  if (is<Undo>(command) || is<Redo>(command) || is<Cancel>(command) || is<Retract>(command)) {
    CharacterUndo characters(simulation_, player);
    const Changes changed = is<Undo>(command)   ? ledger_.undo(simulation_, player, author)
                            : is<Redo>(command) ? ledger_.redo(simulation_, player, author)
                            : is<Cancel>(command)
                                ? ledger_.cancel(simulation_, player, author, holds)
                                : ledger_.retract(simulation_, author);
    effect.patches = patches_of(changed, characters.finish(changed));
  }
  if (is<Retract>(command)) simulation_.signs().remove_those_of(author);
  return effect;
}

std::vector<Command> TaggedSimulation::patches_of(const Changes& changed, bool characters_changed) {
  std::vector<Command> patches;
  if (changed.cells.any()) patches.emplace_back(Patch{encode_cells(world(), changed.cells)});
  PatchParts parts{.signs = changed.signs, .calmed = changed.calmed};
  if (!calm(simulation_, changed.calmed)) parts.calmed = {};
  if (changed.pieces_changed) parts.pieces = saved_form(simulation_.pieces());
  cut_dangling_joints(world(), simulation_.part<Joints>());
  if (changed.joints_changed) parts.joints = saved_form(simulation_.part<Joints>());
  if (characters_changed) parts.characters = saved_form(simulation_.part<Characters>());
  if (parts != PatchParts{}) patches.emplace_back(std::move(parts));
  return patches;
}

void TaggedSimulation::advance() {
  if (!world().keeps_tags()) return simulation_.advance();
  if (!simulation_.held_brushes().empty()) ledger_.note_pieces(simulation_.pieces());
  simulation_.advance(
      [this](PlayerId player) {
        ledger_.resume(world(), player);
        return &ledger_.record();
      },
      ledger_.mixtures());
  ledger_.settle(world());
  ledger_.settle_spread_heat(world(), simulation_.pieces());
}

void TaggedSimulation::take_rules_of(const World& other) {
  if (other.rules().id() == world().rules().id()) return;
  const MaterialMap map(world().rules(), other.rules());
  simulation_.change_rules(map);
  ledger_.translate(map);
}

void TaggedSimulation::load(const Snapshot& source, Author author) {
  take_rules_of(source.world);
  copy_cells(world(), source.world);
  if (source.world.size() == world().size() || source.parts.empty()) {
    (void)simulation_.load_parts(source.parts);
  } else {
    // The air covers a whole world, and does not fit one of another size.
    const Simulation smaller = simulation_of(source);
    (void)simulation_.load_parts(smaller.save_these<Climate>());
    for (const Command& command :
         commands_to_rig(smaller, corner_for(world(), source.world), world().size()))
      simulation_.apply(the_room, command);
    for (Sign sign : smaller.signs().all()) {
      sign.at = sign.at + corner_for(world(), source.world);
      simulation_.apply(the_room, PutSign{sign});
    }
  }
  simulation_.signs().attribute_all_to(author);
  simulation_.release_grips();
  ledger_.start_afresh(world(), author);
}

void TaggedSimulation::go_back_to(const TaggedSimulation& past) {
  take_rules_of(past.world());
  copy_cells(world(), past.world());
  (void)simulation_.load_parts(past.simulation().save_parts());
  simulation_.release_grips();
  for_each_filled(world(), [&](Index at) { world().tags().set(at, past.world().tag(at)); });
  ledger_.go_back_to(past.ledger());
}

}  // namespace sandlot
