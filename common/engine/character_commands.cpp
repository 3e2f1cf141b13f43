#include "common/engine/character_commands.hpp"

#include "common/engine/simulation.hpp"

namespace sandlot {

void Spawn::apply(const Target& target) const {
  auto& characters = target.simulation.part<Characters>();
  const Course& course = target.simulation.course();
  Character* own = characters.of(target.player);
  const bool is_new = own == nullptr;
  if (is_new && characters.all().size() >= max_characters) return;
  if (is_new) own = &characters.all().emplace_back(Character{target.player});
  own->colour = colour;
  if (is_new || !course.run) {
    const auto [x, y] = course.run ? course.plan.start.value_or(at) : at;
    const auto [width, height] = target.canvas.world().size();
    own->home = {std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1)};
  }
  bring_back(*own, target.simulation.environment());
}

void Move::apply(const Target& target) const {
  if (Character* own = target.simulation.part<Characters>().of(target.player))
    set_buttons(*own, buttons);
}

void Wield::apply(const Target& target) const {
  Character* own = target.simulation.part<Characters>().of(target.player);
  if (own == nullptr || own->stance == Stance::out) return;
  if (aim.x != 0 && own->way() == 0) own->faces_left = aim.x < 0;
  switch (use) {
    case Wielding::dig:
      return dig(target.canvas, *own, aim);
    case Wielding::suck:
      return suck(target.canvas, *own, aim);
    case Wielding::squirt:
      return squirt_load(target.canvas, *own, aim);
  }
}

void Leave::apply(const Target& target) { Dismiss{target.player}.apply(target); }

void Dismiss::apply(const Target& target) const {
  auto& characters = target.simulation.part<Characters>();
  const Character* own = characters.of(player);
  if (own == nullptr) return;
  const Rect box = own->box();
  std::erase_if(characters.all(), [&](const Character& each) { return each.player == player; });
  // In a pause no step would take its body away. A step gives back any that another shared.
  World& world = target.canvas.world();
  const Material body = world.rules().named().body;
  const ClosedCells* closed = target.simulation.fences().of(target.player);
  for_each_point_in(box.within(world.size()), [&](Point p) {
    if (body != Material::empty && world.cell(p).material == body &&
        (closed == nullptr || !closed->contains(world.layout().index(p))))
      world.put(p, {});
  });
}

}  // namespace sandlot
