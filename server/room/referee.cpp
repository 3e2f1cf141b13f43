#include "server/room/referee.hpp"

#include "common/engine/run_rules.hpp"
#include "common/engine/runs.hpp"
#include "common/render/sprites.hpp"
#include "server/formats/replay_file.hpp"

namespace sandlot {
namespace {

// A room stops while nobody looks at it, which must not serve as a pause.
constexpr Micros longest_delay_us = 2 * micros_per_second;
constexpr int slowest_percent = 125;
constexpr size_t max_commands_in_a_run = 60'000;
constexpr size_t max_run_page_bytes = size_t{1} << 20;
constexpr size_t max_best_runs = 8;

bool ends_an_attempt(const AuthoredCommand& authored, PlayerId runner) {
  const Command& command = authored.command;
  if (is<Restart>(command) || is<EndRun>(command) || is<Retract>(command)) return true;
  return authored.player != runner && is_work(command) && !is<Move>(command);
}

}  // namespace

void Referee::note(const AuthoredCommand& authored, const Simulation& simulation,
                   const Seat* sender, Micros now) {
  if (sender != nullptr && simulation.course().is_in(RunPhase::ready) &&
      opens_a_run(authored.command)) {
    const Character* own = simulation.characters().of(sender->id);
    attempt_.reset();
    if (simulation.characters().all().size() != size_t{own != nullptr}) return;
    attempt_ = {sender->id, sender->visitor.player, now, header_of(simulation, 0, 0)};
    attempt_->page.entries.push_back({simulation.tick(), {}, 0});
    if (own != nullptr)
      attempt_->page.entries.back().commands.push_back({own->player, {}, Spawn{{}, own->colour}});
  }
  if (!attempt_) return;
  if (ends_an_attempt(authored, attempt_->runner) || ++attempt_->commands > max_commands_in_a_run)
    return attempt_.reset();
  std::vector<JournalEntry>& entries = attempt_->page.entries;
  if (entries.back().ticks_run > 0) entries.push_back({simulation.tick(), {}, 0});
  entries.back().commands.push_back({authored.player, {}, authored.command});
}

std::optional<FinishedRun> Referee::note_tick(const Simulation& simulation, Seats& seats,
                                              Micros now) {
  const std::optional<CourseRun>& run = simulation.course().run;
  if (!attempt_ || !run) return std::nullopt;
  std::vector<JournalEntry>& entries = attempt_->page.entries;
  if (entries.back().ticks_run == max_ticks_in_entry)
    entries.push_back({simulation.tick() - 1, {}, 0});
  ++entries.back().ticks_run;
  if (const Character* own = simulation.characters().of(attempt_->runner);
      own != nullptr && run->ticks % ticks_per_ghost_frame == 1) {
    for (const int field : {own->at.x / 16, own->at.y / 16, look_of(*own)})
      attempt_->ghost.varint(field);
  }
  if (run->phase == RunPhase::running) return std::nullopt;

  Attempt ended = std::move(*attempt_);
  attempt_.reset();
  const Seat* seat = seats.find(ended.runner);
  if (seat == nullptr || run->finishers.empty()) return std::nullopt;
  FinishedRun finished{key_of_course(simulation), ended.player, seat->profile,
                       run->finishers.front().ticks, ink_used(simulation.course())};
  finished.header = pack(std::move(ended.header));
  finished.page = pack(std::move(ended.page));
  finished.ghost = ended.ghost.take();
  // Whom the owner has muted has no say, even by a name in a list.
  if (!seat->permissions.may_chat) finished.profile.name.clear();
  const bool was_held_up =
      now - ended.began >
      finished.ticks * normal_tick_us * slowest_percent / 100 + longest_delay_us;
  if (was_held_up || finished.page.size() > max_run_page_bytes) {
    seat->send(Notice{was_held_up
                          ? "The room stood still or ran slowly, so that time does not count."
                          : "That run is too large to keep, so its time does not count."});
    return std::nullopt;
  }

  std::erase_if(best_, [&](const auto& entry) { return entry.second.course != finished.course; });
  const FinishedRun* best = best_of(finished.player, finished.course);
  if (best == nullptr && best_.size() == max_best_runs) best_.erase(best_.begin());
  if (best == nullptr || finished.beats(*best)) best_[finished.player] = finished;
  return finished;
}

const FinishedRun* Referee::best_of(const Fingerprint& player, Checksum course) const {
  const auto found = best_.find(player);
  return found != best_.end() && found->second.course == course ? &found->second : nullptr;
}

}  // namespace sandlot
