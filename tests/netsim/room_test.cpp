// What a room does for the people in it, and about those who misbehave, on either feed.
#include "tests/netsim/brushes.hpp"
#include "tests/netsim/network.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

class EitherFeed : public testing::TestWithParam<Feed> {
 protected:
  Network network{1, {.offer_steps = GetParam() == Feed::stepped}};
};

INSTANTIATE_TEST_SUITE_P(Room, EitherFeed, testing::Values(Feed::cells, Feed::stepped),
                         [](const auto& test) {
                           return test.param == Feed::cells ? "Cells" : "Stepped";
                         });

TEST_P(EitherFeed, TwoPaintersAndALateThirdEndOnTheRoomsWorld) {
  Device& first = network.join({.link = {ms(40), ms(10)}});
  Device& second = network.join({.link = {ms(200), ms(30)}});
  wander(first, sand, 1);
  wander(second, water, 2);
  network.run(seconds(1));
  Device& late = network.join({.link = {ms(80)}});
  stop_painting(first);
  stop_painting(second);
  ASSERT_TRUE(network.converges());
  EXPECT_GT(late.shown().count(material::sand), 500);
  for (const Device& device : network.devices()) {
    EXPECT_EQ(device.client.feed(), GetParam());
    EXPECT_EQ(device.client.players().size(), 3U);
    EXPECT_EQ(device.client.counters().repairs, 0);
    EXPECT_GT(device.client.counters().checksums_matched, 4);
  }
}

TEST_P(EitherFeed, SomeoneWhoJoinsInMidBlastNeedsNoRepairAndLearnsTheClimate) {
  Device& first = network.join({.link = {ms(40)}});
  first.client.command(ChangeClimate{{2, 1}});
  first.client.command(Shape{Figure::box, false, {material_named("tnt")}, {100, 100}, {120, 127}});
  first.client.command(Shape{Figure::box, false, {material_named("fire")}, {100, 96}, {120, 99}});
  network.run(ms(250));
  Device& late = network.join({.link = {ms(80)}});
  network.run(seconds(3));
  EXPECT_EQ(network.world().count(material_named("tnt")), 0);
  for (Device* device : {&first, &late}) {
    EXPECT_EQ(device->client.shown().climate(), (Climate{2, 1}));
    EXPECT_EQ(device->client.counters().repairs, 0);
    EXPECT_GT(device->client.counters().checksums_matched, 3);
  }
}

TEST_P(EitherFeed, APieceIsGrabbedAtOnceSeenByALateJoinerDroppedAndUndone) {
  Device& first = network.join({.link = {ms(150)}});
  first.client.command(Shape{Figure::box, false, {material::wood}, {100, 110}, {119, 127}});
  first.client.command(Handle{Handling::loosen, {110, 120}});
  ASSERT_TRUE(network.converges());
  first.client.command(Handle{Handling::grab, {110, 120}});
  first.client.command(Handle{Handling::grab, {110, 40}});
  network.run(ms(60));
  const auto is_lifted = [](const World& world) {
    return world.cell(Point{110, 127}).material == Material::empty;
  };
  EXPECT_FALSE(is_lifted(network.world()));
  EXPECT_EQ(is_lifted(first.shown()), GetParam() == Feed::stepped);
  Device& late = network.join({.link = {ms(80)}});
  network.run(seconds(2));
  EXPECT_EQ(late.shown().cell(Point{110, 40}).material, material::wood);

  first.client.command(Handle{Handling::let_go, {}});
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(late.shown().count(material::wood), 360);
  for (int steps_of_the_hand = 2; steps_of_the_hand > 0; --steps_of_the_hand)
    first.client.command(Undo{});
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(late.shown().count(material::wood), 360);
  EXPECT_EQ(late.shown().cell(Point{100, 110}).material, material::wood);
  EXPECT_TRUE(network.room().simulation().pieces().all().empty());
  first.client.command(Undo{});
  ASSERT_TRUE(network.converges());
  EXPECT_TRUE(late.shown().is_empty());
  for (const Device& device : network.devices()) EXPECT_EQ(device.client.counters().repairs, 0);
}

