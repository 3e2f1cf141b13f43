#include "common/render/sounds.hpp"

namespace sandlot {
namespace {

constexpr int least_splash_cells = 5;
// A piece that loses less speed than this in a frame has not hit anything.
constexpr int least_crash_speed = fine_per_cell;

}  // namespace

void Sounds::hear(Sound sound) {
  Sound& loudest = heard_[sound.kind];
  if (sound.kind < static_cast<int>(SoundKind::splash) || sound.cells > loudest.cells)
    loudest = sound;
}

void Sounds::listen(const SoundTally& tally, std::span<const Fireball> fireballs,
                    const Pieces& pieces) {
  for (const SoundKind kind :
       {SoundKind::grains, SoundKind::drops, SoundKind::flames, SoundKind::cracks})
    hear(tally.of(kind));

  const Sound splash = tally.of(SoundKind::splash);
  if (splash.cells > spray_ * 3 / 2 + least_splash_cells) hear(splash);
  spray_ = std::max(splash.cells, spray_ * 15 / 16);

  for (const auto& [centre, radius] : fireballs)
    hear({static_cast<int>(SoundKind::boom), centre.x, radius * radius});

  const auto before = std::exchange(velocities_, {});
  auto known = before.begin();
  for (const Piece& piece : pieces.all()) {
    velocities_.emplace_back(piece.id, piece.motion.velocity);
    while (known != before.end() && known->first < piece.id) ++known;
    if (known == before.end() || known->first != piece.id) continue;
    const int lost = length_of(known->second) - length_of(piece.motion.velocity);
    // As if so many cells had been stopped from the fastest fall.
    if (lost >= least_crash_speed) {
      hear({static_cast<int>(SoundKind::crash), piece.laid.origin.x,
            static_cast<int>(piece.size()) * lost / max_falling_speed});
    }
  }
}

std::vector<Sound> Sounds::take() {
  std::vector<Sound> sounds;
  for (const Sound& sound : std::exchange(heard_, {})) {
    if (sound.cells > 0) sounds.push_back(sound);
  }
  return sounds;
}

}  // namespace sandlot
