#include "server/formats/short_replay.hpp"

#include <stdexcept>

#include "server/formats/replay_file.hpp"
#include "server/mechanics/mechanics.hpp"
#include "server/steady_clock.hpp"

namespace sandlot {

ShortReplay record_short_replay(Snapshot world, int most_ticks, Micros most_cost) {
  ShortReplay replay{std::string(replay_header)};
  const auto append = [&](Record record) {
    const Bytes packed = pack(std::move(record));
    replay.file.append(packed.begin(), packed.end());
  };
  Keyframe keyframe{encode_snapshot(world.world, world.parts)};
  // From the very bytes that a browser will start from.
  Simulation simulation = simulation_of(std::get<Snapshot>(decode_snapshot(keyframe.snapshot)));
  append(header_of(simulation, simulation.checksum(), 0));
  append(std::move(keyframe));

  JournalPage page;
  Mechanics mechanics;
  const Micros began = thread_time();
  for (; replay.ticks < most_ticks && !simulation.resting() && thread_time() - began < most_cost;
       ++replay.ticks) {
    const std::optional<Steer> steer = mechanics.steer(simulation);
    if (steer || page.entries.empty()) page.entries.push_back({simulation.tick(), {}, 0});
    if (steer) {
      page.entries.back().commands.push_back({the_room, {}, *steer});
      simulation.apply(the_room, *steer);
    }
    simulation.advance();
    ++page.entries.back().ticks_run;
  }
  page.checksum = simulation.checksum();
  if (!page.entries.empty()) append(std::move(page));
  return replay;
}

Snapshot world_in_replay(std::string_view file, int64_t ticks) {
  Playback playback;
  read_replay(file, [&](Record record) {
    if (const std::string error = playback.take(std::move(record)); !error.empty())
      throw std::runtime_error(error);
  });
  if (playback.simulation() == nullptr) throw std::runtime_error("it has no keyframe");
  while (ticks-- > 0 && playback.step()) continue;
  return snapshot_of(playback.simulation()->simulation());
}

}  // namespace sandlot
