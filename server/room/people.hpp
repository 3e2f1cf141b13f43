// Whom a room knows: its maker, those who have a seat now, and those whom its settings remember
// because they drew, spoke or were moderated. A person may have several seats, one for each tab.
#pragma once

#include <vector>

#include "server/room/live_world.hpp"

namespace sandlot {

// Someone whom the room knows, as an owner sees them.
struct KnownPerson {
  Person person;
  std::vector<PlayerId> seats;  // none, if they have left
  bool owner = false;
  int cells = 0;  // of theirs that are in the world now
  bool host = false;
};

class People {
 public:
  People(Settings& settings, Seats& seats, LiveWorld& world);

  // Gives a seat its visitor, with their permissions and any author that they had before. The
  // first to arrive in an unclaimed room, other than a screen, becomes its maker. Someone who is
  // muted keeps the name and colour that they had.
  void arrive(Seat& seat, const Visitor& visitor, const Profile& profile, Micros now);
  void rename(Seat& seat, const Profile& profile);
  // Call it before a player draws or clears. If that begins a visit, it is noted, after a
  // checkpoint unless the command will make its own.
  void note_drawing(Seat& seat, bool makes_checkpoint, Micros now);
  // Notes that a visit begins at the last checkpoint. Returns the author under which the ledger
  // keeps the visitor's work, which is made on first use, or Author{} for an owner with no secret.
  Author begin_visit(const Visitor& caller, const Profile& profile);
  // Notes who gave a checkpoint its label, so that the label can go with the rest of their words.
  void note_naming(const Visitor& visitor, int64_t checkpoint);
  // The player's entry in the settings, which is added if they only have a seat or made the
  // room. Throws a Refusal if the room knows no such person.
  Person& remember(const Fingerprint& player);

  // What other players know someone by. It differs between rooms, so nobody is tracked across them.
  PersonId id_of(const Fingerprint& player) const;
  // The name and colour that the visitor last used here, or a stand-in for a stranger.
  Profile profile_of(const Visitor& visitor) const;
  // The most recent comes first.
  std::vector<KnownPerson> known() const;

 private:
  Settings& settings_;
  Seats& seats_;
  LiveWorld& world_;
};

}  // namespace sandlot
