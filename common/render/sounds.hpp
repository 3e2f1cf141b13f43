// What there is to hear in the frames that are drawn, and where. The page makes the noises.
#pragma once

#include "common/render/fireballs.hpp"
#include "common/state/pieces.hpp"

namespace sandlot {

// The first four go on for as long as their cause does. The others happen once.
enum class SoundKind : int32_t { grains, drops, flames, cracks, splash, crash, boom };

struct Sound {
  int32_t kind = 0;  // a SoundKind
  int32_t x = 0;
  int32_t cells = 0;  // that make it
};

// The cells that one update has drawn, by what they would sound like. A splash's are drops that fly
// upwards.
class SoundTally {
 public:
  void add(SoundKind kind, int x, int cells) {
    Sum& sum = sums_[static_cast<size_t>(kind)];
    sum.cells += cells;
    sum.moment += int64_t{x} * cells;
  }
  Sound of(SoundKind kind) const {
    const Sum& sum = sums_[static_cast<size_t>(kind)];
    return {static_cast<int32_t>(kind), static_cast<int32_t>(sum.moment / std::max(sum.cells, 1)),
            sum.cells};
  }

 private:
  struct Sum {
    int cells = 0;
    int64_t moment = 0;
  };
  std::array<Sum, static_cast<size_t>(SoundKind::crash)> sums_{};
};

class Sounds {
 public:
  // Call it after each frame in which cells have changed.
  void listen(const SoundTally& tally, std::span<const Fireball> fireballs, const Pieces& pieces);
  // The lasting sounds of the last frame, and the loudest of each other kind since the last call.
  std::vector<Sound> take();

 private:
  void hear(Sound sound);

  std::array<Sound, static_cast<size_t>(SoundKind::boom) + 1> heard_{};
  int spray_ = 0;  // how many drops have lately been flying upwards
  std::vector<std::pair<PieceId, Point>> velocities_;
};

}  // namespace sandlot
