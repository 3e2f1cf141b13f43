#include "server/store/rewrite.hpp"

#include <algorithm>

#include "common/rules/versions.hpp"
#include "server/formats/compression.hpp"
#include "server/formats/replay_file.hpp"
#include "server/limits.hpp"
#include "server/refusal.hpp"
#include "server/steady_clock.hpp"
#include "server/store/history.hpp"

namespace sandlot {
namespace {

// Whether every cell is the work of one of `authors`, as after they have loaded a world.
bool is_all_by(const TaggedSimulation& simulation, const std::set<Author>& authors) {
  const std::map<Author, int> cells = simulation.ledger().cells_by_author(simulation.world());
  return cells.size() == 1 && authors.contains(cells.begin()->first);
}

}  // namespace

std::optional<int64_t> keyframe_for_rewrite(const std::vector<Checkpoint>& checkpoints,
                                            const std::vector<Removal>& removals, int64_t id) {
  for (auto checkpoint = checkpoints.rbegin(); checkpoint != checkpoints.rend(); ++checkpoint) {
    const auto spoils = [at = checkpoint->id](const Removal& removal) {
      if (!removal.stands()) return removal.after <= at && at < removal.taken_back_at;
      return removal.method == RemovalMethod::replay && removal.start < at && at < removal.after;
    };
    if (checkpoint->id <= id && checkpoint->keyframe_bytes > 0 &&
        std::none_of(removals.begin(), removals.end(), spoils)) {
      return checkpoint->id;
    }
  }
  return std::nullopt;
}

Rewrite::Rewrite(Store& store, std::string room, int64_t start, std::vector<Removal> removals)
    : store_(store), room_(std::move(room)), start_(start), removals_(std::move(removals)) {}

Rewrite::State Rewrite::run(Micros for_us, const std::stop_token& abandoned) {
  const Micros deadline = steady_now() + for_us;
  const Micros began = thread_time();
  State state = State::behind;
  while (state == State::behind && steady_now() < deadline) {
    require_wanted(abandoned);
    const int64_t ticks = playback_.ticks_played();
    if (!playback_.step()) state = read_on();
    if (playback_.ticks_played() > ticks) keep_moment_if_wanted(false);
  }
  cost_us_ += thread_time() - began;
  return state == State::behind && cost_us_ > max_rewrite_cost_us ? State::failed : state;
}

double Rewrite::progress() const {
  const int64_t played = playback_.ticks_played() - ticks_before_start_;
  return static_cast<double>(played) /
         static_cast<double>(std::max({ticks_in_all_, played, int64_t{1}}));
}

Rewrite::State Rewrite::read_on() {
  // The list is read first: if it has a later checkpoint, this one's pages are all there.
  const std::vector<Checkpoint> all = store_.checkpoints(room_);
  ticks_in_all_ = 0;
  for (const Checkpoint& each : all) ticks_in_all_ += each.id >= start_ ? each.ticks : 0;
  if (ticks_in_all_ > max_rewrite_ticks) return State::failed;
  const int64_t last_known = replacements_.all().empty() ? 0 : replacements_.all().rbegin()->first;
  replacements_.read(all, start_);
  for (const auto& [id, replacement] : replacements_.all()) {
    // Someone has just restored a moment which has been played and not kept, so it all starts
    // again.
    if (id > last_known && restores_own_moment(id, replacement) &&
        replacement.source.checkpoint <= checkpoint_) {
      checkpoint_ = 0;
      moments_.clear();
      ticks_before_start_ = playback_.ticks_played();
    }
  }

  if (checkpoint_ != 0) {
    const std::optional<PackedCheckpoint> packed = store_.read(room_, checkpoint_);
    if (!packed || packed->pages_lost) return State::failed;
    const bool has_more = pages_taken_ < packed->pages.size();
    for (; pages_taken_ < packed->pages.size(); ++pages_taken_) {
      std::optional<JournalPage> page = unpack_as<JournalPage>(packed->pages[pages_taken_]);
      if (!page) return State::failed;
      recorded_checksum_ = page->checksum;
      playback_.take(std::move(*page), journal_version_);
    }
    if (has_more) return State::behind;
  }
  const auto next = std::find_if(all.begin(), all.end(), [&](const Checkpoint& each) {
    return each.id > checkpoint_ && each.id >= start_;
  });
  if (next == all.end()) return checkpoint_ != 0 ? State::caught_up : State::failed;
  if (checkpoint_ != 0) keep_moment_if_wanted(true);
  const std::optional<PackedCheckpoint> packed = store_.read(room_, next->id);
  return packed && enter(*next, *packed) ? State::behind : State::failed;
}

bool Rewrite::enter(const Checkpoint& checkpoint, const PackedCheckpoint& packed) {
  const int64_t id = checkpoint.id;
  const std::optional<CheckpointHeader> header = unpack_as<CheckpointHeader>(packed.header);
  if (!header) return false;
  const bool is_first = std::exchange(checkpoint_, id) == 0;
  const Checksum led_to = std::exchange(recorded_checksum_, header->checksum);
  const bool follows = led_to == header->checksum || led_to == unknown_checksum;
  journal_version_ = header->version;
  ticks_before_checkpoint_ = playback_.ticks_played();
  pages_taken_ = 0;

  const auto removal = std::find_if(removals_.begin(), removals_.end(), [&](const Removal& each) {
    return each.after == id || each.taken_back_at == id;
  });
  const bool is_removal = removal != removals_.end();
  if (is_first) {
    if (id != start_ || !start_from(packed, id)) return false;
  } else if (is_removal && (!removal->stands() || removal->method == RemovalMethod::replay)) {
    // This playback has come by its own way to what replaced the world here.
  } else if (is_removal && removal->method == RemovalMethod::cells) {
    playback_.retract(removal->author);
  } else if (replaces_the_world(checkpoint.occasion)) {
    if (!follow_replacement(packed, id)) return false;
  } else if (!follows) {
    return false;
  }
  if (header->rules != playback_.rules().id()) return false;
  if (!packed.keyframe.empty()) {
    playback_.note_recorded([keyframe = PackedCheckpoint{packed.header, packed.keyframe, {}, {}}] {
      return untagged_keyframe_of(keyframe);
    });
  } else if (replaces_the_world(checkpoint.occasion)) {
    playback_.note_recorded({});
  }
  playback_.leave_out(left_out_at(id));
  keep_moment_if_wanted(false);
  return true;
}

bool Rewrite::follow_replacement(const PackedCheckpoint& packed, int64_t id) {
  const auto replacement = replacements_.all().find(id);
  if (replacement != replacements_.all().end() &&
      left_out_at(id).contains(replacement->second.author))
    return true;
  const auto moment = moments_.extract(id);
  if (!moment) return start_from(packed, id);
  playback_.go_back_to(*playback_of(moment.mapped()).release());
  return true;
}

// Whoever goes back past a removal means to have that work again, so they get the stored world.
bool Rewrite::restores_own_moment(int64_t id, const Replacement& replacement) const {
  const int64_t source = replacement.source.checkpoint;
  const auto is_between = [&](int64_t other) { return source < other && other <= id; };
  return source >= start_ &&
         std::none_of(removals_.begin(), removals_.end(), [&](const Removal& removal) {
           return is_between(removal.after) || is_between(removal.taken_back_at);
         });
}

void Rewrite::keep_moment_if_wanted(bool or_later) {
  const int64_t ticks = playback_.ticks_played() - ticks_before_checkpoint_;
  for (const auto& [id, replacement] : replacements_.all()) {
    const Replaced& source = replacement.source;
    if (source.checkpoint != checkpoint_ ||
        (or_later ? source.ticks <= ticks : source.ticks != ticks) ||
        !restores_own_moment(id, replacement))
      continue;
    const TaggedSimulation& now = playback_.simulation();
    moments_[id] = {pack(header_of(now.simulation(), unknown_checksum, 0)),
                    pack(Keyframe{encode_snapshot(now.world(), now.simulation().save_parts())}),
                    compress(now.ledger().encode(now.world())),
                    {}};
  }
}

// A stored world may hold work that is being left out. All that can be done about that is to take
// its cells away.
bool Rewrite::start_from(const PackedCheckpoint& packed, int64_t id) {
  if (packed.keyframe.empty()) return false;
  std::unique_ptr<TaggedSimulation> simulation = playback_of(packed).release();
  if (id != start_ && is_all_by(*simulation, left_out_at(id))) return true;
  playback_.start_from(std::move(simulation));
  for (const Removal& removal : removals_) {
    if (removal.since == 0 && left_out_at(id).contains(removal.author)) {
      playback_.retract(removal.author);
    }
  }
  return true;
}

std::set<Author> Rewrite::left_out_at(int64_t id) const {
  std::set<Author> authors;
  for (const Removal& removal : removals_) {
    if (removal.stands() && removal.method == RemovalMethod::replay && removal.since <= id &&
        id < removal.after) {
      authors.insert(removal.author);
    }
  }
  return authors;
}

}  // namespace sandlot
