#include "common/history/lost_grips.hpp"

namespace sandlot {
namespace {

// The search plays the page once for each guess, and gives up after so many ticks in all.
constexpr int max_ticks_searched = 20'000;

bool is_grab(const AuthoredCommand& authored) {
  const auto* handle = std::get_if<Handle>(&authored.command);
  return handle != nullptr && handle->handling == Handling::grab;
}

// The same entries, with one for each tick.
std::vector<JournalEntry> tick_by_tick(const std::vector<JournalEntry>& entries) {
  std::vector<JournalEntry> ticks;
  for (const JournalEntry& entry : entries) {
    ticks.push_back({entry.tick, entry.commands, std::min(entry.ticks_run, 1)});
    for (int i = 1; i < entry.ticks_run; ++i) ticks.push_back({entry.tick + i, {}, 1});
  }
  return ticks;
}

// Where a Drop might go in a page that has an entry for each tick.
struct Place {
  size_t entry = 0;
  size_t command = 0;
};

// Before each tick's commands, and after those of its players, which the room's Steer follows.
std::vector<Place> places_in(const std::vector<JournalEntry>& entries) {
  std::vector<Place> places;
  for (size_t i = 0; i < entries.size(); ++i) {
    const std::vector<AuthoredCommand>& commands = entries[i].commands;
    const bool steered = !commands.empty() && is<Steer>(commands.back().command);
    places.push_back({i, 0});
    if (const size_t last = commands.size() - size_t{steered}; last > 0)
      places.push_back({i, last});
  }
  return places;
}

class GripSearch {
 public:
  explicit GripSearch(const Simulation& start) : start_(start) {}

  // Whether the page ends on its checksum as it stands.
  bool is_right(const JournalPage& page) {
    Simulation trial = simulation_of(snapshot_of(start_));
    trial.resume_at({start_.tick(), start_.paused(), start_.steps_once()}, start_.world().tick(),
                    start_.held_brushes());
    for (const JournalEntry& entry : page.entries) {
      play(entry, trial);
      ticks_left_ -= entry.ticks_run + 1;
    }
    holders_.clear();
    for (const Grip& grip : trial.pieces().grips()) holders_.push_back(grip.player);
    return trial.checksum() == page.checksum;
  }

  // Call it after is_right(page) has failed. Those who let go may be any one of the players who
  // would still hold a piece at the end, or all of them, as when the room stopped.
  std::optional<JournalPage> mend(const JournalPage& page) {
    std::vector<std::vector<AuthoredCommand>> guesses(holders_.size() > 1 ? 1 : 0);
    for (const PlayerId player : holders_) {
      if (holders_.size() > 1) guesses.front().push_back({player, {}, Drop{}});
      guesses.push_back({{player, {}, Drop{}}});
    }
    const JournalPage spread{tick_by_tick(page.entries), page.checksum};
    for (const Place place : places_in(spread.entries)) {
      for (const std::vector<AuthoredCommand>& drops : guesses) {
        if (ticks_left_ < 0) return std::nullopt;
        JournalPage guess = spread;
        std::vector<AuthoredCommand>& commands = guess.entries[place.entry].commands;
        commands.insert(commands.begin() + static_cast<ptrdiff_t>(place.command), drops.begin(),
                        drops.end());
        if (is_right(guess)) return guess;
      }
    }
    return std::nullopt;
  }

 private:
  const Simulation& start_;
  std::vector<PlayerId> holders_;  // at the end of the last trial
  int ticks_left_ = max_ticks_searched;
};

}  // namespace

bool has_grab(const JournalPage& page) {
  return std::any_of(page.entries.begin(), page.entries.end(), [](const JournalEntry& entry) {
    return std::any_of(entry.commands.begin(), entry.commands.end(), is_grab);
  });
}

JournalPage with_lost_grips_ended(JournalPage page, const Simulation& start) {
  if ((start.pieces().grips().empty() && !has_grab(page)) || page.checksum == unknown_checksum)
    return page;
  GripSearch search(start);
  if (search.is_right(page)) return page;
  return search.mend(page).value_or(std::move(page));
}

}  // namespace sandlot
