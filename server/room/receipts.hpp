// How much of what each client has sent is in the room, and how much of that is on disk.
//
// A receipt is stored in the same transaction as the journal that holds its inputs. So a room that
// is loaded after a crash can tell a client exactly which of them to send again.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "server/room/archive.hpp"

namespace sandlot {

class Receipts {
 public:
  explicit Receipts(const std::vector<Receipt>& stored);

  // How many inputs the room has applied from a seat, over all the times that it has been loaded.
  int64_t inputs_of(const Fingerprint& seat) const;
  // What is on disk of a seat's inputs and chat.
  Saved saved_of(const Fingerprint& seat) const;

  void note_inputs(const Fingerprint& seat, int64_t inputs) { touch(seat).inputs = inputs; }
  // It takes the count too, since a seat that has been quiet may have been forgotten.
  void note_post(const Fingerprint& seat, int64_t inputs, int64_t id) {
    note_inputs(seat, inputs);
    touch(seat).last_post = id;
  }

  bool has_changes() const { return !changed_.empty(); }
  // Whether any changes have been taken, and are not yet known to be on disk.
  bool is_waiting() const { return !waiting_.empty(); }
  // Calls `save` with the changes since the last call. It must return the ticket of their save.
  template <class Save>
  void hand_over(Save save) {
    ReceiptChanges changes = take_changes();
    const SaveTicket ticket = save(changes);
    if (!changes.changed.empty()) waiting_.emplace_back(ticket, std::move(changes.changed));
  }
  // Takes the saves up to `written` to be on disk. Returns the seats that this is news to.
  std::set<Fingerprint> settle(SaveTicket written);

 private:
  struct Entry {
    Receipt latest;
    Saved saved;
  };

  // Past max_receipts_kept, the seat that has been quiet for longest is forgotten.
  Receipt& touch(const Fingerprint& seat);
  ReceiptChanges take_changes();

  std::map<Fingerprint, Entry> entries_;
  int64_t last_seen_ = 0;
  std::set<Fingerprint> changed_;  // or forgotten
  std::deque<std::pair<SaveTicket, std::vector<Receipt>>> waiting_;
};

}  // namespace sandlot
