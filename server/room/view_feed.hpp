// Chooses what one reader of the cells feed is sent, once it has said what it has on screen. It
// gets a steady rate of frames within a fixed rate of bytes, whatever the room is doing.
//
// Changes go exactly while they fit. When they do not, the view goes as a rough delta, the rest of
// the world takes turns at a small share, and what is left over mends the parts that have calmed
// down.
#pragma once

#include "common/engine/simulation.hpp"
#include "common/protocol/messages.hpp"
#include "common/state/rough_delta.hpp"
#include "server/room/withheld_bodies.hpp"

namespace sandlot {

class ViewFeed {
 public:
  struct Update {
    Bytes exact;                      // a delta, or nothing
    std::optional<RoughCells> rough;  // unless all that can be seen has gone exactly
    bool is_whole = false;            // whether the reader's world is now the room's
  };

  // It takes the reader to have the world as it now is.
  ViewFeed(Simulation& simulation, Micros now);

  void note_changes(const Bitmap& dirty);
  // For a reader whose world may be as old as that.
  void note_changes_since(Revision revision);
  // Nothing if no frame is due. Each `lane` halves the rate of frames. The cells round `pointer`
  // are always exact, since the page shows what they are.
  std::optional<Update> next(const WatchArea& watched, std::optional<Point> pointer, int lane,
                             Micros now);
  // What the last update came to on the wire, and how long the host's uplink needs for that.
  void note_sent(size_t bytes, size_t rough_bytes, Micros uplink_us);

  // Whether the reader's world is further from the room's than one frame can mend.
  bool owes_much() const;
  // The chunks in which the reader's world is not the room's. They then count as sent.
  std::vector<bool> take_owed_chunks();

 private:
  const Layout& layout() const { return simulation_.world().layout(); }
  void owe_anew(Strip strip, uint64_t cells);
  int64_t owed_in(Rect area) const;
  void send_exactly(Rect area);
  void send_roughly(RoughDeltaWriter& out, Rect area, int most_blocks, int& next_row);
  void send_tile(RoughDeltaWriter& out, Point tile);
  void mend_calm_chunks(int64_t most_cells, Rect view, Micros now);
  RoughCells readings(const WatchArea& watched, Micros now);

  Simulation& simulation_;
  BlockLayout blocks_;
  Bitmap owed_;    // cells that the reader may have wrong
  Bitmap unsent_;  // those of them that have changed since they were sent in any form
  Bitmap exact_;   // in the update that is being made
  WithheldBodies bodies_;
  std::vector<uint32_t> rough_hashes_;  // by block, of what the reader has; 0 if not known
  int next_row_in_view_ = 0;            // of tiles, where the bytes last ran out
  int next_row_elsewhere_ = 0;
  std::array<Revision, 2> recent_revisions_{};  // of the world: the later first
  Micros revision_noted_at_ = 0;

  Micros sent_at_;
  Micros uplink_free_at_ = 0;
  double credit_bytes_ = 0;  // at `sent_at_`; a frame that was larger than planned leaves a debt
  double bytes_per_block_ = 1;
  int last_blocks_ = 0;
  int64_t rough_frames_ = 0;

  std::vector<RoughCells::Counts> counted_;
  Micros count_due_ = 0;
};

}  // namespace sandlot
