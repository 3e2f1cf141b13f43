// Classes: published works of which each pupil gets one named copy, which the teacher owns. A copy
// is paused until it is started.
//
// The copies may be on any node, or on none. So an order to pause or reset them is only counted in
// the store, and each node carries it out in the loaded copies whose own count is behind.
// Every member is thread-safe, may wait for the store, and may throw a Refusal or a StoreError.
#pragma once

#include "server/host/works.hpp"
#include "server/store/classes.hpp"

namespace sandlot {

// Which copy someone who gives a name is asking for.
enum class Joining : uint8_t {
  by_secret,  // the one that their secret last had, or else a new one
  as_new,     // a new one, under a name that nobody else has
  returning,  // the one of that name, unless someone else is in it
};

class Classes {
 public:
  Classes(Rooms& rooms, Works& works);

  Pupil join(const PublishedWork& lesson, const Visitor& visitor, const std::string& name,
             Joining joining, const std::string& address);
  // Changes the name on the wall, and the copy's title. For the teacher, or that copy's pupil.
  void rename(const PublishedWork& lesson, const std::string& room, RoomRunner& copy,
              const Visitor& visitor, const std::string& name);
  // While a class is paused, its pupils can neither draw nor play.
  void order(const std::string& id, PaceOrder order);
  // What each pupil had stays in their copy's history.
  void reset(const std::string& id);
  // The copies stay the teacher's, with their limits, and go on as before any pause.
  void end(const std::string& id);

 private:
  ClassState state_of(const std::string& id);
  std::string make_copy(const PublishedWork& lesson, const std::string& name,
                        const std::string& address);
  bool is_occupied(const std::string& room) const;
  void obey_everywhere(const std::string& id);
  void obey_here();
  // `start` is the class's world, which is read when it is first needed.
  void obey(const std::string& room, const std::string& id, const ClassState& state,
            std::shared_ptr<const Snapshot>& start);

  Rooms& rooms_;
  Works& works_;
  NameLocks players_;  // taken before names_
  NameLocks names_;
  Scheduler scheduler_;  // last, so that its task ends before what it uses is destroyed
};

}  // namespace sandlot
