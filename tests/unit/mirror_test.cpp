// A simulation and its mirror, as the page and its worker have.
#include <gtest/gtest.h>

#include "tests/support/lab.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

void send_mirror(Simulation& from, Simulation& to) {
  Bytes bytes;
  MirrorWriter out(bytes);
  from.write_mirror(out);
  MirrorReader in(out.written());
  to.read_mirror(in);
}

Simulation blank_like(const World& world) {
  return Simulation(World(world.rules(), world.size(), world.seed()));
}

TEST(Mirror, FollowsRandomPlayUnderEveryVersion) {
  for (const Ruleset* rules : every_version()) {
    for (uint32_t seed = 0; seed < seeds(12); ++seed) {
      RandomPlay play(seed, StepperKind::fast, *rules);
      Simulation mirror = blank_like(play.world());
      for (int frame = 0; frame < 40; ++frame) {
        for (int tick = 0; tick < frame % 5; ++tick) play.advance();
        send_mirror(play.simulation(), mirror);
        ASSERT_EQ(mirror.checksum(), play.simulation().checksum()) << "seed " << seed;
        ASSERT_EQ(mirror.held_brushes(), play.simulation().held_brushes());
        ASSERT_EQ(mirror.tick(), play.simulation().tick());
      }
    }
  }
}

TEST(Mirror, EitherEndCanTakeTheNextSteps) {
  for (const Ruleset* rules : every_version()) {
    for (uint32_t seed = 0; seed < seeds(12); ++seed) {
      RandomPlay alone(seed, StepperKind::fast, *rules);
      for (int tick = 0; tick < 100; ++tick) alone.advance();
      std::array ends{blank_like(alone.world()), blank_like(alone.world())};
      send_mirror(alone.simulation(), ends[0]);
      ends[0].cells().changes().mark_all_dirty(alone.world().layout());
      for (int turn = 0; turn < 20; ++turn) {
        Simulation& stepping = ends[turn % 2];
        for (int tick = 0; tick <= turn % 7; ++tick) {
          alone.simulation().advance();
          stepping.advance();
        }
        ASSERT_EQ(stepping.checksum(), alone.simulation().checksum())
            << rules->name() << ", seed " << seed << ", turn " << turn;
        send_mirror(stepping, ends[1 - turn % 2]);
      }
    }
  }
}

}  // namespace
}  // namespace sandlot
