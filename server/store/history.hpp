// Reads a room's past back from the store.
#pragma once

#include "common/history/playback.hpp"
#include "server/room/room_contents.hpp"
#include "server/store/store.hpp"

namespace sandlot {

// The room as it was last saved: its newest good keyframe, and the journal played from there. A
// damaged keyframe is set aside. Throws a Refusal if a newer Sandlot wrote the history.
RoomContents recover(Store& store, const std::string& name, StoredRoom room);

// A playback at a checkpoint's keyframe, with its pages up to the first that is damaged. Throws a
// Refusal if the keyframe is damaged, or a newer Sandlot wrote it.
Playback playback_of(const PackedCheckpoint& packed);

// A checkpoint's keyframe without its ledger, or null if that is damaged.
std::unique_ptr<TaggedSimulation> untagged_keyframe_of(const PackedCheckpoint& packed);

}  // namespace sandlot
