#include "server/room/recorder.hpp"

#include <algorithm>

#include "common/engine/commands.hpp"
#include "server/refusal.hpp"
#include "server/steady_clock.hpp"

namespace sandlot {

Recorder::Recorder(const TaggedSimulation& simulation, const Settings& settings,
                   std::function<Checksum()> checksum, Persistence persistence, Micros now)
    : simulation_(simulation),
      settings_(settings),
      checksum_(std::move(checksum)),
      archive_(std::move(persistence.archive)),
      end_(persistence.end),
      last_id_taken_(persistence.last_id_taken),
      replay_cost_us_(persistence.replay_cost_us),
      costly_to_open_(replay_cost_us_ >= checkpoint_interval_cost_us),
      has_gap_(stored() && !persistence.journal_continues),
      receipts_(persistence.receipts),
      saved_checksum_(checksum_()),
      checkpoint_at_(now - stale_checkpoint_us) {}

void Recorder::note(const AuthoredCommand& authored, Micros now) {
  const Simulation& simulation = simulation_.simulation();

  if (!stored()) {
    checkpoint({.occasion = Occasion::start}, now);
  } else if (simulation.resting() && end_.pages > 0 && page_.entries.empty() &&
             now - checkpoint_at_ >= stale_checkpoint_us && has_spare_capacity()) {
    checkpoint({}, now);
  }
  if (!recording()) return;
  std::vector<JournalEntry>& entries = page_.entries;
  if (entries.empty() || entries.back().tick != simulation.tick() ||
      entries.back().commands.size() == max_commands_per_tick) {
    entries.push_back({simulation.tick(), {}, 0});
  }
  entries.back().commands.push_back(authored);
  if (const auto* paste = std::get_if<Paste>(&authored.command)) cell_bytes_ += paste->delta.size();
  if (const auto* piece = std::get_if<PastePiece>(&authored.command))
    cell_bytes_ += piece->runs.size();
  if (const auto* patch = std::get_if<Patch>(&authored.command)) cell_bytes_ += patch->delta.size();
  if (const auto* parts = std::get_if<PatchParts>(&authored.command))
    cell_bytes_ += parts->pieces.size();
}

void Recorder::note_tick() {
  if (!recording()) return;
  const Tick tick = simulation_.simulation().tick();
  std::vector<JournalEntry>& entries = page_.entries;
  if (entries.empty() || entries.back().tick + entries.back().ticks_run != tick ||
      entries.back().ticks_run == max_ticks_in_entry) {
    entries.push_back({tick, {}, 0});
  }
  ++entries.back().ticks_run;
}

void Recorder::play(const std::function<void()>& work) {
  const Micros began = thread_time();
  wait_for(work);
  note_cost(thread_time() - began);
}

void Recorder::wait_for(const std::function<void()>& work) {
  const auto set_held_up = [this](bool held_up) {
    const std::lock_guard lock(held_up_mutex_);
    held_up_ = held_up;
  };
  if (!busy_since_) busy_since_ = steady_now();
  set_held_up(true);
  work();
  set_held_up(false);
}

void Recorder::save_if_held_up() {
  const std::lock_guard lock(held_up_mutex_);
  if (!held_up_ || page_.entries.empty() || !recording()) return;
  if (!busy_since_ || steady_now() - *busy_since_ < journal_interval_us) return;
  checksum_owed_ = true;
  hand_over({std::exchange(page_.entries, {}), unknown_checksum});
}

void Recorder::store_with_settings(Micros now) {
  note_settings();
  if (!stored()) checkpoint({.occasion = Occasion::start}, now);
  save_settings();
}

void Recorder::note_newcomer(const std::string& name, Micros now) {
  if (has_spare_capacity() && !simulation_.world().is_empty() && newcomer_checkpoints_.take(now)) {
    checkpoint({.occasion = Occasion::before_newcomer, .label = name}, now);
  }
}

void Recorder::reserve_checkpoint(Micros now) {
  if (archive_ && archive_->backlog() >= Archive::Backlog::heavy) {
    throw Refusal{Refusal::unavailable, "that must wait until the room can be saved"};
  }
  if (!requested_checkpoints_.take(now))
    throw Refusal{Refusal::too_fast, "that has been done too often; wait a moment"};
}

int64_t Recorder::checkpoint(Checkpoint checkpoint, Micros now) {
  if (!archive_) return 0;
  end_page();
  settings_unsaved_ |= !stored();
  // A keyframe that is encoded in the background may be lost when the server stops. One that would
  // take long to do without is made part of the journal, as if that did not lead up to it.
  const bool can_wait =
      !std::exchange(costly_to_open_, false) && replay_cost_us_ < max_replay_cost_us;
  const bool unbroken = can_wait && recording() && checksum_() == saved_checksum_ &&
                        !replaces_the_world(checkpoint.occasion) &&
                        checkpoint.occasion != Occasion::rules_changed &&
                        checkpoint.occasion != Occasion::pack_changed;
  checkpoint.id = std::max(end_.checkpoint, last_id_taken_) + 1;
  end_ = {checkpoint.id, 0, 0};
  has_gap_ = archive_->backlog() == Archive::Backlog::full;
  if (has_gap_) return 0;
  saved_checksum_ = checksum_();
  checkpoint_at_ = now;
  cell_bytes_ = 0;
  replay_cost_us_ = 0;
  hand_over_settings();
  receipts_.hand_over([&](const ReceiptChanges& changes) {
    return archive_->save(checkpoint, header_of(simulation_.simulation(), saved_checksum_, 0),
                          simulation_, unbroken ? Continuity::unbroken : Continuity::broken,
                          changes);
  });
  return checkpoint.id;
}

void Recorder::save_settings() {
  if (archive_ && stored() && archive_->backlog() != Archive::Backlog::full) hand_over_settings();
}

void Recorder::hand_over_settings() {
  if (std::exchange(settings_unsaved_, false))
    archive_->save(settings_, simulation_.world().size());
}

void Recorder::end_page() {
  JournalPage page = std::exchange(page_, {});
  const bool has_page = std::exchange(checksum_owed_, false) || !page.entries.empty();
  if (!recording()) return;
  if (has_page) {
    saved_checksum_ = page.checksum = checksum_();
    hand_over(std::move(page));
  } else if (receipts_.has_changes() && archive_->backlog() != Archive::Backlog::full) {
    hand_over_settings();
    receipts_.hand_over([&](const ReceiptChanges& changes) { return archive_->save(changes); });
  }
}

void Recorder::hand_over(JournalPage page) {
  has_gap_ = archive_->backlog() == Archive::Backlog::full;
  if (has_gap_) return;
  ++end_.pages;
  for (const JournalEntry& entry : page.entries) end_.ticks += entry.ticks_run;
  hand_over_settings();
  receipts_.hand_over([&](const ReceiptChanges& changes) {
    return archive_->save(end_, std::move(page), changes);
  });
}

// A room that is never saved has nothing to wait for.
void Recorder::settle_receipts() {
  if (!archive_) receipts_.hand_over([](const ReceiptChanges&) { return SaveTicket{}; });
  if (receipts_.is_waiting())
    newly_saved_.merge(receipts_.settle(archive_ ? archive_->written() : 0));
}

bool Recorder::checkpoint_is_due() const {
  const bool wanted = has_gap_ || end_.ticks >= checkpoint_interval_ticks ||
                      cell_bytes_ >= checkpoint_interval_bytes ||
                      replay_cost_us_ >= checkpoint_interval_cost_us;
  const Archive::Backlog backlog = archive_->backlog();
  if (replay_cost_us_ >= max_replay_cost_us) return backlog < Archive::Backlog::heavy;
  return wanted && backlog == Archive::Backlog::light;
}

std::string Recorder::trouble() const {
  if (!archive_) return "";
  std::string trouble = archive_->trouble();
  const bool dropping_pages = has_gap_ && archive_->backlog() != Archive::Backlog::light;
  return trouble.empty() && dropping_pages ? "the room has too much waiting to be saved" : trouble;
}

std::optional<Micros> Recorder::update(Micros now) {
  busy_since_.reset();
  if (!archive_) settle_receipts();
  if (!archive_ || !stored()) return std::nullopt;
  const auto unfinished = [&] {
    return !page_.entries.empty() || checksum_owed_ || has_gap_ || costly_to_open_ ||
           settings_unsaved_ || receipts_.has_changes() || receipts_.is_waiting();
  };
  if (now >= page_due_) settle_receipts();
  if (unfinished() && now >= page_due_) {
    page_due_ = now + journal_interval_us;
    end_page();
    save_settings();
    lagging_ = archive_->lagging();
    if (checkpoint_is_due()) checkpoint({}, now);
  }
  return unfinished() ? std::optional(page_due_) : std::nullopt;
}

bool Recorder::flush(bool with_checkpoint, Micros now) {
  if (!archive_ || !stored()) return true;
  end_page();
  save_settings();
  if (has_gap_ || (with_checkpoint && end_.pages > 0)) checkpoint({}, now);
  return !has_gap_ && !settings_unsaved_;
}

}  // namespace sandlot
