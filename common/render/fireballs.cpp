#include "common/render/fireballs.hpp"

#include <cstdlib>

namespace sandlot {
namespace {

// Flames that are further apart than this are in different crowds.
constexpr int crowd_gap_cells = 20;
constexpr size_t max_crowds = 32;
constexpr int least_new_flames = 16;
constexpr int remembered_frames = 20;

}  // namespace

void FireballFinder::note(Point cell, Point velocity) {
  auto crowd = std::find_if(crowds_.begin(), crowds_.end(), [&](const Crowd& known) {
    return known.box.grown(crowd_gap_cells).contains(cell);
  });
  if (crowd == crowds_.end()) {
    if (crowds_.size() == max_crowds) return;
    crowd = crowds_.insert(crowd, Crowd{});
  }
  crowd->box = crowd->box.united({cell.x, cell.y, cell.x + 1, cell.y + 1});
  ++crowd->cells;
  crowd->places = crowd->places + cell;
  crowd->velocities = crowd->velocities + velocity;
  crowd->speeds += std::abs(velocity.x) + std::abs(velocity.y);
}

std::vector<Fireball> FireballFinder::finish_frame() {
  std::vector<Fireball> found;
  for (const Crowd& crowd : crowds_) {
    int known = 0;
    for (const Crowd& earlier : earlier_) {
      if (earlier.box.grown(crowd_gap_cells).overlaps(crowd.box))
        known = std::max(known, earlier.cells);
    }
    // The flames of a jet all go one way.
    const bool is_a_jet =
        (std::abs(crowd.velocities.x) + std::abs(crowd.velocities.y)) * 10 > crowd.speeds * 7;
    if (is_a_jet || crowd.cells < known * 5 / 4 + least_new_flames) continue;
    // The flames of an earlier blast may have spread the crowd, but no fireball is very sparse.
    found.push_back({{crowd.places.x / crowd.cells, crowd.places.y / crowd.cells},
                     std::min((crowd.box.width() + crowd.box.height()) / 4,
                              2 * square_root(crowd.cells - known))});
  }
  std::erase_if(earlier_, [](Crowd& crowd) { return ++crowd.frames_ago > remembered_frames; });
  earlier_.insert(earlier_.end(), crowds_.begin(), crowds_.end());
  crowds_.clear();
  return found;
}

}  // namespace sandlot
