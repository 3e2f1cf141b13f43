#include "common/passes/machines/machines_pass.hpp"

#include "common/passes/machines/actuators.hpp"
#include "common/passes/machines/switching.hpp"

namespace sandlot {

void MachinesPass::run(const StepContext& step, bool everywhere) {
  const World& world = step.world;
  const Layout& layout = world.layout();
  const MaterialSets& sets = step.rules.sets();
  if (!world.holds_any(sets.machine_parts)) {
    rota_.take_turn(world, 0, 0);
    return scratch_.reset();
  }
  everywhere = everywhere || !scratch_;
  Scratch& scratch = scratch_ ? *scratch_ : scratch_.emplace(layout);

  // Timers tick in the parts of a circuit, so those alone do not count as a disturbance. Nor does
  // rain or sand that merely runs over it.
  bool disturbed = everywhere;
  const Rect rows =
      everywhere ? Rect{0, 0, layout.width(), layout.height()} : world.waking().changed_rows();
  for (int y = std::max(rows.top, 0); y < std::min(rows.bottom, layout.height()); ++y) {
    const uint64_t columns = everywhere ? layout.all_columns() : world.waking().changed_columns(y);
    for_each_bit(columns, [&](int column) {
      const Strip strip = layout.strip(column, y);
      const uint64_t parts = cells_in_set(world, strip, sets.machine_parts);
      const uint64_t near = parts | scratch.parts.cells_near(strip);
      const uint64_t inert = near != 0 ? ~cells_in_set(world, strip, sets.felt_by_circuits) : 0;
      if (near != 0 && !disturbed) {
        const uint64_t on_pads = cells_in_set(world, strip + layout.strip_stride(), sets.pads);
        const uint64_t harmless = (inert & scratch.inert.cells(strip) & ~on_pads) |
                                  cells_in_set(world, strip, sets.circuit_parts);
        disturbed = (world.waking().changed_cells(strip) & near & ~harmless) != 0;
      }
      scratch.inert.assign(strip, inert);
      if ((parts | scratch.parts.cells(strip)) == 0) return;
      scratch.parts.assign(strip, parts);
      scratch.circuits.notice(step, strip, parts);
    });
  }
  const bool flooded = scratch.circuits.run(step, scratch.parts, disturbed);
  if (flooded) switch_machines(step, scratch.parts, scratch.marks);
  switch_motors(step);
  const std::vector<Index> cells = parts_in(world, scratch.parts, sets.actuators);
  const auto [first, last] = rota_.take_turn(world, cells.size(), cells.size());
  run_actuators(step, std::span(cells).subspan(first, last - first), scratch.marks,
                scratch.outlets);
}

}  // namespace sandlot
