// The room's own part in taking someone's work out: it replaces the world with one that has been
// worked out elsewhere, and keeps the note of that. Each member that takes a player throws a
// Refusal if the room knows no such person.
#pragma once

#include "server/room/chat.hpp"
#include "server/room/controls.hpp"

namespace sandlot {

class Removals {
 public:
  Removals(Settings& settings, Seats& seats, LiveWorld& world, People& people, Controls& controls,
           Chat& chat)
      : settings_(settings),
        seats_(seats),
        world_(world),
        people_(people),
        controls_(controls),
        chat_(chat) {}

  // Throws a Refusal too if they have never drawn.
  Person author_named(const Fingerprint& player);
  std::unique_ptr<TaggedSimulation> copy_of_world() const;
  // Returns whether they have drawn, and so may have more to remove.
  bool remove_chat_of(const Fingerprint& player);
  // The checkpoints that they have named, which the caller is to take those names from.
  std::vector<int64_t> take_named_checkpoints(const Fingerprint& player);

  // Removes their chat, and replaces the world with `result`. Throws a Refusal, and changes
  // nothing, if no checkpoint can be made now.
  void remove(const Fingerprint& player, Removal removal, const TaggedSimulation& result);
  // Replaces the world with `result`, which has their last removal's work in it again. Throws as
  // remove() does.
  void take_back(const Fingerprint& player, const TaggedSimulation& result);

 private:
  void tell_all_but_owners(const std::string& text) const;

  Settings& settings_;
  Seats& seats_;
  LiveWorld& world_;
  People& people_;
  Controls& controls_;
  Chat& chat_;
};

}  // namespace sandlot
