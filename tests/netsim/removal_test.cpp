// Taking a vandal's work out of a room by playing its history again.

#include <gtest/gtest.h>

#include "tests/netsim/played_room.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

class Removing : public testing::Test {
 protected:
  static constexpr int owner = PlayedRoom::owner;
  static constexpr int vandal = 1;
  static constexpr int bystander = 2;

  Removing() {
    box(owner, "wood", {10, 40}, {49, 63});
    room.run(5);
  }

  void box(int who, std::string_view material, Point from, Point to) {
    room.act(who, Shape{Figure::box, false, {material_named(material)}, from, to});
  }
  // In a way that taking out the vandal's cells would not mend.
  void wreck() { room.act(vandal, Clear{}); }
  int count(std::string_view material) { return room.world().count(material_named(material)); }
  // Restores the world from just before the last restore, as "Take it back" does.
  void take_back_restore() {
    const std::vector<Checkpoint> all = room.checkpoints();
    const auto last = std::find_if(all.rbegin(), all.rend(), [](const Checkpoint& checkpoint) {
      return checkpoint.occasion == Occasion::before_restore;
    });
    room.restore(owner, {last->id, 0});
  }

  static constexpr int wood = 40 * 24;
  PlayedRoom room{blank_world({128, 64})};
};

TEST_F(Removing, GoesThroughARestoreThatWasTakenBack) {
  wreck();
  box(bystander, "glass", {100, 10}, {104, 14});
  room.restore(owner, {room.checkpoints().front().id, 0});
  take_back_restore();
  ASSERT_EQ(count("wood"), 0);
  ASSERT_TRUE(room.remove_work_of(vandal));
  EXPECT_EQ(count("wood"), wood);
  EXPECT_EQ(count("glass"), 25);
}

TEST_F(Removing, GoesThroughARestoreOfAMomentBetweenCheckpoints) {
  wreck();
  box(bystander, "glass", {100, 10}, {104, 14});
  const Checkpoint last = room.checkpoints().back();
  box(bystander, "gold", {110, 10}, {114, 14});
  room.restore(owner, {last.id, last.ticks});
  ASSERT_TRUE(room.remove_work_of(vandal));
  EXPECT_EQ(count("wood"), wood);
  EXPECT_EQ(count("glass"), 25);
  EXPECT_EQ(count("gold"), 0);
}

TEST_F(Removing, FollowsARestoreThatIsMadeWhileItIsBeingWorkedOut) {
  wreck();
  const Checkpoint last = room.checkpoints().back();
  box(bystander, "gold", {110, 10}, {114, 14});
  const Author author =
      room.room().removals().author_named(PlayedRoom::visitor(vandal).player).author;
  const std::unique_ptr<Rewrite> rewrite = room.rewritten({{author, RemovalMethod::replay}});
  room.restore(owner, {last.id, last.ticks});
  room.saved();
  ASSERT_EQ(rewrite->run(seconds(100)), Rewrite::State::caught_up);
  EXPECT_EQ(rewrite->simulation().world().count(material::wood), wood);
  EXPECT_EQ(rewrite->simulation().world().count(material_named("gold")), 0);
}

TEST_F(Removing, LeavesOutTheirOwnRestoreAndLoad) {
  room.restore(vandal, {room.checkpoints().front().id, 0});
  box(bystander, "glass", {100, 10}, {104, 14});
  room.room().controls().load(PlayedRoom::visitor(vandal),
                              std::make_shared<const Snapshot>(Snapshot{blank_world({128, 64})}));
  box(bystander, "gold", {110, 10}, {114, 14});
  ASSERT_EQ(count("wood") + count("glass"), 0);
  ASSERT_TRUE(room.remove_work_of(vandal));
  EXPECT_EQ(count("wood"), wood);
  EXPECT_EQ(count("glass") + count("gold"), 50);
}

TEST_F(Removing, LeavesOutWhatTheyPressed) {
  box(owner, "tnt", {50, 56}, {57, 63});
  box(owner, "wire", {58, 63}, {69, 63});
  box(owner, "button", {70, 62}, {71, 63});
  box(owner, "toggle", {120, 62}, {121, 63});
  room.run(30);
  const World before = room.world();
  room.act(vandal, Press{{70, 62}});
  room.act(vandal, Press{{120, 62}});
  room.run(120);
  ASSERT_EQ(count("tnt"), 0);
  ASSERT_TRUE(room.remove_work_of(vandal));
  EXPECT_TRUE(same_cells(room.world(), before));
}

TEST_F(Removing, LeavesOutTheirSpeedAndKeepsWhatOthersSetSince) {
  room.room().controls().propose(PlayedRoom::visitor(vandal), ChangeClimate{{.speed = 1}});
  room.run(2);
  room.act(owner, ChangeClimate{{.gravity = 2, .speed = 1}});
  ASSERT_TRUE(room.remove_work_of(vandal));
  EXPECT_EQ(room.simulation().climate(), Climate{.gravity = 2});
}

TEST_F(Removing, KnowsAScriptWithNoSecretByItsAddress) {
  const Visitor script{.address = "somewhere"};
  room.room().controls().load(script,
                              std::make_shared<const Snapshot>(Snapshot{blank_world({128, 64})}));
  const Author author = room.room().removals().author_named(script.address).author;
  EXPECT_EQ(
      room.rewritten({{author, RemovalMethod::replay}})->simulation().world().count(material::wood),
      wood);
  room.room().moderation().change_person(script.address,
                                         [](Person& person) { person.banned = true; });
  EXPECT_THROW(room.room().controls().propose(script, Clear{}), Refusal);
}

TEST_F(Removing, KnowsSomeoneWhoOnlySpoke) {
  room.send(vandal, Say{"something rude"});
  room.leave(vandal);
  room.restart();
  const Fingerprint player = PlayedRoom::visitor(vandal).player;
  room.room().moderation().change_person(player, [](Person& person) { person.banned = true; });
  room.room().removals().remove_chat_of(player);
  EXPECT_TRUE(room.room().settings().chat.lines.empty());
}

// The vandal's own pieces come first, so that Box2D has other bodies, in another order, without
// them.
TEST(RemovingFarAway, LeavesABystandersPileJustAsItFell) {
  for (uint32_t seed = 0; seed < seeds(4); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    PlayedRoom room(blank_world({512, 128}, seed));
    room.act(PlayedRoom::owner, Shape{Figure::box, false, {material::wall}, {200, 0}, {300, 127}});
    for (int crate = 0; crate < 24; ++crate) {
      const int who = 1 + crate % 2;
      const Point corner{(who == 1 ? 60 : 400) + random.below(25), 4};
      room.act(who, Shape{Figure::box,
                          false,
                          {material::wood},
                          corner,
                          corner + Point{4, 4} + random.point({14, 6})});
      room.act(who, Handle{Handling::loosen, corner});
      room.run(9);
      // After a restart Box2D has none of its contacts, which a second run of it would not know.
      if (crate == 15) room.restart();
    }
    room.run(200);
    const Rect theirs{301, 0, 512, 128};
    const World before = clip_of(room.world(), theirs);
    ASSERT_TRUE(room.remove_work_of(1));
    EXPECT_TRUE(same_cells(clip_of(room.world(), theirs), before));
    EXPECT_EQ(room.world().count(material::wood), before.count(material::wood));
  }
}

}  // namespace
}  // namespace sandlot
