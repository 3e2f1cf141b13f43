#include "common/scene/courses.hpp"

#include "common/engine/runs.hpp"
#include "common/rules/versions.hpp"
#include "common/scene/props.hpp"

namespace sandlot {
namespace {

constexpr int level = 160;  // the top row of the ground
constexpr int deepest = course_size.height;
constexpr int far_side = course_size.width;
constexpr Point first_mark{24, level - 1};

// Rock, from `top` down.
void draw_land(Sketch& s, int left, int right, int top = level) {
  s.box("stone", {left, top, right, deepest});
}

// It is lined with wall, so that the lava stays hot and the rock stays whole.
void draw_lava_pit(Sketch& s, int left, int right) {
  s.box("wall", {left - 2, level + 8, right + 2, deepest});
  s.box("empty", {left, level - 1, right, level + 22});
  s.box("lava", {left, level + 22, right, deepest - 4});
}

Goal flag_at(int x, int ground) { return {GoalKind::reach, {x - 5, ground - 16, x + 5, ground}}; }

void first_steps(Sketch& s) {
  draw_land(s, 0, far_side);
  draw_tree(s, {6, level}, 44);
  s.sign({40, 100}, "Run with ← → or the stick");
  s.region("dirt", {70, 146, 130, level},
           [](int x, int y) { return std::abs(x - 100) < 2 * (y - 147); });
  s.box("brick", {160, level - 12, 176, level});
  s.sign({168, 118}, "↑ jumps");
  s.box("water", {206, level, 270, level + 26});
  s.sign({238, 126}, "You can swim");
  draw_land(s, 310, 350, level - 56);
  s.sign({290, 84}, "Hold ↑ against a wall to climb");
  s.box("glass", {404, level - 42, 410, level});
  s.sign({392, 74}, "↑ again in the air works your jet");
  s.mark({.start = first_mark, .checkpoints = {{290, level - 1}}, .goals = {flag_at(456, level)}});
}

void crate(Sketch& s) {
  draw_land(s, 0, far_side);
  s.loose_box("wood", {90, level - 16, 114, level});
  s.sign({100, 116}, "Glass gives no grip. Bring a step");
  s.box("glass", {190, level - 32, 300, level});
  s.loose_box("wood", {236, level - 48, 260, level - 32});
  s.box("glass", {300, level - 64, 400, level});
  draw_land(s, 400, far_side, level - 64);
  s.mark(
      {.start = first_mark, .goals = {flag_at(440, level - 64)}, .jet = false, .digging = false});
}

void tunnel(Sketch& s) {
  draw_land(s, 0, far_side);
  s.box("stone", {100, 0, 420, level});
  s.sign({56, 120}, "You dig the way that you go");
  s.box("wood", {100, level - 22, 180, level});
  s.box("empty", {180, level - 22, 204, level});
  s.box("ice", {204, level - 22, 270, level});
  s.box("empty", {270, 96, 292, level});
  s.box("coal", {292, 96, 350, 118});
  s.box("sand", {350, 70, 390, 118});
  s.box("wood", {390, 70, 420, 118});
  for (const Point at : {Point{190, level - 22}, Point{278, 96}})
    s.box("lamp", {at.x, at.y - 3, at.x + 6, at.y});
  s.mark({.start = first_mark,
          .checkpoints = {{192, level - 1}},
          .goals = {flag_at(456, level)},
          .carrying = false});
}

void deep_dive(Sketch& s) {
  constexpr int shore = 70;
  draw_land(s, 0, far_side, shore);
  s.box("water", {70, shore + 2, 430, deepest - 8});
  s.box("empty", {70, shore, 430, shore + 2});
  s.box("stone", {120, 0, 380, 130});
  s.box("stone", {176, 156, 196, deepest});
  s.box("stone", {296, 130, 320, 168});
  // A bell of trapped air.
  s.box("empty", {228, 104, 262, 122});
  s.box("water", {228, 122, 262, 130});
  for (const Point at : {Point{148, 127}, Point{242, 101}, Point{346, 127}})
    s.box("lamp", {at.x, at.y, at.x + 6, at.y + 3});
  s.sprinkle("fish", {200, 140, 290, 186}, 500);
  s.sign({56, 36}, "↓ dives. Look for air on the way");
  s.mark({.start = Point{24, shore - 1}, .goals = {flag_at(458, shore)}, .carrying = false});
}

void belts(Sketch& s) {
  draw_land(s, 0, far_side);
  draw_lava_pit(s, 70, 420);
  s.box("conveyor-left", {70, level, 130, level + 3});
  s.box("conveyor-right", {138, level, 200, level + 3});
  s.box("conveyor-left", {240, level, 300, level + 3});
  s.box("conveyor-right", {308, level - 2, 378, level + 1});
  s.sign({170, 112}, "A jump keeps the belt’s speed");
  s.mark({.start = first_mark, .goals = {flag_at(456, level)}, .jet = false, .digging = false});
}

void bounce(Sketch& s) {
  draw_land(s, 0, far_side);
  draw_land(s, 0, 60, level - 24);
  s.box("rubber", {60, level, 130, level + 4});
  s.sign({86, 60}, "Hold ↑ to bounce higher");
  s.box("ice", {130, level - 70, 250, level});
  draw_lava_pit(s, 252, 420);
  s.box("rubber", {276, level - 6, 326, level - 2});
  s.box("rubber", {346, level - 6, 400, level - 2});
  s.mark({.start = Point{24, level - 25},
          .checkpoints = {{180, level - 71}},
          .goals = {flag_at(456, level)},
          .jet = false,
          .digging = false});
}

void updraught(Sketch& s) {
  draw_land(s, 0, far_side);
  s.sign({60, 110}, "Ride the wind");
  s.box("fan-up", {110, level - 6, 150, level - 3});
  s.box("empty", {104, level - 3, 156, level + 14});
  s.box("glass", {156, level - 44, 240, level});
  s.box("fan-up", {270, level - 46, 320, level - 43});
  draw_lava_pit(s, 242, 350);
  s.box("glass", {330, level - 84, 400, level - 50});
  draw_land(s, 400, far_side, level - 84);
  s.mark({.start = first_mark,
          .checkpoints = {{200, level - 45}},
          .goals = {flag_at(450, level - 84)},
          .jet = false,
          .digging = false});
}

void portals(Sketch& s) {
  draw_land(s, 0, far_side);
  s.box("wall", {150, 0, 160, level});
  s.box("wall", {340, 0, 350, 60});
  s.sign({76, 60}, "A portal keeps your speed");
  s.box("brick", {84, 84, 100, level});
  s.box("portal-in", {104, level, 150, level + 3});
  s.box("portal-out", {200, level - 24, 216, level - 22});
  s.box("rubber", {160, level, 290, level + 4});
  s.box("glass", {290, level - 76, 350, level});
  draw_land(s, 350, far_side, level - 76);
  s.mark(
      {.start = first_mark, .goals = {flag_at(440, level - 76)}, .jet = false, .digging = false});
}

void ferry(Sketch& s) {
  draw_land(s, 0, far_side);
  s.box("wall", {18, level + 6, 412, deepest});
  s.box("empty", {20, level, 410, level + 6});
  s.box("conveyor-right", {20, level + 6, 410, level + 9});
  for (int x = 100; x < 330; x += 24) s.box("furnace", {x, level + 7, x + 14, level + 9});
  for (int x = 100; x < 330; x += 24) s.box("empty", {x, level + 6, x + 14, level + 7});
  s.loose_box("concrete", {24, level - 6, 80, level + 6});
  s.sign({70, 112}, "The belt is red hot. Stay aboard");
  for (const int x : {160, 280}) s.box("glass", {x, level - 20, x + 5, level - 9});
  s.mark({.start = Point{36, level - 7},
          .goals = {flag_at(456, level)},
          .jet = false,
          .digging = false});
}

void fire_brigade(Sketch& s) {
  draw_land(s, 0, far_side);
  s.box("water", {60, level + 1, 130, level + 30});
  s.box("empty", {60, level, 130, level + 1});
  s.sign({84, 116}, "Suck up water, and squirt it");
  const Rect walls = draw_house(s, {{330, level}, 36, 1});
  s.box("wood", {220, level - 3, walls.left, level});
  s.set_alight({220, level - 3, 224, level});
  s.mark({.start = first_mark,
          .goals = {{GoalKind::keep, walls.grown(4), "wood", 25 * ticks_per_second}},
          .digging = false});
}

void aqueduct(Sketch& s) {
  draw_land(s, 0, far_side, deepest - 10);
  s.box("void", {0, deepest - 12, far_side, deepest - 10});
  s.box("stone", {110, 20, 150, 30});
  s.spring("water", {126, 30, 132, 32});
  s.box("stone", {210, 104, 250, deepest - 10});
  s.cup("glass", {290, 140, 340, deepest - 10}, 3);
  s.sign({300, 60}, "Draw a way for the water");
  s.mark({.goals = {{GoalKind::fill, {293, 140, 337, deepest - 13}, "water", 600}},
          .inks = {{"wood", 520}}});
}

void dam(Sketch& s) {
  draw_land(s, 0, far_side);
  s.box("water", {0, 110, 70, level});
  s.box("stone", {250, level - 14, 300, level});
  s.box("sugar", {400, level - 8, 440, level});
  s.sign({330, 70}, "The flood comes with your first stroke. Keep the sugar dry");
  s.mark(
      {.goals = {{GoalKind::keep, {384, level - 24, 456, level}, "sugar", 15 * ticks_per_second}},
       .inks = {{"brick", 260}}});
}

constexpr std::array courses{
    Starter{"first-steps", "Run, jump, swim, climb and fly to the flag.", first_steps, Hour::day},
    Starter{"crates", "Push crates to where you need a step.", crate, Hour::day},
    Starter{"tunnel", "Dig through wood, ice, coal and sand.", tunnel},
    Starter{"deep-dive", "Swim under a mountain, on two breaths.", deep_dive, Hour::day},
    Starter{"aqueduct", "Bring water to the glass, with a little wood.", aqueduct, Hour::day},
    Starter{"fire-brigade", "Carry water, and save the house.", fire_brigade},
    Starter{"dam", "Hold back a flood with a few bricks.", dam},
    Starter{"bounce", "Rubber, ice and lava.", bounce},
    Starter{"updraught", "Let the fans carry you.", updraught, Hour::day},
    Starter{"portals", "Fall far, to fly high.", portals, Hour::night},
    Starter{"ferry", "Ride a slab along a red-hot belt.", ferry, Hour::night},
    Starter{"belts", "Cross the lava on belts that run both ways.", belts, Hour::night},
};

}  // namespace

std::span<const Starter> built_in_courses() { return courses; }

const Starter* find_course(std::string_view name) {
  const auto* found = std::find_if(courses.begin(), courses.end(),
                                   [&](const Starter& course) { return course.name == name; });
  return found != courses.end() ? found : nullptr;
}

Snapshot course_snapshot(const Starter& course) {
  Simulation simulation =
      simulation_of(starter_snapshot(latest_rules(), course, 1, course_size, course_size));
  simulation.apply(the_room, Restart{});
  return snapshot_of(simulation);
}

Checksum key_of(const Starter& course) {
  static const auto keys = [] {
    std::array<Checksum, courses.size()> all{};
    for (size_t i = 0; i < all.size(); ++i)
      all[i] = key_of_course(simulation_of(course_snapshot(courses[i])));
    return all;
  }();
  return keys[&course - courses.data()];
}

}  // namespace sandlot
