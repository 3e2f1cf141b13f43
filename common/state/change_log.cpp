#include "common/state/change_log.hpp"

namespace sandlot {

ChangeLog::ChangeLog(World& world)
    : chunk_revisions_(world.layout().chunks()), dirty_(world.layout()), uncopied_(world.layout()) {
  // The world may be a copy of one whose writes another log has collected.
  if (world.is_empty() && !world.heated().any()) return;
  const Layout& layout = world.layout();
  Bitmap filled(layout);
  for (int chunk = 0; chunk < layout.chunks(); ++chunk) {
    const Rect area = layout.chunk_rect(chunk);
    if (world.is_blank(area)) continue;
    const int column = area.left / strip_cells;
    for (int y = area.top; y < area.bottom; ++y) {
      filled.add(layout.strip(column, y), layout.cells_inside(column));
    }
  }
  note(layout, filled);
}

void ChangeLog::collect(World& world) {
  if (!world.writes().any()) return;
  note(world.layout(), world.writes().cells());
  world.writes().clear();
}

void ChangeLog::note(const Layout& layout, const Bitmap& changed) {
  ++revision_;
  const Rect rows = changed.rows();
  for (int y = rows.top; y < rows.bottom; ++y) {
    for_each_bit(changed.columns(y),
                 [&](int column) { chunk_revisions_[layout.chunk(column, y)] = revision_; });
  }
  dirty_.add(changed);
  uncopied_.add(changed);
}

}  // namespace sandlot
