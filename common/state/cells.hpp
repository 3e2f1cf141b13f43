// The first part of a simulation's state: its world, with a log of what has changed in it.
#pragma once

#include "common/state/checksum.hpp"

namespace sandlot {

class Cells {
 public:
  explicit Cells(World world) : world_(std::move(world)), changes_(world_) {}

  World& world() { return world_; }
  const World& world() const { return world_; }
  // The log, brought up to date.
  ChangeLog& changes() {
    changes_.collect(world_);
    return changes_;
  }

  // Costs what either has changed since the last copy. Nothing else may copy from either.
  void copy_from(Cells& source) {
    Bitmap& differences = changes().uncopied();
    differences.add(source.changes().uncopied());
    world_.copy_from(source.world_, differences);
    changes().uncopied().clear();
    source.changes().uncopied().clear();
  }
  // Sends the dirty cells, which the two ends then have alike.
  template <class Stream>
  void mirror(Stream& s) {
    world_.mirror(s, changes().dirty());
    Stream::reads ? changes_.collect_received(world_) : changes_.dirty().clear();
  }
  bool asleep() const { return world_.asleep(); }
  Checksum checksum() { return checksums_.of(world_, changes()); }
  void clear() { world_.clear(); }

 private:
  World world_;
  ChangeLog changes_;
  ChecksumCache checksums_;
};

}  // namespace sandlot
