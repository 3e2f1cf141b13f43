// A piston's rod is a run of cells in front of it. Nothing in a cell says whose rod it is.
#include "common/passes/machines/actuators.hpp"

namespace sandlot {
namespace {

constexpr int max_pushed_cells = 96;

// Whether the cell of rod at `cell`, which is `distance` in front of an idle piston, is another's.
bool is_claimed(const StepContext& step, Index piston, Index cell, int distance) {
  const World& world = step.world;
  const MaterialSpec& own = step.spec(piston);
  return std::any_of(faces.begin(), faces.end(), [&](Point way) {
    Index root = cell;
    int length = 0;
    for (; length < max_rod_cells && world.material(root) == own.makes.id; ++length)
      root = step.offset(root, Point{} - way);
    const MaterialSpec& other = step.spec(root);
    if (way == way_of(own) || other.behaviour != Behaviour::piston || way_of(other) != way)
      return false;
    const bool crosses =
        way + way_of(own) != Point{} && world.material(step.offset(cell, way)) == own.makes.id;
    return !is_switched_off(other, world.state(root)) || crosses ||
           std::pair(length, other.facing) < std::pair(distance, own.facing);
  });
}

void push_rod_out(const StepContext& step, Index at, Index ahead, Outlets& outlets, Luck& luck) {
  World& world = step.world;
  const Point way = way_of(step.spec(at));
  const auto makes_way = [&](Index cell) {
    return world.material(cell) == Material::empty ||
           (step.rules.features().media && step.is_fluid(cell));
  };
  Index end = ahead;
  Index body = 0;  // the first cell of a character's
  for (int i = 0; i < max_pushed_cells && !makes_way(end) &&
                  (!step.is_solid(end) || is_animal(step.spec(end).behaviour) ||
                   world.material(end) == step.named.body);
       ++i) {
    if (body == 0 && world.material(end) == step.named.body) body = end;
    end = step.offset(end, way);
  }
  const Index outlet = outlets.way_out_of(step, end);
  if ((outlet == 0 && body == 0) || !is_on_the_beat(step, at)) return;
  if (outlet != 0) {
    squirt(step, end, outlet);
  } else {
    end = body;  // a character that can go no further is crushed
    world.put(end, {});
  }
  while (end != ahead) {
    const Index behind = step.offset(end, Point{} - way);
    world.move(behind, end, world.state(behind));
    end = behind;
  }
  step.become(ahead, step.spec(at).makes.id, luck);
}

}  // namespace

void drive_rod(const StepContext& step, Index at, bool on, Outlets& outlets, Luck& luck) {
  const Point way = way_of(step.spec(at));
  const Material rod = step.spec(at).makes.id;
  int length = 0;
  Index tip = at;
  for (; length < max_rod_cells && step.world.material(step.offset(tip, way)) == rod; ++length)
    tip = step.offset(tip, way);
  if (on) {
    if (length < max_rod_cells) push_rod_out(step, at, step.offset(tip, way), outlets, luck);
    return;
  }
  if (rod == Material::empty) return;
  for (; length > 0 && step.rules.features().media && is_claimed(step, at, tip, length); --length)
    tip = step.offset(tip, Point{} - way);
  if (length > 0 && is_on_the_beat(step, at)) step.replace(tip, {});
}

}  // namespace sandlot
