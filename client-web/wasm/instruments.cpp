// The signs in the world that is on screen, and what can be measured of it. Each function needs
// has_picture().
#include "client-web/wasm/bridge.hpp"
#include "common/engine/readings.hpp"

namespace sandlot {

// The world's own time, which stops in a pause and follows its speed.
SANDLOT_EXPORT double world_seconds() {
  Tick tick = shown_world().tick();
  // A resting room sends no frames, though its time goes on.
  if (!bridge.playback && !shown().paused() && client().connected() &&
      client().confirmed().last_frame().resting)
    tick += std::max<Tick>(client().clock().playback_tick() - shown().tick(), 0);
  return static_cast<double>(tick) / ticks_per_second;
}

// Changes when a sign is put up or taken down.
SANDLOT_EXPORT int signs_revision() { return static_cast<int>(shown().signs().checksum()); }

SANDLOT_EXPORT JsonList<SignInfo> signs() {
  std::vector<SignInfo> list;
  for (const Sign& sign : shown().signs().all()) {
    const std::optional<int64_t> reading =
        bridge.playback ? reading_of(shown(), sign) : client().shown_reading(sign);
    list.push_back({sign.at, sign.kind, sign.text, reading.has_value(), reading.value_or(0)});
  }
  return output_json(list);
}

// The materials in a rectangle, other than air and the bodies of characters.
SANDLOT_EXPORT JsonList<MaterialCount> count_in(int left, int top, int right, int bottom) {
  const std::vector<int32_t> counts = shown_counts({left, top, right, bottom});
  std::vector<MaterialCount> list;
  for (const Material material : shown().rules().materials()) {
    const int32_t cells = counts[id_of(material)];
    if (material != Material::empty && material != shown().rules().named().body && cells > 0)
      list.push_back({material, cells});
  }
  return output_json(list, shown().rules());
}

}  // namespace sandlot
