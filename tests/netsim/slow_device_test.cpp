// A device too slow to run the whole room ahead: its window, its worker, and its rough cells.
#include "common/engine/readings.hpp"
#include "tests/netsim/brushes.hpp"
#include "tests/netsim/measures.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

constexpr Size workshop{256, 200};
constexpr Brush cold_air{Material::empty, 0, Action::cool};

void fill_box(Device& device, Brush brush, Point from, Point to, bool loose = false) {
  const Shape box{Figure::box, false, {brush.material}, from, to};
  ASSERT_TRUE(device.client.command(loose ? Command(LooseShape{box}) : Command(box)));
}

// The middle of all cells of a material.
Point middle_of(const World& world, Material material) {
  Point sum;
  for_each_filled(world, [&](Index at) {
    if (world.material(at) == material) sum = sum + world.layout().point(at);
  });
  const int cells = std::max(world.count(material), 1);
  return {sum.x / cells, sum.y / cells};
}

// What `look` sees in each frame while `act` is played at a round trip of 400 ms: first by a player
// who is alone and predicts the whole world, and then by one on a slow device in a busy room.
template <class Seen>
std::array<std::vector<Seen>, 2> alone_and_in_a_window(
    const std::function<void(Device&)>& build, const std::function<void(Client&, int frame)>& act,
    const std::function<Seen(const World&)>& look, size_t frames) {
  std::array<std::vector<Seen>, 2> films;
  for (const bool is_busy : {false, true}) {
    Network network(1, {.size = workshop});
    Device& me = network.join({.link = {ms(400)}, .step_us = is_busy ? 600 : 0});
    build(me);
    network.run(seconds(4));
    if (is_busy) network.add_painters(2, cold_air);
    network.run(seconds(2));
    std::vector<Seen>& film = films[is_busy ? 1 : 0];
    me.before_frame = [&] { act(me.client, static_cast<int>(film.size())); };
    me.after_frame = [&] { film.push_back(look(me.shown())); };
    network.runs_until(seconds(10), [&] { return film.size() == frames; });
    EXPECT_EQ(me.client.shown().tick() < me.client.shown_tick(), is_busy);
    me.before_frame = me.after_frame = nullptr;
    network.remove_painters();
    EXPECT_TRUE(network.converges());
  }
  return films;
}

TEST(Window, APieceFollowsTheHandAtOnceAndIsNeverSeenTwice) {
  const auto [alone, busy] = alone_and_in_a_window<std::pair<Point, int>>(
      [](Device& me) {
        fill_box(me, {material::wood}, {30, 188}, {41, 199}, true);
      },
      [](Client& client, int frame) {
        if (frame < 60) client.command(Handle{Handling::grab, {36 + 2 * frame, 194 - 2 * frame}});
        if (frame == 60) client.command(Handle{Handling::let_go, {}});
      },
      [](const World& world) {
        return std::pair(middle_of(world, material::wood), world.count(material::wood));
      },
      80);
  ASSERT_LT(alone[20].first.y, 170);
  for (size_t frame = 0; frame < busy.size(); ++frame) {
    EXPECT_EQ(busy[frame].second, 144) << "frame " << frame;
    EXPECT_NEAR(busy[frame].first.x, alone[frame].first.x, 6) << "frame " << frame;
    EXPECT_NEAR(busy[frame].first.y, alone[frame].first.y, 6) << "frame " << frame;
  }
}

TEST(Window, StirredSandFliesAtOnceAndIsKept) {
  const auto [alone, busy] = alone_and_in_a_window<std::pair<int, int>>(
      [](Device& me) {
        fill_box(me, sand, {0, 170}, {255, 199});
      },
      [](Client& client, int frame) {
        const Point at{100 + 4 * frame, 175};
        if (frame < 6) client.command(Stir{8, at, at + Point{4, -6}});
      },
      [](const World& world) {
        return std::pair(count_materials(world, {0, 0, 256, 160})[id_of(material::sand)],
                         world.count(material::sand));
      },
      70);
  ASSERT_GT(alone[12].first, 50);
  for (size_t frame = 0; frame < busy.size(); ++frame) {
    EXPECT_NEAR(busy[frame].first, alone[frame].first, 20) << "frame " << frame;
    EXPECT_NEAR(busy[frame].second, 256 * 30, 60) << "frame " << frame;
  }
}

