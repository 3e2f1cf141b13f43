#include "common/history/tagged_stage.hpp"

#include "common/protocol/delta.hpp"

namespace sandlot {
namespace {

void copy_cells(World& world, const World& source) {
  const Point corner{(world.size().width - source.size().width) / 2,
                     world.size().height - source.size().height};
  for (Point p; p.y < world.size().height; ++p.y) {
    for (p.x = 0; p.x < world.size().width; ++p.x) {
      world.put(p, source.layout().contains(p - corner) ? source.cell(p - corner) : Cell{});
    }
  }
}

}  // namespace

std::optional<Patch> TaggedStage::apply(const Deed& deed) {
  const auto& [player, author, command] = deed;
  World& world = stage_.world();
  if (!world.keeps_tags()) {
    stage_.apply(player, command);
    return std::nullopt;
  }
  if (is_one_of<Patch>(command)) return std::nullopt;  // worked out from the tags instead

  if (const auto* paste = std::get_if<Paste>(&command)) {
    ledger_.begin(world, player, author, paste->continues);
  } else if (is_one_of<Stroke, Drag, Shape>(command)) {
    ledger_.begin(world, player, author,
                  !is_one_of<Shape>(command) && stage_.hand_of(player) != nullptr);
  }
  stage_.apply(player, command);
  ledger_.settle(world);
  if (is_one_of<Clear>(command)) ledger_.start_afresh(world, author);
  if (!is_one_of<Undo, Redo, Retract>(command)) return std::nullopt;

  const Bitmap changed = is_one_of<Undo>(command)   ? ledger_.undo(world, author)
                         : is_one_of<Redo>(command) ? ledger_.redo(world, author)
                                                    : ledger_.retract(world, author);
  if (!changed.any()) return std::nullopt;
  return Patch{encode_cells(world, changed)};
}

void TaggedStage::advance() {
  if (!world().keeps_tags()) return stage_.advance();
  stage_.advance([this](PlayerId player) { ledger_.resume(world(), player); });
  ledger_.settle(world());
}

void TaggedStage::load(const World& source, Author author) {
  copy_cells(world(), source);
  ledger_.start_afresh(world(), author);
}

void TaggedStage::go_back_to(const TaggedStage& past) {
  copy_cells(world(), past.world());
  for_each_filled(world(), [&](Index at) { world().set_tag(at, past.world().tag(at)); });
  ledger_.go_back_to(past.ledger());
}

}  // namespace sandlot
