#include "common/state/change_log.hpp"

namespace sandlot {

ChangeLog::ChangeLog(World& world)
    : chunk_revisions_(world.layout().chunks()), dirty_(world.layout()), uncopied_(world.layout()) {
  // The world may be a copy of one whose writes another log has collected.
  if (world.is_empty() && !world.heated().any()) return;
  ++revision_;
  for (int chunk = 0; chunk < world.layout().chunks(); ++chunk) {
    if (!world.is_blank(world.layout().chunk_rect(chunk))) chunk_revisions_[chunk] = revision_;
  }
  mark_all_dirty(world.layout());
  uncopied_.add(dirty_);
}

void ChangeLog::collect(World& world) {
  if (!world.writes().any()) return;
  dirty_.add(world.writes().cells());
  collect_received(world);
}

void ChangeLog::collect_received(World& world) {
  const Bitmap& changed = world.writes().cells();
  ++revision_;
  const Rect rows = changed.rows();
  for (int y = rows.top; y < rows.bottom; ++y) {
    for_each_bit(changed.columns(y), [&](int column) {
      chunk_revisions_[world.layout().chunk(column, y)] = revision_;
    });
  }
  uncopied_.add(changed);
  world.writes().clear();
}

void ChangeLog::mark_all_dirty(const Layout& layout) {
  for (int chunk = 0; chunk < layout.chunks(); ++chunk) {
    if (chunk_revisions_[chunk] == 0) continue;
    for_each_strip_in(layout, layout.chunk_rect(chunk),
                      [&](Strip strip, uint64_t cells) { dirty_.add(strip, cells); });
  }
}

}  // namespace sandlot
