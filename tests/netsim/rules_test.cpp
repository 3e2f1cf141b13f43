// Rooms under each version of the rules, and a room that moves from one to the next.
#include <gtest/gtest.h>

#include "tests/netsim/brushes.hpp"
#include "tests/netsim/network.hpp"

namespace sandlot {
namespace {

TEST(RoomRules, AClientStepsEveryVersionThatItHasAndFollowsTheRestByCells) {
  for (const Ruleset* rules : {&classic_rules(), &latest_rules()}) {
    Network network(1, {.rules = rules});
    Device& current = network.join();
    Device& released = network.join({.rules = classic_rules().id()});
    current.client.command(Shape{Figure::box, false, {material_named("sand", *rules)}, {}, {9, 9}});
    ASSERT_TRUE(network.converges());
    EXPECT_EQ(&current.client.rules(), rules);
    EXPECT_EQ(current.client.feed(), Feed::stepped);
    EXPECT_EQ(released.client.feed(), rules == &classic_rules() ? Feed::stepped : Feed::cells);
  }
}

TEST(RoomRules, AMoveLosesNoStrokeThatIsOnItsWayAndDoublesNone) {
  for (uint32_t seed = 0; seed < 6; ++seed) {
    Network network(seed, {.rules = &classic_rules()});
    Device& painter = network.join({.link = {ms(150), ms(20)}});
    const auto named = [&](std::string_view name) {
      return material_named(name, painter.client.rules());
    };
    for (int dab = 0; dab < 40; ++dab) {
      ASSERT_TRUE(painter.client.command(
          Shape{Figure::box, false, {named("sand")}, {dab * 4, 0}, {dab * 4, 0}}));
      network.run(ms(25));
      if (dab == 10 + static_cast<int>(seed)) {
        EXPECT_TRUE(network.room().controls().move_to_latest_rules(the_host, false));
      }
    }
    ASSERT_TRUE(network.converges());
    EXPECT_EQ(&painter.client.rules(), &latest_rules());
    EXPECT_EQ(painter.client.feed(), Feed::stepped);
    EXPECT_EQ(network.world().count(material::sand), 40) << "seed " << seed;
    EXPECT_EQ(painter.client.counters().repairs, 0);
  }
}

}  // namespace
}  // namespace sandlot
