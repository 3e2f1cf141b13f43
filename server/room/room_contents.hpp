// What a room starts from: a new world, or one that the store has recovered.
#pragma once

#include <memory>
#include <string>

#include "common/protocol/messages.hpp"
#include "server/room/archive.hpp"

namespace sandlot {

// Where a room is saved, and how far its journal has got.
struct Persistence {
  std::shared_ptr<Archive> archive{};  // null for a room that is never saved
  JournalEnd end{};                    // at checkpoint 0 for a room that has not been saved yet
  // Whether the simulation is exactly as the journal leaves it, so that pages can be added to that.
  bool journal_continues = false;
  Micros replay_cost_us = 0;  // of playing the journal since the last keyframe
  // No new checkpoint gets this id or a lower one. Damaged rows can outlast even their room.
  int64_t last_id_taken = 0;
  std::vector<Receipt> receipts{};
};

struct RoomContents {
  std::unique_ptr<TaggedSimulation> simulation;
  Settings settings{};
  Persistence persistence{};
  std::string recovery_notice{};  // tells those who join why the world is not as they expect
};

}  // namespace sandlot
