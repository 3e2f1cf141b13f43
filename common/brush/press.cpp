#include "common/brush/press.hpp"

#include "common/passes/machines/parts.hpp"
#include "common/state/marks.hpp"

namespace sandlot {

bool can_be_pressed(const World& world, Point at) {
  if (!world.layout().contains(at)) return false;
  const Behaviour behaviour = world.rules().spec(world.cell(at).material).behaviour;
  return behaviour == Behaviour::button || behaviour == Behaviour::toggle;
}

void Press::apply(const Target& target) const { press_switch(target.canvas.world(), at); }

void press_switch(World& world, Point at) {
  if (!can_be_pressed(world, at)) return;
  const Cell pressed = world.cell(at);
  const int life = world.rules().spec(pressed.material).behaviour == Behaviour::button
                       ? ticks_per_second / 2 * timer_unit
                       : ~pressed.state.life & output_bit;
  Bitmap seen(world.layout());
  for (const Index place : lump_at(world, world.layout().index(at), seen)) {
    State state = world.state(place);
    state.life = static_cast<uint8_t>(life);
    world.put_state(place, state);
  }
}

}  // namespace sandlot
