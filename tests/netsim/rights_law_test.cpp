// The law of rights: no command or route changes a cell, piece or sign that its sender may not
// change. The room is paused, so that whatever changes is the command's doing, and it runs between
// commands, so that they meet fallen grains and moving pieces.

#include <gtest/gtest.h>

#include "common/engine/readings.hpp"
#include "tests/netsim/random_visitors.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

// Worked out from the settings alone, and not by the code that enforces them.
bool may_change(const Settings& settings, int who, Point cell) {
  if (who == PlayedRoom::owner) return true;
  bool may = true;
  for (const auto& [cells, holder] : settings.areas) {
    if (cells.contains(cell)) may = holder == everyone || holder == PlayedRoom::visitor(who).player;
  }
  return may && !settings.locked;
}

// A description of all that is closed to a player, which compares equal while that stays the same.
std::vector<std::string> all_closed_to(int who, PlayedRoom& room, bool but_for_switches) {
  const Settings& settings = room.room().settings();
  const World& world = room.world();
  const auto text = [](Point p) { return std::to_string(p.x) + "," + std::to_string(p.y) + ": "; };
  Bitmap closed(world.layout());
  std::vector<std::string> all{std::to_string(world.rules().pack().size())};
  for (Point p; p.y < world.size().height; ++p.y) {
    for (p.x = 0; p.x < world.size().width; ++p.x) {
      if (may_change(settings, who, p)) continue;
      closed.set(world.layout().index(p));
      Cell cell = world.cell(p);
      if (but_for_switches && can_be_pressed(world, p)) cell.state.life = 0;
      if (cell == Cell{}) continue;
      all.push_back(text(p) + std::string(world.rules().spec(cell.material).name) + " " +
                    std::to_string(cell.state.word()) + " " + std::to_string(cell.heat));
    }
  }
  for (const Sign& sign : room.simulation().signs().all()) {
    if (closed.test(world.layout().index(sign.at))) all.push_back(text(sign.at) + sign.text);
  }
  // One with an open end goes when that is erased.
  for (const auto& [id, kind, ends, length] : room.simulation().joints().all()) {
    if (closed.test(world.layout().index(ends[0])) && closed.test(world.layout().index(ends[1])))
      all.push_back(text(ends[0]) + text(ends[1]) + "a joint " +
                    std::to_string(static_cast<int>(kind)));
  }
  const Pieces& pieces = room.simulation().pieces();
  for (const Piece& piece : pieces.all()) {
    const auto is_closed = [&](Index at) { return closed.test(at); };
    if (std::none_of(piece.places->begin(), piece.places->end(), is_closed)) continue;
    const auto hands = std::count_if(pieces.grips().begin(), pieces.grips().end(),
                                     [&](const Grip& grip) { return grip.piece == piece.id; });
    all.push_back(text(piece.laid.origin) + "a piece of " + std::to_string(piece.size()) +
                  ", mount " + std::to_string(static_cast<int>(piece.mount)) + ", hands " +
                  std::to_string(hands));
  }
  return all;
}

TEST(RightsLaw, NoCommandOrRouteChangesWhatIsClosedToItsSender) {
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    RandomVisitors visitors(seed);
    PlayedRoom& room = visitors.room();
    Random& random = visitors.random();
    room.act(1, Lift{});
    for (int turn = 0; turn < 30; ++turn) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", turn " + std::to_string(turn));
      // What they drew while it was open is in their steps to undo, and in the room's history.
      if (turn % 6 == 0) room.room().moderation().keep_areas({});
      if (turn % 6 == 2) room.room().moderation().keep_areas(visitors.any_areas());
      room.room().moderation().change_settings(
          [&](Settings& settings) { settings.locked = random.one_in(15); });
      const int who = random.one_in(6) ? PlayedRoom::owner : random.between(1, 2);
      if (random.one_in(6)) visitors.build_a_cart(who);
      room.run(1);
      room.act(PlayedRoom::owner, Pause{true});

      for (int left = 6; left > 0; --left) {
        const Command command = visitors.any_command();
        if (is<Pause>(command) || is<SingleStep>(command)) continue;
        const bool by_route = random.one_in(6);
        const bool presses = !by_route && is<Press>(command);
        const std::vector<std::string> before = all_closed_to(who, room, presses);
        by_route ? visitors.use_any_route(who) : room.send(who, Input{0, command});
        room.run(3);
        if (who == PlayedRoom::owner) continue;
        ASSERT_EQ(all_closed_to(who, room, presses), before)
            << (by_route ? "a route" : "command " + std::to_string(command.index()));
      }
      room.act(who, Lift{});
      room.act(PlayedRoom::owner, Pause{false});
      room.run(random.below(12));
    }
  }
}

