#include "server/room/live_world.hpp"

#include "server/steady_clock.hpp"

namespace sandlot {

LiveWorld::LiveWorld(std::unique_ptr<TaggedSimulation> simulation, Persistence persistence,
                     const Settings& settings, Seats& seats, const RoomOptions& options, Micros now)
    : seats_(seats),
      simulation_(std::move(simulation)),
      feeds_(simulation_->simulation(), seats, options.offer_steps, options.budget,
             *options.metrics),
      recorder_(
          *simulation_, settings, [this] { return simulation_->simulation().checksum(); },
          std::move(persistence), now) {
  simulation_->world().keep_tags();
  // Brushes that were down when the room was saved must go before new players get their ids.
  for (const HeldBrush& held : std::vector(simulation_->simulation().held_brushes())) {
    perform({held.player, {}, Drop{}}, now);
  }
  for (const Grip& grip : std::vector(simulation_->simulation().pieces().grips())) {
    perform({grip.player, {}, Drop{}}, now);
  }
  unpublished_.clear();
}

// A Clear cannot be undone, so what it destroys is kept in a checkpoint.
bool LiveWorld::needs_checkpoint(const Command& command) const {
  return is_one_of<Clear>(command) && !simulation().world().is_empty();
}

// The clients of the first release step classic rooms, and do not know these commands.
std::optional<Refusal> LiveWorld::why_impossible(const Command& command) const {
  const Ruleset& rules = this->rules();
  if (is_one_of<Stir>(command) && !rules.has_momentum()) {
    return Refusal{Refusal::conflict, "stirring needs the newest physics"};
  }
  if (is_one_of<Blow, ChangeClimate>(command) && !rules.has_air()) {
    return Refusal{Refusal::conflict, "wind, gravity and speed need the newest physics"};
  }
  if (is_one_of<Press>(command) && !rules.has_circuits()) {
    return Refusal{Refusal::conflict, "buttons need the newest physics"};
  }
  if (is_one_of<Handle>(command) && !rules.has_pieces()) {
    return Refusal{Refusal::conflict, "the hand needs the newest physics"};
  }
  if (const auto* put = std::get_if<PutSign>(&command)) {
    if (!rules.has_air()) return Refusal{Refusal::conflict, "signs need the newest physics"};
    if (!simulation().world().layout().contains(put->sign.at))
      return Refusal{Refusal::invalid, "that place is outside the world"};
    if (!put->sign.is_blank() && !simulation().signs().has_room_at(put->sign.at))
      return Refusal{Refusal::conflict,
                     "a world has at most " + std::to_string(max_signs) + " signs"};
  }
  return std::nullopt;
}

void LiveWorld::reserve_checkpoint_for(const Command& command, Micros now) {
  if (needs_checkpoint(command)) recorder_.reserve_checkpoint(now);
}

size_t LiveWorld::perform(const AuthoredCommand& authored, Micros now) {
  if (needs_checkpoint(authored.command)) {
    checkpoint_before_ = recorder_.checkpoint({.occasion = Occasion::before_clear}, now);
  } else if (is_one_of<Clear>(authored.command)) {
    checkpoint_before_.reset();
  }
  if (ledger().version() < ledger_version && authored.author != Author{}) {
    const AuthoredCommand upgrade{the_room, {}, ChangeUndo{ledger_version}};
    recorder_.note(upgrade, now);
    simulation_->apply(upgrade);
  }
  recorder_.note(authored, now);
  unpublished_.push_back(
      {authored.player, simulation().abbreviated(authored.player, authored.command)});
  const Micros began = thread_time();
  std::optional<Patch> patch = simulation_->apply(authored);
  recorder_.note_cost(thread_time() - began);
  if (!patch) return 0;
  const size_t bytes = patch->delta.size();
  perform({the_room, {}, std::move(*patch)}, now);
  return bytes;
}

void LiveWorld::advance(Micros now) {
  const bool drawn_in = !unpublished_.empty() || !simulation().held_brushes().empty();
  if (std::optional<Steer> steer = mechanics_.steer(simulation()))
    perform({the_room, {}, std::move(*steer)}, now);
  recorder_.note_tick();
  const Micros began = thread_time();
  simulation_->advance();
  recorder_.note_cost(thread_time() - began);
  feeds_.publish(std::exchange(unpublished_, {}), now);
  if (drawn_in) send_undo_depths();
}

void LiveWorld::replace(const WorldReplacement& replacement, Micros now) {
  recorder_.reserve_checkpoint(now);
  checkpoint_before_ =
      recorder_.checkpoint({.occasion = replacement.before, .label = replacement.label}, now);
  feeds_.mark_all_behind();
  replacement.apply(*simulation_);
  recorder_.checkpoint({.occasion = replacement.after}, now);
  send_undo_depths();
}

UndoDepth LiveWorld::undo_depth_of(const Seat& seat) const {
  return seat.author == Author{} ? UndoDepth{} : ledger().undo_depth_of(seat.author);
}

void LiveWorld::send_undo_depths() {
  for (auto& [id, seat] : seats_) {
    const UndoDepth depth = undo_depth_of(seat);
    if (std::exchange(seat.undo_depth_sent, depth) != depth) seat.send(depth);
  }
}

}  // namespace sandlot
