// The law of history: after any play, the replay, a fork of the last moment, the room opened again
// and the room played again with nobody left out all have the live checksum.

#include <gtest/gtest.h>

#include <thread>

#include "tests/netsim/random_visitors.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

Checksum checksum_of_copy(const Simulation& simulation) {
  return simulation_of(snapshot_of(simulation)).checksum();
}

void check_history(PlayedRoom& room) {
  const Checksum live = room.checksum();
  // With only the keyframes that it cannot do without, the replay shows that the journal is whole.
  for (const bool every_keyframe : {true, false}) {
    Playback playback;
    read_replay(room.replay(), [&](Record record) {
      if (!every_keyframe && std::holds_alternative<Keyframe>(record) && playback.following())
        return;
      ASSERT_EQ(playback.take(std::move(record)), "");
      playback.step_to_end();
    });
    ASSERT_EQ(playback.mismatches(), 0) << "every keyframe: " << every_keyframe;
    ASSERT_EQ(playback.simulation()->simulation().checksum(), live) << "the replay";
  }

  const Checkpoint last = room.checkpoints().back();
  ASSERT_EQ(checksum_of_copy(Moments(room.saved()).at("r", last.id, last.ticks + 1)->simulation()),
            live)
      << "the fork";

  const RoomContents again = room.recovered();
  ASSERT_EQ(again.simulation->simulation().checksum(), live) << "the room opened again";
  ASSERT_EQ(again.recovery_notice, "");

  if (!room.room().settings().removals.empty()) return;
  const std::unique_ptr<Rewrite> rewrite = room.rewritten({});
  ASSERT_NE(rewrite, nullptr);
  ASSERT_EQ(checksum_of_copy(rewrite->simulation().simulation()), live) << "the room played again";
}

void play_a_turn(RandomVisitors& visitors) {
  PlayedRoom& room = visitors.room();
  Random& random = visitors.random();
  const int who = random.below(PlayedRoom::players);
  const int roll = random.below(100);
  if (roll < 75) {
    room.send(who, Input{0, visitors.any_command()});
  } else if (roll < 80) {
    roll < 78 ? visitors.pick_up_a_crate(who) : visitors.build_a_cart(who);
  } else if (roll < 87) {
    visitors.use_any_route(who);
  } else if (roll < 92) {
    room.leave(who);
  } else if (roll < 94) {
    room.send(1, Ping{});
    room.room().moderation().keep_areas(visitors.any_areas());
  } else if (roll < 96) {
    room.room().moderation().change_settings([&](Settings& settings) {
      settings.locked = !settings.locked && random.one_in(2);
      settings.controls = random.pick(std::array{Right::yes, Right::yes, Right::by_vote});
    });
  } else if (roll < 97) {
    room.send(who, Ballot{random.between(1, 3), true});
  } else if (roll < 99) {
    if (random.one_in(2)) room.room().shut_for_restart("the server is stopping");
    const Checksum before = room.checksum();
    ASSERT_EQ(room.recovered().simulation->simulation().checksum(), before) << "at a restart";
    room.restart();
  } else {
    try {
      room.remove_work_of(who);
    } catch (const Refusal&) {
      // They have drawn nothing.
    }
  }
  room.run(random.one_in(25) ? random.below(300) : random.below(6));
}

TEST(HistoryLaw, HoldsAfterRandomPlay) {
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    RandomVisitors visitors(seed);
    visitors.allow_runs();
    for (int turn = 1; turn <= 100; ++turn) {
      if (turn == 70 && seed % 2 == 1) {
        const CoursePlan plan{.start = Point{9, 9},
                              .goals = {{GoalKind::reach, {80, 0, 96, 64}}},
                              .inks = {{"wood", 40}}};
        for (const Command& command :
             std::array<Command, 4>{MarkCourse{plan}, Restart{}, Spawn{}, Move{go_right}})
          visitors.room().act(PlayedRoom::owner, command);
      }
      SCOPED_TRACE("seed " + std::to_string(seed) + ", by turn " + std::to_string(turn));
      ASSERT_NO_FATAL_FAILURE(play_a_turn(visitors));
      if (turn % 50 == 0) {
        ASSERT_NO_FATAL_FAILURE(check_history(visitors.room()));
      }
    }
  }
}

// Rust comes so seldom that many pages end on the checksum that they began with.
TEST(HistoryLaw, HoldsWhileSomethingSlowIsGoingOn) {
  for (uint32_t seed = 0; seed < seeds(3); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    PlayedRoom room(blank_world({48, 16}, seed));
    room.act(1, Shape{Figure::box, false, {material_named("iron")}, {0, 14}, {47, 15}});
    room.act(1, Shape{Figure::box, false, {material_named("salt-water")}, {0, 10}, {47, 13}});
    room.act(1, seed % 2 == 0 ? Command(ChangeClimate{{.speed = 16}}) : Stroke{{}, {3, 3}, {3, 3}});
    room.run(1500);
    ASSERT_GT(room.world().count(material_named("rust")), 0);
    ASSERT_NO_FATAL_FAILURE(check_history(room));
  }
}

TEST(HistoryLaw, PlayersAreToldIfARoomDidNotComeBackExactly) {
  PlayedRoom room(blank_world({48, 16}));
  room.act(1, Shape{Figure::box, false, {material::wood}, {0, 14}, {47, 15}});
  const Checkpoint last = room.checkpoints().back();
  const auto pages = std::ssize(room.saved().read("r", last.id).value_or(PackedCheckpoint{}).pages);
  room.saved().put_page("r", {last.id, pages + 1, last.ticks}, pack(JournalPage{{}, 1}));
  const RoomContents again = room.recovered();
  EXPECT_EQ(again.simulation->world().count(material::wood), 96);
  EXPECT_NE(again.recovery_notice.find("did not come back exactly"), std::string::npos);
}

TEST(HistoryLaw, ATickThatIsStillRunningIsSavedFromAnotherThread) {
  PlayedRoom room(blank_world({48, 16}));
  Recorder& recorder = room.room().recorder();
  room.run(60);
  room.act(1, Shape{Figure::box, false, {material::wood}, {0, 14}, {47, 15}});
  room.act(1, Shape{Figure::box, false, {material::wood}, {0, 12}, {47, 13}});
  recorder.wait_for([&] {
    std::jthread([&] {
      while (room.recovered_as_it_stands().simulation->world().count(material::wood) < 192)
        recorder.save_if_held_up();
    }).join();
  });
  room.run(60);
  check_history(room);
}

TEST(HistoryLaw, ARoomThatWasDearToOpenIsCheapTheNextTime) {
  PlayedRoom room(blank_world({48, 16}));
  room.act(1, Shape{Figure::box, false, {material::sand}, {0, 0}, {47, 1}});
  room.run(30);
  RoomContents contents = room.recovered();
  contents.persistence.replay_cost_us = checkpoint_interval_cost_us;
  const int64_t before = room.checkpoints().back().id;
  room.open(std::move(contents));
  room.room().update();
  EXPECT_GT(room.checkpoints().back().id, before);
  EXPECT_GT(room.checkpoints().back().keyframe_bytes, 0);
}

TEST(HistoryLaw, InputsThatAreRefusedAddNothingToIt) {
  PlayedRoom room(blank_world({48, 16}));
  room.room().moderation().change_settings([](Settings& settings) { settings.locked = true; });
  room.run(60);
  const std::string before = room.replay();
  for (int i = 0; i < 100; ++i) room.act(1, Stroke{{material::sand, 2}, {3, 3}, {9, 3}});
  EXPECT_EQ(room.replay(), before);
}

}  // namespace
}  // namespace sandlot
