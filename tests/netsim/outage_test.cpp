// What becomes of a player's strokes when the room goes away under them.
#include <gtest/gtest.h>

#include "tests/netsim/brushes.hpp"
#include "tests/netsim/network.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

enum class Outage : uint8_t { none, cut, restart };

// Pours for `time`, from 100 ms into an outage of 3 s, and returns how many grains the room has.
int grains_poured(Outage outage, Micros time) {
  Network network(1, {.size = {512, 256}});
  Device& device = network.join({.link = {ms(60)}});
  if (outage == Outage::restart) network.restart();
  if (outage == Outage::cut) network.cut(device, 0);
  if (outage != Outage::none) device.reconnect_at = network.now() + seconds(3);
  network.run(ms(100));
  EXPECT_TRUE(device.client.stroke_to({256, 10}, sand));
  network.run(time);
  device.client.lift();
  EXPECT_TRUE(network.converges());
  return network.world().count(material::sand);
}

// A player who has been told that an input is saved, and whose later ones do not get through. A
// room that starts again with no store then knows less of them than it should.
Device& join_and_stall(Network& network) {
  Device& device = network.join({.link = {ms(60)}});
  device.client.command(Pause{false});
  network.run(seconds(1));
  device.connection->up.stall_until(network.now() + seconds(60));
  return device;
}

TEST(Outage, APourLastsAsLongAsTheBrushWasDown) {
  // The longest is still under way when the connection comes back.
  for (const Micros time : {ms(500), ms(2500), ms(4000)}) {
    const int usual = grains_poured(Outage::none, time);
    for (const Outage outage : {Outage::cut, Outage::restart}) {
      EXPECT_NEAR(grains_poured(outage, time), usual, usual * 0.1) << time << " microseconds";
    }
  }
}

TEST(Outage, StrokesAreOnTimeAgainOnceThePlayerHasRested) {
  Network network(1);
  Device& device = network.join({.link = {ms(60)}});
  network.cut(device, seconds(3));
  device.client.stroke_to({100, 10}, sand);
  network.run(seconds(2));
  device.client.lift();
  ASSERT_TRUE(network.converges());
  network.run(seconds(3));
  device.client.stroke_to({5, 5}, {material::wall, 0});
  EXPECT_TRUE(
      network.runs_until(ms(200), [&] { return network.world().count(material::wall) == 1; }));
}

TEST(Outage, ARoomThatHasForgottenAPlayerGetsTheirLineAgainAndNotTheirClear) {
  for (const bool clears : {false, true}) {
    Network network(1);
    Device& device = join_and_stall(network);
    for (const int x : {10, 59}) device.client.stroke_to({x, 5}, {material::wall, 0});
    device.client.lift();
    if (clears) device.client.command(Clear{});
    network.run(seconds(2));
    network.restart();
    ASSERT_TRUE(network.converges());
    EXPECT_EQ(network.world().count(material::wall), 50);
    const std::vector<Notice> notices = news_of<Notice>(device);
    ASSERT_EQ(notices.size(), 1);
    EXPECT_NE(notices[0].text.find(clears ? "may be lost" : "drawn again"), std::string::npos);
  }
}

TEST(Outage, AStrokeThatEndedInAnUndoWhichIsGivenUpDoesNotPourOn) {
  Network network(1);
  Device& device = join_and_stall(network);
  device.client.stroke_to({10, 5}, {material::sand, 2});
  device.client.command(Undo{});
  network.run(seconds(2));
  network.restart();
  network.run(seconds(5));
  EXPECT_TRUE(network.room().simulation().held_brushes().empty());
  EXPECT_TRUE(network.converges());
}

TEST(Outage, SomeoneTurnedAwayLosesWhatWasPendingAndCanDrawOnceLetBackIn) {
  Network network(1);
  Device& device = network.join({.link = {ms(200)}});
  device.client.stroke_to({5, 5}, {material::wall, 0});
  device.client.lift();
  network.run(ms(150));
  network.cut(device, seconds(2));
  device.client.stroke_to({50, 5}, {material::glass, 0});
  device.client.turned_away();
  EXPECT_FALSE(device.client.stroke_to({60, 5}, {material::glass, 0}));
  network.run(ms(50));
  EXPECT_EQ(device.shown().count(material::glass), 0);

  ASSERT_TRUE(network.converges());
  device.client.stroke_to({9, 9}, {material::wall, 0});
  device.client.lift();
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(network.world().count(material::wall), 2);
  EXPECT_EQ(network.world().count(material::glass), 0);
}

}  // namespace
}  // namespace sandlot
