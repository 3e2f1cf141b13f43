// Plays a room's stored history again, from one keyframe up to the present, as it would have gone
// with a given list of removals. It works a slice at a time, and can always be run again to take in
// what the room has saved since. Not thread-safe.
#pragma once

#include <stop_token>

#include "common/history/edited_playback.hpp"
#include "server/mechanics/mechanics.hpp"
#include "server/store/replacements.hpp"

namespace sandlot {

// The latest keyframe at or before checkpoint `id` from which these removals can be played, if
// there is one. A keyframe will not do if it has work that was removed later, or lacks work that
// was brought back.
std::optional<int64_t> keyframe_for_rewrite(const std::vector<Checkpoint>& checkpoints,
                                            const std::vector<Removal>& removals, int64_t id);

class Rewrite {
 public:
  enum class State : uint8_t {
    behind,
    caught_up,
    failed,  // some of the journal is gone or damaged, or it has cost max_rewrite_cost_us
  };

  Rewrite(Store& store, std::string room, int64_t start, std::vector<Removal> removals);

  // Plays for about so long. Throws a Refusal as soon as the work is `abandoned`.
  State run(Micros for_us, const std::stop_token& abandoned = {});
  // From 0 to 1.
  double progress() const;
  // Only once it has caught up.
  const TaggedSimulation& simulation() const { return playback_.simulation(); }

 private:
  // Hands the playback more pages, going on to the next checkpoint if need be.
  State read_on();
  bool enter(const Checkpoint& checkpoint, const PackedCheckpoint& packed);
  bool follow_replacement(const PackedCheckpoint& packed, int64_t id);
  bool start_from(const PackedCheckpoint& packed, int64_t id);
  // Whether a restore at checkpoint `id` goes back to a moment that this playback makes anew.
  bool restores_own_moment(int64_t id, const Replacement& replacement) const;
  // Keeps the world if a later restore goes back to this moment, or with `or_later` to any that is
  // still to come in this checkpoint's journal.
  void keep_moment_if_wanted(bool or_later);
  std::set<Author> left_out_at(int64_t id) const;

  Store& store_;
  std::string room_;
  int64_t start_;
  std::vector<Removal> removals_;

  Mechanics mechanics_;
  EditedPlayback playback_{
      [this](const Simulation& simulation, const std::set<PieceId>& left_alone) {
        return mechanics_.steer(simulation, left_alone);
      }};
  Replacements replacements_{store_, room_};
  std::map<int64_t, PackedCheckpoint> moments_;  // by the checkpoint at which each is restored
  int64_t checkpoint_ = 0;                       // whose pages are being played; 0 before the first
  int journal_version_ = 0;
  int64_t ticks_before_checkpoint_ = 0;
  int64_t ticks_before_start_ = 0;  // of tries that were given up
  size_t pages_taken_ = 0;
  Checksum recorded_checksum_ = 0;  // where the journal says that the real room was
  int64_t ticks_in_all_ = 0;
  Micros cost_us_ = 0;
};

}  // namespace sandlot