int cells_in(const World& world, Rect area, Material material) {
  return count_materials(world, area)[id_of(material)];
}

TEST(RightsLaw, AHandPushesNoPieceIntoAClosedArea) {
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const Rect kept{100, random.below(50), 160, 96};
    PlayedRoom room(blank_world({160, 96}, seed));
    room.room().moderation().keep_areas({{kept, ""}});
    for (const int left : {10, 45, 75}) {
      const Point corner{left, 95 - random.between(5, 20)};
      room.act(
          1,
          Shape{Figure::box, false, {material::wood}, corner, {left + random.between(5, 20), 95}});
      room.act(1, Handle{Handling::loosen, corner});
    }
    room.act(1, Handle{Handling::grab, {12, 93}});
    ASSERT_EQ(room.simulation().pieces().grips().size(), 1U);
    int furthest = 0;
    for (int move = 0; move < 8; ++move) {
      room.act(1, Handle{Handling::grab, move == 0 ? Point{150, 90} : random.point({160, 96})});
      for (int tick = 0; tick < 30; ++tick) {
        room.run(1);
        ASSERT_EQ(cells_in(room.world(), kept, material::wood), 0) << "move " << move;
        furthest = std::max(furthest, cells_in(room.world(), kept.grown(8), material::wood));
      }
    }
    EXPECT_GT(furthest, 0) << "nothing came near the area";
  }
}

TEST(RightsLaw, ARedoLeavesOutTheGrainsWhosePlacesAreClosed) {
  PlayedRoom room(blank_world({96, 64}));
  room.act(PlayedRoom::owner, Pause{true});
  room.act(1, Shape{Figure::box, false, {material::sand}, {40, 54}, {59, 63}});
  room.act(1, Undo{});
  room.room().moderation().keep_areas({{{50, 30, 96, 64}, ""}});
  room.act(1, Redo{});
  EXPECT_EQ(room.world().count(material::sand), 100);
}

TEST(RightsLaw, TheHandTakesOnlyWhatIsOutsideAClosedArea) {
  const Rect kept{50, 0, 96, 64};
  for (const Handling handling : {Handling::loosen, Handling::pin, Handling::motor}) {
    for (const Material tab : {material::wood, material_named("iron")}) {
      PlayedRoom room(blank_world({96, 64}));
      room.act(PlayedRoom::owner, Shape{Figure::box, false, {material::wood}, {44, 20}, {90, 24}});
      room.room().moderation().keep_areas({{kept, ""}});
      const World before = clip_of(room.world(), kept);
      room.act(1, Shape{Figure::box, false, {tab}, {30, 20}, {43, 24}});
      room.act(1, Handle{handling, {35, 22}});
      room.run(120);
      EXPECT_TRUE(same_cells(clip_of(room.world(), kept), before)) << static_cast<int>(handling);
      if (handling == Handling::loosen) {
        EXPECT_EQ(cells_in(room.world(), {30, 20, 44, 25}, tab), 0);
      }
    }
  }
}

}  // namespace
}  // namespace sandlot
