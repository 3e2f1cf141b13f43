// What changes everyone's world at once: clearing, pausing, loading, restoring and new rules. Each
// is a Proposal, carried out at once for those who have the right and put to a vote for the others.
#pragma once

#include <memory>

#include "server/room/moderation.hpp"
#include "server/room/polls.hpp"
#include "server/room/tick_schedule.hpp"

namespace sandlot {

// Whether a world that is opened runs at once, or waits to be started, as a lesson does.
enum class Opening : uint8_t { running, paused };
// What a restore does with the drawing that has been done since its moment.
enum class WorkSince : uint8_t { dropped, kept };

class Controls {
 public:
  Controls(const Settings& settings, Seats& seats, LiveWorld& world, TickSchedule& schedule,
           People& people, Moderation& moderation, Polls& polls, Connections& connections,
           const TimeSource& now)
      : settings_(settings),
        seats_(seats),
        world_(world),
        schedule_(schedule),
        people_(people),
        moderation_(moderation),
        polls_(polls),
        connections_(connections),
        now_(now) {}

  // Asks for a command that controls the room, which the room then makes as one of its own.
  // Returns false if it has gone to a vote. Throws a Refusal if the visitor may not ask, or it
  // cannot be done or voted on now.
  bool propose(const Visitor& visitor, const Command& control);
  // Has the room put up a sign for a visitor who has no seat. Throws a Refusal if they may not.
  void put_sign(const Visitor& visitor, const PutSign& put);
  // Queues a MarkCourse, a Restart or an EndRun. Throws a Refusal unless an owner may make it now.
  void command_course(const Visitor& visitor, const Command& command);
  // Replaces the world with `world`. Returns false if that has gone to a vote. Throws a Refusal as
  // propose() does, and for a world that is too large or holds a material barred to the visitor.
  bool load(const Visitor& visitor, std::shared_ptr<const Snapshot> world,
            Opening opening = Opening::running);
  // Puts a pupil's copy back to `start`, the world of its class, and pauses it. That world is the
  // teacher's, so no limit on materials, tools or areas stands in the way. Throws a Refusal if the
  // visitor may not control the room, or no checkpoint can be made now.
  void start_again(const Visitor& visitor, const Snapshot& start);
  // Takes the world back to `past`, which is that `moment` of its history. Returns false if that
  // has gone to a vote. Throws a Refusal as propose() does, and if it would bring back a material
  // barred to the visitor, or change a pack that is not theirs to change.
  bool restore(const Visitor& visitor, std::shared_ptr<const TaggedSimulation> past,
               Replaced moment, WorkSince since = WorkSince::dropped);
  // Moves the room to the latest rules, which its owner may do. In a room that is `common`, anyone
  // who may control it can ask for a vote on that. Returns false if it has gone to one. Throws a
  // Refusal as propose() does.
  bool move_to_latest_rules(const Visitor& visitor, bool common);
  // Gives the room the pack that `rules` have, which its owner may do. Throws a Refusal as
  // propose() does, and if a material that is in use would go without a substitution.
  void change_pack(const Visitor& visitor, const Ruleset& rules,
                   const std::vector<Substitution>& substitutions);
  // Makes a checkpoint with a label, and returns its id. An owner's is never thinned. Throws a
  // Refusal if the visitor is muted, or none can be made now.
  int64_t name_checkpoint(const Visitor& visitor, const std::string& label);
  // Tells everyone of the Clear that has just been performed: a player's, or with null, the room's.
  void announce_clear(const Seat* by);
  // Replaces the world at once, whoever asks. `tell_players` is called while they are all still
  // connected, which they are not after a change of rules. Throws a Refusal, and changes nothing,
  // if no checkpoint can be made now.
  void replace_world(const WorldReplacement& replacement,
                     const std::function<void()>& tell_players);

 private:
  // Gives the reason why something may not be done, or nothing if it may.
  using Objection = std::function<std::optional<std::string>()>;

  // Throws a Refusal if the world cannot take the command, or the visitor is restricted from it.
  void require_possible(const Visitor& visitor, const Command& command) const;
  bool propose_climate(const Visitor& visitor, const Climate& wanted);
  // Returns whether the proposal has been carried out.
  bool decide(const Visitor& visitor, Proposal proposal);
  // Like decide(), for what wipes out the world that is there, as a Clear does. Throws a Refusal if
  // there is an objection, before or after any vote.
  bool decide_replacement(const Visitor& visitor, Motion motion, const Objection& objection,
                          Replaced source, const std::function<void(TaggedSimulation&)>& apply);
  // What needed no one else's vote is the visitor's own work, and is removed with the rest of that.
  Author author_for(const Visitor& visitor, bool voted);
  void announce(const Visitor& visitor, Motion motion);
  void pause_before_next_step();
  // Whether going back to `moment` only undoes what a guest has just done to the whole world.
  bool takes_back_a_guest(Replaced moment) const;

  const Settings& settings_;
  Seats& seats_;
  LiveWorld& world_;
  TickSchedule& schedule_;
  People& people_;
  Moderation& moderation_;
  Polls& polls_;
  Connections& connections_;
  const TimeSource& now_;
  // The checkpoint from before the last clear, load or restore, if a guest did that, and the
  // materials that were allowed then.
  std::optional<std::pair<int64_t, decltype(Settings::materials)>> before_a_guest_;
  Visitor clear_asked_by_;  // of the last Clear that the room was to make
};

}  // namespace sandlot
