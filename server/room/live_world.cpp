#include "server/room/live_world.hpp"

#include "common/engine/run_rules.hpp"
#include "common/engine/runs.hpp"
#include "common/rules/describe.hpp"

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
  // What players held when the room was saved must go before new players get their ids.
  for (const PlayerId player : simulation_->simulation().active_players())
    perform({player, {}, Drop{}}, now);
  unpublished_.clear();
}

// A Clear cannot be undone, so what it destroys is kept in a checkpoint.
bool LiveWorld::needs_checkpoint(const Command& command) const {
  return is<Clear>(command) && !simulation().world().is_empty();
}

std::optional<Refusal> LiveWorld::why_impossible(const Command& command) const {
  if (const Need need = traits_of(command).need; !need.is_met_by(rules().features()))
    return Refusal{Refusal::conflict, std::string(need.what) + " the newest physics"};
  const Course& course = simulation().course();
  std::string why(objection_in_run(course, rules(), command));
  if (why.empty() && is<Restart>(command) && !course.run) why = why_not_runnable(simulation());
  if (!why.empty()) return Refusal{Refusal::conflict, why};
  if (const auto* mark = std::get_if<MarkCourse>(&command))
    why = fault_in_plan(mark->plan, simulation().world());
  if (!why.empty()) return Refusal{Refusal::invalid, why};
  if (const auto* change = std::get_if<ChangeClimate>(&command);
      change != nullptr && change->climate.under(rules().features()) != change->climate)
    return Refusal{Refusal::conflict,
                   rules().features().climate
                       ? "weather, open edges and breaking under weight need the newest physics"
                       : "wind, gravity and speed need the newest physics"};
  if (const auto* put = std::get_if<PutSign>(&command)) {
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

void LiveWorld::count_input(const Seat* sender) {
  if (sender != nullptr && !sender->receipt_key.empty())
    recorder_.receipts().note_inputs(sender->receipt_key, sender->inputs_applied());
}

Effect LiveWorld::journal_and_apply(const AuthoredCommand& authored, Micros now,
                                    const Seat* sender) {
  recorder_.note(authored, now);
  count_input(sender);
  referee_.note(authored, simulation(), sender, now);
  Effect effect;
  recorder_.play([&] { effect = simulation_->apply(authored); });
  changed_ = true;
  return effect;
}

bool LiveWorld::fence(const Seat& seat, Rect reach, Micros now) {
  if (seat.restrictions.areas.empty()) return false;
  // An eraser cuts a joint anywhere along it, unless one of its ends is closed.
  const Rect near = reach;
  for (const Joint& joint : simulation().joints().all()) {
    const auto [from, to] = joint.ends;
    const Rect ends =
        Rect{from.x, from.y, from.x + 1, from.y + 1}.united({to.x, to.y, to.x + 1, to.y + 1});
    if (!near.empty() && ends.grown(joint.length / 2).overlaps(near)) reach = reach.united(ends);
  }
  Fence fence = seat.restrictions.fence(reach);
  if (fence.closed.empty()) return false;
  perform({seat.id, {}, std::move(fence)}, now);
  return true;
}

Effect LiveWorld::perform(const AuthoredCommand& authored, Micros now, const Seat* sender) {
  if (needs_checkpoint(authored.command)) {
    checkpoint_before_ = recorder_.checkpoint({.occasion = Occasion::before_clear}, now);
  } else if (is<Clear>(authored.command)) {
    checkpoint_before_.reset();
  }
  if (ledger().version() < ledger_version && authored.author != Author{})
    journal_and_apply({the_room, {}, ChangeUndo{ledger_version}}, now);
  unpublished_.push_back(
      {authored.player, simulation().abbreviated(authored.player, authored.command)});
  // Anyone can have an input refused, which must not store a room or make its history grow.
  if (only_lifts(authored.command) && !simulation().active_players().contains(authored.player)) {
    count_input(sender);
    return {};
  }
  Effect effect = journal_and_apply(authored, now, sender);
  for (const Command& patch : effect.patches) perform({the_room, {}, patch}, now);
  return effect;
}

void LiveWorld::advance(Micros now) {
  const bool drawn_in = !unpublished_.empty() || !simulation().held_brushes().empty();
  std::optional<Steer> steer;
  recorder_.wait_for([&] { steer = mechanics_.steer(simulation()); });
  if (steer) perform({the_room, {}, std::move(*steer)}, now);
  if (std::exchange(changed_, false) || !simulation().resting()) {
    recorder_.note_tick();
    recorder_.play([&] { simulation_->advance(); });
    if (const auto run = referee_.note_tick(simulation(), seats_, now)) recorder_.note_run(*run);
  } else {
    skip_to(simulation().tick() + 1);
  }
  feeds_.publish(std::exchange(unpublished_, {}), now);
  if (drawn_in) send_undo_depths();
  send_discoveries();
}

void LiveWorld::send_discoveries() {
  Mixtures* mixtures = simulation_->ledger().mixtures();
  if (mixtures == nullptr) return;
  for (const auto& [stroke, change] : mixtures->take_sightings()) {
    const Author author = ledger().author_of_stroke(stroke);
    const bool is_known =
        author != Author{} && rules().has(change.material) && rules().has(change.with);
    const std::optional<Discovery> discovery =
        is_known ? discovery_of(rules(), change) : std::nullopt;
    for (auto& [id, seat] : seats_) {
      if (discovery && seat.author == author && seat.peer != nullptr &&
          seat.discoveries.insert(discovery->key).second)
        seat.send(Discovered{discovery->key});
    }
  }
}

void LiveWorld::replace(const WorldReplacement& replacement, Micros now) {
  recorder_.reserve_checkpoint(now);
  checkpoint_before_ =
      recorder_.checkpoint({.occasion = replacement.before, .label = replacement.label}, now);
  feeds_.mark_all_behind();
  referee_.note_replacement();
  if (replacement.command) {
    const AuthoredCommand authored = replacement.command();
    recorder_.note(authored, now);
    simulation_->apply(authored);
    recorder_.end_page();
  }
  if (replacement.apply) replacement.apply(*simulation_);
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
