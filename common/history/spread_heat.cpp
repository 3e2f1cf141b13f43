#include "common/history/spread_heat.hpp"

#include <algorithm>

namespace sandlot {

SpreadHeat SpreadHeat::of(int64_t added, const std::vector<TaggedCell>& before) {
  const int sign = added > 0 ? 1 : -1;
  int level = INT16_MAX;
  for (const TaggedCell& cell : before) level = std::min(level, sign * cell.cell.heat);
  return {sign, sign * added, level};
}

void take_back(World& world, const SpreadHeat& spread, Bitmap spared, Changes& changed) {
  constexpr int unevenness = 2 * heat_per_degree;
  const int sign = spread.sign;
  int64_t budget = spread.most;
  std::vector<std::pair<Index, int>> front;
  front.reserve(spread.sources.size());
  for (const TaggedCell& cell : spread.sources) front.emplace_back(cell.at, sign * cell.cell.heat);
  for (size_t next = 0; next < front.size() && budget > 0; ++next) {
    const auto [from, from_heat] = front[next];
    for (const int by : {world.stride(), -1, 1, -world.stride()}) {
      const Index at = from + by;
      Cell cell = world.cell(at);
      const int heat = sign * cell.heat;
      if (spared.test(at) || heat <= spread.level || heat > from_heat + unevenness) continue;
      const MaterialSpec& s = world.rules().spec(cell.material);
      if (s.conductivity == 0 || s.holds_heat) continue;
      const int rest = std::max(spread.level, sign * from_celsius(s.celsius));
      if (heat <= rest || changed.is_closed(at)) continue;
      spared.set(at);
      front.emplace_back(at, heat);
      budget -= heat - rest;
      cell.heat = static_cast<Heat>(sign * rest);
      put_tagged(world, at, {at, world.tag(at), cell}, changed);
    }
  }
}

}  // namespace sandlot
