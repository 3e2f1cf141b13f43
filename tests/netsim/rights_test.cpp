// What a client sees when the room will not do as it asks.
#include <gtest/gtest.h>

#include "tests/netsim/network.hpp"

namespace sandlot {
namespace {

const Brush wall{material::wall, 2};

TEST(Rights, AStrokeThatWasPredictedAndThenRefusedVanishes) {
  for (const bool offer_steps : {true, false}) {
    Network network(1, {.offer_steps = offer_steps});
    Device& device = network.join({.link = {ms(300)}});
    network.room().moderation().change_settings([](Settings& settings) { settings.locked = true; });
    device.client.stroke_to({9, 9}, wall);
    network.run(ms(50));
    EXPECT_GT(device.shown().count(material::wall), 0);
    ASSERT_TRUE(network.converges());
    EXPECT_TRUE(network.world().is_empty());
    EXPECT_FALSE(device.client.stroke_to({20, 20}, wall));
    EXPECT_EQ(news_of<Notice>(device).at(0).text, "The owner has locked drawing.");
  }
}

TEST(Rights, ABrushThatIsHeldStopsWhenItsMaterialIsBarred) {
  Network network(1);
  // Past the client, which would lift the brush by itself.
  const std::shared_ptr<Connection> peer = network.join().connection;
  network.room().receive(*peer, encode(Input{0, Stroke{{material::sand, 2}, {9, 9}, {9, 9}}}));
  network.run(seconds(1));
  network.room().moderation().change_settings(
      [](Settings& settings) { settings.materials = {{"wall"}}; });
  const int poured = network.world().count(material::sand);
  network.room().receive(*peer, encode(Input{0, Drag{{5, 0}}}));
  network.run(ms(500));
  EXPECT_GT(poured, 0);
  EXPECT_EQ(network.world().count(material::sand), poured);
}

TEST(Rights, StirringIsRefusedUnderTheClassicRules) {
  for (const Ruleset* rules : {&classic_rules(), &latest_rules()}) {
    Network network(1, {.rules = rules});
    Device& player = network.join();
    player.client.command(Shape{Figure::box, false, {rules->named().water}, {0, 100}, {255, 127}});
    ASSERT_TRUE(network.converges());
    const Checksum still = checksum(network.world());
    player.client.command(Stir{10, {100, 110}, {110, 100}});
    network.run(ms(200));
    EXPECT_EQ(checksum(network.world()) != still, rules->features().momentum);
    EXPECT_TRUE(network.converges());
  }
}

TEST(Rights, WindAndGravityAreRefusedUnderTheClassicRulesAndMayTakeAVote) {
  for (const Ruleset* rules : {&classic_rules(), &latest_rules()}) {
    Settings settings;
    settings.controls = Right::by_vote;
    Network network(1, {.settings = settings, .rules = rules});
    Device& first = network.join();
    Device& second = network.join();
    first.client.command(Blow{10, {100, 60}, {110, 60}});
    first.client.command(ChangeClimate{{0, 1}});
    network.run(ms(200));
    EXPECT_EQ(second.client.shown().air().checksum() != 0, rules->features().air);
    EXPECT_EQ(second.client.shown().climate(), Climate{});
    const std::vector<Poll> polls = news_of<Poll>(second);
    ASSERT_EQ(polls.empty(), !rules->features().air);
    if (polls.empty()) continue;
    second.client.tell(Ballot{polls.back().id, true});
    network.run(ms(200));
    EXPECT_EQ(second.client.shown().climate().gravity, 1);
  }
}

TEST(Rights, AVoteOnTheClimateChangesOnlyWhatItsBallotNames) {
  Settings settings;
  settings.controls = Right::by_vote;
  Network network(1, {.settings = settings});
  Device& first = network.join();
  Device& second = network.join();
  first.client.command(ChangeClimate{});
  network.run(ms(200));
  EXPECT_TRUE(news_of<Poll>(second).empty()) << "nobody is asked to change nothing";

  first.client.command(ChangeClimate{{.gravity = 0}});
  network.run(ms(200));
  const PollDetails ballot = news_of<PollDetails>(second).at(0);
  EXPECT_EQ(ballot.from, Climate{});
  EXPECT_EQ(ballot.to, Climate{.gravity = 0});
  network.room().controls().propose(the_host, ChangeClimate{{.wind = 5}});
  network.room().hurry();
  second.client.tell(Ballot{news_of<Poll>(first).at(0).id, true});
  network.run(ms(200));
  EXPECT_EQ(network.room().simulation().climate(), (Climate{.wind = 5, .gravity = 0}));
}

TEST(Rights, AClearGoesToAVoteUnlessThePlayerIsAlone) {
  Settings settings;
  settings.controls = Right::by_vote;
  Network network(1, {.settings = settings});
  Device& first = network.join();
  const auto draw_and_clear = [&] {
    first.client.command(Shape{Figure::box, false, wall, {0, 0}, {9, 9}});
    network.run(ms(200));
    first.client.command(Clear{});
    network.run(ms(200));
  };
  draw_and_clear();
  EXPECT_TRUE(network.world().is_empty());

  Device& second = network.join();
  for (const bool yes : {true, false}) {
    draw_and_clear();
    EXPECT_EQ(first.shown().count(material::wall), 100);
    second.client.tell(Ballot{news_of<Poll>(second).back().id, yes});
    network.run(ms(100));
    EXPECT_EQ(news_of<Poll>(first).back().outcome, yes ? Outcome::passed : Outcome::failed);
    ASSERT_TRUE(network.converges());
    EXPECT_EQ(network.world().is_empty(), yes);
  }
  draw_and_clear();
  EXPECT_NE(news_of<Notice>(first).at(0).text.find("last vote was lost"), std::string::npos);
}

TEST(Limits, AFloodOfFillsIsRefusedAndAnotherPlayerNoticesNothing) {
  Network network(1, {.size = default_room_size});
  Device& honest = network.join({.link = {ms(80)}});
  Device& flooder = network.join();
  for (int i = 0; i < 300; ++i) {
    flooder.client.command(Shape{Figure::fill, false, {Material::empty}, {}, {-5, -5}});
  }
  honest.client.command(Shape{Figure::box, false, wall, {0, 0}, {9, 9}});
  network.run(ms(150));
  EXPECT_EQ(network.world().count(material::wall), 100);
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(news_of<Notice>(flooder).at(0).text, "You are drawing too fast.");
  EXPECT_TRUE(news_of<Notice>(honest).empty());
  EXPECT_EQ(honest.client.counters().late_inputs, 0);
}

TEST(Limits, APasteThatOutrunsThePlayersRateStillLandsWhole) {
  Network network(1, {.size = default_room_size});
  Device& device = network.join();
  for (int i = 0; i < 22; ++i) {
    device.client.command(Shape{Figure::fill, false, {Material::empty}, {}, {-5, -5}});
  }
  const World clip =
      clip_from(latest_rules(), default_room_size, [](Point) { return Cell{material::wall}; });
  for (const Paste& piece : pastes_of(clip, {}, default_room_size)) device.client.command(piece);
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(network.world().count(Material::empty), 0);
}

TEST(Rights, TheRestOfAPasteIsRefusedWithItsFirstPiece) {
  Network network(1);
  Device& device = network.join();
  network.room().moderation().change_settings(
      [](Settings& settings) { settings.materials = {{"wall"}}; });
  const World clip = clip_from(latest_rules(), {200, 9}, [](Point p) {
    return Cell{p.x == 199 ? material::wood : material::wall};
  });
  for (const Paste& piece : pastes_of(clip, {}, {256, 128})) device.client.command(piece);
  ASSERT_TRUE(network.converges());
  EXPECT_TRUE(network.world().is_empty());
}

TEST(Limits, TheWidestBrushAtTheFastestHandIsNeverRefused) {
  Network network(1, {.size = default_room_size});
  Device& device = network.join({.frame_us = ms(4)});
  int x = 0;
  // Three points in each frame of a 240 Hz screen, across the world four times a second.
  device.before_frame = [&] {
    for (int i = 0; i < 3; ++i) {
      device.client.stroke_to({std::abs((x += 6) % 2000 - 1000), 300},
                              {Material::empty, max_brush_radius});
    }
  };
  network.run(seconds(4));
  EXPECT_TRUE(news_of<Notice>(device).empty());
}

}  // namespace
}  // namespace sandlot
