#include "common/engine/stroke_commands.hpp"

#include "common/engine/simulation.hpp"

namespace sandlot {

void Stroke::apply(const Target& target) const {
  target.simulation.paint_line(target.canvas, brush, from, to);
  target.simulation.part<HeldBrushes>().hold({target.player, brush, to});
}

void Drop::apply(const Target& target) {
  Character* character = target.simulation.part<Characters>().of(target.player);
  if (character == nullptr || character->buttons == 0) return;
  character->buttons = 0;
  character->is_still = false;
}

void Drag::apply(const Target& target) const {
  Simulation& simulation = target.simulation;
  simulation.apply(target.player, simulation.spelt_out(target.player, *this),
                   target.canvas.record());
}

}  // namespace sandlot
