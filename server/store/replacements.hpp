// Says, for each time that a room's world was loaded or restored, who did it and with what.
#pragma once

#include <map>

#include "server/formats/replay_file.hpp"
#include "server/store/store.hpp"

namespace sandlot {

// Nothing if the record is damaged, or of another kind.
template <class Kind>
std::optional<Kind> unpack_as(ByteView packed) {
  std::optional<Record> record = unpack_record(packed);
  Kind* wanted = record ? std::get_if<Kind>(&*record) : nullptr;
  return wanted != nullptr ? std::optional(std::move(*wanted)) : std::nullopt;
}

struct Replacement {
  Author author{};  // nobody, if it was voted for or the journal does not say
  Replaced source;
};

class Replacements {
 public:
  Replacements(Store& store, std::string room) : store_(store), room_(std::move(room)) {}

  // Reads those among the room's checkpoints, from `first` on, that it has not read yet.
  void read(const std::vector<Checkpoint>& checkpoints, int64_t first);

  // By the id of the checkpoint that has the new world.
  const std::map<int64_t, Replacement>& all() const { return all_; }

 private:
  std::optional<Replacement> noted_in_journal_of(int64_t id);
  std::optional<Checksum> checksum_at(int64_t id);

  Store& store_;
  std::string room_;
  int64_t last_read_ = 0;
  std::map<int64_t, Replacement> all_;
  std::vector<int64_t> wiped_;  // the checkpoints made just before a clear, a load or a restore
  std::map<int64_t, std::optional<Checksum>> checksums_;
};

}  // namespace sandlot