TEST(Window, SandRunsOutAtOnceThroughAHoleThatIsErased) {
  const auto [alone, busy] = alone_and_in_a_window<int>(
      [](Device& me) {
        fill_box(me, {material::wall}, {0, 60}, {255, 61});
        fill_box(me, sand, {0, 20}, {255, 59});
      },
      [](Client& client, int frame) {
        if (frame == 0) client.stroke_to({128, 61}, {Material::empty, 4});
        if (frame == 1) client.lift();
      },
      [](const World& world) {
        return count_materials(world, {0, 64, 256, 200})[id_of(material::sand)];
      },
      60);
  ASSERT_GT(alone[20], 20);
  for (size_t frame = 0; frame < busy.size(); ++frame)
    EXPECT_NEAR(busy[frame], alone[frame], 5 + alone[frame] / 5.0) << "frame " << frame;
}

TEST(Window, WaterThatIsPouredIntoAPoolLeavesNothingHangingOverIt) {
  const auto [alone, busy] = alone_and_in_a_window<int>(
      [](Device& me) {
        fill_box(me, water, {0, 150}, {255, 199});
      },
      [](Client& client, int frame) {
        frame < 30 ? client.stroke_to({128, 20}, water) : client.lift();
      },
      [](const World& world) {
        return count_materials(world, {0, 0, 256, 120})[id_of(material::water)];
      },
      100);
  ASSERT_GT(alone[25], 150);
  for (size_t frame = 0; frame < busy.size(); ++frame)
    EXPECT_NEAR(busy[frame], alone[frame], 25) << "frame " << frame;
}

