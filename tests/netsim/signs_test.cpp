// Signs, areas, barred tools and the speed, between a room and its clients.
#include <gtest/gtest.h>

#include "tests/netsim/network.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

std::vector<std::string> words_in(const Simulation& simulation) {
  std::vector<std::string> words;
  for (const Sign& sign : simulation.signs().all()) words.push_back(sign.text);
  return words;
}

TEST(Signs, ShowAtOnceAndReachEveryoneOnEitherFeedAndAfterALostConnection) {
  const std::vector<std::string> both{"مرحبا", "<b>水</b>"};
  for (const bool offer_steps : {true, false}) {
    Network network(1, {.offer_steps = offer_steps});
    Device& writer = network.join({.link = {ms(300)}});
    Device& away = network.join();
    writer.client.command(PutSign{{{5, 5}, SignKind::text, "gone"}});
    network.run(ms(50));
    EXPECT_EQ(words_in(writer.client.shown()).size(), 1U);
    network.run(seconds(1));
    network.cut(away, seconds(2));
    for (const Sign& sign : {Sign{{9, 9}, SignKind::text, both[0]},
                             Sign{{20, 9}, SignKind::gauge, both[1]}, Sign{{5, 5}}})
      writer.client.command(PutSign{sign});
    network.run(seconds(4));
    network.join();
    ASSERT_TRUE(network.converges());
    for (Device& device : network.devices()) {
      EXPECT_EQ(words_in(device.client.shown()), both);
      EXPECT_EQ(device.client.counters().repairs, 0);
    }
    network.cut(away, seconds(2));
    writer.client.command(Clear{});
    network.run(seconds(4));
    for (Device& device : network.devices()) EXPECT_TRUE(words_in(device.client.shown()).empty());
  }
}

TEST(Signs, GoWithTheRestOfTheirAuthorsWorkAndMoveWithASmallerWorld) {
  TaggedSimulation small(blank_world({10, 10}));
  small.world().keep_tags();
  small.apply({PlayerId{1}, Author{1}, PutSign{{{1, 1}, SignKind::text, "rude"}}});
  small.apply({PlayerId{2}, Author{2}, PutSign{{{2, 2}, SignKind::text, "kind"}}});
  TaggedSimulation reloaded(snapshot_of(small.simulation()));
  reloaded.apply({the_room, Author{1}, Retract{}});
  TaggedSimulation large(blank_world({30, 20}));
  large.world().keep_tags();
  large.load(snapshot_of(reloaded.simulation()), Author{7});
  EXPECT_EQ(large.simulation().signs().all(),
            (std::vector<Sign>{{{12, 12}, SignKind::text, "kind", Author{7}}}));
}

TEST(Areas, NoCommandReachesIntoOneWhateverTheClientSends) {
  const Rect kept{100, 40, 140, 128};
  const Brush eraser{Material::empty, 3};
  const World plank =
      clip_from(latest_rules(), {30, 10}, [](Point) { return Cell{material::glass}; });
  for (const Command& command : std::vector<Command>{
           Stroke{eraser, {60, 110}, {180, 110}},
           Stroke{{material::sand, 3, Action::heat}, {98, 110}, {98, 110}},
           Shape{Figure::fill, false, eraser, {}, {92, 110}},
           Shape{Figure::box, false, eraser, {0, 0}, {255, 127}},
           pastes_of(plank, {90, 50}, {256, 128}).at(0), Handle{Handling::loosen, {101, 110}},
           Handle{Handling::motor, {97, 110}}, Blow{9, {80, 60}, {95, 60}},
           PutSign{{{120, 50}, SignKind::clock}}, Clear{}}) {
    Network network(1);
    Device& guest = network.join();
    guest.client.command(Shape{Figure::box, false, {material::wood}, {90, 100}, {150, 127}});
    ASSERT_TRUE(network.converges());
    guest.client.command(Pause{true});
    network.room().moderation().keep_areas({{kept, ""}});
    network.run(ms(200));
    const World before = clip_of(network.world(), kept);
    network.room().receive(*guest.connection, encode(Input{0, command}));
    network.run(seconds(1));
    EXPECT_TRUE(same_cells(clip_of(network.world(), kept), before)) << command.index();
    EXPECT_TRUE(network.room().simulation().signs().all().empty());
    EXPECT_EQ(news_of<Notice>(guest).size(), 1U) << command.index();
  }
}

