#include "common/state/delta.hpp"

#include "common/state/rough_delta.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace sandlot {

void fuzz(ByteView input) {
  World rough(latest_rules(), {70, 13});
  (void)apply_rough_delta(rough, input, MaterialMap(latest_rules(), latest_rules()));
  if (rough.writes().any()) step_if_small(std::move(rough));

  World world(latest_rules(), {70, 12});
  if (!apply_delta(world, input).empty()) return check(!world.writes().cells().any());
  World again(latest_rules(), world.size());
  check(apply_delta(again, encode_cells(world, world.writes().cells())).empty());
  check(checksum(again) == checksum(world));
  step_if_small(std::move(world));
}

std::vector<Bytes> seed_inputs() {
  std::vector<Bytes> seeds;
  for (uint32_t seed = 0; seed < 12; ++seed) {
    seeds.push_back(encode_chunk(small_world(seed), static_cast<int>(seed % 2)));
    const World world = small_world(seed);
    RoughDeltaWriter rough(world.layout());
    for (int block = 0; block < 4; ++block)
      rough.add({}, block, RoughBlock(world, world.layout().index({block * block_side, 0})));
    seeds.push_back(rough.take());
  }
  return seeds;
}

}  // namespace sandlot
