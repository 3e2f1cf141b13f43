// Classes: published works of which each visitor gets one named copy, which the teacher owns.
//
// The copies may be on any node, or on none. So an order to pause or reset them is only counted in
// the store, and each node carries it out in the loaded copies whose own count is behind.
// Every member is thread-safe, may wait for the store, and may throw a Refusal or a StoreError.
#pragma once

#include "server/host/works.hpp"

namespace sandlot {

class Classes {
 public:
  Classes(Rooms& rooms, Works& works);

  // The pupil's copy, which is made if they have none.
  Pupil join(const PublishedWork& lesson, const Visitor& visitor, const std::string& name,
             const std::string& address);
  // While a class is paused, its pupils can neither draw nor play.
  void pause(const std::string& id, bool paused);
  // What each pupil had stays in their copy's history.
  void reset(const std::string& id);
  // The copies stay the teacher's, with their limits, and are no longer paused.
  void end(const std::string& id);

 private:
  ClassState state_of(const std::string& id);
  void obey_everywhere(const std::string& id);
  void obey_here();
  // `start` is the class's world, which is read when it is first needed.
  void obey(const std::string& room, const std::string& id, const ClassState& state,
            std::shared_ptr<const Snapshot>& start);

  Rooms& rooms_;
  Works& works_;
  NameLocks joining_;
  Scheduler scheduler_;  // last, so that its task ends before what it uses is destroyed
};

}  // namespace sandlot
