// Characters and runs in a room: what players see of them, who may have one, and which runs count.
#include "common/scene/courses.hpp"
#include "common/sync/cast.hpp"
#include "server/store/times.hpp"
#include "tests/netsim/brushes.hpp"
#include "tests/netsim/played_room.hpp"
#include "tests/support/solutions.hpp"

namespace sandlot {
namespace {

struct Screen {
  explicit Screen(Device& shown_on) : device(shown_on) {
    device.after_frame = [this] {
      cast.update(device.client);
      if (on_frame) on_frame();
    };
  }
  // In parts of a cell.
  Point place_of(const Device& player) const {
    const Actor* actor = cast.of(player.client.welcome().player);
    return actor != nullptr ? actor->drawn_at() : Point{};
  }

  Device& device;
  Cast cast;
  std::function<void()> on_frame;
};

TEST(Cast, MyCharacterAnswersInTheNextFrameAndIsNeverCorrectedAlone) {
  for (const bool offer_steps : {true, false}) {
    // The slow device can afford no lead.
    for (const Micros step_us : {0, 6000}) {
      SCOPED_TRACE(std::string(offer_steps ? "steps, " : "cells, ") + std::to_string(step_us));
      Network network(1, {.offer_steps = offer_steps});
      Screen me(network.join({.link = {ms(400)}, .step_us = step_us}));
      me.device.client.command(Spawn{{128, 127}});
      network.run(seconds(2));
      for (const Buttons buttons : {go_right, go_up, go_left, go_up}) {
        const Point before = me.place_of(me.device);
        std::vector<Point> frames;
        me.on_frame = [&] { frames.push_back(me.place_of(me.device)); };
        me.device.client.hold_buttons(buttons);
        network.run(ms(500));
        EXPECT_NE(frames.front(), before);
        me.device.client.hold_buttons(0);
        network.run(ms(700));
      }
      me.on_frame = {};
      EXPECT_EQ(me.cast.corrections().count, 0);
      EXPECT_TRUE(network.converges());
    }
  }
}

TEST(Cast, OthersMoveSmoothlyOnEitherFeed) {
  for (const bool offer_steps : {true, false}) {
    Network network(1, {.offer_steps = offer_steps});
    Screen me(network.join({.link = {ms(200), ms(30)}}));
    Device& other = network.join({.link = {ms(100)}});
    other.client.command(Spawn{{128, 127}});
    network.run(seconds(1));
    Point last = me.place_of(other);
    int longest = 0;
    me.on_frame = [&] {
      const Point now = me.place_of(other);
      longest = std::max(longest, std::abs(now.x - std::exchange(last, now).x));
    };
    for (const Buttons buttons : {go_right, go_left, go_right, Buttons{0}}) {
      other.client.hold_buttons(buttons);
      network.run(ms(600));
    }
    EXPECT_GT(last.x, 140 * parts_per_cell);
    EXPECT_LT(longest, 3 * parts_per_cell) << offer_steps;
  }
}

TEST(ViewFeed, SendsLittleForCharactersAndIsExactOnceTheyRest) {
  for (const bool in_water : {false, true}) {
    Network network(1, {.offer_steps = false});
    Device& watcher = network.join({.link = {ms(80)}});
    watcher.client.set_view({0, 0, 256, 128});
    Device& runner = network.join();
    if (in_water)
      runner.client.command(Shape{Figure::box, false, {material::water}, {0, 122}, {99, 127}});
    runner.client.command(Spawn{{20, 127}});
    for (const Buttons buttons : {go_right, Buttons{go_right | go_up}, go_left}) {
      runner.client.hold_buttons(buttons);
      network.run(ms(600));
      if (!in_water) {
        EXPECT_EQ(watcher.shown().count(latest_rules().named().body), 0);
      }
    }
    runner.client.hold_buttons(0);
    EXPECT_TRUE(network.converges(seconds(120)));
    EXPECT_EQ(watcher.client.counters().repairs, 0);
  }
}

TEST(CharactersInARoom, MakeAndLoseNoMatterWhenTheirWorkIsUndone) {
  Network network(1);
  Device& player = network.join({.link = {ms(80)}});
  const auto act = [&](const Command& command, int times = 1) {
    for (int i = 0; i < times; ++i) {
      ASSERT_TRUE(player.client.command(command));
      network.run(ms(100));
    }
  };
  const auto load = [&] { return player.client.shown().characters().all().at(0).load_cells; };
  act(Shape{Figure::box, false, {material::sand}, {0, 120}, {255, 127}});
  act(Shape{Figure::box, false, {material::wood}, {103, 100}, {140, 119}});
  act(Spawn{{100, 119}});
  const int sand = network.world().count(material::sand);
  const int wood = network.world().count(material::wood);

  act(Wield{Wielding::suck, {-20, 9}});
  ASSERT_GT(load(), 0);
  act(Undo{});
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(load(), 0);
  EXPECT_EQ(network.world().count(material::sand), sand);
  const Wield squirt{Wielding::squirt, {-20, -20}};
  for (const Command& command : std::vector<Command>{Redo{}, squirt, Undo{}, Redo{}, Undo{}}) {
    act(command);
    ASSERT_TRUE(network.converges());
    EXPECT_GT(load(), 0);
    EXPECT_EQ(network.world().count(material::sand) + load(), sand);
  }
  // The brush has nothing to do with the tank.
  const int carried = load();
  act(Shape{Figure::box, false, {material::sand}, {200, 110}, {210, 119}});
  act(Undo{});
  act(Redo{});
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(load(), carried);

  player.client.hold_buttons(go_right);
  act(Wield{Wielding::dig, {9, 0}});
  act(Wield{Wielding::dig, {9, 0}, true}, 5);
  player.client.hold_buttons(0);
  ASSERT_GT(network.room().simulation().characters().all().at(0).feet().x, 108);
  act(Undo{});
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(network.world().count(material::wood), wood);
  EXPECT_EQ(player.client.counters().repairs, 0);
}

TEST(CharactersInARoom, LeaveNoBodyBehindInAPause) {
  PlayedRoom room(blank_world({96, 64}));
  room.act(1, Spawn{{20, 63}});
  room.act(PlayedRoom::owner, Pause{true});
  const Material body = room.world().rules().named().body;
  ASSERT_EQ(room.world().count(body), 27);
  room.act(1, Leave{});
  EXPECT_EQ(room.world().count(body), 0);
}

TEST(CharactersInARoom, OutlastAShortCutAndGoWithTheirPlayer) {
  Network network(1);
  network.join();
  Device& player = network.join();
  const std::vector<Character>& all = network.room().simulation().characters().all();
  player.client.command(Spawn{{20, 127}});
  player.client.hold_buttons(go_right);
  network.run(ms(300));
  network.cut(player, seconds(2));
  network.run(seconds(1));
  ASSERT_EQ(all.size(), 1U);
  EXPECT_EQ(all[0].buttons, 0);
  EXPECT_TRUE(network.runs_until(seconds(4), [&] { return all[0].buttons == go_right; }));
  network.cut(player, seconds(100));
  EXPECT_TRUE(network.runs_until(seconds(8), [&] { return all.empty(); }));
}

TEST(CharactersInARoom, KeepToTheOwnersBarsAndFences) {
  PlayedRoom room(blank_world({96, 64}));
  const auto has_one = [&] { return !room.simulation().characters().all().empty(); };
  const auto change = [&](auto what) { room.room().moderation().change_settings(what); };
  room.act(PlayedRoom::owner, Shape{Figure::box, false, {material::sand}, {0, 56}, {95, 63}});
  room.act(1, Spawn{{20, 55}});
  room.room().moderation().keep_areas({{{0, 0, 96, 64}, ""}});
  for (const Wielding use : {Wielding::dig, Wielding::suck}) room.act(1, Wield{use, {0, 9}});
  EXPECT_EQ(room.world().count(material::sand), 768);

  room.room().moderation().keep_areas({});
  room.act(1, Wield{Wielding::suck, {9, 9}});
  const int left = room.world().count(material::sand);
  EXPECT_LT(left, 768);
  change([](Settings& settings) { settings.materials.emplace(1, "wall"); });
  room.act(1, Wield{Wielding::squirt, {9, -9}});
  EXPECT_EQ(room.world().count(material::sand), left);
  change([](Settings& settings) { settings.materials.reset(); });
  room.act(1, Undo{});
  EXPECT_EQ(room.world().count(material::sand), 768);

  ASSERT_TRUE(has_one());
  change([](Settings& settings) { settings.barred_tools = {Tool::character}; });
  room.run(2);
  room.act(1, Spawn{{20, 55}});
  EXPECT_FALSE(has_one());
}

TEST(CharactersInARoom, ARemovalTakesWhatOneHasDug) {
  PlayedRoom room(blank_world({96, 64}));
  room.act(PlayedRoom::owner, Shape{Figure::box, false, {material::wood}, {0, 56}, {95, 63}});
  room.act(1, Spawn{{20, 55}});
  room.act(1, Wield{Wielding::dig, {0, 9}});
  ASSERT_LT(room.world().count(material::wood), 768);
  ASSERT_TRUE(room.remove_work_of(1));
  EXPECT_EQ(room.world().count(material::wood), 768);
  EXPECT_TRUE(room.simulation().characters().all().empty());
}

// A room that began as the course with the crates.
class CourseRoom : public PlayedRoom {
 public:
  CourseRoom() : PlayedRoom(blank_world({64, 64})) {
    Settings settings = open_to_all();
    settings.maker = visitor(owner).player;
    settings.lineage.remix_of = "crates";
    open({std::make_unique<TaggedSimulation>(course_snapshot(*find_course("crates"))), settings});
  }
  // `meddle` is called once, a second into the run.
  void solve(const std::function<void()>& meddle = [] {}) {
    act(owner, Restart{});
    act(owner, Spawn{});
    int ticks = 0;
    play_solution("crates", {simulation().characters().all().front().player,
                             [this]() -> const Simulation& { return simulation(); },
                             [this](const Command& command) {
                               send(owner, Input{0, command});
                             },
                             [&] {
                               run(1);
                               if (++ticks == ticks_per_second) meddle();
                             }});
    ASSERT_TRUE(simulation().course().is_in(RunPhase::over));
  }
};

TEST(BuiltInCourses, ATimeIsKeptWithAReplayThatReachesTheFlag) {
  CourseRoom room;
  room.solve([&] {
    for (const Command& cheat :
         std::array<Command, 3>{Pause{}, Undo{}, ChangeClimate{{.speed = 1}}})
      room.send(PlayedRoom::owner, Input{0, cheat});
  });
  const std::vector<CourseTime> times = times_of(room.saved(), "crates");
  ASSERT_EQ(times.size(), 1U);
  const FinishedRun run = run_of_time(room.saved(), "crates", times[0].id).value_or(FinishedRun{});
  const Snapshot start = course_snapshot(*find_course("crates"));
  Playback playback;
  for (Record record : {unpack_record(run.header).value_or(Record()),
                        Record(Keyframe{encode_snapshot(start.world, start.parts)}),
                        unpack_record(run.page).value_or(Record())})
    ASSERT_EQ(playback.take(std::move(record)), "");
  playback.step_to_end();
  const CourseRun played = playback.simulation()->simulation().course().run.value_or(CourseRun{});
  ASSERT_EQ(played.finishers.size(), 1U);
  EXPECT_EQ(played.finishers[0].ticks, times[0].ticks);
}

TEST(BuiltInCourses, NoTimeIsMadeWithHelpOrInAChangedWorld) {
  CourseRoom helped;
  helped.solve([&] {
    helped.send(1, Input{0, Spawn{}});
    helped.send(1, Input{0, Leave{}});
  });
  EXPECT_TRUE(times_of(helped.saved(), "crates").empty());

  CourseRoom changed;
  changed.act(PlayedRoom::owner, EndRun{});
  changed.act(PlayedRoom::owner, Shape{Figure::box, false, {material::wall}, {1, 1}, {2, 2}});
  changed.solve();
  EXPECT_TRUE(times_of(changed.saved(), "crates").empty());
}

}  // namespace
}  // namespace sandlot
