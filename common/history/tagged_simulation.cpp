#include "common/history/tagged_simulation.hpp"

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

}  // namespace

std::optional<Patch> TaggedSimulation::apply(const AuthoredCommand& authored) {
  const auto& [player, author, command] = authored;
  World& world = simulation_.world();
  if (!world.keeps_tags()) {
    simulation_.apply(player, command);
    return std::nullopt;
  }
  if (is<Patch>(command)) return std::nullopt;  // worked out from the tags instead

  if (const UndoStep step = traits_of(command).undo; step != UndoStep::none) {
    const bool held = step == UndoStep::while_held && simulation_.held_brush_of(player) != nullptr;
    ledger_.begin(world, player, author, held || continues_the_last(command));
  }
  if (const auto* put = std::get_if<PutSign>(&command)) {
    PutSign signed_put = *put;
    signed_put.sign.author = author;
    simulation_.apply(player, signed_put);
    return std::nullopt;
  }
  if (is<Retract>(command)) simulation_.signs().remove_those_of(author);
  const std::optional<MaterialMap> change_of_ids = change_of_rules(world.rules(), command);
  simulation_.apply(player, command, &ledger_.record());
  ledger_.settle(world);
  if (change_of_ids) ledger_.translate(*change_of_ids);
  if (const auto* change = std::get_if<ChangeUndo>(&command)) ledger_.upgrade_to(change->version);
  if (is<Clear>(command)) ledger_.start_afresh(world, author);

  const auto patch_of = [&](const Bitmap& changed) {
    return changed.any() ? std::optional(Patch{encode_cells(world, changed)}) : std::nullopt;
  };
  ClosedCells* closed = simulation_.fences().of(player);
  if (is<Undo>(command)) return patch_of(ledger_.undo(world, author, closed));
  if (is<Redo>(command)) return patch_of(ledger_.redo(world, author, closed));
  return is<Retract>(command) ? patch_of(ledger_.retract(world, author)) : std::nullopt;
}

void TaggedSimulation::advance() {
  if (!world().keeps_tags()) return simulation_.advance();
  simulation_.advance(
      [this](PlayerId player) {
        ledger_.resume(world(), player);
        return &ledger_.record();
      },
      ledger_.mixtures());
  ledger_.settle(world());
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
    // Air and pieces cover a whole world, and do not fit one of another size.
    const Simulation smaller = simulation_of(source);
    (void)simulation_.load_parts(smaller.save_climate());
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
