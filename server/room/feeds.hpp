// Gets a room's world to its clients. Each frame is encoded once for all who follow its feed.
//
// A reader is either live, and sent every frame, or behind, and sent none. Joining, a repair, a
// hidden tab, a slow link and a change of feed all put it behind, and all end the same way: with
// the chunks that have changed since the world that it has.
#pragma once

#include <map>
#include <vector>

#include "server/metrics.hpp"
#include "server/room/air_sampler.hpp"
#include "server/room/bundler.hpp"
#include "server/room/egress_budget.hpp"
#include "server/room/frame_reader.hpp"

namespace sandlot {

struct FeedCounters {
  int64_t catch_ups = 0;
  int64_t repairs = 0;
  int64_t cells_frames = 0;
};

class Feeds {
 public:
  Feeds(Simulation& simulation, const Seats& seats, bool offer_steps,
        std::shared_ptr<EgressBudget> budget, Metrics& metrics);
  Feeds(const Feeds&) = delete;
  Feeds& operator=(const Feeds&) = delete;
  ~Feeds();

  void add(const Seat& seat, bool can_step);
  void remove(PlayerId player);
  void acknowledge(PlayerId player, Sequence sequence, Micros now);
  void subscribe(PlayerId player, Subscription subscription, Micros now);
  void watch_air(PlayerId player, bool everywhere);
  void watch_area(PlayerId player, WatchArea area);
  // Sends the whole world again, to a client whose checksum was wrong.
  void repair(PlayerId player);
  // Makes every reader catch up. Call it before changing cells in a way that no command describes.
  void mark_all_behind();

  // Sends the tick that has just run.
  void publish(std::vector<PlayerCommand> commands, Micros now);
  // Sends catch-ups to the readers who are ready for one. Returns when to try again, if it should.
  std::optional<Micros> catch_up_readers(Micros now);
  void send_to_live(const SharedPacket& packet) const;
  void send_cursors(const Cursors& cursors);

  bool anyone_watching() const;
  std::vector<Peer*> stalled_peers(Micros now) const;
  // Of the cells alone, as the cells feed and the API give it.
  Checksum checksum() { return simulation_.cells().checksum(); }
  const FeedCounters& counters() const { return counters_; }

 private:
  struct CachedChunk {
    Revision revision = 0;
    SharedPacket packet;
  };

  ChangeLog& changes() { return simulation_.cells().changes(); }
  Feed feed_for(const FrameReader& reader) const;
  void set_live(FrameReader& reader, bool live);
  FrameHeader next_header(std::optional<Checksum> checksum);
  FrameHeader next_header(Feed feed);
  CellsFrame cells_frame(FrameHeader header) const;
  void publish_steps(std::vector<PlayerCommand> commands, Micros now);
  void publish_cells(Micros now);
  void publish_lanes(Micros now);
  void publish_view(FrameReader& reader, Micros now);
  CellsFrame moving_frame(FrameHeader header, Bytes delta) const;
  bool most_steppers_lag(Micros now) const;
  void send_bundle();
  void send_frame(FrameReader& reader, const SharedPacket& frame, Sequence sequence, Micros now);
  void send_cells(FrameReader& reader, const SharedPacket& frame, Micros now);
  // Whether a live reader's frames and cursors go into the bundle just now.
  bool is_bundled(const FrameReader& reader) const;
  // What goes before a frame of cells, for a reader that has the rules. Returns its size.
  size_t send_parts(FrameReader& reader) const;
  // Those that the cells feed is sent.
  Bytes small_parts_for(FrameReader& reader) const;
  const Piece* piece_in_hand(FrameReader& reader) const;
  // On the cells feed, the air that such a reader shows, if it has changed.
  void send_air(FrameReader& reader, Micros now);
  static void tell_inputs_applied(FrameReader& reader);
  void leave_steps(FrameReader& reader, Micros now);
  void catch_up(FrameReader& reader, Micros now);
  // Those that are newer than `since`, or that the reader has only roughly. Returns their size.
  size_t send_chunks(FrameReader& reader, Revision since);
  const SharedPacket& chunk_packet(int chunk);

  Simulation& simulation_;
  const Seats& seats_;
  bool offer_steps_;
  std::shared_ptr<EgressBudget> budget_;
  Metrics& metrics_;

  std::map<PlayerId, FrameReader> readers_;
  std::array<int, 2> live_readers_{};    // by feed
  std::array<Tick, 2> checksum_tick_{};  // by feed
  Sequence sequence_ = 0;
  std::optional<CellsLanes> lanes_;  // while anyone is on the cells feed
  Micros cells_due_ = 0;
  size_t cells_frame_bytes_ = 0;  // of the last frame that was sent
  size_t air_bytes_ = 0;          // sampled since then, which the budget has yet to be charged
  AirSampler air_at_gauges_{AirDetail::gauges};
  AirSampler air_everywhere_{AirDetail::everywhere};
  Bundler bundler_;
  bool bundling_ = false;
  Micros bundling_for_lag_until_ = 0;
  Micros published_at_ = 0;
  std::vector<CachedChunk> chunks_;
  FeedCounters counters_;
};

}  // namespace sandlot
