#include "server/bots/witness.hpp"

#include <gtest/gtest.h>

#include "common/rules/versions.hpp"

namespace sandlot {
namespace {

TEST(Witness, TellsACatchUpsChecksumFromThatOfAStepAtTheSameTick) {
  const Ruleset& rules = latest_rules();
  Welcome welcome;
  welcome.rules = rules.id();
  welcome.size = {64, 64};
  welcome.materials = rules.names_by_id();
  Simulation room(World(rules, welcome.size, welcome.seed));
  const Blow gust{8, {20, 20}, {30, 20}};
  room.apply(PlayerId{}, gust);
  room.advance();
  const Checksum whole = room.checksum();
  const Checksum cells = room.cells().checksum();
  ASSERT_NE(whole, cells);

  Witness witness;
  ASSERT_EQ(witness.follow(welcome), "");
  witness.claim(room.tick(), Feed::cells, cells);
  const FrameHeader header{.sequence = 1, .tick = room.tick(), .checksum = whole};
  ASSERT_EQ(witness.follow(StepFrame{header, {{PlayerId{}, gust}}}), "");
  witness.claim(room.tick(), Feed::stepped, whole);
  EXPECT_EQ(witness.agreed(), 2);
  EXPECT_EQ(witness.disagreed(), 0);

  witness.claim(room.tick(), Feed::stepped, cells);
  witness.claim(room.tick(), Feed::cells, whole);
  EXPECT_EQ(witness.disagreed(), 2);
}

}  // namespace
}  // namespace sandlot
