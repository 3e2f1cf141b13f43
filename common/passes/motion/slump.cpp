#include "common/passes/motion/slump.hpp"

#include "common/state/bulk_writer.hpp"

namespace sandlot {
namespace {

// How much higher than a slope of 45° a heap must stand for its foot to give.
constexpr int min_excess_rows = 6;
constexpr int max_squeezed_rows = 96;

constexpr int max_squeezed_cells = 120;
static_assert(max_squeezed_cells + max_shift <= 2 * strip_cells, "BulkWriter::shift takes no more");
constexpr int max_load_rows = 256;

bool is_heaped(const StepContext& step, Index at) {
  return step.rules.sets().settling.contains(step.world.material(at)) &&
         !step.world.state(at).moving();
}

// Lets the cells that stand on a gap down by one.
void lower_column(const StepContext& step, Index gap) {
  for (int rows = 0; rows < max_load_rows && is_heaped(step, step.above(gap));
       ++rows, gap = step.above(gap)) {
    step.world.move(step.above(gap), gap, step.world.state(step.above(gap)));
  }
}

// Pushes a row out by up to `most` cells, from `inner` on, if it ends in fluid.
void squeeze_row(const StepContext& step, Index inner, int side, int most) {
  World& world = step.world;
  int length = 0;
  while (length < max_squeezed_cells && is_heaped(step, inner + side * length)) ++length;
  const Index end = inner + side * (length - 1);
  int by = 0;
  while (by < std::min(most, length) &&
         step.rules.yields_to(world.material(end + side * (by + 1)), world.material(end)))
    ++by;
  if (by == 0 || !is_heaped(step, inner)) return;
  BulkWriter(world).shift(std::min(end, inner), length, side * by);
  for (int i = 0; i < by; ++i) lower_column(step, inner + side * i);
  // The outermost grain runs on.
  const Index tip = end + side * by;
  if (by > 1 && step.is_powder(tip) && step.is_airy(tip + side))
    world.put_state(tip, world.state(tip).at_speeds(side * 2 * by, 0));
}

}  // namespace

bool slump(const StepContext& step, Index face, int side, Luck& luck) {
  World& world = step.world;
  const MaterialSpec& s = step.spec(face);
  const int longest = luck.chance(one_in(2)) ? max_slump_cells : max_slump_cells / 4;
  const int length = luck.between(2, longest);
  const Index inner = face - side * (length - 1);
  const int needed = length * (8 + s.grip * 2) / 8 + min_excess_rows;
  const auto is_heaped_at = [&](Index at, int rows_up) {
    const Index probe = at - rows_up * world.stride();
    return probe >= 0 && is_heaped(step, probe);
  };
  if (!is_heaped(step, face)) return false;

  // A cell high on the face acts only by a small chance, so that the foot fails first.
  const auto is_over_fluid = [&](int rows) {
    return step.is_fluid(step.offset(face, {side, rows}));
  };
  if (is_over_fluid(2) && is_over_fluid(3) && is_over_fluid(4)) {
    if (!is_heaped_at(face, 1) || !is_heaped_at(face - side, min_excess_rows)) return false;
    step.keep_awake(face);
    if (!luck.chance(one_in(s.phase == Phase::liquid ? 4 : 24))) return true;
  }

  if (!is_heaped_at(inner, needed)) return false;
  for (Index at = face; at != inner; at -= side) {
    if (!is_heaped(step, at - side)) return false;
  }
  int load = 0;
  while (load < max_load_rows && is_heaped_at(inner, load + 1)) ++load;
  if (load < needed) return false;

  step.keep_awake(face);
  step.spend(8);
  int excess = load - needed;
  if (s.flow.value < always.value) {
    if (side != folding_side(world.tick()) && !luck.chance(s.flow)) return true;
    excess /= 2;
  }
  // The rows under it go too, or it would only tip over their ends.
  const int rows = std::min(2 + excess, max_squeezed_rows);
  for (int row = 0; row < rows; ++row) {
    const int outwards = luck.below(length);
    const Index from = step.offset(inner, {side * outwards, row});
    if (!is_heaped(step, step.offset(inner, {0, row}))) break;
    step.spend(6);
    squeeze_row(step, from, side, std::min(1 + excess / 48 + row / 16, 4));
  }
  return true;
}

}  // namespace sandlot
