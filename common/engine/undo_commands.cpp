#include "common/engine/undo_commands.hpp"

#include "common/engine/simulation.hpp"

namespace sandlot {

bool calm(Simulation& simulation, Rect area) {
  Air& air = simulation.part<Air>();
  area = area.within(air.layout().cells());
  bool was_moving = false;
  for (Point p{0, area.top - area.top % block_side}; !area.empty() && p.y < area.bottom;
       p.y += block_side) {
    for (p.x = area.left - area.left % block_side; p.x < area.right; p.x += block_side) {
      was_moving = simulation.part<Flow>().stop(p) || was_moving;
      for (const Air::Field field : {Air::rightward, Air::downward}) {
        if (air.get(field, air.layout().block_at(p)) == 0) continue;
        air.set(field, p, 0);
        was_moving = true;
      }
    }
  }
  return was_moving;
}

void PatchParts::apply(const Target& target) const {
  if (!pieces.empty()) {
    Reader in(pieces);
    target.pieces.clear();
    target.pieces.transfer(in);
  }
  if (!joints.empty()) {
    Reader in(joints);
    target.joints.transfer(in);
  }
  if (!characters.empty()) {
    Reader in(characters);
    target.simulation.part<Characters>().transfer(in);
  }
  for (const Sign& sign : signs) {
    if (target.canvas.world().layout().contains(sign.at)) target.simulation.signs().put(sign);
  }
  calm(target.simulation, calmed);
}

}  // namespace sandlot