TEST_P(EitherFeed, TicksSixtyTimesASecondWhileSomethingMovesAndNeverAtRest) {
  Device& device = network.join();
  EXPECT_EQ(network.room().ticks().run, 0);
  wander(device, sand, 1);
  network.run(seconds(1));
  const int64_t before = network.room().ticks().run;
  network.run(seconds(3));
  EXPECT_NEAR(network.room().ticks().run - before, 180, 1);

  stop_painting(device);
  ASSERT_TRUE(network.converges());
  const int64_t ticks_run = network.room().ticks().run;
  const Tick tick = network.world().tick();
  const int64_t steps = device.client.counters().steps;
  const int64_t bytes = device.bytes_received;
  network.run(seconds(20));
  EXPECT_EQ(network.room().ticks().run, ticks_run);
  EXPECT_EQ(device.client.counters().steps, steps);
  EXPECT_LT(device.bytes_received - bytes, 20 * 50);
  network.room().update();
  EXPECT_NEAR(network.world().tick() - tick, 1200, 2);
}

TEST_P(EitherFeed, PouringDoesNotDependOnTheScreensRefreshRate) {
  std::vector<int> poured;
  for (const Micros frame_us : {33'333, 16'667, 6'944}) {
    Network alone(1, {.offer_steps = GetParam() == Feed::stepped});
    Device& device = alone.join({.frame_us = frame_us});
    device.before_frame = [&] { device.client.stroke_to({128, 8}, sand); };
    alone.run(seconds(4));
    stop_painting(device);
    ASSERT_TRUE(alone.converges());
    poured.push_back(alone.world().count(material::sand));
  }
  EXPECT_NEAR(poured[0], poured[1], poured[1] * 0.05);
  EXPECT_NEAR(poured[2], poured[1], poured[1] * 0.05);
}

TEST_P(EitherFeed, PauseStepAndClearReachEveryone) {
  Device& first = network.join({.link = {ms(60)}});
  Device& second = network.join();
  first.client.command(Pause{});
  first.client.stroke_to({10, 10}, {material::sand, 0});
  first.client.lift();
  network.run(seconds(1));
  ASSERT_TRUE(network.converges());
  EXPECT_TRUE(second.client.shown().paused());
  EXPECT_EQ(second.shown().cell(Point{10, 10}).material, material::sand);

  second.client.command(SingleStep{});
  network.run(seconds(1));
  EXPECT_EQ(first.shown().cell(Point{10, 11}).material, material::sand);

  second.client.command(Clear{});
  network.run(seconds(1));
  EXPECT_EQ(first.shown().count(material::sand), 0);
}

TEST_P(EitherFeed, CursorsFollowHoversAndStrokes) {
  Device& mover = network.join();
  const Device& watcher = network.join();
  const auto cursor = [&] {
    return watcher.client.players().at(mover.client.welcome().player).hover;
  };
  mover.client.hover({Point{7, 8}, water});
  network.run(ms(200));
  EXPECT_EQ(cursor().at, (Point{7, 8}));
  EXPECT_EQ(cursor().brush, water);
  mover.client.stroke_to({30, 9}, sand);
  network.run(ms(200));
  EXPECT_EQ(cursor().at, (Point{30, 9}));
  network.cut(mover, seconds(60));
  network.run(ms(200));
  EXPECT_EQ(watcher.client.players().size(), 1U);
}

TEST_P(EitherFeed, ABadMessageClosesItsSocketAndTouchesNothingElse) {
  Device& honest = network.join();
  const Bytes hello = encode(Hello{0, {9, 9}, {}});
  const Brush unknown{material_with_id(latest_rules().material_count()), 1};
  const std::vector<std::pair<std::vector<Bytes>, CloseCode>> cases{
      {{Bytes{}}, CloseCode::bad_message},
      {{encode(Input{0, Clear{}})}, CloseCode::bad_message},
      {{Bytes{0, 2}}, CloseCode::wrong_version},
      {{hello, hello}, CloseCode::bad_message},
      {{hello, encode(Input{0, Stroke{unknown, {}, {}}})}, CloseCode::bad_message},
      {{hello, encode(Hover{Point{}, unknown})}, CloseCode::bad_message},
      {{hello, encode(Input{0, Drop{}})}, CloseCode::bad_message},
      {{hello, Bytes{200}, encode(Input{0, Stroke{sand, {}, {}}})}, CloseCode::bad_message},
      {{}, CloseCode::too_slow},
      {{hello}, CloseCode::too_slow},
  };
  for (const auto& [messages, code] : cases) {
    const auto rogue = std::make_shared<Connection>();
    network.room().connect(rogue);
    for (const Bytes& message : messages) network.room().receive(*rogue, message);
    EXPECT_TRUE(network.runs_until(seconds(60), [&] { return rogue->closed.has_value(); }));
    EXPECT_EQ(rogue->closed, code);
  }
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(network.room().players(), 1);
  EXPECT_EQ(network.room().ticks().run, 0);
  EXPECT_FALSE(honest.connection->closed);
}

TEST(Room, ClosesASocketWhoseInputsPileUp) {
  Network network(1);
  const auto flooder = std::make_shared<Connection>();
  network.room().connect(flooder);
  network.room().receive(*flooder, encode(Hello{}));
  for (size_t i = 0; i <= max_queued_inputs; ++i) {
    EXPECT_FALSE(flooder->closed);
    network.room().receive(*flooder, encode(Input{0, Lift{}}));
  }
  EXPECT_EQ(flooder->closed, CloseCode::too_fast);
}

TEST(Room, TurnsAwayPlayersWhenFull) {
  Network network(1);
  const auto max_players_per_room = static_cast<uint64_t>(Limits{}.players);
  for (uint64_t i = 0; i <= max_players_per_room; ++i) {
    const auto peer = std::make_shared<Connection>();
    network.room().connect(peer);
    network.room().receive(*peer, encode(Hello{0, {0, i}, {}}));
    EXPECT_EQ(peer->closed,
              i < max_players_per_room ? std::nullopt : std::optional(CloseCode::full));
  }
}

TEST(Room, ClampsAStampThatIsTooFarAhead) {
  Network network(1);
  Device& device = network.join();
  network.room().receive(*device.connection,
                         encode(Input{1'000'000, Stroke{sand, {9, 9}, {9, 9}}}));
  network.room().receive(*device.connection, encode(Input{0, Lift{}}));
  network.run(ms(900));
  EXPECT_EQ(network.world().count(material::sand), 0);
  network.run(seconds(3));
  EXPECT_GT(network.world().count(material::sand), 0);
}

TEST(Room, EncodesAFrameAndAChunkOnceForEveryone) {
  Network network(1, {.offer_steps = false});
  wander(network.join(), sand, 1);
  network.run(seconds(1));
  const std::array peers{std::make_shared<Connection>(), std::make_shared<Connection>()};
  for (const uint64_t i : {0, 1}) {
    network.room().connect(peers[i]);
    network.room().receive(*peers[i], encode(Hello{0, {0, i}, {}}));
  }
  network.run(ms(200));
  int shared = 0;
  for (const SharedPacket& packet : peers[0]->unsent) {
    const auto message = decode_server_message(unpack(packet->bytes()).value_or(Bytes{})).message;
    const auto* frame = std::get_if<CellsFrame>(&message);
    if (!std::holds_alternative<Chunk>(message) && (frame == nullptr || frame->from_empty)) {
      continue;
    }
    EXPECT_EQ(std::count(peers[1]->unsent.begin(), peers[1]->unsent.end(), packet), 1);
    ++shared;
  }
  EXPECT_GT(shared, 10);
}

}  // namespace
}  // namespace sandlot
