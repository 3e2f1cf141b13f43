// The way from a player's command to the world. A command is checked for sense when it arrives,
// waits in its seat for its tick, and is then checked against the player's rates and permissions.
#pragma once

#include "server/room/controls.hpp"

namespace sandlot {

class CommandGate {
 public:
  CommandGate(const Settings& settings, Seats& seats, LiveWorld& world, Connections& connections,
              People& people, Controls& controls)
      : settings_(settings),
        seats_(seats),
        world_(world),
        connections_(connections),
        people_(people),
        controls_(controls) {}

  // Queues an input for its tick. Closes the connection if it is malformed or the queue is full.
  void queue(Seat& seat, Input input);
  // Passes on a request to clear, pause or step, or tells the player why not.
  void propose(Seat& seat, const Command& control, Micros now);
  // Performs the commands of the tick that is running: the room's own, then each player's. Then it
  // drops the brushes of those who have gone, fallen silent or lost the right to hold them.
  void perform_due_commands(Micros now);
  // Has the room take out the characters of those who have gone, or may no longer have one.
  void dismiss_characters(Micros now);

 private:
  void perform_inputs(Seat& seat, Micros now);
  // Whether to perform the command. If not, the player has been told why, or a vote has begun.
  bool admit(Seat& seat, const Command& command, int64_t cells, Micros now);
  std::optional<Refusal> check_rates_and_permissions(Seat& seat, const Command& command,
                                                     int64_t cells, Micros now) const;
  // What is in the way of a command about characters or runs, for this player.
  std::optional<Refusal> why_not_theirs(const Seat& seat, const Command& command) const;
  // Tells a player why the hand has done nothing, once in each press.
  void tell_of(Snag snag, Seat& seat, const Command& command);
  void drop_abandoned_brushes(Micros now);
  // A brush that is down pours in every tick, and a hand that holds a piece pulls it.
  void fence_hands(Micros now);

  const Settings& settings_;
  Seats& seats_;
  LiveWorld& world_;
  Connections& connections_;
  People& people_;
  Controls& controls_;
  std::set<PlayerId> told_of_grab_;  // since they last let go
};

}  // namespace sandlot
