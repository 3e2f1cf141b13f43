// Plays a checkpoint of the room's past, or a published work. Nobody else sees it. A worker has the
// records and steps them, and answers each seek with what the page needs for its mirror.
#include "common/history/playback.hpp"
#include "client-web/wasm/bridge.hpp"

namespace sandlot {
namespace {

// How long one seek may step for, so that the page sees it on its way.
constexpr Micros seek_budget_us = 12'000;

struct Progress {
  bool is_new_world = false;
  bool has_arrived = false;
  bool is_exact = false;
  Tick elapsed_ticks = 0;
};

Bytes answer;

// In the worker.
Bytes records;
std::optional<Playback> opened;
int ticks_played = 0;
RulesId mirrored_rules = 0;  // 0 if the page has yet to be sent this world

// In the page.
Progress shown_progress;

// Goes back to the checkpoint itself. Returns what is wrong with `records`, if anything.
std::string rewind() {
  opened.reset();
  Playback playback;
  for (Reader in(records); in.room() > 0;) {
    Record record = read_record(in);
    if (in.failed()) return in.finish();
    if (std::string error = playback.take(std::move(record)); !error.empty()) return error;
  }
  if (playback.simulation() == nullptr) return "it has no keyframe";
  opened = std::move(playback);
  ticks_played = 0;
  mirrored_rules = 0;
  return {};
}

void seek(Playback& playback, int ticks, MirrorWriter& out) {
  bool has_more = true;
  for (const Micros began = host_now();
       ticks_played < ticks && host_now() - began <= seek_budget_us; ++ticks_played) {
    has_more = playback.step();
    if (!has_more) break;
  }
  Simulation& simulation = playback.simulation()->simulation();
  const RulesId rules = simulation.rules().id();
  const Progress progress{std::exchange(mirrored_rules, rules) != rules,
                          ticks_played >= ticks || !has_more, playback.same_rules(),
                          simulation.tick() - playback.header().tick};
  out.copy(progress);
  if (progress.is_new_world) write_blank_world(out, simulation);
  simulation.write_mirror(out);
}

}  // namespace

// In the worker. Input: a checkpoint's records, decompressed.
SANDLOT_EXPORT void open_records() {
  records = std::exchange(bridge.input, {});
  opened.reset();
}

// In the worker: steps for a while towards the moment `ticks` after the checkpoint. Returns the
// size of the answer.
SANDLOT_EXPORT int seek_records(int ticks) {
  const std::string error = !opened || ticks < ticks_played ? rewind() : "";
  MirrorWriter out(answer);
  out.copy(Bytes(error.begin(), error.end()));
  if (opened) seek(*opened, ticks, out);
  return keep_answer(out.written());
}

// In the page: where to write the worker's answer.
SANDLOT_EXPORT uint8_t* playback_buffer(int size) {
  lengthen(answer, size);
  return answer.data();
}

// In the page: puts that answer on screen. Returns what is wrong with the records, if anything.
SANDLOT_EXPORT Text show_playback() {
  MirrorReader in(answer);
  if (const auto error = in.read<Bytes>(); !error.empty())
    return output_text(std::string(error.begin(), error.end()));
  in.copy(shown_progress);
  if (shown_progress.is_new_world) {
    bridge.playback.reset();
    bridge.playback = std::make_unique<Simulation>(read_blank_world(in));
    ++bridge.playback_generation;
  }
  bridge.playback->read_mirror(in);
  // Received cells do not count as dirty, and these have yet to be drawn.
  ChangeLog& changes = bridge.playback->cells().changes();
  changes.dirty().add(changes.uncopied());
  changes.uncopied().clear();
  return {0};
}

// Whether what is shown is the moment that was last asked for.
SANDLOT_EXPORT bool playback_has_arrived() { return shown_progress.has_arrived; }

// False if the checkpoint was recorded under other rules, and only its keyframe can be shown.
SANDLOT_EXPORT bool playback_is_exact() { return shown_progress.is_exact; }

// How many ticks of the room's clock lie between the checkpoint and what is shown, rests included.
SANDLOT_EXPORT double playback_elapsed_ticks() {
  return static_cast<double>(shown_progress.elapsed_ticks);
}

SANDLOT_EXPORT void close_playback() {
  bridge.playback.reset();
  ++bridge.playback_generation;
  answer = Bytes();
}

}  // namespace sandlot
