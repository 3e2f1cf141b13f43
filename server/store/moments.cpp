#include "server/store/moments.hpp"

#include <algorithm>

#include "server/priority.hpp"
#include "server/refusal.hpp"
#include "server/steady_clock.hpp"
#include "server/store/history.hpp"

namespace sandlot {
namespace {

std::unique_ptr<TaggedSimulation> play(const PackedCheckpoint& packed, int64_t ticks,
                                       const std::stop_token& abandoned) {
  Playback playback = playback_of(packed);
  while (ticks-- > 0 && playback.step()) require_wanted(abandoned);
  return playback.release();
}

}  // namespace

std::shared_ptr<const TaggedSimulation> Moments::at(const std::string& room, int64_t checkpoint,
                                                    int64_t ticks,
                                                    const std::stop_token& abandoned) {
  const std::vector<Checkpoint> all = store_.checkpoints(room);
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Checkpoint& c) { return c.id == checkpoint; });
  const std::optional<PackedCheckpoint> packed = store_.read(room, checkpoint);
  if (found == all.end() || !packed || packed->keyframe.empty()) {
    throw Refusal{Refusal::not_found, "that moment is no longer kept"};
  }
  // At the end of a journal that is still growing, the same number may mean a later moment.
  const size_t pages = ticks < found->ticks ? 0 : packed->pages.size();
  Key key{room, packed->header, checkpoint, ticks, pages};
  if (auto moment = recall(key)) return moment;

  std::shared_ptr<const TaggedSimulation> moment =
      in_background([&] { return play(*packed, ticks, abandoned); });
  const std::lock_guard lock(mutex_);
  kept_.push_front({std::move(key), moment, steady_now()});
  while (kept_.size() > max_moments_kept || (kept_.size() > 1 && cells() > max_moment_cells_kept))
    kept_.pop_back();
  return moment;
}

int64_t Moments::cells() const {
  int64_t count = 0;
  for (const Kept& kept : kept_) {
    const Size size = kept.moment->world().size();
    count += int64_t{size.width} * size.height;
  }
  return count;
}

std::shared_ptr<const TaggedSimulation> Moments::recall(const Key& key) {
  const std::lock_guard lock(mutex_);
  const auto found =
      std::find_if(kept_.begin(), kept_.end(), [&](const Kept& kept) { return kept.key == key; });
  if (found == kept_.end()) return nullptr;
  found->asked_at = steady_now();
  kept_.splice(kept_.begin(), kept_, found);
  return found->moment;
}

void Moments::forget_old() {
  const std::lock_guard lock(mutex_);
  kept_.remove_if([](const Kept& kept) { return steady_now() - kept.asked_at > moment_kept_us; });
}

}  // namespace sandlot
