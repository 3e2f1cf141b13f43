// One client's place in a room's stream of frames: what it has been sent, and what it has applied.
#pragma once

#include <deque>
#include <optional>

#include "server/limits.hpp"
#include "server/room/cells_lanes.hpp"
#include "server/room/character_news.hpp"
#include "server/room/seats.hpp"
#include "server/room/view_feed.hpp"

namespace sandlot {

// Frames sent and not yet acknowledged. Acknowledgements come from the client's code, so no buffer
// on the way can hide a slow reader.
class Unacked {
 public:
  bool empty() const { return frames_.empty(); }

  // Of the world, as of the last frame that was acknowledged.
  Revision revision() const { return revision_; }

  void add(Sequence sequence, Revision revision, size_t bytes, bool catch_up, Micros now) {
    if (empty()) progress_at_ = now;
    frames_.push_back({sequence, revision, bytes, catch_up, now});
    bytes_ += bytes;
  }

  // Returns how long the last of those frames took, if there are any.
  std::optional<Micros> acknowledge(Sequence sequence, Micros now) {
    std::optional<Micros> lag;
    for (; !empty() && frames_.front().sequence <= sequence; frames_.pop_front()) {
      bytes_ -= frames_.front().bytes;
      progress_at_ = now;
      revision_ = frames_.front().revision;
      lag = now - frames_.front().sent_at;
      timely_bytes_ = *lag > max_cells_lag_us ? 0 : timely_bytes_ + frames_.front().bytes;
    }
    return lag;
  }

  // How long the oldest frame has been waiting.
  Micros backlog(Micros now) const { return empty() ? 0 : now - frames_.front().sent_at; }

  // Cells are worth sending only while they are fresh. Steps cost far less than the catch-up that
  // would replace them, so they go on for as long as the reader gets anywhere.
  bool too_many(Feed feed, Micros now) const {
    if (empty()) return false;
    if (feed == Feed::cells)
      return backlog(now) > max_cells_lag_us || bytes_ > max_untried_cells_bytes + timely_bytes_;
    return bytes_ > max_unacked_stepped_bytes ||
           (!frames_.front().catch_up && now - progress_at_ > max_stepped_stall_us);
  }

  bool stalled(Micros now) const {
    return !empty() && now - progress_at_ > stalled_reader_timeout_us;
  }

 private:
  struct Sent {
    Sequence sequence = 0;
    Revision revision = 0;
    size_t bytes = 0;
    bool catch_up = false;
    Micros sent_at = 0;
  };

  std::deque<Sent> frames_;
  size_t bytes_ = 0;
  size_t timely_bytes_ = 0;  // acknowledged since the last frame that was late
  Revision revision_ = 0;
  Micros progress_at_ = 0;
};

struct FrameReader {
  const Seat* seat = nullptr;
  bool can_step = false;  // whether its build has the rules that the room is under
  bool takes_bundles = false;
  Subscription subscription;
  bool watches_air = false;  // everywhere, and not only at the gauges
  std::optional<WatchArea> watched;

  std::optional<Feed> feed;  // the last that the reader was told it is on
  bool live = false;         // getting every frame of that feed
  // The revision of the world that the reader has been sent. Nothing if it needs the whole world.
  std::optional<Revision> revision;
  int64_t inputs_told = -1;
  Checksum signs_told = 0;
  CharacterNews characters;
  SharedPacket air_told;  // null if that is still air
  Unacked unacked;
  // On the cells feed. It follows the choice only just after a frame, so that no change is missed.
  int lane = 0;
  LaneChoice lane_choice;
  // On the cells feed, in place of the lane's frames, if the reader has said what it watches.
  std::unique_ptr<ViewFeed> view_feed;
  PieceId piece_in_hand = 0;  // held or thrown, which those frames bring so that it is predicted
  Tick checksum_tick = 0;     // of the last of those frames that had one
  std::optional<Micros> caught_up_at;
};

}  // namespace sandlot
