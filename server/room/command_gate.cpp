#include "server/room/command_gate.hpp"

#include <algorithm>

#include "common/brush/clip.hpp"

namespace sandlot {
namespace {

// A pasted cell is also sent to everyone and journalled, which costs far more than painting it.
constexpr int paste_weight = 16;
// A shape changes every cell that it covers, where a brush mostly passes over its own trail.
constexpr int shape_weight = 4;
// What each byte of an undo's patch costs, in cells. It is charged afterwards, once it is known.
constexpr int patch_weight = 8;

// A sign is sent to everyone, and on the cells feed all the others go with it.
constexpr int sign_cost_in_cells = 1'000'000;

// What a command costs its player: at least as many cells as it can paint, times its weight.
int64_t cost_in_cells(const Command& command, Size world) {
  const int64_t area = int64_t{world.width} * world.height;
  const auto swept = [&](Brush brush, Point by) {
    const int64_t side = 2 * brush.radius + 1;
    return std::min(side * (side + std::abs(by.x) + std::abs(by.y)), area);
  };
  if (const auto* stroke = std::get_if<Stroke>(&command)) {
    return swept(stroke->brush, stroke->to - stroke->from);
  }
  if (const auto* stir = std::get_if<Stir>(&command)) {
    return swept({.radius = stir->radius}, stir->to - stir->from);
  }
  if (const auto* blow = std::get_if<Blow>(&command)) {
    return swept({.radius = blow->radius}, blow->to - blow->from);
  }
  if (const auto* shape = std::get_if<Shape>(&command)) {
    const Point by = shape->to - shape->from;
    if (shape->figure == Figure::line) return swept(shape->brush, by);
    const int64_t box = (std::abs(by.x) + int64_t{1}) * (std::abs(by.y) + 1);
    return shape_weight * (shape->figure == Figure::fill ? area : std::min(box, area));
  }
  if (const auto* handle = std::get_if<Handle>(&command)) {
    return handle->handling > Handling::let_go ? int64_t{max_piece_cells} : 0;
  }
  if (is_one_of<Press>(command)) return area / 32;
  if (is_one_of<PutSign>(command)) return sign_cost_in_cells;
  if (const auto* paste = std::get_if<Paste>(&command)) {
    return int64_t{paste->size.width} * paste->size.height * paste_weight;
  }
  return is_one_of<Undo, Redo, Clear, ChangeClimate>(command) ? area / 4 : 0;
}

bool can_afford(Seat& seat, const Command& command, const Simulation& simulation, Micros now) {
  const int64_t cells = cost_in_cells(command, simulation.world().size());
  return seat.commands.has(now) && seat.cells.has(now, static_cast<double>(cells));
}

// What is malformed in a command from a client. Empty if nothing is.
std::string fault_in(const Ruleset& rules, const Command& command) {
  if (is_the_rooms_own(command)) return "only the room makes that command";
  const Brush* brush = brush_of(command);
  if (brush != nullptr && !rules.has(brush->material)) {
    return "the material is out of range";
  }
  const auto* paste = std::get_if<Paste>(&command);
  if (paste == nullptr) return {};
  const auto piece = piece_of(*paste, rules);
  const auto* fault = std::get_if<std::string>(&piece);
  return fault != nullptr ? *fault : "";
}

// An undo may put back whatever its player covered of other people's work, so that is left out.
std::set<Material> materials_laid_by(const Command& command, const LiveWorld& world,
                                     Author author) {
  const Ledger& ledger = world.ledger();
  if (is_one_of<Undo>(command)) return ledger.own_materials_to_undo(world.rules(), author);
  if (is_one_of<Redo>(command)) return ledger.materials_to_redo(world.rules(), author);
  const Brush* brush = brush_of(command);
  return {brush != nullptr ? material_painted_by(*brush) : Material::empty};
}

std::optional<std::string> why_command_barred(const LiveWorld& world, const Seat& seat,
                                              const Command& command) {
  const Ruleset& rules = world.rules();
  const Permissions& permissions = seat.permissions;
  std::string objection = seat.restrictions.objection_to(command);
  if (!objection.empty()) return objection;
  if (permissions.barred.empty()) return std::nullopt;
  if (const auto* paste = std::get_if<Paste>(&command)) {
    return why_barred(permissions, std::get<World>(piece_of(*paste, rules)));
  }
  const std::set<Material> laid = materials_laid_by(command, world, seat.author);
  for (const Material material : permissions.barred) {
    if (laid.contains(material)) return barred_message(rules.spec(material));
  }
  return std::nullopt;
}

}  // namespace

void CommandGate::queue(Seat& seat, Input input) {
  if (const std::string fault = fault_in(world_.rules(), input.command); !fault.empty()) {
    connections_.close(*seat.peer, CloseCode::bad_message, fault);
  } else if (!seat.queue(std::move(input), world_.simulation().tick())) {
    connections_.close(*seat.peer, CloseCode::too_fast, "too many inputs are waiting");
  }
}

void CommandGate::propose(Seat& seat, const Command& control, Micros now) {
  if (!controls_the_room(control)) {
    return connections_.close(*seat.peer, CloseCode::bad_message,
                              "only a clear, a pause, a step or a climate is proposed");
  }
  if (!seat.controls.take(now)) {
    return connections_.send_refusal(seat, {Refusal::too_fast, "you are doing that too often"});
  }
  try {
    controls_.propose(seat.visitor, control);
  } catch (const Refusal& refusal) {
    connections_.send_refusal(seat, refusal);
  }
}

void CommandGate::perform_due_commands(Micros now) {
  for (const AuthoredCommand& authored : std::exchange(seats_.room_commands, {})) {
    world_.perform(authored, now);
    if (is_one_of<Clear>(authored.command)) controls_.announce_clear(nullptr);
  }
  for (auto& [id, seat] : seats_) perform_inputs(seat, now);
  drop_abandoned_brushes(now);
  fence_hands(now);
}

void CommandGate::perform_inputs(Seat& seat, Micros now) {
  const Simulation& simulation = world_.simulation();
  int64_t cells_painted = 0;
  for (int i = 0; i < max_inputs_per_tick && cells_painted < max_cells_per_player_tick; ++i) {
    if (seat.inputs.empty() || seat.inputs.front().tick > simulation.tick()) break;
    // A paste lands whole or not at all: its later pieces wait for the player's rates, or are
    // refused with the first.
    const Command& next = seat.inputs.front().command;
    const bool continues = is_one_of<Paste>(next) && std::get<Paste>(next).continues;
    if (continues && !seat.last_input_refused && !can_afford(seat, next, simulation, now)) break;
    const Command command = simulation.spelt_out(seat.id, seat.take_input());
    const int64_t cells = cost_in_cells(command, simulation.world().size());
    seat.last_input_refused =
        (continues && seat.last_input_refused) || !admit(seat, command, cells, now);
    if (seat.last_input_refused) {
      world_.perform({seat.id, seat.author, Refused{}}, now);
      continue;
    }
    cells_painted += cells;
    if (is_work(command)) people_.note_drawing(seat, is_one_of<Clear>(command), now);
    const bool could_undo = world_.ledger().undo_depth_of(seat.author).undo > 0;
    const bool fenced = world_.fence(seat, reach_of(command), now);
    const size_t patch_bytes = world_.perform({seat.id, seat.author, command}, now);
    if (is_one_of<Clear>(command)) controls_.announce_clear(&seat);
    seat.cells.owe(static_cast<double>(patch_bytes) * patch_weight);
    const ClosedCells* closed = fenced ? simulation.fences().of(seat.id) : nullptr;
    if (const std::optional<Point> stop = closed != nullptr ? closed->stopped_at() : std::nullopt) {
      connections_.send_refusal(seat, {Refusal::forbidden, seat.restrictions.objection_at(*stop)});
    } else if (patch_bytes == 0 && could_undo && is_one_of<Undo>(command)) {
      seat.send(Notice{"Nothing was left of that stroke."});
    }
  }
}

bool CommandGate::admit(Seat& seat, const Command& command, int64_t cells, Micros now) {
  if (only_lifts(command)) return true;
  // A player past a limit may be refused in every tick, so that is returned rather than thrown.
  if (const auto refusal = check_rates_and_permissions(seat, command, cells, now)) {
    connections_.send_refusal(seat, *refusal);
    return false;
  }
  try {
    if (controls_the_room(command) && seat.permissions.controls != Right::yes) {
      controls_.propose(seat.visitor, command);
      return false;
    }
    world_.reserve_checkpoint_for(command, now);
    return true;
  } catch (const Refusal& refusal) {
    connections_.send_refusal(seat, refusal);
    return false;
  }
}

std::optional<Refusal> CommandGate::check_rates_and_permissions(Seat& seat, const Command& command,
                                                                int64_t cells, Micros now) const {
  if (!seat.commands.take(now) || !seat.cells.take(now, static_cast<double>(cells))) {
    return Refusal{Refusal::too_fast, "you are drawing too fast"};
  }
  if (!seat.permissions.allows(command)) {
    return Refusal{
        Refusal::forbidden,
        why_denied(settings_, seat.visitor, Privilege::draw).value_or("you cannot draw")};
  }
  if (auto refusal = world_.why_impossible(command)) return refusal;
  if (is_one_of<PutSign>(command) && !seat.permissions.may_chat) {
    return Refusal{Refusal::forbidden, "the owner has muted you"};
  }
  if (const auto why = why_command_barred(world_, seat, command)) {
    return Refusal{Refusal::forbidden, *why};
  }
  return std::nullopt;
}

void CommandGate::drop_abandoned_brushes(Micros now) {
  const auto has_gone = [&](const Seat* seat) {
    return seat == nullptr || seat->peer == nullptr ||
           now - seat->heard_at > silent_brush_timeout_us || !seat->permissions.may_draw;
  };
  for (const Grip& grip : std::vector(world_.simulation().pieces().grips())) {
    if (has_gone(seats_.find(grip.player))) world_.perform({grip.player, {}, Drop{}}, now);
  }
  for (const HeldBrush& held : std::vector(world_.simulation().held_brushes())) {
    Seat* seat = seats_.find(held.player);
    if (has_gone(seat) || why_command_barred(world_, *seat, Stroke{held.brush, held.at, held.at})) {
      world_.perform({held.player, {}, Drop{}}, now);
    } else {
      seat->hover = {held.at, held.brush};
    }
  }
}

void CommandGate::fence_hands(Micros now) {
  const Simulation& simulation = world_.simulation();
  const Pieces& pieces = simulation.pieces();
  for (const PlayerId player : simulation.active_players()) {
    const Seat* seat = seats_.find(player);
    if (seat == nullptr || seat->restrictions.areas.empty()) continue;
    const auto grip = std::find_if(pieces.grips().begin(), pieces.grips().end(),
                                   [&](const Grip& each) { return each.player == player; });
    if (grip == pieces.grips().end()) {
      if (const HeldBrush* held = simulation.held_brush_of(player))
        world_.fence(*seat, reach_of(Stroke{held->brush, held->at, held->at}), now);
    } else if (world_.fence(*seat, anywhere, now) &&
               simulation.fences().of(player)->contains_any(*pieces.find(grip->piece)->places)) {
      world_.perform({player, {}, Drop{}}, now);  // it has been protected since they took it
    }
  }
}

}  // namespace sandlot
