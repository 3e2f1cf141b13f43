#include "common/characters/step.hpp"

#include "common/brush/press.hpp"
#include "common/brush/spans.hpp"
#include "common/characters/bodies.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// A world that is full of explosive has hundreds in a tick, of which a few throw everyone.
constexpr size_t max_blasts_that_throw = 24;
constexpr int top_throwing_speed = 5 * parts_per_cell;
// A blast that reaches less far than this is gentler even at its middle.
constexpr int reach_of_a_full_blast = 48;
// A button is pressed again when it has so many ticks left.
constexpr int least_button_ticks = 10;

void throw_by(const Detonation& blast, Character& character, const Environment& environment) {
  const Point from = environment.world.layout().point(blast.at);
  const Point away = character.chest() - from;
  const int reach = square_root(blast.yield / 6) + character_height;
  const int distance = std::max(length_of(away), 1);
  if (distance >= reach || character.stance == Stance::out) return;
  bool is_sheltered = false;
  const Ground ground(environment.world);
  for_each_on_line(from, character.chest(),
                   [&](Point p) { is_sheltered = is_sheltered || ground.is_firm(p); });
  if (is_sheltered) return;
  const int percent = 100 * (reach - distance) / std::max(reach, reach_of_a_full_blast);
  const int speed = top_throwing_speed * percent / 100;
  const auto add = [](int& to, int more) {
    to = std::clamp(to + more, -top_throwing_speed, top_throwing_speed);
  };
  add(character.velocity.x, speed * away.x / distance);
  add(character.velocity.y, speed * away.y / distance - speed / 2);
  character.stance = Stance::fall;
  hurt(character, 4 * (percent - 50), environment.climate);
}

void work_switch(World& world, Character& character, std::optional<Point> touched) {
  const Behaviour kind = touched ? Ground(world).spec(*touched).behaviour : Behaviour::none;
  const bool was_on_toggle = std::exchange(character.on_toggle, kind == Behaviour::toggle);
  if (touched && (character.on_toggle ? !was_on_toggle
                                      : timer_of(world.cell(*touched).state) < least_button_ticks))
    press_switch(world, *touched);
}

}  // namespace

void step_characters(Characters& characters, World& world, const Environment& environment,
                     std::span<const Detonation> blasts) {
  const std::vector<Character> before = characters.all();
  for (Character& character : characters.all()) {
    character.is_still = false;
    const Character last = character;
    for (const Detonation& blast : blasts.first(std::min(blasts.size(), max_blasts_that_throw)))
      throw_by(blast, character, environment);
    work_switch(world, character, move_character(character, environment).pressed);
    character.is_still = character == last;
  }
  move_bodies(world, before, characters.all());
}

}  // namespace sandlot
