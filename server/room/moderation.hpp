// Enforces an owner's choices on a running room: who may enter, and what becomes of those inside
// when the settings change. Callers check for themselves that it is an owner who asks for a change.
#pragma once

#include <functional>
#include <map>

#include "server/access/rights.hpp"
#include "server/room/connections.hpp"
#include "server/room/people.hpp"

namespace sandlot {

class Moderation {
 public:
  Moderation(Settings& settings, Seats& seats, People& people, Connections& connections,
             LiveWorld& world, const TimeSource& now)
      : settings_(settings),
        seats_(seats),
        people_(people),
        connections_(connections),
        world_(world),
        now_(now) {}

  // Why the visitor may not be in the room, or nothing if they may.
  std::optional<std::string> why_kept_out(const Visitor& visitor);
  // Throws a Refusal unless the room is open, lets the visitor in, and gives them the privilege.
  void require(const Visitor& visitor, Privilege privilege);
  // Works out a seat's permissions again and sends them, or closes it if it may not stay.
  void review(Seat& seat);

  // Changes the settings, saves them and applies them to everyone. If `change` throws, they stay
  // as they were. Throws a Refusal if the room has been shut.
  void change_settings(const std::function<void(Settings&)>& change);
  // Mutes or bans someone, or lifts that. Throws a Refusal if the room knows no such person or has
  // been shut.
  void change_person(const Fingerprint& player, const std::function<void(Person&)>& change);
  // Saves the settings as they are, storing the room if it is new, and applies them to everyone.
  // Throws a Refusal if the room has been shut.
  void publish_settings();
  // Throws a Refusal if the room does not know someone whom an area is newly given to.
  void keep_areas(std::vector<KeptArea> areas);
  // Keeps someone out for a minute. Throws a Refusal if the room knows no such person.
  void kick(const Fingerprint& player);
  // Takes the room from an owner. Every owner can read the owner link, so that is revoked too.
  // Throws a Refusal if the room knows no such person or has been shut.
  void unseat(const Fingerprint& player);

  RoomInfo info() const { return {settings_.title, settings_.visibility == Visibility::listed}; }

 private:
  void require_not_shut() const;

  Settings& settings_;
  Seats& seats_;
  People& people_;
  Connections& connections_;
  LiveWorld& world_;
  const TimeSource& now_;
  std::map<Fingerprint, Micros> kicked_until_;
};

}  // namespace sandlot
