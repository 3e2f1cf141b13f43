// What a store has of a class besides its work: its limits, its teacher's orders and its pupils.
// Each function waits for the database, and throws a StoreError if that fails.
#pragma once

#include "server/store/store.hpp"

namespace sandlot {

// Stored by number.
enum class PaceOrder : uint8_t {
  resume,  // each copy goes on as it was before the pause
  pause,
  start,  // every copy runs, even one that was waiting or that its pupil had paused
};

// What a teacher has ordered: each count goes up with each order.
struct ClassState {
  Settings limits;  // that each copy starts with, apart from its title, maker and keys
  PaceOrder pace = PaceOrder::resume;  // the last one
  int64_t pauses = 0;                  // counts every PaceOrder
  int64_t resets = 0;

  bool paused() const { return pace == PaceOrder::pause; }
};

struct Pupil {
  // Whoever last came to the copy by the class link. Once they have taken another, it is the room's
  // name, which is nobody's fingerprint.
  Fingerprint player;
  std::string name;
  std::string room;
};

std::optional<ClassState> find_class(Store& store, const std::string& id);
void order_class_pace(Store& store, const std::string& id, PaceOrder order);
void order_class_reset(Store& store, const std::string& id);
// Those whose copies still exist, by name.
std::vector<Pupil> pupils_of(Store& store, const std::string& id);
// Gives a copy, new or old, to the player. Any other that they had stays in the class.
void put_pupil(Store& store, const std::string& id, const Pupil& pupil);
void rename_pupil(Store& store, const std::string& id, const std::string& room,
                  const std::string& name);

}  // namespace sandlot
