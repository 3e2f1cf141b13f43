#include "server/store/film.hpp"

#include <cmath>

#include "server/formats/gif.hpp"
#include "server/formats/replay_file.hpp"
#include "server/priority.hpp"
#include "server/refusal.hpp"
#include "server/steady_clock.hpp"
#include "server/store/history.hpp"

namespace sandlot {
namespace {

constexpr int64_t ticks_per_frame = 3;
constexpr int centiseconds_per_frame = 5;
constexpr int centiseconds_at_the_end = 100;
constexpr int64_t time_lapse_frames = 160;
// Roughly what a frame costs to draw and encode, in ticks of play.
constexpr int64_t work_per_frame = 10;
constexpr int max_haze_ticks = 30;

[[noreturn]] void too_much_to_film() {
  throw Refusal{Refusal::too_large, "that is too much to film; ask for a shorter clip"};
}

// A checkpoint, and the ticks into its journal at which frames are taken.
struct FilmScene {
  Checkpoint checkpoint;
  std::vector<int64_t> frames{};
};

// A frame for each keyframe, and more where its journal is long.
std::vector<FilmScene> time_lapse_of(std::vector<Checkpoint> checkpoints) {
  std::erase_if(checkpoints, [](const Checkpoint& c) { return c.keyframe_bytes == 0; });
  int64_t total = 0;
  for (const Checkpoint& checkpoint : checkpoints) total += checkpoint.ticks;
  const int64_t stride = std::max(ticks_per_frame, total / time_lapse_frames);
  std::vector<FilmScene> scenes;
  for (const Checkpoint& checkpoint : checkpoints) {
    scenes.push_back({checkpoint, {0}});
    for (int64_t tick = stride; tick < checkpoint.ticks; tick += stride)
      scenes.back().frames.push_back(tick);
  }
  return scenes;
}

// It begins at a keyframe, and goes on through checkpoints whose own have been thinned away.
std::vector<FilmScene> clip_of(const std::vector<Checkpoint>& checkpoints, int64_t ticks) {
  auto first = checkpoints.end();
  int64_t total = 0;
  int64_t tick = 0;  // of the next frame, from the start of the checkpoint
  for (auto at = checkpoints.end(); at != checkpoints.begin();) {
    total += (--at)->ticks;
    if (at->keyframe_bytes == 0) continue;
    first = at;
    if (total < ticks) continue;
    tick = total - ticks;
    break;
  }
  std::vector<FilmScene> scenes;
  for (const Checkpoint& checkpoint : std::span(first, checkpoints.end())) {
    scenes.push_back({checkpoint});
    for (; tick < checkpoint.ticks; tick += ticks_per_frame) scenes.back().frames.push_back(tick);
    tick -= checkpoint.ticks;
  }
  return scenes;
}

// Goes on into a checkpoint that has no keyframe. Returns whether what has been played leads there.
bool follow_into(Playback& playback, const PackedCheckpoint& packed) {
  const auto take_record = [&](const Bytes& bytes) {
    std::optional<Record> record = unpack_record(bytes);
    return record && playback.take(std::move(*record)).empty();
  };
  return playback.simulation() != nullptr && take_record(packed.header) && playback.following() &&
         std::all_of(packed.pages.begin(), packed.pages.end(), take_record);
}

// Counts the work of a film. Each new try shares out what the earlier ones left of the whole.
class FilmMeter {
 public:
  FilmMeter(int64_t work, std::function<void(double)> report)
      : work_(work), report_(std::move(report)) {}

  void add(int64_t work) {
    done_ = std::min(done_ + work, work_);
    if (report_) report_(share());
  }
  void start_again() {
    before_ = share();
    done_ = 0;
  }

 private:
  double share() const {
    return before_ + (1 - before_) * static_cast<double>(done_) / static_cast<double>(work_);
  }

  int64_t work_;
  std::function<void(double)> report_;
  int64_t done_ = 0;
  double before_ = 0;
};

// One try at a film, at one size.
class Take {
 public:
  Take(const FilmPlan& plan, Micros& cost_us, FilmMeter& meter, const std::stop_token& abandoned)
      : plan_(plan),
        cost_us_(cost_us),
        meter_(meter),
        abandoned_(abandoned),
        gif_(plan.most_bytes) {}

