#include "common/history/playback.hpp"

#include "common/history/lost_grips.hpp"
#include "common/rules/versions.hpp"
#include "common/scene/snapshot.hpp"

namespace sandlot {

std::string Playback::take(Record record, ByteView ledger) {
  const bool has_ledger = !ledger.empty() && std::holds_alternative<Keyframe>(record);
  std::string error = take(std::move(record));
  if (!error.empty() || !has_ledger) return error;
  error = simulation_->ledger().decode(simulation_->world(), ledger);
  if (!error.empty()) {
    simulation_.reset();
    following_ = same_rules_ = false;
    return error;
  }
  apply_tagged_ = &TaggedSimulation::apply;
  advance_tagged_ = &TaggedSimulation::advance;
  return {};
}

std::string Playback::take(Record record) {
  if (auto* header = std::get_if<CheckpointHeader>(&record)) {
    open(std::move(*header));
    return {};
  }
  if (header_.materials.empty()) return "it does not start with a heading";
  if (const auto* keyframe = std::get_if<Keyframe>(&record)) return load(*keyframe);
  if (following_ && (same_rules() || policy_ == OtherRules::play_anyway)) {
    pages_.push_back(std::move(*std::get_if<JournalPage>(&record)));
  } else {
    following_ = false;
  }
  return {};
}

void Playback::open(CheckpointHeader header) {
  same_rules_ = rules_with_id(header.rules) != nullptr ||
                (simulation_ && header.rules == simulation_->world().rules().id());
  following_ = following_ && pages_.empty() && header.checksum == recorded_checksum_ &&
               (!same_rules_ || header.rules == simulation_->world().rules().id());
  header_ = std::move(header);
  if (following_) take_up_header();
}

void Playback::take_up_header() {
  const MaterialMap& map = materials_.emplace(header_.materials, simulation_->world().rules());
  std::vector<HeldBrush> held_brushes = header_.held_brushes;
  for (HeldBrush& held : held_brushes) held.brush = translated(held.brush, map);
  simulation_->simulation().resume_at(
      {header_.tick, header_.paused || header_.steps_once, header_.steps_once}, header_.world_tick,
      held_brushes);
  recorded_checksum_ = header_.checksum;
}

std::string Playback::load(const Keyframe& keyframe) {
  auto decoded = decode_snapshot(keyframe.snapshot);
  auto* snapshot = std::get_if<Snapshot>(&decoded);
  if (snapshot == nullptr) return *std::get_if<std::string>(&decoded);
  // Rules with a pack are known only from a keyframe.
  same_rules_ = same_rules_ || header_.rules == snapshot->world.rules().id();
  simulation_ = std::make_unique<TaggedSimulation>(std::move(*snapshot));
  apply_tagged_ = nullptr;
  advance_tagged_ = nullptr;
  pages_.clear();
  entry_ = ticks_into_entry_ = 0;
  in_page_ = false;
  on_course_ = true;
  following_ = true;
  take_up_header();
  return {};
}

void Playback::begin_page() {
  if (header_.version == 1 && same_rules() && on_course_)
    pages_.front() = with_lost_grips_ended(std::move(pages_.front()), simulation_->simulation());
}

void Playback::end_page() {
  recorded_checksum_ = pages_.front().checksum;
  if (recorded_checksum_ == unknown_checksum) {
    recorded_checksum_ = simulation_->simulation().checksum();
  } else if (same_rules()) {
    on_course_ = simulation_->simulation().checksum() == recorded_checksum_;
    ++(on_course_ ? matches_ : mismatches_);
  }
  pages_.pop_front();
  entry_ = 0;
  in_page_ = false;
}

bool Playback::step() {
  for (bool stepped = false; following_ && !pages_.empty();) {
    if (!std::exchange(in_page_, true)) begin_page();
    const JournalPage& page = pages_.front();
    if (entry_ == page.entries.size()) {
      end_page();
      if (stepped) return true;
      continue;
    }
    if (stepped) return true;

    const JournalEntry& entry = page.entries[entry_];
    if (ticks_into_entry_ == 0) {
      simulation_->simulation().skip_to(std::max(entry.tick, simulation_->simulation().tick()));
      for (AuthoredCommand authored : entry.commands) {
        if (!same_rules() && materials_)
          authored.command = translated(std::move(authored.command), *materials_);
        apply_tagged_ != nullptr
            ? void((*simulation_.*apply_tagged_)(authored))
            : simulation_->simulation().apply(authored.player, authored.command);
      }
    }
    stepped = entry.ticks_run > 0;
    if (stepped)
      advance_tagged_ != nullptr ? (*simulation_.*advance_tagged_)()
                                 : simulation_->simulation().advance();
    if (++ticks_into_entry_ >= entry.ticks_run) {
      ticks_into_entry_ = 0;
      ++entry_;
    }
  }
  return false;
}

}  // namespace sandlot
