#include "server/store/replacements.hpp"

namespace sandlot {

void Replacements::read(const std::vector<Checkpoint>& checkpoints, int64_t first) {
  for (const Checkpoint& checkpoint : checkpoints) {
    if (checkpoint.id < first || checkpoint.id <= last_read_) continue;
    const int64_t before = std::exchange(last_read_, checkpoint.id);
    const Occasion occasion = checkpoint.occasion;
    if (occasion == Occasion::before_clear || occasion == Occasion::before_load ||
        occasion == Occasion::before_restore)
      wiped_.push_back(checkpoint.id);
    if (occasion != Occasion::loaded && occasion != Occasion::restored) continue;

    const std::optional<Replacement> noted = noted_in_journal_of(before);
    Replacement& replacement = all_[checkpoint.id] = noted.value_or(Replacement{});
    if (noted || occasion == Occasion::loaded) continue;
    // Version 1 of the journal has no such note, but "Take it back" gives a world that has been
    // seen.
    const auto same = std::find_if(wiped_.rbegin(), wiped_.rend(), [&](int64_t id) {
      return checksum_at(id) && checksum_at(id) == checksum_at(checkpoint.id);
    });
    if (same != wiped_.rend()) replacement.source = {*same, 0};
  }
}

std::optional<Replacement> Replacements::noted_in_journal_of(int64_t id) {
  const std::optional<PackedCheckpoint> packed = store_.read(room_, id);
  if (!packed || packed->pages.empty()) return std::nullopt;
  const std::optional<JournalPage> page = unpack_as<JournalPage>(packed->pages.back());
  if (!page || page->entries.empty() || page->entries.back().commands.empty()) return std::nullopt;
  const AuthoredCommand& last = page->entries.back().commands.back();
  const auto* source = std::get_if<Replaced>(&last.command);
  return source != nullptr ? std::optional(Replacement{last.author, *source}) : std::nullopt;
}

std::optional<Checksum> Replacements::checksum_at(int64_t id) {
  const auto [known, is_new] = checksums_.try_emplace(id);
  if (const auto packed = is_new ? store_.read(room_, id) : std::nullopt) {
    if (const auto header = unpack_as<CheckpointHeader>(packed->header))
      known->second = header->checksum;
  }
  return known->second;
}

}  // namespace sandlot
