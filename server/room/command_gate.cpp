#include "server/room/command_gate.hpp"

#include <algorithm>

#include "common/brush/clip.hpp"
#include "common/passes/solids/breaking.hpp"

namespace sandlot {
namespace {

// What each byte of an undo's patch costs, in cells. It is charged afterwards, once it is known.
constexpr int patch_weight = 8;

// A cell that the hand takes up is stored for undo, and counts as a byte.
double cost_after(const Effect& effect) {
  size_t bytes = effect.cells_handled;
  for (const Command& command : effect.patches) {
    if (const auto* patch = std::get_if<Patch>(&command)) bytes += patch->delta.size();
    if (const auto* parts = std::get_if<PatchParts>(&command))
      bytes += parts->pieces.size() + parts->signs.size() * PutSign::cost({}) / patch_weight;
  }
  return static_cast<double>(bytes) * patch_weight;
}

std::string words_for(Snag snag) {
  switch (snag) {
    case Snag::none:
      break;
    case Snag::no_solid:
      return "There is no solid there. Press on one, such as wood, stone or iron.";
    case Snag::wall:
      return "Wall never moves. Draw it in wood, stone or iron instead.";
    case Snag::fixed:
      return "That is fixed in place. Choose “Set loose” and press it first.";
    case Snag::loose_already:
      return "That is loose already. Choose “Grab” to move it.";
    case Snag::too_small:
      return "That is too small to be loose. A piece needs " + std::to_string(min_piece_cells) +
             " cells.";
    case Snag::too_large:
      return "That is too large to be loose. A piece has at most " +
             std::to_string(max_piece_cells) + " cells.";
    case Snag::too_many:
      return "Too much is loose already. Erase some pieces first.";
    case Snag::loose_end:
      return "Drag from one solid to another.";
    case Snag::too_long:
      return "That is too far. A joint is at most " + std::to_string(max_joint_length) +
             " cells long.";
    case Snag::too_many_joints:
      return "A world has at most " + std::to_string(max_joints) + " joints. Erase some first.";
  }
  return {};
}

bool can_afford(Seat& seat, const Command& command, const Simulation& simulation, Micros now) {
  const int64_t cells = cost_of(command, simulation.world().size());
  return seat.commands.has(now) && seat.cells.has(now, static_cast<double>(cells));
}

// What is malformed in a command from a client. Empty if nothing is.
std::string fault_in(const Ruleset& rules, const Command& command) {
  if (is_the_rooms_own(command)) return "only the room makes that command";
  const Brush* brush = brush_of(command);
  if (brush != nullptr && !rules.has(brush->material)) {
    return "the material is out of range";
  }
  if (const auto* join = std::get_if<Join>(&command);
      join != nullptr && is_hinge(join->kind) && !join->continues)
    return "only a paste joins with a pin or a motor";
  if (const auto* pasted = std::get_if<PastePiece>(&command)) return pasted->fault();
  const auto* paste = std::get_if<Paste>(&command);
  if (paste == nullptr) return {};
  const auto piece = piece_of(*paste, rules);
  const auto* fault = std::get_if<std::string>(&piece);
  return fault != nullptr ? *fault : "";
}

// An undo may put back whatever its player covered of other people's work, so that is left out.
std::set<Material> materials_laid_by(const Command& command, const LiveWorld& world,
                                     const Seat& seat) {
  const Author author = seat.author;
  const auto* wield = std::get_if<Wield>(&command);
  if (const Character* own = world.simulation().characters().of(seat.id);
      own != nullptr && wield != nullptr && wield->use == Wielding::squirt)
    return {own->load};
  const Ledger& ledger = world.ledger();
  if (is<Undo>(command) || is<Cancel>(command))
    return ledger.own_materials_to_undo(world.rules(), author);
  if (is<Redo>(command)) return ledger.materials_to_redo(world.rules(), author);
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
  const std::set<Material> laid = materials_laid_by(command, world, seat);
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
    if (is<Clear>(authored.command)) controls_.announce_clear(nullptr);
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
    const bool continues = continues_the_last(next);
    if (continues && !seat.last_input_refused && !can_afford(seat, next, simulation, now)) break;
    const Command command = simulation.spelt_out(seat.id, seat.take_input());
    const int64_t cells = cost_of(command, simulation.world().size());
    seat.last_input_refused =
        (continues && seat.last_input_refused) || !admit(seat, command, cells, now);
    if (seat.last_input_refused) {
      world_.perform({seat.id, seat.author, Refused{}}, now, &seat);
      continue;
    }
    cells_painted += cells;
    if (is<Spawn>(command) || is<Leave>(command)) seat.has_spawned = is<Spawn>(command);
    if (is_work(command)) people_.note_drawing(seat, is<Clear>(command), now);
    const bool could_undo = world_.ledger().undo_depth_of(seat.author).undo > 0;
    const bool fenced = world_.fence(seat, reach_of(command), now);
    const Effect effect = world_.perform({seat.id, seat.author, command}, now, &seat);
    if (is<Clear>(command)) controls_.announce_clear(&seat);
    seat.cells.owe(cost_after(effect));
    const ClosedCells* closed = fenced ? simulation.fences().of(seat.id) : nullptr;
    if (const std::optional<Point> stop = closed != nullptr ? closed->stopped_at() : std::nullopt) {
      connections_.send_refusal(seat, {Refusal::forbidden, seat.restrictions.objection_at(*stop)});
    } else if (effect.patches.empty() && could_undo && is<Undo>(command)) {
      seat.send(Notice{"Nothing was left of that stroke."});
    } else {
      tell_of(effect.snag, seat, command);
    }
  }
}

void CommandGate::tell_of(Snag snag, Seat& seat, const Command& command) {
  const auto* handle = std::get_if<Handle>(&command);
  const bool grabs = handle != nullptr && handle->handling == Handling::grab;
  if (!grabs) told_of_grab_.erase(seat.id);
  if (snag != Snag::none && (!grabs || told_of_grab_.insert(seat.id).second))
    seat.send(Notice{words_for(snag)});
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
    const Privilege needed =
        traits_of(command).sender == Sender::owner ? Privilege::manage : Privilege::draw;
    return Refusal{Refusal::forbidden,
                   why_denied(settings_, seat.visitor, needed).value_or("you cannot draw")};
  }
  if (auto refusal = why_not_theirs(seat, command)) return refusal;
  if (auto refusal = world_.why_impossible(command)) return refusal;
  const bool writes = traits_of(command).sender == Sender::writer ||
                      ((is<Undo>(command) || is<Redo>(command)) &&
                       world_.ledger().would_write(seat.author, is<Redo>(command)));
  if (writes && !seat.permissions.may_chat) {
    return Refusal{Refusal::forbidden, "the owner has muted you"};
  }
  if (const auto why = why_command_barred(world_, seat, command)) {
    return Refusal{Refusal::forbidden, *why};
  }
  return std::nullopt;
}

