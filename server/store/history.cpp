#include "server/store/history.hpp"

#include <spdlog/spdlog.h>

#include "common/history/playback.hpp"
#include "common/rules/versions.hpp"
#include "server/formats/compression.hpp"
#include "server/formats/replay_file.hpp"
#include "server/refusal.hpp"
#include "server/steady_clock.hpp"
#include "server/store/receipt_rows.hpp"

namespace sandlot {
namespace {

// Gives a record to the playback. Returns false if it is damaged. One that is whole and makes no
// sense is a newer Sandlot's, and throws a Refusal.
bool take(Playback& playback, ByteView packed, ByteView ledger = {}) {
  try {
    std::optional<Record> record = unpack_record(packed);
    if (!record) return false;
    const std::string error = playback.take(std::move(*record), ledger);
    if (!error.empty()) throw std::runtime_error(error);
    return true;
  } catch (const std::runtime_error& error) {
    throw Refusal{Refusal::unavailable,
                  std::string("this room's history cannot be read: ") + error.what()};
  }
}

bool take_keyframe(Playback& playback, const PackedCheckpoint& packed) {
  const std::optional<Bytes> ledger = decompress(packed.ledger);
  return ledger && take(playback, packed.header) && take(playback, packed.keyframe, *ledger);
}

// Gives the playback the pages before the first damaged one. Returns whether all were whole.
bool take_pages(Playback& playback, const PackedCheckpoint& packed) {
  return std::all_of(packed.pages.begin(), packed.pages.end(),
                     [&](const Bytes& page) { return take(playback, page); }) &&
         !packed.pages_lost;
}

void set_aside(Store& store, const std::string& room, int64_t id) {
  store.damage().note(room, "the snapshot of checkpoint " + std::to_string(id));
  try {
    try {
      store.transaction([&] { store.set_aside(room, id); });
    } catch (const StoreError& error) {
      if (error.cause != StoreError::damage) throw;
      store.transaction([&] { store.drop_keyframe(room, id, Rows::abandon); });
    }
  } catch (const StoreError& error) {
    spdlog::error("room {}: it stays where it is for now: {}", room, error.what());
  }
}

}  // namespace

RoomContents recover(Store& store, const std::string& name, StoredRoom room) {
  const std::vector<Checkpoint> checkpoints = store.checkpoints(name);
  const auto read = [&](size_t i) {
    return store.read(name, checkpoints[i].id).value_or(PackedCheckpoint{});
  };
  RoomContents contents{nullptr, std::move(room.settings)};
  contents.persistence.receipts = read_receipts(store, name);
  if (!checkpoints.empty()) {
    contents.persistence.end = {checkpoints.back().id, 0, checkpoints.back().ticks};
  }

  Playback playback(OtherRules::play_anyway);
  PackedCheckpoint packed;
  size_t at = checkpoints.size();
  bool keyframe_damaged = false;
  while (at-- > 0) {
    if (checkpoints[at].keyframe_bytes == 0) continue;
    packed = read(at);
    if (take_keyframe(playback, packed)) break;
    set_aside(store, name, checkpoints[at].id);
    keyframe_damaged = true;
  }
  if (playback.simulation() == nullptr) {
    contents.simulation = std::make_unique<TaggedSimulation>(
        World(latest_rules(), room.size, static_cast<uint32_t>(random_number())));
    if (!checkpoints.empty()) {
      contents.recovery_notice = "This room's saved world was damaged, and it has started empty.";
    }
    return contents;
  }

  const Micros began = thread_time();
  bool whole = take_pages(playback, packed);
  playback.step_to_end();
  while (whole && ++at < checkpoints.size()) {
    packed = read(at);
    whole = take(playback, packed.header) && playback.following() && take_pages(playback, packed);
    playback.step_to_end();
  }
  contents.persistence.replay_cost_us = thread_time() - began;
  // Rows under a later id are those of a checkpoint whose header cannot be read.
  whole = whole && store.last_checkpoint_id(name) == checkpoints.back().id;
  if (!whole) {
    spdlog::error("room {}: its journal breaks off, and it opens as it was before that", name);
    contents.recovery_notice =
        "Part of what was saved of this room was damaged. It is back at an earlier moment.";
  }
  if (whole && !playback.exact()) {
    spdlog::warn("room {}: its journal led to another checksum", name);
    contents.recovery_notice =
        "This room did not come back exactly as it was left. History has its earlier moments.";
  }
  contents.persistence.end.pages = std::ssize(packed.pages);
  contents.persistence.journal_continues =
      whole && !keyframe_damaged && playback.same_rules() && playback.mismatches() == 0;
  contents.simulation = playback.release();
  return contents;
}

std::unique_ptr<TaggedSimulation> untagged_keyframe_of(const PackedCheckpoint& packed) {
  Playback playback;
  return take(playback, packed.header) && take(playback, packed.keyframe) ? playback.release()
                                                                          : nullptr;
}

Playback playback_of(const PackedCheckpoint& packed) {
  Playback playback;
  if (!take_keyframe(playback, packed)) throw Refusal{Refusal::damaged, "that moment is damaged"};
  take_pages(playback, packed);
  return playback;
}

}  // namespace sandlot
