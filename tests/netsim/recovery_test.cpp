// What happens when a device, a link or the room cannot keep up, or goes away.
#include "tests/netsim/brushes.hpp"
#include "tests/netsim/measures.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

// A room that never rests: the sand falls into a void.
Device& start_waterfall(Network& network, const DeviceSpec& spec = {}) {
  Device& painter = network.join(spec);
  const auto [width, height] = network.world().size();
  for (const int x : {0, width}) painter.client.stroke_to({x, height}, {material_named("void"), 2});
  painter.client.lift();
  wander(painter, sand, 1);
  return painter;
}

bool is_following(Network& network, Device& device) {
  return device.client.connected() &&
         network.room().simulation().tick() - device.client.confirmed().simulation().tick() < 20;
}

TEST(Recovery, EveryClientEndsOnTheRoomsWorldWhateverHappens) {
  for (const uint32_t seed : seeds_and(25, {289, 882})) {
    EXPECT_TRUE(survives_bad_luck(seed)) << "seed " << seed;
  }
}

// With this seed a ragged piece is tangled in the ground, which is the dearest case for Box2D.
TEST(Recovery, EveryClientEndsOnTheRoomsWorldBesideATangledPiece) {
  EXPECT_TRUE(survives_bad_luck(441));
}

TEST(Feeds, AClientWithOtherRulesGetsCellsAndStillSeesItsStrokeAtOnce) {
  Network network(1);
  Device& other = network.join({.link = {ms(100)}, .rules = 1});
  Device& same = start_waterfall(network);
  EXPECT_EQ(other.client.feed(), Feed::cells);
  EXPECT_EQ(same.client.feed(), Feed::stepped);
  other.client.stroke_to({9, 90}, {material::wall, 0});
  other.client.lift();
  network.run(ms(20));
  EXPECT_EQ(other.shown().count(material::wall), 1);
  stop_painting(same);
  EXPECT_TRUE(network.converges());
  EXPECT_EQ(other.client.counters().steps, 0);
}

TEST(Feeds, ASlowProcessorMovesToCellsAndBackWithNoBreak) {
  Network network(1);
  start_waterfall(network);
  Device& device = network.join({.link = {ms(40)}});
  const int generation = device.client.generation();
  device.after_frame = [&] { ASSERT_GT(device.shown().count(material::sand), 0); };
  for (const Feed wanted : {Feed::cells, Feed::stepped}) {
    device.spec.step_us = wanted == Feed::cells ? 25'000 : 500;
    EXPECT_TRUE(network.runs_until(seconds(10), [&] { return device.client.feed() == wanted; }));
    network.run(seconds(1));
    EXPECT_TRUE(is_following(network, device));
  }
  EXPECT_EQ(device.client.generation(), generation);
  EXPECT_EQ(device.client.counters().repairs, 0);
}

