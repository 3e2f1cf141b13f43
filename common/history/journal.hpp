// A room's history as records: a checkpoint is a Heading, perhaps a Keyframe, and then the Pages of
// what happened until the next. The store holds them, and a replay is a run of them.
// docs/formats.md has the layout.
#pragma once

#include "common/history/tagged_stage.hpp"

namespace sandlot {

inline constexpr int journal_version = 1;

// Everything about a stage but its cells.
struct Heading {
  uint64_t rules = 0;
  std::vector<std::string> materials;  // by id
  int64_t at = 0;                      // seconds since 1970
  Checksum checksum = 0;
  Tick tick = 0;
  Tick world_tick = 0;
  bool paused = false;
  bool steps_once = false;
  std::vector<Hand> hands;
};
Heading heading_of(const Stage& stage, Checksum checksum, int64_t at);

struct Keyframe {
  Bytes snapshot;
};

// The deeds of one tick, and then so many ticks run. Any ticks before it changed nothing.
struct Entry {
  Tick tick = 0;
  std::vector<Deed> deeds;
  int ticks_run = 0;
};
inline constexpr int max_ticks_in_entry = 4096;

struct Page {
  std::vector<Entry> entries;
  Checksum checksum = 0;  // at its end
};

using Record = std::variant<Heading, Keyframe, Page>;

Bytes encode(Record record);
// Reads the next record. If the reader has then failed, the record means nothing.
Record read_record(Reader& in);

}  // namespace sandlot
