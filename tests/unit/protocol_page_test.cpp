// The bytes that docs/protocol.md gives as its example are those that the code writes.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "common/protocol/messages.hpp"
#include "common/state/checksum.hpp"
#include "common/state/delta.hpp"
#include "tests/support/materials.hpp"

namespace sandlot {
namespace {

// One for each block of code on the page. A line's bytes end where its comment begins.
std::vector<Bytes> examples_on_the_protocol_page() {
  std::ifstream page(SANDLOT_SOURCE "/docs/protocol.md");
  std::vector<Bytes> examples;
  bool in_block = false;
  for (std::string line; std::getline(page, line);) {
    if (line == "```") {
      in_block = !in_block;
      if (in_block) examples.emplace_back();
    } else if (in_block) {
      std::istringstream hex(line.substr(0, line.find("  ")));
      for (int byte = 0; hex >> std::hex >> byte;)
        examples.back().push_back(static_cast<uint8_t>(byte));
    }
  }
  return examples;
}

TEST(Messages, TheManualsExampleIsTrue) {
  const Material grain = material_named("sand", classic_rules());
  World world(classic_rules(), {100, 64});
  world.put(Point{4, 1}, {grain});
  world.put(Point{4, 1}, {});
  world.put(Point{3, 1}, {grain, {.shade = 5, .fall = 2}});
  world.put(Point{99, 63}, {classic_rules().named().wall, {.shade = 7}});
  const CellsFrame frame{.header = {.sequence = 9, .tick = 300, .checksum = checksum(world)},
                         .world_tick = 250,
                         .held_brushes = {},
                         .delta = encode_cells(world, world.writes().cells())};
  const Input input{0, Stroke{{grain, 0}, {3, 0}, {3, 0}}};
  EXPECT_EQ(examples_on_the_protocol_page(), (std::vector{encode(input), encode(frame)}));
}

TEST(Messages, ABundleReadsBackAsItsFrames) {
  const StepFrame frame{{.sequence = 1, .tick = 2, .checksum = 3},
                        {{the_room, Clear{}},
                         {PlayerId{0}, Drag{{-2, 1}}},
                         {PlayerId{0}, Lift{}},
                         {PlayerId{300}, Undo{}}}};
  const Cursors cursors{{{PlayerId{1}, {Point{4, 5}, {}}}}};
  const auto decoded = decode_server_message(encode(Bundle{{frame, frame}, cursors}));
  ASSERT_EQ(decoded.error, "");
  const auto& bundle = std::get<Bundle>(decoded.message);
  ASSERT_EQ(bundle.frames.size(), 2);
  EXPECT_EQ(encode(bundle.frames[1]), encode(frame));
  EXPECT_EQ(encode(bundle.cursors), encode(cursors));
}

}  // namespace
}  // namespace sandlot
