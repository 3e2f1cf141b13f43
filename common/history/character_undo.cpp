#include "common/history/character_undo.hpp"

namespace sandlot {

CharacterUndo::CharacterUndo(Simulation& simulation, PlayerId player)
    : simulation_(simulation),
      own_(simulation.part<Characters>().of(player)),
      before_(simulation.world().census()) {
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

bool CharacterUndo::finish(const Changes& changed) {
  World& world = simulation_.world();
  world.tags().set_pen(0);
  for (const auto& [at, cell] : bodies_) {
    if (!changed.cells.test(at)) world.put(at, cell);
  }
  if (own_ == nullptr || !changed.is_hosed) return false;
  const Character last = *own_;
  const auto taken = [&](Material material) {
    return before_.count(material) - world.count(material);
  };
  for (int id = 0; id < max_material_ids && own_->load_cells == 0; ++id) {
    const auto material = static_cast<Material>(id);
    if (taken(material) > std::max(taken(own_->load), 0) && world.rules().is_loose(material))
      own_->load = material;
  }
  if (world.rules().is_loose(own_->load))
    own_->load_cells = std::clamp(own_->load_cells + taken(own_->load), 0, tank_cells);
  return *own_ != last;
}

}  // namespace sandlot
