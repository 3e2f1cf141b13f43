// Joints through a whole room: undo, restarts, removals and both feeds.
#include "tests/netsim/measures.hpp"
#include "tests/netsim/played_room.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

// A car whose wheels touch the floor of a world 64 high.
std::vector<Command> commands_for_a_car(int left, Handling axle = Handling::motor) {
  std::vector<Command> commands{
      Shape{Figure::box, false, {material::wood}, {left, 41}, {left + 50, 48}}};
  for (const int x : {left + 10, left + 40})
    commands.emplace_back(
        Shape{Figure::ellipse, false, {material_named("coal")}, {x - 7, 49}, {x + 7, 63}});
  for (const int x : {left + 10, left + 40}) commands.emplace_back(Handle{axle, {x, 56}});
  return commands;
}

std::vector<std::array<Point, 2>> ends_in(const Simulation& simulation) {
  std::vector<std::array<Point, 2>> ends;
  for (const Joint& joint : simulation.joints().all()) ends.push_back(joint.ends);
  return ends;
}

int hub_x(const Simulation& simulation) { return simulation.joints().all().at(0).ends[0].x; }

TEST(JointsInARoom, ACarGoesOnAfterARestartAndAfterAVandalIsRemoved) {
  PlayedRoom room(blank_world({600, 64}));
  for (const Command& command : commands_for_a_car(10)) room.act(1, command);
  room.run(30);
  room.restart();
  const int restarted_at = hub_x(room.simulation());
  room.run(30);
  EXPECT_GT(hub_x(room.simulation()), restarted_at + 20);

  room.act(2, Shape{Figure::box, false, {}, {0, 50}, {599, 63}});
  room.run(30);
  ASSERT_TRUE(room.simulation().joints().all().empty());
  const Author vandal = room.room().settings().person(PlayedRoom::visitor(2).player)->author;
  const auto rewrite = room.rewritten({{.author = vandal}});
  ASSERT_NE(rewrite, nullptr);
  EXPECT_EQ(rewrite->simulation().simulation().joints().all().size(), 2U);
  EXPECT_GT(hub_x(rewrite->simulation().simulation()), restarted_at + 50);
}

TEST(JointsInARoom, UndoPutsACarBackWholeAfterAThrowOrAnErasedWheel) {
  PlayedRoom room(blank_world({300, 64}));
  for (const Command& command : commands_for_a_car(10, Handling::pin)) room.act(1, command);
  room.run(120);
  const auto parked = ends_in(room.simulation());
  ASSERT_EQ(parked.size(), 2U);

  room.act(1, Handle{Handling::grab, {35, 44}});
  room.act(1, Handle{Handling::grab, {200, 10}});
  room.run(60);
  room.act(1, Lift{});
  room.run(60);
  ASSERT_GT(hub_x(room.simulation()), 120);
  room.act(PlayedRoom::owner, Pause{true});
  room.act(1, Undo{});
  EXPECT_EQ(ends_in(room.simulation()), parked);

  room.act(1, Shape{Figure::box, false, {}, {0, 49}, {30, 63}});
  ASSERT_EQ(room.simulation().joints().all().size(), 1U);
  room.act(1, Undo{});
  EXPECT_EQ(ends_in(room.simulation()), parked);
  room.act(PlayedRoom::owner, Pause{false});
  room.run(60);
  EXPECT_EQ(room.simulation().joints().all().size(), 2U);
}

TEST(JointsInARoom, AGuestCannotDriveCutOrTieWhatIsProtected) {
  PlayedRoom room(blank_world({200, 64}));
  room.act(PlayedRoom::owner, Pause{true});
  for (const Command& command : commands_for_a_car(10)) room.act(PlayedRoom::owner, command);
  room.act(PlayedRoom::owner, Shape{Figure::box, false, {material::wood}, {150, 40}, {160, 50}});
  room.act(PlayedRoom::owner, Join{JointKind::rope, {58, 44}, {152, 44}});
  room.room().moderation().keep_areas({{{0, 0, 80, 64}, ""}});
  const Checksum before = room.checksum();
  for (const Joint& joint : std::vector(room.simulation().joints().all()))
    room.act(1, Drive{joint.id, {}, -1});
  room.act(1, Stroke{{Material::empty, 3}, {100, 30}, {100, 60}});
  room.act(1, Join{JointKind::spring, {30, 44}, {155, 48}});
  EXPECT_EQ(room.checksum(), before);
}

TEST(JointsInARoom, AreSeenOnEitherFeedByWhoeverJoinsLate) {
  for (const bool offer_steps : {true, false}) {
    Network network(1, {.size = {400, 64}, .offer_steps = offer_steps});
    Device& driver = network.join({.link = {ms(150)}});
    for (const Command& command : commands_for_a_car(10))
      ASSERT_TRUE(driver.client.command(command));
    network.run(seconds(1));
    Device& late = network.join();
    network.run(seconds(1));
    driver.client.command(Drive{driver.client.shown().joints().all().at(0).id, {}, 0});
    ASSERT_TRUE(network.converges());
    for (Device* device : {&driver, &late}) {
      EXPECT_EQ(device->client.shown().joints().all(), network.room().simulation().joints().all());
      EXPECT_EQ(device->client.counters().repairs, 0);
    }
  }
}

}  // namespace
}  // namespace sandlot
