#include "common/history/journal.hpp"

#include "common/engine/commands.hpp"

namespace sandlot {

template <class S>
static void transfer(S& s, CheckpointHeader& header) {
  s.integer("the version", header.version, 1, INT32_MAX);
  if constexpr (std::is_same_v<S, Reader>) {
    if (header.version > journal_version) s.fail("it", "needs a newer Sandlot");
  }
  s.fixed64("the rules", header.rules);
  transfer_material_names(s, header.materials);
  transfer_count(s, "the time", header.at);
  s.fixed64("the checksum", header.checksum);
  s.integer("the tick", header.tick, 0, max_stored_tick);
  s.integer("the world's tick", header.world_tick, 0, max_stored_tick);
  transfer_flag(s, "paused", header.paused);
  transfer_flag(s, "steps once", header.steps_once);
  transfer_list(s, "the number of hands", header.held_brushes, max_player_id + 1);
}

template <class S>
static void transfer(S& s, Keyframe& keyframe) {
  s.blob("the snapshot", keyframe.snapshot, max_delta_bytes);
}

template <class S>
static void transfer(S& s, AuthoredCommand& authored) {
  transfer(s, authored.player);
  s.integer("the author", authored.author, 0, UINT32_MAX);
  transfer_variant(s, "the command", authored.command);
}

template <class S>
static void transfer(S& s, JournalEntry& entry) {
  s.integer("the tick", entry.tick, 0, max_stored_tick);
  transfer_list(s, "the number of commands", entry.commands, max_commands_per_tick);
  s.integer("the ticks run", entry.ticks_run, 0, max_ticks_in_entry);
}

template <class S>
static void transfer(S& s, JournalPage& page) {
  transfer_list(s, "the number of entries", page.entries, 1 << 16);
  s.fixed64("the checksum", page.checksum);
}

CheckpointHeader header_of(const Simulation& simulation, Checksum checksum, int64_t at) {
  return {simulation.rules().id(),
          simulation.rules().names_by_id(),
          at,
          checksum,
          simulation.tick(),
          simulation.world().tick(),
          simulation.paused(),
          simulation.steps_once(),
          simulation.held_brushes()};
}

void play(const JournalEntry& entry, Simulation& simulation) {
  simulation.skip_to(std::max(entry.tick, simulation.tick()));
  for (const AuthoredCommand& authored : entry.commands)
    simulation.apply(authored.player, authored.command);
  for (int i = 0; i < entry.ticks_run; ++i) simulation.advance();
}

Bytes encode(Record record) {
  Writer out;
  transfer_variant(out, "the kind of record", record);
  return out.take();
}

Record read_record(Reader& in) {
  Record record;
  transfer_variant(in, "the kind of record", record);
  return record;
}

}  // namespace sandlot
