#include "common/history/edited_playback.hpp"

#include "common/history/lost_grips.hpp"
#include "common/history/undisturbed_pieces.hpp"

namespace sandlot {

void EditedPlayback::start_from(std::unique_ptr<TaggedSimulation> simulation) {
  simulation_ = std::move(simulation);
  pages_.clear();
  entries_.clear();
}

void EditedPlayback::note_recorded(RecordedRoom::Source source) {
  recorded_.start_from(std::move(source));
  may_hold_grips_ = true;
}

void EditedPlayback::leave_out(std::set<Author> authors) {
  left_out_ = std::move(authors);
  for (const HeldBrush& held : std::vector(simulation_->simulation().held_brushes())) {
    if (left_out_.contains(simulation_->ledger().author_of(held.player))) {
      simulation_->apply({held.player, {}, Drop{}});
    }
  }
}

void EditedPlayback::take(JournalPage page, int version) {
  pages_.emplace_back(std::move(page), version);
}

void EditedPlayback::begin_page() {
  auto [page, version] = std::move(pages_.front());
  pages_.pop_front();
  if (version == 1 && rules().features().pieces && (may_hold_grips_ || has_grab(page))) {
    const Simulation* recorded = recorded_.now();
    may_hold_grips_ =
        recorded != nullptr && (has_grab(page) || !recorded->pieces().grips().empty());
    if (may_hold_grips_) page = with_lost_grips_ended(std::move(page), *recorded);
  }
  for (JournalEntry& entry : page.entries) entries_.push_back(std::move(entry));
}

// A ChangeClimate holds every setting, including those that someone who is left out had made.
Climate EditedPlayback::edited_climate(const Climate& asked) {
  const Simulation* recorded = recorded_.now();
  if (recorded == nullptr) return asked;
  Climate climate = simulation_->simulation().climate();
  const auto take_if_changed = [&](auto setting) {
    if (asked.*setting != recorded->climate().*setting) climate.*setting = asked.*setting;
  };
  take_if_changed(&Climate::wind);
  take_if_changed(&Climate::gravity);
  take_if_changed(&Climate::speed);
  take_if_changed(&Climate::hour);
  for (const auto setting : Climate::all_switches()) take_if_changed(setting);
  return climate;
}

void EditedPlayback::apply(const AuthoredCommand& authored) {
  if (is_work(authored.command) && left_out_.contains(authored.author)) {
    // Whatever they held from before their work began to be left out is let go.
    simulation_->apply({authored.player, {}, Drop{}});
  } else if (const auto* change = std::get_if<ChangeClimate>(&authored.command)) {
    simulation_->apply(
        {authored.player, authored.author, ChangeClimate{edited_climate(change->climate)}});
  } else {
    simulation_->apply(authored);
  }
}

void EditedPlayback::advance(const Steer& recorded) {
  const Simulation& simulation = simulation_->simulation();
  const Simulation* room = simulation.pieces().all().empty() ? nullptr : recorded_.now();
  const auto twins =
      room != nullptr ? undisturbed_pieces(*room, simulation) : std::map<PieceId, PieceId>();
  std::set<PieceId> followed;
  for (const auto& [theirs, ours] : twins) followed.insert(ours);

  Steer steer = (steering_ ? steering_(simulation, followed) : std::nullopt).value_or(Steer{});
  const auto follow = [&](auto& ours, const auto& theirs) {
    for (const auto& each : theirs) {
      if (const auto twin = twins.find(each.piece); twin != twins.end())
        ours.emplace_back(each).piece = twin->second;
    }
  };
  follow(steer.corrections, recorded.corrections);
  follow(steer.knocks, recorded.knocks);
  follow(steer.fractures, recorded.fractures);
  follow(steer.snaps, recorded.snaps);
  if (steer != Steer{}) simulation_->apply({the_room, {}, std::move(steer)});
  simulation_->advance();
}

bool EditedPlayback::step() {
  while (entries_.empty() && !pages_.empty()) begin_page();
  if (entries_.empty()) return false;
  JournalEntry& entry = entries_.front();
  Simulation& simulation = simulation_->simulation();
  if (simulation.tick() < entry.tick) {
    if (!simulation.resting() && ticks_in_gap_++ < max_ticks_in_gap) {
      advance({});
      return true;
    }
    simulation.skip_to(entry.tick);
  }
  ticks_in_gap_ = 0;

  // The room's Steer is the last command of its tick.
  JournalEntry tick{entry.tick, {}, std::min(entry.ticks_run, 1)};
  Steer steer;
  for (AuthoredCommand& authored : std::exchange(entry.commands, {})) {
    if (const auto* recorded = std::get_if<Steer>(&authored.command)) {
      steer = *recorded;
      tick.commands.push_back(std::move(authored));
    } else {
      apply(authored);
      recorded_.add({entry.tick, {std::move(authored)}, 0});
    }
  }
  if (entry.ticks_run > 0) {
    advance(steer);
    ++ticks_played_;
  }
  recorded_.add(std::move(tick));
  ++entry.tick;
  if (--entry.ticks_run <= 0) entries_.pop_front();
  return true;
}

}  // namespace sandlot
