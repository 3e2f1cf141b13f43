#include "server/store/room_archive.hpp"

#include <spdlog/spdlog.h>

#include "common/scene/snapshot.hpp"
#include "server/formats/compression.hpp"
#include "server/formats/replay_file.hpp"
#include "server/memory_budget.hpp"
#include "server/pictures/png.hpp"
#include "server/store/receipt_rows.hpp"
#include "server/store/thinning.hpp"
#include "server/store/times.hpp"

namespace sandlot {
namespace {

// A cell's material, state, heat and tag.
constexpr size_t bytes_per_cell = 11;
// With the text of its fingerprint.
constexpr size_t bytes_per_receipt = sizeof(Receipt) + 32;

// Makes the writes of one checkpoint. It is a value, so that it can go to the encoder's thread.
struct CheckpointWrites {
  std::string room;
  Checkpoint checkpoint;
  Bytes packed_header;
  DiskBudget* budget = nullptr;

  Write header() const;
  Write keyframe(const World& world, ByteView parts, const Ledger& ledger) const;
  Write thumbnail(const World& world, ByteView parts) const;
  Write thinning() const;
  std::vector<Write> all_but_header(const World& world, ByteView parts, const Ledger& ledger) const;

  void thin_history(Store& store, Rows rows) const;
};

Write CheckpointWrites::header() const {
  return {[*this](Store& store) { store.put_header(room, checkpoint, packed_header); },
          packed_header.size()};
}

Write CheckpointWrites::keyframe(const World& world, ByteView parts, const Ledger& ledger) const {
  const auto packed = std::make_shared<const PackedCheckpoint>(
      PackedCheckpoint{packed_header,
                       pack(Keyframe{encode_snapshot(world, parts)}),
                       compress(ledger.encode(world)),
                       {}});
  const size_t bytes = packed->keyframe.size() + packed->ledger.size();
  const auto put = [*this, packed, bytes](Store& store) {
    store.put_checkpoint(room, checkpoint, *packed);
    budget->added_bytes += static_cast<int64_t>(bytes);
  };
  return {put, bytes};
}

Write CheckpointWrites::thumbnail(const World& world, ByteView parts) const {
  const std::string png = thumbnail_of(world, parts);
  return {[name = room, png](Store& store) {
            store.put_thumbnail(name, {png.begin(), png.end()});
          },
          png.size(), [name = room](Store& store) { store.damage().note(name, "its thumbnail"); }};
}

Write CheckpointWrites::thinning() const {
  const auto leave_damaged_rows = [*this](Store& store) {
    store.damage().note(room, "some of its old history");
    thin_history(store, Rows::abandon);
  };
  return {[*this](Store& store) { thin_history(store, Rows::remove); }, 0, leave_damaged_rows};
}

// The journal leads past this keyframe, so the room can do without it if encoding fails.
std::vector<Write> CheckpointWrites::all_but_header(const World& world, ByteView parts,
                                                    const Ledger& ledger) const {
  try {
    return {keyframe(world, parts, ledger), thumbnail(world, parts), thinning()};
  } catch (const std::exception& error) {
    spdlog::error("room {}: checkpoint {} has no keyframe: {}", room, checkpoint.id, error.what());
    return {};
  }
}

void CheckpointWrites::thin_history(Store& store, Rows rows) const {
  const std::vector<Checkpoint> checkpoints = store.checkpoints(room);
  int64_t without_this_one = 0;
  for (const Checkpoint& other : checkpoints) {
    if (other.id != checkpoint.id) without_this_one += other.keyframe_bytes;
  }
  const int64_t bytes =
      budget->spent ? std::min(budget->room_bytes, without_this_one) : budget->room_bytes;
  const auto [keyframes, journals] = thin(checkpoints, bytes, unix_now());
  for (const int64_t id : keyframes) store.drop_keyframe(room, id, rows);
  for (const int64_t id : journals) store.drop_journal(room, id, rows);
}

Settings without_lists(Settings settings) {
  settings.people = std::vector<Person>();
  settings.removals = std::vector<Removal>();
  settings.chat = {{}, {}, settings.chat.last_line};
  if (settings.regulars) settings.regulars.emplace();
  return settings;
}

}  // namespace

void RoomArchive::note_stored(const Settings& settings) {
  stored_people_ = people_rows(settings);
  stored_chat_ = chat_rows(settings.chat);
}

// The journal lane keeps its order and tries a write until it works, so each save can build on the
// last. Chat is a write of its own, so that damage in its tables does not stop the journal.
void RoomArchive::save(const Settings& settings, Size size) {
  const ListRows people_before = std::move(stored_people_);
  const ListRows chat_before = std::move(stored_chat_);
  note_stored(settings);
  const ListChanges people(people_before, stored_people_);
  const ListChanges chat(chat_before, stored_chat_);
  const std::string room = lease_->room;

  const auto write = [room, row = without_lists(settings), size, people](Store& store) {
    store.put_room(room, row, size, unix_now());
    people.write(store, room);
  };
  saver_.post(lease_, {write, sizeof(Settings) + people.bytes()});
  if (chat.empty()) return;
  saver_.post(lease_, {[room, chat](Store& store) { chat.write(store, room); }, chat.bytes(),
                       [room](Store& store) { store.damage().note(room, "its chat"); }});
}

void RoomArchive::save_time(const std::string& work, const FinishedRun& run) {
  if (budget_.spent) return;
  saver_.post(lease_,
              {[work, run](Store& store) { put_time(store, work, run); },
               run.header.size() + run.page.size() + run.ghost.size(),
               [room = lease_->room](Store& store) { store.damage().note(room, "a time"); }});
}

// Receipts are a write of their own, so that damage in their table does not stop the journal.
SaveTicket RoomArchive::post(std::vector<Write> writes, const ReceiptChanges& receipts) {
  if (const size_t rows = receipts.changed.size() + receipts.forgotten.size(); rows > 0) {
    const std::string& room = lease_->room;
    writes.push_back({[room, receipts](Store& store) { write_receipts(store, room, receipts); },
                      rows * bytes_per_receipt,
                      [room](Store& store) { store.damage().note(room, "its receipts"); }});
  }
  return saver_.post_together(lease_, std::move(writes));
}

SaveTicket RoomArchive::save(const Checkpoint& checkpoint, CheckpointHeader header,
                             const TaggedSimulation& simulation, Continuity continuity,
                             const ReceiptChanges& receipts) {
  Checkpoint dated = checkpoint;
  dated.at = header.at = unix_now();
  const CheckpointWrites writes{lease_->room, dated, pack(std::move(header)), &budget_};
  const World& world = simulation.world();
  const Bytes parts = simulation.simulation().save_parts();
  // It waits only where memory is short, and then only for other rooms' keyframes.
  const auto reserve_to_encode = [&] {
    return process_memory().reserve(MemoryUse::saving, world_encoded.bytes_for(world.size()));
  };

  // Later pages are no use without this keyframe, so it is part of the journal, and must not wait
  // for the encoder behind other rooms' worlds.
  if (continuity == Continuity::broken) {
    const Reservation memory = reserve_to_encode();
    const SaveTicket ticket = post({writes.keyframe(world, parts, simulation.ledger())}, receipts);
    saver_.fill(*saver_.reserve(lease_), {writes.thumbnail(world, parts), writes.thinning()});
    return ticket;
  }

  const SaveTicket ticket = post({writes.header()}, receipts);
  const std::shared_ptr<SaveJob> job = saver_.reserve(lease_);
  Reservation memory = process_memory().try_reserve(
      MemoryUse::saving, world_copied_and_encoded.bytes_for(world.size()));
  const auto copy_world = [&]() -> KeyframeEncoder::Task {
    auto copy = std::make_shared<const std::pair<World, Ledger>>(world, simulation.ledger());
    return [&saver = saver_, job, writes, parts, memory = std::move(memory), copy] {
      saver.fill(*job, writes.all_but_header(copy->first, parts, copy->second));
    };
  };
  // When the encoder is full the room does the work itself, and so slows down nobody else.
  if (!memory ||
      !saver_.encoder().offer(world.layout().padded_cells() * bytes_per_cell, copy_world)) {
    if (!memory) memory = reserve_to_encode();
    saver_.fill(*job, writes.all_but_header(world, parts, simulation.ledger()));
  }
  return ticket;
}

SaveTicket RoomArchive::save(JournalEnd end, JournalPage page, const ReceiptChanges& receipts) {
  const auto bytes = std::make_shared<const Bytes>(pack(std::move(page)));
  const auto write = [bytes, end, room = lease_->room](Store& store) {
    store.put_page(room, end, *bytes);
  };
  return post({Write{write, bytes->size()}}, receipts);
}

}  // namespace sandlot
