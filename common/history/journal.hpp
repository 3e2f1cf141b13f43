// A room's history as records: a checkpoint is a CheckpointHeader, perhaps a Keyframe, and then the
// JournalPages of what happened until the next. The store holds them, and a replay is a run of
// them. docs/formats.md has the layout.
#pragma once

#include "common/history/tagged_simulation.hpp"

namespace sandlot {

// Version 1 may lack the command with which a player let go of a piece.
inline constexpr int journal_version = 2;

// Which rules a checkpoint is under, and the parts of its state that a snapshot leaves out.
struct CheckpointHeader {
  RulesId rules = 0;
  std::vector<std::string> materials;  // by id
  int64_t at = 0;                      // seconds since 1970
  Checksum checksum = 0;
  Tick tick = 0;
  Tick world_tick = 0;
  bool paused = false;
  bool steps_once = false;
  std::vector<HeldBrush> held_brushes;
  int version = journal_version;
};
CheckpointHeader header_of(const Simulation& simulation, Checksum checksum, int64_t at);

struct Keyframe {
  Bytes snapshot;
};

// The commands of one tick, and then so many ticks run. Any ticks before it changed nothing.
struct JournalEntry {
  Tick tick = 0;
  std::vector<AuthoredCommand> commands;
  int ticks_run = 0;
};
inline constexpr int max_ticks_in_entry = 4096;

// Plays an entry on a simulation that keeps no tags.
void play(const JournalEntry& entry, Simulation& simulation);

// On a page that was saved in the middle of a tick. A later page has the checksum.
inline constexpr Checksum unknown_checksum = 0;

struct JournalPage {
  std::vector<JournalEntry> entries;
  Checksum checksum = 0;  // of the simulation after the last entry
};

using Record = std::variant<CheckpointHeader, Keyframe, JournalPage>;

Bytes encode(Record record);
// Reads the next record. If the reader has then failed, the record means nothing.
Record read_record(Reader& in);

}  // namespace sandlot