TEST(Areas, AShapeOrAHeldBrushStopsAtTheEdgeOnEveryScreenAndInEveryFrame) {
  const Rect kept{100, 0, 140, 128};
  for (const bool offer_steps : {true, false}) {
    Network network(1, {.offer_steps = offer_steps});
    Device& guest = network.join({.link = {ms(200)}});
    network.join({.link = {ms(200)}});
    network.room().moderation().keep_areas({{kept, ""}});
    network.run(ms(300));
    for (Device& device : network.devices()) {
      device.after_frame = [&] { ASSERT_TRUE(clip_of(device.shown(), kept).is_empty()); };
    }
    guest.client.command(Shape{Figure::box, false, {material::wood}, {90, 100}, {149, 109}});
    guest.client.stroke_to({98, 20}, {material::wall, 5});
    network.run(ms(50));
    EXPECT_EQ(guest.shown().count(material::wood), 200);
    network.run(seconds(1));
    guest.client.lift();
    ASSERT_TRUE(network.converges());
    EXPECT_EQ(network.world().count(material::wood), 200);
    EXPECT_GT(network.world().count(material::wall), 50);
    for (Device& device : network.devices()) EXPECT_EQ(device.client.counters().repairs, 0);

    guest.client.command(Undo{});
    ASSERT_TRUE(network.converges());
    EXPECT_EQ(network.world().count(material::wall), 0);
  }
}

// The page moves a sign by taking it down and putting it up, so it must know at once if either
// fails.
TEST(Areas, AClientRefusesASignInOneItself) {
  Network network(1);
  Device& guest = network.join();
  network.room().moderation().keep_areas({{{100, 0, 140, 128}, ""}});
  network.run(ms(200));
  EXPECT_FALSE(guest.client.command(PutSign{{{120, 50}, SignKind::text, "inside"}}));
  EXPECT_TRUE(guest.client.command(PutSign{{{99, 50}, SignKind::text, "outside"}}));
}

TEST(Areas, AStrokeSkipsOneAndALaterOneCanOpenAPartOfIt) {
  Network network(1);
  Device& guest = network.join();
  network.room().moderation().keep_areas(
      {{{100, 0, 140, 128}, ""}, {{110, 0, 130, 128}, std::string(everyone)}});
  network.run(ms(200));
  for (int x = 80; x <= 160; ++x) guest.client.stroke_to({x, 9}, {material::wall, 0});
  guest.client.lift();
  ASSERT_TRUE(network.converges());
  for (int x = 80; x <= 160; ++x) {
    const bool closed = (x >= 100 && x < 110) || (x >= 130 && x < 140);
    EXPECT_EQ(network.world().cell(Point{x, 9}).material, closed ? Material::empty : material::wall)
        << x;
  }
}

TEST(Tools, EachBarsItsOwnCommandsAndNoOthers) {
  const auto stroke = [](Material material, Action action) {
    return Stroke{{material, 1, action}, {}, {}};
  };
  const auto shape = [](Figure figure) { return Shape{figure, false, {material::sand}, {}, {}}; };
  const std::array<Command, tool_names.size()> commands{stroke(material::sand, Action::paint),
                                                        stroke(Material::empty, Action::replace),
                                                        shape(Figure::line),
                                                        shape(Figure::box),
                                                        shape(Figure::ellipse),
                                                        shape(Figure::fill),
                                                        stroke(material::sand, Action::replace),
                                                        stroke(Material::empty, Action::heat),
                                                        stroke(material::sand, Action::cool),
                                                        Stir{},
                                                        Blow{},
                                                        Handle{Handling::pin, {}},
                                                        Paste{},
                                                        PutSign{},
                                                        Spawn{}};
  for (size_t tool = 0; tool < commands.size(); ++tool) {
    const Restrictions restrictions{{static_cast<Tool>(tool)}, {}};
    for (size_t used = 0; used < commands.size(); ++used)
      EXPECT_EQ(restrictions.objection_to(commands[used]).empty(), used != tool)
          << tool << " " << used;
  }
  const Restrictions no_eraser{{Tool::erase}, {}};
  EXPECT_FALSE(no_eraser.objection_to(Shape{Figure::box, false, {}, {}, {}}).empty());
  EXPECT_FALSE(no_eraser.objection_to(Clear{}).empty());
}

TEST(Speed, TheRoomRunsSoManyTicksASecondAndEveryoneKeepsUp) {
  for (const bool offer_steps : {true, false}) {
    Network network(1, {.offer_steps = offer_steps});
    Device& painter = network.join({.link = {ms(50)}});
    wander(painter, {material::sand, 1}, 1);
    for (const int speed : {fastest_speed, 1, normal_speed}) {
      painter.client.command(ChangeClimate{{.speed = speed}});
      network.run(seconds(2));
      const Tick before = network.world().tick();
      network.run(seconds(2));
      EXPECT_NEAR(network.world().tick() - before, 2.0 * ticks_per_second * speed / normal_speed,
                  2);
      EXPECT_NEAR(painter.client.shown_tick(), network.world().tick(), 2.0 * speed + 2);
    }
    stop_painting(painter);
    EXPECT_TRUE(network.converges());
  }
}

}  // namespace
}  // namespace sandlot