  // Stops early if the file grows too large.
  void shoot(const FilmScene& scene, const PackedCheckpoint& packed, bool to_its_end) {
    counted_at_ = thread_time();
    if (!packed.keyframe.empty()) {
      playback_ = Playback();  // so that two worlds are never held at once
      playback_ = playback_of(packed);
      if (playback_.simulation() != nullptr && rendering_) rendering_->follow(simulation());
    } else if (!follow_into(playback_, packed)) {
      return;
    }
    int64_t tick = 0;
    for (const int64_t frame : scene.frames) {
      for (; tick < frame; ++tick) {
        if (!step()) return;
      }
      add_frame(centiseconds_per_frame);
      if (too_large()) return;
    }
    while (to_its_end && step()) continue;
  }

  void shoot_the_end() {
    if (playback_.simulation() == nullptr)
      throw Refusal{Refusal::not_found, "nothing has been drawn in this room yet"};
    counted_at_ = thread_time();
    add_frame(centiseconds_at_the_end);
  }

  bool too_large() const { return gif_.bytes_written() > plan_.most_bytes; }
  // The width at which all of so many frames should fit, if the rest are like those so far.
  int width_to_fit(size_t frames) const {
    const double share = static_cast<double>(frames_) / static_cast<double>(frames);
    return static_cast<int>(width_ * 0.9 * std::sqrt(share));
  }
  std::string finish() { return gif_.finish(); }

 private:
  Simulation& simulation() { return playback_.simulation()->simulation(); }

  bool step() {
    count_cost();
    if (!playback_.step()) return false;
    ++ticks_since_frame_;
    meter_.add(1);
    return true;
  }

  void add_frame(int centiseconds) {
    count_cost();
    // The first frame's haze has had no time to build up, and a time-lapse leaps further than any
    // lasts.
    const int ticks = rendering_ ? std::min(std::exchange(ticks_since_frame_, 0), max_haze_ticks)
                                 : max_haze_ticks;
    if (!rendering_) rendering_.emplace(simulation());
    if (rules_ != simulation().rules().id()) rendering_->follow(simulation());
    rules_ = simulation().rules().id();
    rendering_->update(simulation(), {.ticks = ticks, .is_alone = true});
    Image image = image_of(*rendering_, plan_.area, plan_.most_across);
    width_ = image.size.width;
    gif_.add(std::move(image), centiseconds);
    ++frames_;
    meter_.add(work_per_frame);
  }

  void count_cost() {
    require_wanted(abandoned_);
    const Micros now = thread_time();
    cost_us_ += now - std::exchange(counted_at_, now);
    if (cost_us_ > max_film_cost_us) too_much_to_film();
  }

  FilmPlan plan_;
  Micros& cost_us_;
  FilmMeter& meter_;
  const std::stop_token& abandoned_;
  GifWriter gif_;
  Playback playback_;
  std::optional<Rendering> rendering_;
  RulesId rules_ = 0;  // that it last drew under
  int ticks_since_frame_ = 0;
  Micros counted_at_ = 0;
  size_t frames_ = 0;
  int width_ = 0;
};

}  // namespace

// The store is read on the caller's thread. One that held the store's lock at the lowest priority
// would hold up every room's saves.
std::string film_history(Store& store, const std::string& room, FilmPlan plan,
                         const std::stop_token& abandoned) {
  const std::vector<FilmScene> scenes = plan.ticks ? clip_of(store.checkpoints(room), *plan.ticks)
                                                   : time_lapse_of(store.checkpoints(room));
  const auto to_its_end = [&](size_t i) { return i + 1 == scenes.size() || plan.ticks; };
  size_t frames = 1;
  int64_t ticks = 0;
  for (size_t i = 0; i < scenes.size(); ++i) {
    frames += scenes[i].frames.size();
    ticks += to_its_end(i) ? scenes[i].checkpoint.ticks : scenes[i].frames.back();
  }
  FilmMeter meter(ticks + work_per_frame * static_cast<int64_t>(frames), plan.report);

  for (Micros cost_us = 0; plan.most_across > 0;) {
    Take take(plan, cost_us, meter, abandoned);
    for (size_t i = 0; i < scenes.size() && !take.too_large(); ++i) {
      if (const auto packed = store.read(room, scenes[i].checkpoint.id))
        in_background([&] { take.shoot(scenes[i], *packed, to_its_end(i)); });
    }
    if (!take.too_large()) in_background([&] { take.shoot_the_end(); });
    if (!take.too_large()) return take.finish();
    plan.most_across = take.width_to_fit(frames);
    meter.start_again();
  }
  too_much_to_film();
}

}  // namespace sandlot
