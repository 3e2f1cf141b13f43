// `sandlot replay`: plays a replay file with no server, checks it, and may write its frames.
#include <filesystem>
#include <iostream>

#include "common/history/playback.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/files.hpp"
#include "server/formats/json.hpp"
#include "server/formats/replay_file.hpp"
#include "server/formats/world_file.hpp"
#include "server/pictures/png.hpp"

namespace sandlot {
namespace {

constexpr size_t max_replay_bytes = size_t{2} << 30;

class Viewing {
 public:
  explicit Viewing(const ReplayOptions& options) : options_(options) {}

  void take(Record record) {
    const bool is_header = std::holds_alternative<CheckpointHeader>(record);
    const bool is_keyframe = std::holds_alternative<Keyframe>(record);
    const bool jumps = is_keyframe && !playback_.following();
    if (const std::string error = playback_.take(std::move(record)); !error.empty()) {
      throw std::runtime_error(error);
    }
    keyframes_ += is_keyframe ? 1 : 0;
    // A header alone does not tell: rules with a pack are known only from the keyframe.
    other_rules_ |= !is_header && !playback_.same_rules();
    if (jumps) write_frame();
    while (playback_.step()) {
      if (++ticks_ % options_.every == 0) write_frame();
    }
  }

  int conclude() {
    if (playback_.simulation() == nullptr) throw std::runtime_error("it holds no keyframe");
    const World& world = playback_.simulation()->world();
    if (ticks_ % options_.every != 0) write_frame();
    if (!options_.out.empty())
      write_file(options_.out, write_world_file(snapshot_of(playback_.simulation()->simulation())));
    const Json report{
        {"width", world.size().width},
        {"height", world.size().height},
        {"ticks", ticks_},
        {"keyframes", keyframes_},
        {"rules", world.rules().name()},
        {"same_rules", !other_rules_},
        {"checksums", {{"agreed", playback_.matches()}, {"disagreed", playback_.mismatches()}}},
        {"frames", frames_},
        {"hash", to_hex(checksum(world))},
        {"counts", counts_json(world)}};
    if (options_.json) {
      std::cout << report.dump(2) << '\n';
    } else {
      if (other_rules_) {
        std::cout << "It was recorded, in whole or part, under other rules. That part played by "
                     "keyframes.\n";
      }
      std::cout << "Played " << ticks_ << " ticks and " << keyframes_ << " keyframes, to checksum "
                << to_hex(checksum(world)) << ".\nChecksums on the way: " << playback_.matches()
                << " agreed, " << playback_.mismatches() << " did not.\n";
      if (frames_ > 0) {
        std::cout << "Wrote " << frames_ << " frames in " << options_.frames << ".\n";
      }
    }
    return playback_.mismatches() == 0 ? 0 : 1;
  }

 private:
  void write_frame() {
    if (options_.frames.empty()) return;
    std::filesystem::create_directories(options_.frames);
    std::string number = std::to_string(++frames_);
    number.insert(0, 6 - std::min<size_t>(number.size(), 6), '0');
    write_file(options_.frames + "/" + number + ".png",
               to_png(playback_.simulation()->simulation()));
  }

  const ReplayOptions& options_;
  Playback playback_;
  int64_t ticks_ = 0;
  int64_t keyframes_ = 0;
  int64_t frames_ = 0;
  bool other_rules_ = false;
};

}  // namespace

int replay(const ReplayOptions& options) {
  const std::string file = read_file(options.file, max_replay_bytes);
  Viewing viewing(options);
  try {
    read_replay(file, [&](Record record) { viewing.take(std::move(record)); });
    return viewing.conclude();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(options.file + ": " + error.what());
  }
}

}  // namespace sandlot