TEST(Worker, LetsADeviceStepARoomThatItsOneThreadCannot) {
  for (const bool has_worker : {false, true}) {
    Network network(1);
    start_rain(network, 4);
    Device& device = network.join({.link = {ms(80)}, .step_us = 14'000, .has_worker = has_worker});
    network.run(seconds(2));
    int new_worlds = 0;
    device.after_frame = [&, last = Tick{}]() mutable {
      const Tick tick = device.client.confirmed().simulation().tick();
      new_worlds += std::exchange(last, tick) != tick ? 1 : 0;
    };
    network.run(seconds(5));
    ASSERT_EQ(device.client.feed(), has_worker ? Feed::stepped : Feed::cells);
    EXPECT_EQ(device.client.counters().repairs, 0);
    if (!has_worker) continue;
    EXPECT_GE(new_worlds, 5 * 58);
    EXPECT_GT(device.client.counters().checksums_matched, 12);
  }
}

TEST(Worker, HasTheStepsOnlyWhileTheyAreDearAndCanFailAtAnyTime) {
  Network network(1);
  start_rain(network, 4);
  Device& device = network.join({.link = {ms(80)}, .has_worker = true});
  const auto worker_steps_at = [&](Micros step_us) {
    device.spec.step_us = step_us;
    network.run(seconds(2));
    const int64_t before = device.client.counters().worker_steps;
    network.run(seconds(1));
    return device.client.counters().worker_steps - before;
  };
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(worker_steps_at(200), 0);
    EXPECT_NEAR(worker_steps_at(5'000), 60, 3);
  }
  ASSERT_TRUE(network.runs_until(seconds(1), [&] { return !device.answers.empty(); }));
  device.answers.clear();
  device.client.worker().set_present(false);
  EXPECT_EQ(worker_steps_at(5'000), 0);
  network.remove_painters();
  EXPECT_TRUE(network.converges());
  EXPECT_EQ(device.client.counters().repairs, 0);
}

TEST(Worker, IsNotStartedForOneSlowStep) {
  Network network(1);
  Device& device = network.join({.link = {ms(80)}, .has_worker = true});
  network.run(seconds(1));
  device.spec.step_us = 30'000;
  device.after_frame = [&] {
    if (device.client.counters().steps > 0) device.spec.step_us = 100;
  };
  fill_box(device, {material::sand}, {20, 20}, {60, 40});
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(device.client.counters().worker_steps, 0);
}

TEST(SeldomPasses, WhatWasPredictedWithoutThemIsPutRightWheneverTheyCome) {
  for (int delay_ms = 0; delay_ms <= 300; delay_ms += 20) {
    Network network(1);
    Device& device = network.join({.link = {ms(80)}, .has_seldom_passes = false});
    network.run(seconds(1));
    fill_box(device, {material::wall}, {44, 48}, {46, 52});
    fill_box(device, {*latest_rules().find("piston-right")}, {30, 48}, {34, 52});
    network.run(ms(delay_ms));
    device.spec.has_seldom_passes = true;
    EXPECT_TRUE(network.converges()) << delay_ms;
  }
}

TEST(Worker, FindsACellThatIsWrongInAMovingRoom) {
  Network network(1);
  start_rain(network, 1);
  Device& device = network.join({.link = {ms(80)}, .step_us = 5'000, .has_worker = true});
  device.client.confirmed().simulation().world().put(Point{9, 100}, {material::glass});
  network.run(seconds(3));
  EXPECT_EQ(device.client.counters().repairs, 1);
  EXPECT_EQ(device.shown().count(material::glass), 0);
}

const DeviceSpec cannot_step{.link = {ms(80)}, .step_us = 40'000, .has_worker = true};

TEST(ViewFeed, GivesASteadyRateOfFramesInFewBytesWhateverIsInView) {
  Network network(1, {.size = {1024, 576}});
  start_rain(network, 12);
  Device& phone = network.add(cannot_step);
  Device& laptop = network.add(cannot_step);
  phone.client.set_view({300, 0, 630, 576});
  laptop.client.set_view({0, 0, 1024, 576});
  network.run(seconds(3));
  std::map<Device*, int> new_worlds;
  for (Device& device : network.devices()) {
    device.bytes_received = 0;
    device.after_frame = [&, self = &device, last = Tick{}]() mutable {
      const Tick tick = self->client.confirmed().simulation().tick();
      new_worlds[self] += std::exchange(last, tick) != tick ? 1 : 0;
    };
  }
  network.run(seconds(3));
  for (Device& device : network.devices()) {
    EXPECT_EQ(device.client.feed(), Feed::cells);
    EXPECT_GE(new_worlds[&device], 3 * 25);
    EXPECT_LT(device.bytes_received, 3 * 140'000);
    const Rect seen{320, 0, 600, 576};
    const int water_in_room = count_materials(network.world(), seen)[id_of(material::water)];
    EXPECT_NEAR(count_materials(device.shown(), seen)[id_of(material::water)], water_in_room,
                water_in_room / 5.0);
  }
  network.remove_painters();
  EXPECT_TRUE(network.converges());
  EXPECT_EQ(network.room().feed_counters().repairs, 0);
}

TEST(ViewFeed, GivesTrueReadingsOfWhatIsOutOfView) {
  Network network(1, {.size = {1024, 300}, .offer_steps = false});
  start_rain(network, 12);
  Device& device = network.join({.link = {ms(40)}, .step_us = 40'000});
  device.client.set_view({0, 0, 200, 300});
  const Sign thermometer{{900, 250}, SignKind::thermometer};
  const Rect counted{700, 0, 1000, 300};
  fill_box(device, {material_named("lava")}, {880, 240}, {920, 260});
  device.client.command(PutSign{thermometer});
  device.before_frame = [&] { device.client.shown_counts(counted); };
  network.run(seconds(1));

  struct Truth {
    std::optional<int64_t> reading;
    int water_in_world = 0;
    int water_in_area = 0;
  };
  std::map<Tick, Truth> truths;
  int compared = 0;
  network.runs_until(seconds(1), [&] {
    const Simulation& room = network.room().simulation();
    if (!truths.contains(room.tick())) {
      truths[room.tick()] = {reading_of(room, thermometer), room.world().count(material::water),
                             count_materials(room.world(), counted)[id_of(material::water)]};
    }
    const Tick tick = device.client.confirmed().simulation().tick();
    if (!device.client.confirmed().rough() || device.client.shown().tick() != tick) return false;
    if (const auto truth = truths.extract(tick)) {
      const auto [reading, in_world, in_area] = truth.mapped();
      EXPECT_EQ(device.client.shown_reading(thermometer), reading);
      EXPECT_EQ(device.client.shown_counts(anywhere)[id_of(material::water)], in_world);
      EXPECT_NEAR(device.client.shown_counts(counted)[id_of(material::water)], in_area,
                  in_area / 20.0);
      ++compared;
    }
    return false;
  });
  EXPECT_GT(compared, 20);
}

TEST(ViewFeed, IsExactInEveryTickWhileLittleChanges) {
  Network network(1, {.offer_steps = false});
  Device& painter = network.join();
  Device& watcher = network.join();
  watcher.client.set_view({0, 0, 50, 50});
  network.run(seconds(1));
  wander(painter, {material::sand, 1}, 1);
  watcher.after_frame = [&] { ASSERT_FALSE(watcher.client.confirmed().rough()); };
  const ClientCounters before = watcher.client.counters();
  network.run(seconds(3));
  EXPECT_GT(watcher.client.counters().deltas - before.deltas, 3 * 55);
  EXPECT_GE(watcher.client.counters().checksums_matched - before.checksums_matched, 5);
}

TEST(ViewFeed, APieceFollowsMyHandOverRoughCells) {
  Network network(1, {.size = {1024, 300}, .offer_steps = false});
  start_rain(network, 8);
  Device& me = network.join({.link = {ms(400)}, .awake_cell_ns = desktop_awake_cell_ns});
  me.client.set_view({0, 0, 1024, 300});
  fill_box(me, {material::wall}, {0, 299}, {80, 299});
  fill_box(me, {material::glass}, {30, 287}, {41, 298}, true);
  network.run(seconds(2));
  ASSERT_TRUE(me.client.confirmed().rough());
  const auto hand_at = [](int frame) { return Point{36, 294 - 2 * frame}; };
  int frame = 0;
  me.before_frame = [&] { me.client.command(Handle{Handling::grab, hand_at(frame)}); };
  me.after_frame = [&] {
    if (++frame < 60) return;
    EXPECT_NEAR(middle_of(me.shown(), material::glass).y, hand_at(frame).y, 16) << frame;
    EXPECT_NEAR(me.shown().count(material::glass), 144, 16) << frame;
  };
  network.runs_until(seconds(5), [&] { return frame == 120; });
}

TEST(ViewFeed, MyGrainsKeepFallingOverRoughCells) {
  Network network(1, {.size = {512, 560}, .offer_steps = false});
  start_rain(network, 8);
  Device& me = network.join({.link = {ms(400)}, .awake_cell_ns = desktop_awake_cell_ns});
  me.client.set_view({0, 0, 512, 560});
  network.run(seconds(2));
  ASSERT_TRUE(me.client.confirmed().rough());
  std::vector<std::pair<int, int>> film;  // the grains, and their mean row
  me.before_frame = [&] {
    film.size() < 10 ? me.client.stroke_to({40, 6}, sand) : me.client.lift();
  };
  me.after_frame = [&] {
    film.emplace_back(me.shown().count(material::sand), middle_of(me.shown(), material::sand).y);
  };
  network.runs_until(seconds(5), [&] { return film.size() == 70; });
  for (size_t frame = 12; frame < film.size(); ++frame) {
    EXPECT_NEAR(film[frame].first, film[11].first, film[11].first / 4.0) << "frame " << frame;
    EXPECT_GE(film[frame].second, film[frame - 1].second - 10) << "frame " << frame;
  }
  EXPECT_GT(film.back().second, 350);
}

}  // namespace
}  // namespace sandlot
