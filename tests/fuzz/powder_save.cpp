// A save of The Powder Toy, and the BSON inside one, which bzip2's checksum would otherwise hide
// from the search.
#include "server/formats/world_file.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/powder_files.hpp"

namespace sandlot {

void fuzz(ByteView input) {
  const bool whole = is_powder_save(as_text(input));
  const std::string file =
      whole ? std::string(as_text(input)) : powder_file_of({2, 2}, {input.begin(), input.end()});
  try {
    Snapshot snapshot = read_world_or_scene(file, nullptr, 0, 1 << 20).snapshot;
    check(std::holds_alternative<Snapshot>(
        decode_snapshot(encode_snapshot(snapshot.world, snapshot.parts))));
    step_if_small(std::move(snapshot.world));
  } catch (const std::runtime_error&) {
    // A refusal is a right answer.
  }
}

std::vector<Bytes> seed_inputs() {
  const PowderFile file{.particles = {{0, {2, 0, 0, 1}}, {9, {9, 0x61, 0, 5, 3, 44, 255, 1, 2, 3}}},
                        .walls = {8, 5, 0, 131},
                        .fans = {1, 2},
                        .signs = {{{1, 2}, "{c:1|a}"}},
                        .palette = {{"DEFAULT_PT_WOOD", 2}}};
  return {bytes_of(file.bytes()), file.document()};
}

}  // namespace sandlot