TEST(Feeds, AThinLinkStaysOnSteps) {
  Network network(1);
  start_waterfall(network);
  Device& thin = network.join({.link = {.round_trip_us = ms(200), .bytes_per_second = 4'000}});
  network.run(seconds(20));
  EXPECT_EQ(thin.client.feed(), Feed::stepped);
  EXPECT_TRUE(is_following(network, thin));
}

// Frames of changed cells that each device applies in a second, on average over ten.
std::vector<int64_t> deltas_a_second(Network& network) {
  std::vector<int64_t> rates;
  for (const Device& device : network.devices()) rates.push_back(device.client.counters().deltas);
  network.run(seconds(10));
  for (size_t i = 0; i < rates.size(); ++i)
    rates[i] = (network.devices()[i].client.counters().deltas - rates[i]) / 10;
  return rates;
}

TEST(Feeds, ASlowReaderOfCellsGetsFewerFramesAndAllOfThemOnceItCan) {
  for (const DeviceSpec& spec :
       {DeviceSpec{.link = {ms(200)}, .delta_us = 10'000},
        DeviceSpec{.link = {.round_trip_us = ms(200), .bytes_per_second = 24'000}}}) {
    Network network(1, {.offer_steps = false});
    Device& painter = start_waterfall(network);
    Device& slow = network.join(spec);
    network.run(seconds(20));
    const int64_t catch_ups = network.room().feed_counters().catch_ups;
    slow.after_frame = [&] {
      ASSERT_LT(network.room().simulation().tick() - slow.client.confirmed().simulation().tick(),
                60);
    };
    const std::vector<int64_t> rates = deltas_a_second(network);
    EXPECT_GE(rates[0], 59) << "the other reader has every frame";
    EXPECT_GE(rates[1], 14);
    EXPECT_LE(rates[1], 32);
    EXPECT_EQ(network.room().feed_counters().catch_ups, catch_ups);

    slow.spec = {.link = {ms(200)}};
    network.run(seconds(70));
    EXPECT_GE(deltas_a_second(network)[1], 59);
    slow.after_frame = {};
    stop_painting(painter);
    EXPECT_TRUE(network.converges());
    EXPECT_EQ(slow.client.counters().repairs, 0) << "no change was lost between lanes";
  }
}

TEST(Feeds, CellsShareTheEgressBudget) {
  Network network(1, {.offer_steps = false, .egress_bytes_per_second = 100'000});
  start_waterfall(network);
  for (int i = 0; i < 3; ++i) network.join();
  const auto bytes = [&] {
    int64_t sum = 0;
    for (const Device& device : network.devices()) sum += device.bytes_received;
    return sum;
  };
  const int64_t before = bytes();
  network.run(seconds(10));
  EXPECT_NEAR(bytes() - before, 1'000'000, 60'000);
}

TEST(Recovery, ACorruptCellIsFoundWithinASecondMendedAndCounted) {
  for (const bool busy : {true, false}) {
    Network network(1);
    Device& device = network.join({.link = {ms(100)}});
    if (busy) start_waterfall(network);
    World& world = device.client.confirmed().simulation().world();
    world.put(Point{200, 100}, {.material = material::glass});
    EXPECT_TRUE(
        network.runs_until(seconds(1), [&] { return device.client.counters().repairs > 0; }));
    network.run(ms(500));
    EXPECT_EQ(world.count(material::glass), 0);
    EXPECT_EQ(device.client.counters().repairs, 1);
    EXPECT_EQ(network.room().feed_counters().repairs, 1);
  }
}

TEST(Recovery, AStalledReaderIsSentNoMoreAndCatchesUpByChunks) {
  for (const bool offer_steps : {true, false}) {
    Network network(1, {.offer_steps = offer_steps});
    Device& painter = start_waterfall(network);
    Device& reader = network.join();
    reader.asleep_until = network.now() + seconds(30);
    network.run(seconds(10));
    const size_t waiting = reader.connection->down.bytes_waiting();
    network.run(seconds(19));
    EXPECT_EQ(reader.connection->down.bytes_waiting(), waiting);
    EXPECT_TRUE(is_following(network, painter));
    EXPECT_EQ(network.room().ticks().late, 0);
    network.run(seconds(2));
    EXPECT_TRUE(is_following(network, reader));
  }
}

TEST(Recovery, AReaderThatNeverReadsIsDropped) {
  Network network(1);
  start_waterfall(network);
  Device& reader = network.join();
  reader.asleep_until = network.now() + seconds(600);
  network.run(stalled_reader_timeout_us + seconds(3));
  EXPECT_EQ(reader.connection->closed, CloseCode::too_slow);
}

TEST(Recovery, AHiddenTabTakesNoFramesAndCatchesUpAtOnce) {
  Network network(1);
  start_waterfall(network);
  Device& tab = network.join({.link = {ms(60)}});
  tab.client.set_watching(false);
  network.run(seconds(1));
  const int64_t bytes = tab.bytes_received;
  const int64_t steps = tab.client.counters().steps;
  network.run(seconds(60));
  EXPECT_LT(tab.bytes_received - bytes, 60 * 50);
  EXPECT_EQ(tab.client.counters().steps, steps);
  tab.client.set_watching(true);
  EXPECT_TRUE(network.runs_until(ms(200), [&] { return is_following(network, tab); }));
}

TEST(Recovery, NoInputIsLostOrAppliedTwiceWhereverTheConnectionIsCut) {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    Network network(seed, {.offer_steps = seed % 2 == 0});
    network.join();
    Device& device = network.join({.link = {ms(120), ms(20)}});
    const PlayerId me = device.client.welcome().player;
    for (int dab = 0; dab < 30; ++dab) {
      ASSERT_TRUE(device.client.stroke_to({dab * 2, 5}, {material::wall, 0}));
      device.client.lift();
      network.run(ms(network.random().between(1, 130)));
      if (dab % 10 == 5) network.cut(device, ms(seed * 20), seed % 3 == 0);
    }
    ASSERT_TRUE(network.converges());
    EXPECT_EQ(network.world().count(material::wall), 30) << "seed " << seed;
    // A welcome says how many inputs the room has taken from this seat, in all.
    network.cut(device, 0);
    ASSERT_TRUE(network.converges());
    EXPECT_EQ(device.client.welcome().inputs_received, 60) << "seed " << seed;
    EXPECT_EQ(device.client.welcome().player, me);
  }
}

TEST(Recovery, InputsAreCountedAfreshWhenARestartedRoomsFirstWelcomeIsLost) {
  Network network(1);
  Device& device = network.join({.link = {ms(200)}});
  device.client.command(Clear{});
  ASSERT_TRUE(network.converges());
  network.restart();
  ASSERT_TRUE(network.runs_until(seconds(1), [&] { return network.room().players() == 1; }));
  network.cut(device, ms(100));
  device.client.command(Pause{});
  EXPECT_TRUE(network.converges());
}

TEST(Recovery, StrokesInAShortGapAreKeptAndInALongOneMustWait) {
  for (const bool restart : {false, true}) {
    Network network(1);
    Device& device = network.join({.link = {ms(50)}});
    if (restart) {
      network.restart();
    } else {
      network.cut(device, seconds(2));
    }
    for (const int x : {10, 19}) EXPECT_TRUE(device.client.stroke_to({x, 5}, {material::wall, 0}));
    device.client.lift();
    network.run(ms(20));
    EXPECT_EQ(device.shown().count(material::wall), 10);
    ASSERT_TRUE(network.converges());
    EXPECT_EQ(network.world().count(material::wall), 10);

    network.cut(device, seconds(20));
    network.run(max_offline_drawing_us + ms(100));
    EXPECT_FALSE(device.client.stroke_to({1, 1}, sand));
    ASSERT_TRUE(network.converges());
    EXPECT_TRUE(device.client.can_draw());
  }
}

TEST(Recovery, TheBrushOfSomeoneWhoVanishesStopsAndResumesIfTheyStillHoldIt) {
  Network network(1);
  network.join();
  Device& device = network.join();
  device.client.stroke_to({100, 10}, sand);
  network.run(ms(500));
  device.asleep_until = network.now() + seconds(4);
  EXPECT_TRUE(network.runs_until(
      seconds(2), [&] { return network.room().simulation().held_brushes().empty(); }));
  EXPECT_TRUE(network.runs_until(
      seconds(4), [&] { return !network.room().simulation().held_brushes().empty(); }));
}

TEST(Recovery, AHeavyRoomSlowsItsClockSaysSoAndSpeedsUpAgain) {
  Network network(1);
  Device& painter = start_waterfall(network, {.link = {ms(80)}});
  network.set_room_tick_cost(ms(40));
  network.run(seconds(5));
  EXPECT_NEAR(painter.client.clock().tick_us(), ms(48), ms(8));
  const int64_t late = network.room().ticks().late;
  network.run(seconds(5));
  EXPECT_EQ(network.room().ticks().late, late);
  EXPECT_TRUE(is_following(network, painter));
  network.set_room_tick_cost(0);
  network.run(seconds(3));
  EXPECT_EQ(painter.client.clock().tick_us(), normal_tick_us);
}

}  // namespace
}  // namespace sandlot
