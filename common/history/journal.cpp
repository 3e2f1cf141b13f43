#include "common/history/journal.hpp"

#include "common/protocol/fields.hpp"
#include "common/sim/rules_id.hpp"

namespace sandlot {

constexpr Tick last_tick = max_wire_integer / 4096;

template <class S>
static void transfer(S& s, Heading& heading) {
  int version = journal_version;
  s.integer("the version", version, 1, INT32_MAX);
  if constexpr (std::is_same_v<S, Reader>) {
    if (version > journal_version) s.fail("it", "needs a newer Sandlot");
  }
  s.fixed64("the rules", heading.rules);
  transfer_list(s, "the number of materials", heading.materials, 128);
  transfer_count(s, "the time", heading.at);
  s.fixed64("the checksum", heading.checksum);
  s.integer("the tick", heading.tick, 0, last_tick);
  s.integer("the world's tick", heading.world_tick, 0, last_tick);
  transfer_flag(s, "paused", heading.paused);
  transfer_flag(s, "steps once", heading.steps_once);
  transfer_list(s, "the number of hands", heading.hands, max_player_id + 1);
}

template <class S>
static void transfer(S& s, Keyframe& keyframe) {
  s.blob("the snapshot", keyframe.snapshot, max_delta_bytes);
}

template <class S>
static void transfer(S& s, Deed& deed) {
  transfer(s, deed.player);
  s.integer("the author", deed.author, 0, UINT32_MAX);
  transfer_variant(s, "the command", deed.command);
}

template <class S>
static void transfer(S& s, Entry& entry) {
  s.integer("the tick", entry.tick, 0, last_tick);
  transfer_list(s, "the number of deeds", entry.deeds, max_commands_per_tick);
  s.integer("the ticks run", entry.ticks_run, 0, max_ticks_in_entry);
}

template <class S>
static void transfer(S& s, Page& page) {
  transfer_list(s, "the number of entries", page.entries, 1 << 16);
  s.fixed64("the checksum", page.checksum);
}

Heading heading_of(const Stage& stage, Checksum checksum, int64_t at) {
  return {rules_id(),     material_names(),   at,
          checksum,       stage.tick(),       stage.world().tick(),
          stage.paused(), stage.steps_once(), stage.hands()};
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
