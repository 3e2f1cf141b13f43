// Which cells a pool fills, and which it is to fill after this tick.
//
// Each place near the surface looks upstream, and is to be wet if the place there is now. That is
// not exact, so the new outline is then smoothed, and trimmed or padded to the size of the old one.
#pragma once

#include "common/passes/flow/current.hpp"
#include "common/passes/flow/pool.hpp"

namespace sandlot {

class Outline {
 public:
  explicit Outline(const Layout& layout);

  // Finds the cells that go with the pool: those inside it, and those of its fringe that are joined
  // to them. None of `taken` is among them.
  void find(Tiles& tiles, Pool& pool, const Bitmap& taken);
  // Finds where they are to be.
  void advance(const Pool& pool, const Current& current);
  // For a cell that has been moved between the outline and the air since advance().
  void note_move(Index at) { present_[strip_of(at)] ^= bit_of(at); }
  // Smooths what is to be, and makes it as large as what is.
  void balance(const World& world);
  void forget(const Pool& pool);

  uint64_t body(Strip strip) const { return body_[strip]; }
  uint64_t present(Strip strip) const { return present_[strip]; }
  uint64_t target(Strip strip) const { return target_[strip]; }
  // The places by the surface that are not to be filled.
  uint64_t dry(Strip strip) const { return room_[strip] & ~target_[strip]; }
  bool in_body(Index at) const { return (body_[strip_of(at)] & bit_of(at)) != 0; }
  bool in_target(Index at) const { return (target_[strip_of(at)] & bit_of(at)) != 0; }
  bool in_room(Index at) const { return (room_[strip_of(at)] & bit_of(at)) != 0; }

 private:
  struct Roughness {
    uint64_t bumps, pits, corners, nooks;
  };

  BlockSet find_joined(const Tile& tile, const Bitmap& taken);
  BlockCells body_at(Index corner, const Sources& sources) const;
  Roughness roughness_of(Strip strip) const;
  int even_out(int excess, uint32_t phase);

  int down_;
  // A word for each strip. Between pools they are all 0.
  std::vector<uint64_t> body_;
  std::vector<uint64_t> present_;
  std::vector<uint64_t> target_;
  std::vector<uint64_t> room_;  // the places that can be the pool's
  std::vector<Strip> edges_;    // the strips that the surface may cross
  std::vector<Roughness> rough_;
};

}  // namespace sandlot
