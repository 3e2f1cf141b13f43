// The characters as a player should see them.
//
// Their own is run on from the world that is shown to the present, with their pending Moves. That
// costs microseconds, so it answers at once even where the world has no lead. Others' are run only
// as far as the frames that should have come, which fills the gaps of the cells feed. Where one
// turns out to be elsewhere than was foreseen, it glides there.
#pragma once

#include "common/sync/client.hpp"

namespace sandlot {

struct Actor {
  Character character;
  Tick tick = 0;      // that it has been run to
  Tick heard_at = 0;  // the last of the room's that had it
  Point lag{};        // from where it is to where it is drawn, in parts of a cell

  Point drawn_at() const { return character.at + lag; }
};

// Of the player's own character, by more than a cell.
struct Corrections {
  int count = 0;
  int furthest_cells = 0;
};

class Cast {
 public:
  // Call it after each update of the client that is for the screen. It needs ready().
  void update(Client& client);

  const std::vector<Actor>& actors() const { return actors_; }
  // Null if the player has none.
  const Actor* of(PlayerId player) const;
  const Corrections& corrections() const { return corrections_; }

 private:
  Actor own_actor(Client& client, const Character& shown);
  Actor other_actor(Client& client, const Environment& environment, const Character& confirmed,
                    Tick until) const;

  std::vector<Actor> actors_;
  Corrections corrections_;
};

}  // namespace sandlot
