#include "common/history/character_undo.hpp"

namespace sandlot {

CharacterUndo::CharacterUndo(Simulation& simulation, PlayerId player)
    : simulation_(simulation),
      own_(simulation.part<Characters>().of(player)),
      load_in_world_(own_ != nullptr ? simulation.world().count(own_->load) : 0) {
  World& world = simulation.world();
  const Material body = world.rules().named().body;
  for (const Character& character : simulation.characters().all()) {
    for_each_point_in(character.box().within(world.size()), [&](Point p) {
      if (body == Material::empty || world.cell(p).material != body) return;
      bodies_.emplace_back(world.layout().index(p), world.cell(p));
      world.put(p, {});
    });
  }
}

bool CharacterUndo::finish(const Bitmap& changed) {
  World& world = simulation_.world();
  world.tags().set_pen(0);
  for (const auto& [at, cell] : bodies_) {
    if (!changed.test(at)) world.put(at, cell);
  }
  if (own_ == nullptr) return false;
  const int given_back = std::clamp(world.count(own_->load) - load_in_world_, 0, own_->load_cells);
  own_->load_cells -= given_back;
  return given_back > 0;
}

}  // namespace sandlot