std::optional<Refusal> CommandGate::why_not_theirs(const Seat& seat, const Command& command) const {
  const Characters& characters = world_.simulation().characters();
  const Course& course = world_.simulation().course();
  const size_t others = characters.all().size() - size_t{characters.of(seat.id) != nullptr};
  if (is<Spawn>(command) && others >= max_characters) {
    return Refusal{Refusal::full,
                   "a world has at most " + std::to_string(max_characters) + " characters"};
  }
  if (!is<Restart>(command) || seat.permissions.role == Role::owner) return std::nullopt;
  if (!course.run) return Refusal{Refusal::forbidden, "only the room's owner can begin a run"};
  if (others > 0 && course.is_in(RunPhase::running))
    return Refusal{Refusal::forbidden, "others are still running"};
  return std::nullopt;
}

void CommandGate::dismiss_characters(Micros now) {
  // A room that is only asked about keeps them, so that a fork shows who was there.
  if (seats_.present() == 0) return;
  // One who has reloaded their page is back already, in another seat.
  const auto may_come_back = [&](const Seat& absent) {
    return now - absent.heard_at < absent_character_timeout_us &&
           std::none_of(seats_.begin(), seats_.end(), [&](const auto& other) {
             return other.second.peer != nullptr && other.second.person == absent.person;
           });
  };
  for (const Character& character : world_.simulation().characters().all()) {
    const Seat* seat = seats_.find(character.player);
    if (seat != nullptr && seat->has_spawned && seat->permissions.may_draw &&
        (seat->peer != nullptr || may_come_back(*seat)) &&
        seat->restrictions.objection_to(Spawn{}).empty())
      continue;
    const AuthoredCommand dismissal{the_room, {}, Dismiss{character.player}};
    std::vector<AuthoredCommand>& queued = seats_.room_commands;
    if (std::none_of(queued.begin(), queued.end(), [&](const AuthoredCommand& other) {
          return other.command == dismissal.command;
        }))
      queued.push_back(dismissal);
  }
}

void CommandGate::drop_abandoned_brushes(Micros now) {
  const auto has_gone = [&](const Seat* seat) {
    return seat == nullptr || seat->peer == nullptr ||
           now - seat->heard_at > silent_brush_timeout_us || !seat->permissions.may_draw;
  };
  for (const Grip& grip : std::vector(world_.simulation().pieces().grips())) {
    if (has_gone(seats_.find(grip.player))) world_.perform({grip.player, {}, Drop{}}, now);
  }
  for (const Character& character : world_.simulation().characters().all()) {
    if (character.buttons != 0 && has_gone(seats_.find(character.player)))
      world_.perform({character.player, {}, Drop{}}, now);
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
