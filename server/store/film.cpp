#include "server/store/film.hpp"

#include "server/formats/gif.hpp"
#include "server/limits.hpp"
#include "server/refusal.hpp"
#include "server/steady_clock.hpp"
#include "server/store/history.hpp"

namespace sandlot {
namespace {

constexpr int64_t ticks_per_frame = 3;
constexpr int centiseconds_per_frame = 5;
constexpr int centiseconds_at_the_end = 100;
constexpr int64_t time_lapse_frames = 160;

}  // namespace

std::string film_history(Store& store, const std::string& room, const FilmPlan& plan,
                         const std::stop_token& abandoned) {
  std::vector<Checkpoint> reel = store.checkpoints(room);
  std::erase_if(reel, [](const Checkpoint& checkpoint) { return checkpoint.keyframe_bytes == 0; });
  int64_t total = 0;
  auto first = reel.end();
  while (first != reel.begin() && (!plan.ticks || total < *plan.ticks)) total += (--first)->ticks;
  const int64_t stride =
      plan.ticks ? ticks_per_frame : std::max(ticks_per_frame, total / time_lapse_frames);
  int64_t unseen = plan.ticks ? std::max<int64_t>(total - *plan.ticks, 0) : 0;
  // A checkpoint whose journal takes more than its share is cut short, and the film goes on from
  // the next.
  const Micros share = max_film_cost_us / std::max<int64_t>(reel.end() - first, 1);

  GifWriter gif;
  std::unique_ptr<TaggedSimulation> last;
  const auto shoot = [&](const World& world, int centiseconds) {
    gif.add(image_of(world, plan.area, plan.most_across), centiseconds);
  };
  for (const Checkpoint& checkpoint : std::span(first, reel.end())) {
    const std::optional<PackedCheckpoint> packed = store.read(room, checkpoint.id);
    if (!packed || packed->keyframe.empty()) continue;
    Playback playback = playback_of(*packed);
    for (; unseen > 0 && playback.step(); --unseen) require_wanted(abandoned);
    const Micros began = thread_time();
    int64_t tick = 0;
    do {
      require_wanted(abandoned);
      if (tick++ % stride == 0 && gif.bytes_written() < max_film_bytes)
        shoot(playback.simulation()->world(), centiseconds_per_frame);
    } while (thread_time() - began < share && playback.step());
    last = playback.release();
  }
  if (!last) throw Refusal{Refusal::not_found, "nothing has been drawn in this room yet"};
  shoot(last->world(), centiseconds_at_the_end);
  return gif.finish();
}

}  // namespace sandlot
