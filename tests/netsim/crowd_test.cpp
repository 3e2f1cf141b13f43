// What a player sees of their own grains in a room too busy to predict, and what a crowd is sent.
#include <gtest/gtest.h>

#include "tests/netsim/brushes.hpp"
#include "tests/netsim/measures.hpp"

namespace sandlot {
namespace {

constexpr Size tall_room{512, 400};
constexpr Point spout{40, 6};
// Others who use this are a surprise in every frame, and put nothing in the way.
constexpr Brush harmless{Material::empty, 0, Action::heat};

DeviceSpec desktop_at(int round_trip_ms) {
  return {.link = {ms(round_trip_ms)}, .awake_cell_ns = desktop_awake_cell_ns};
}

// So slow that it cannot afford to run any moving world ahead.
DeviceSpec weak_device_at(int round_trip_ms) {
  return {.link = {ms(round_trip_ms)}, .step_us = 2'500};
}

struct Shower {
  int grains = 0;
  int front = 0;      // the lowest row
  double middle = 0;  // the mean row
};

Shower sand_in(const World& world) {
  Shower shower;
  for (int y = 0; y < world.size().height; ++y) {
    const Material* row = world.materials(world.layout().index({0, y}));
    const auto grains = static_cast<int>(std::count(row, row + world.size().width, material::sand));
    shower.grains += grains;
    shower.middle += grains * y;
    if (grains > 0) shower.front = y;
  }
  shower.middle /= std::max(shower.grains, 1);
  return shower;
}

// The sand on a player's screen in each of so many frames, of which they pour for the first few.
std::vector<Shower> film_pour(Network& network, Device& me, size_t pouring, size_t frames) {
  std::vector<Shower> film;
  me.before_frame = [&] {
    if (film.size() < pouring) me.client.stroke_to(spout, sand);
    if (film.size() == pouring) me.client.lift();
  };
  me.after_frame = [&] { film.push_back(sand_in(me.shown())); };
  network.runs_until(seconds(30), [&] { return film.size() == frames; });
  me.before_frame = me.after_frame = nullptr;
  return film;
}

// With the brush lifted, no grain comes or goes, and the sand as a whole never moves up.
void expect_smooth(const std::vector<Shower>& film, size_t from, int grains, int tolerance) {
  for (size_t frame = from; frame < film.size(); ++frame) {
    ASSERT_NEAR(film[frame].grains, grains, tolerance) << "frame " << frame;
    ASSERT_GE(film[frame].middle, film[frame - 1].middle - 1) << "frame " << frame;
  }
}

TEST(Crowd, MyGrainsFallAsTheyWouldAlone) {
  constexpr size_t frames = 55;
  // The rain of 64 is more than the floor can drain, and its lake must stay out of the sand's way.
  constexpr Size room{512, 560};
  Network quiet(1, {.size = room});
  const std::vector<Shower> alone = film_pour(quiet, quiet.join(), frames, frames);
  ASSERT_GT(alone.back().front, 300);
  for (const int painters : {8, 64}) {
    for (const int round_trip_ms : {50, 150, 400}) {
      SCOPED_TRACE(std::to_string(painters) + " painters, " + std::to_string(round_trip_ms) +
                   " ms");
      Network network(1, {.size = room});
      start_rain(network, painters);
      Device& me = network.join(desktop_at(round_trip_ms));
      const std::vector<Shower> film = film_pour(network, me, frames, frames);
      EXPECT_GT(film[0].grains, 0);
      for (size_t frame = 0; frame < frames; ++frame) {
        ASSERT_NEAR(film[frame].front, alone[frame].front, 12) << "frame " << frame;
      }
      EXPECT_GE(me.client.lead_ticks(), round_trip_ms * 6 / 100);
      EXPECT_EQ(me.client.feed(), Feed::stepped);
    }
  }
}

TEST(Crowd, AFullLeadCostsAFractionOfOneStepOfTheRoom) {
  for (const int painters : {8, 64}) {
    Network network(1, {.size = tall_room});
    start_rain(network, painters);
    Device& me = network.join(desktop_at(400));
    Device& watcher = network.join(desktop_at(400));
    wander(me, sand, 1);
    network.run(seconds(1));
    const int64_t mine = me.client.counters().awake_cells;
    const int64_t theirs = watcher.client.counters().awake_cells;
    network.run(seconds(2));
    const int64_t following = watcher.client.counters().awake_cells - theirs;
    const int64_t predicting = me.client.counters().awake_cells - mine - following;
    EXPECT_GE(me.client.lead_ticks(), 24);
    EXPECT_LT(predicting, following / (painters == 8 ? 2 : 4)) << painters << " painters";
  }
}

TEST(Crowd, NoGrainJumpsBackDoublesOrVanishesOnEitherFeed) {
  for (const bool offer_steps : {true, false}) {
    for (const int round_trip_ms : {50, 400}) {
      SCOPED_TRACE(std::to_string(round_trip_ms) + (offer_steps ? " ms, steps" : " ms, cells"));
      Network network(1, {.size = tall_room, .offer_steps = offer_steps});
      network.add_painters(2, harmless);
      Device& me = network.join(weak_device_at(round_trip_ms));
      const std::vector<Shower> film = film_pour(network, me, 30, 160);
      EXPECT_GT(film[18].front, 55);
      EXPECT_LT(me.client.shown().tick(), me.client.shown_tick());
      expect_smooth(film, 32, network.world().count(material::sand), 6);
      network.remove_painters();
      EXPECT_TRUE(network.converges());
    }
  }
}

TEST(Crowd, MyGrainsKeepFallingThroughOthersRainOnTheCellsFeed) {
  Network network(1, {.size = tall_room, .offer_steps = false});
  start_rain(network, 8);
  Device& me = network.join(desktop_at(400));
  const std::vector<Shower> film = film_pour(network, me, 10, 55);
  EXPECT_GT(film[18].front, 55);
  expect_smooth(film, 12, film[12].grains, film[12].grains / 8);
}

TEST(Crowd, MyGrainsKeepTheirSpeedWhenOthersStartToPaint) {
  Network network(1, {.size = {64, 1100}});
  Device& me = network.join({.link = {ms(400)}, .step_us = 400});
  film_pour(network, me, 10, 30);
  ASSERT_EQ(me.client.shown().tick(), me.client.shown_tick());
  network.add_painters(1, harmless);
  const std::vector<Shower> film = film_pour(network, me, 0, 90);
  EXPECT_EQ(me.client.shown().tick(), me.client.confirmed().simulation().tick());
  expect_smooth(film, 1, film[0].grains, 0);
  EXPECT_NEAR(film.back().front - film[0].front, 89 * max_cells_per_tick, 16);

  network.remove_painters();
  wander(me, sand, 1);
  EXPECT_TRUE(network.runs_until(
      seconds(10), [&] { return me.client.shown().tick() == me.client.shown_tick(); }));
}

TEST(Crowd, GrainsThatArriveLateAreNotSeenToJumpBackUp) {
  Network network(1, {.size = {64, 1100}});
  network.add_painters(1, harmless);
  Device& me = network.join(weak_device_at(100));
  me.connection->up.stall_until(network.now() + ms(300));
  me.client.stroke_to({30, 0}, {material::sand, 0});
  me.client.lift();
  int lowest = 0;
  for (const Shower& shower : film_pour(network, me, 0, 60)) {
    EXPECT_EQ(shower.grains, 1);
    EXPECT_GE(shower.front, lowest - 4);
    lowest = std::max(lowest, shower.front);
  }
  EXPECT_GT(me.client.counters().late_inputs, 0);
  EXPECT_GT(lowest, 300);
}

TEST(Crowd, GrainsLandOnAWallThatTheRoomHasNotConfirmed) {
  Network network(1, {.size = tall_room});
  network.add_painters(1, harmless);
  Device& me = network.join(weak_device_at(400));
  for (const int x : {0, 400}) me.client.stroke_to({x, 40}, {material::wall, 0});
  me.client.lift();
  const std::vector<Shower> film = film_pour(network, me, 60, 60);
  EXPECT_EQ(film[20].front, 39);
  EXPECT_EQ(film.back().front, 39);
}

TEST(Crowd, IsSentBundlesThatPlaySmoothlyAndLoseNoTick) {
  Network network(1, {.size = {1024, 64}});
  start_rain(network, 64);
  Device& watcher = network.join({.link = {ms(60)}});
  Device& tab = network.join({.link = {ms(60)}});
  std::map<Tick, int> frames_by_step;
  const auto tick = [&] { return watcher.client.confirmed().simulation().tick(); };
  watcher.after_frame = [&, last = tick()]() mutable {
    ++frames_by_step[tick() - std::exchange(last, tick())];
  };
  const int64_t bytes = watcher.bytes_received;
  for (int turn = 0; turn < 10; ++turn) {
    tab.client.set_watching(turn % 2 == 1);
    network.run(ms(307));
  }
  EXPECT_GT(frames_by_step[1], 175);
  EXPECT_LT(watcher.bytes_received - bytes, 3 * 7'000);
  EXPECT_EQ(watcher.client.players().size(), 66);
  network.remove_painters();
  EXPECT_TRUE(network.converges());
  EXPECT_EQ(network.room().feed_counters().repairs, 0);
  EXPECT_EQ(watcher.client.players().size(), 2);
}

constexpr LinkSpec forty_messages_a_second{.round_trip_us = ms(20), .message_us = ms(25)};

TEST(Feeds, AHostThatCannotWriteEveryTickSendsBundlesAndStaysCurrent) {
  Network network(1);
  Device& painter = network.join({.link = forty_messages_a_second});
  Device& watcher = network.join({.link = forty_messages_a_second});
  wander(painter, harmless, 1);
  Tick most_behind = 0;
  watcher.after_frame = [&] {
    most_behind = std::max(most_behind, network.room().simulation().tick() -
                                            watcher.client.confirmed().simulation().tick());
  };
  network.run(seconds(30));
  EXPECT_GT(most_behind, ticks_per_second / 2);
  EXPECT_LT(most_behind, 3 * ticks_per_second);
  EXPECT_EQ(watcher.client.feed(), Feed::stepped);
  EXPECT_EQ(network.room().feed_counters().repairs, 0);
}

TEST(Feeds, OneReaderThatLagsCostsTheOthersNoTick) {
  Network network(1);
  start_rain(network, 1);
  const Device& quick = network.join({.link = {ms(20)}});
  network.join({.link = forty_messages_a_second});
  const int64_t before = quick.messages_received;
  network.run(seconds(10));
  EXPECT_GE(quick.messages_received - before, 10 * ticks_per_second);
}

TEST(Feeds, ADeviceWhoseChecksumsKeepFailingTakesCellsAndStays) {
  for (const bool even_on_cells : {false, true}) {
    Network network(1);
    start_rain(network, 1);
    Device& device = network.join({.link = {ms(40)}});
    const Connection* connection = device.connection.get();
    device.after_frame = [&] {
      if (device.client.feed() == Feed::cells && !even_on_cells) return;
      device.client.confirmed().simulation().world().put(Point{9, 9}, {material::glass});
    };
    network.run(seconds(40));
    EXPECT_EQ(device.client.feed(), Feed::cells);
    EXPECT_EQ(device.connection.get(), connection);
    EXPECT_LE(device.client.counters().repairs, even_on_cells ? 12 : max_repairs_in_a_row + 1);
  }
}

TEST(Feeds, ADeviceThatDrawsThreeFramesASecondStaysCurrent) {
  Network network(1, {.size = tall_room});
  start_rain(network, 8);
  Device& device = network.join({.frame_us = ms(333), .step_us = 2'000});
  device.after_frame = [&] {
    EXPECT_LT(network.room().simulation().tick() - device.client.confirmed().simulation().tick(),
              25);
  };
  network.run(seconds(5));
  EXPECT_EQ(device.client.feed(), Feed::stepped);
}

TEST(Feeds, ADeviceWhoseFramesLeaveNoTimeForCheapStepsTakesCellsAndComesBack) {
  Network network(1, {.size = tall_room});
  start_rain(network, 8);
  Device& device = network.join({.frame_us = ms(333), .step_us = 4'000});
  const auto takes = [&](Feed feed, Micros within) {
    return network.runs_until(within, [&] { return device.client.feed() == feed; });
  };
  ASSERT_TRUE(takes(Feed::cells, seconds(4)));
  EXPECT_FALSE(takes(Feed::stepped, seconds(8)));
  EXPECT_LT(network.room().simulation().tick() - device.client.confirmed().simulation().tick(), 60);
  device.spec.frame_us = ms(16);
  EXPECT_TRUE(takes(Feed::stepped, seconds(10)));
}

}  // namespace
}  // namespace sandlot
