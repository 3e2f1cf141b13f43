// When each part of a world last changed, for whatever keeps a copy of it: a client, a picture, a
// prediction or a cache. It is scratch, and is never hashed, saved or sent.
#pragma once

#include "common/state/world.hpp"

namespace sandlot {

// Grows whenever cells change, so that a reader can ask what is newer than its copy.
using Revision = uint64_t;

class ChangeLog {
 public:
  // Whatever is in the world already counts as having just changed.
  explicit ChangeLog(World& world);

  // Takes note of what has been written in the world. Only one log may collect from a world.
  void collect(World& world);
  // The same for cells that have come from whoever they would be sent to, and so are not dirty.
  void collect_received(World& world);
  // Makes every cell dirty that has ever been written, for a reader whose world is blank.
  void mark_all_dirty(const Layout& layout);

  Revision revision() const { return revision_; }
  // 0 for a chunk that has always been blank.
  Revision chunk_revision(int chunk) const { return chunk_revisions_[chunk]; }
  // The cells changed since whoever sends or draws them last cleared this.
  Bitmap& dirty() { return dirty_; }
  // The cells changed since whoever copies the world last cleared this.
  Bitmap& uncopied() { return uncopied_; }

 private:
  Revision revision_ = 0;
  std::vector<Revision> chunk_revisions_;
  Bitmap dirty_;
  Bitmap uncopied_;
};

}  // namespace sandlot
