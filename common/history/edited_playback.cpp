#include "common/history/edited_playback.hpp"

namespace sandlot {

void EditedPlayback::start_from(std::unique_ptr<TaggedSimulation> simulation) {
  simulation_ = std::move(simulation);
  entries_.clear();
}

void EditedPlayback::leave_out(std::set<Author> authors) {
  left_out_ = std::move(authors);
  for (const HeldBrush& held : std::vector(simulation_->simulation().held_brushes())) {
    if (left_out_.contains(simulation_->ledger().author_of(held.player))) {
      simulation_->apply({held.player, {}, Drop{}});
    }
  }
}

// Their pauses stay, since others drew for a world that was standing still.
bool EditedPlayback::is_left_out(const AuthoredCommand& authored) const {
  if (is_one_of<Steer>(authored.command)) return true;
  return is_one_of<Stroke, Drag, Shape, Paste, Stir, Blow, Handle, Press, Undo, Redo, Clear,
                   ChangeClimate, PutSign>(authored.command) &&
         left_out_.contains(authored.author);
}

void EditedPlayback::advance() {
  if (const auto steer = steering_ ? steering_(simulation_->simulation()) : std::nullopt) {
    simulation_->apply({the_room, {}, *steer});
  }
  simulation_->advance();
}

void EditedPlayback::take(JournalPage page) {
  for (JournalEntry& entry : page.entries) entries_.push_back(std::move(entry));
}

bool EditedPlayback::step() {
  if (entries_.empty()) return false;
  JournalEntry& entry = entries_.front();
  Simulation& simulation = simulation_->simulation();
  if (simulation.tick() < entry.tick) {
    if (!simulation.resting() && ticks_in_gap_++ < max_ticks_in_gap) {
      advance();
      return true;
    }
    simulation.skip_to(entry.tick);
  }
  ticks_in_gap_ = 0;
  for (const AuthoredCommand& authored : std::exchange(entry.commands, {})) {
    if (!is_left_out(authored)) simulation_->apply(authored);
  }
  if (entry.ticks_run > 0) {
    advance();
    ++ticks_played_;
  }
  if (--entry.ticks_run <= 0) entries_.pop_front();
  return true;
}

}  // namespace sandlot
