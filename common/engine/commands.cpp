#include "common/engine/commands.hpp"

namespace sandlot {
namespace {

template <class... Kinds>
constexpr std::array<CommandTraits, sizeof...(Kinds)> traits_table(
    const std::variant<Kinds...>* /*list*/) {
  return {Kinds::traits...};
}

// Gives `ask(kind)` for a command that is a player's work, and `otherwise` for any other.
template <class Answer, class Ask>
Answer ask_work(const Command& command, Answer otherwise, Ask ask) {
  return std::visit(
      [&]<class Kind>(const Kind& kind) -> Answer {
        if constexpr (Kind::traits.in_removal == InRemoval::left_out) return ask(kind);
        return otherwise;
      },
      command);
}

}  // namespace

const CommandTraits& traits_of(const Command& command) {
  static constexpr auto table = traits_table(static_cast<Command*>(nullptr));
  return table[command.index()];
}

Tools tools_of(const Command& command) {
  return ask_work(command, Tools{}, [](const auto& kind) { return kind.tools(); });
}

Rect reach_of(const Command& command) {
  return ask_work(command, Rect{}, [](const auto& kind) { return kind.reach(); });
}

int64_t cost_of(const Command& command, Size world) {
  return ask_work(command, int64_t{0}, [&](const auto& kind) { return kind.cost(world); });
}

bool continues_the_last(const Command& command) {
  return std::visit(
      []<class Kind>(const Kind& kind) {
        if constexpr (Kind::traits.undo == UndoStep::continued) return kind.continues;
        return false;
      },
      command);
}

Brush* brush_of(Command& command) {
  return std::visit(
      [](auto& kind) -> Brush* {
        if constexpr (requires { kind.brush; }) return &kind.brush;
        return nullptr;
      },
      command);
}

const Brush* brush_of(const Command& command) { return brush_of(const_cast<Command&>(command)); }

Brush translated(Brush brush, const MaterialMap& map) {
  brush.material = map.ours(brush.material);
  return brush;
}

Command translated(Command command, const MaterialMap& map) {
  if (Brush* brush = brush_of(command)) {
    const bool painted = material_painted_by(*brush) != Material::empty;
    *brush = translated(*brush, map);
    // A brush whose material has become air must not turn into an eraser.
    if (painted && brush->material == Material::empty) return Lift{};
  }
  if (auto* paste = std::get_if<Paste>(&command)) {
    const auto piece = piece_of(*paste, map.rules(), &map);
    const auto* cells = std::get_if<World>(&piece);
    paste->delta = cells != nullptr ? encode_chunk(*cells, 0) : Bytes{};
  }
  if (auto* patch = std::get_if<Patch>(&command)) patch->delta.clear();
  if (auto* parts = std::get_if<PatchParts>(&command)) parts->pieces = parts->joints = {};
  return command;
}

std::optional<MaterialMap> change_of_rules(const Ruleset& rules, const Command& command) {
  return std::visit(
      [&](const auto& kind) -> std::optional<MaterialMap> {
        if constexpr (requires { kind.map_from(rules); }) return kind.map_from(rules);
        return std::nullopt;
      },
      command);
}

}  // namespace sandlot
