// Rooms under each version of the rules, and their move to the latest.

#include <gtest/gtest.h>

#include "server/formats/world_file.hpp"
#include "tests/netsim/network.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

TEST(Versions, AKineticRoomKeepsItsToolsAndPredictionAndMovesOnWithAllThatItHas) {
  const Ruleset& kinetic = *rules_named("kinetic");
  Network network(1, {.rules = &kinetic});
  Device& player = network.join({.link = {ms(200)}});
  Controls& controls = network.room().controls();
  const auto has_rejoined = [&] {
    const auto has_the_rules = [&] {
      return player.client.rules().id() == network.world().rules().id();
    };
    return network.runs_until(seconds(10), has_the_rules) && network.converges();
  };
  controls.change_pack(the_host,
                       *rules_with_pack_text(kinetic, "[material.jade]\nlike = \"stone\"\n"), {});
  ASSERT_TRUE(has_rejoined());

  const auto jade = [](const World& world) {
    return world.count(material_named("jade", world.rules()));
  };
  player.client.command(Shape{
      Figure::box, false, {material_named("jade", player.client.rules())}, {20, 118}, {39, 127}});
  player.client.command(Handle{Handling::loosen, {25, 120}});
  player.client.command(PutSign{{{5, 5}, SignKind::gauge, "kept"}});
  player.client.command(ChangeClimate{{.gravity = 2}});
  network.run(ms(60));
  EXPECT_EQ(player.client.shown().pieces().all().size(), 1U) << "it is predicted";
  ASSERT_TRUE(network.converges());
  EXPECT_EQ(player.client.feed(), Feed::stepped);

  const Simulation& room = network.room().simulation();
  Snapshot before = snapshot_of(room);
  const std::string file = write_world_file(snapshot_of(room));
  controls.move_to_latest_rules(the_host, false);
  ASSERT_EQ(room.rules().version(), latest_rules().version());
  // A checksum is of ids, and those of a pack come after the materials that the version adds.
  ASSERT_EQ(convert(before, room.rules()), "");
  EXPECT_EQ(simulation_of(snapshot_of(room)).checksum(), simulation_of(before).checksum());
  ASSERT_TRUE(has_rejoined());
  EXPECT_EQ(player.client.feed(), Feed::stepped);
  EXPECT_EQ(player.client.counters().repairs, 0);

  const Simulation loaded =
      simulation_of(read_world_or_scene(file, &latest_rules(), 0, SIZE_MAX, Packs::keep).snapshot);
  for (const Simulation* moved : {&room, &std::as_const(player.client.shown()), &loaded}) {
    EXPECT_EQ(moved->rules().id(), room.rules().id());
    EXPECT_EQ(jade(moved->world()), 200);
    EXPECT_EQ(moved->pieces().all().size(), 1U);
    EXPECT_EQ(moved->signs().all().size(), 1U);
    EXPECT_EQ(moved->climate().gravity, 2);
  }
}

// This goes when version 3 first differs from `kinetic`.
}  // namespace
}  // namespace sandlot
