// A scripted player. It sends what a page would, and keeps no world of its own.
#pragma once

#include <deque>

#include "server/bots/witness.hpp"
#include "server/net/dialer.hpp"

namespace sandlot {

inline constexpr int bot_brush_radius = 6;

// A room sends the same bytes to every bot. Reading them once keeps a crowd of bots from taking the
// processor from a server on the same machine.
class SharedDecoder {
 public:
  // The result is good until the next call.
  const Decoded<ServerMessage>& decode(ByteView bytes);

 private:
  std::deque<std::pair<Bytes, Decoded<ServerMessage>>> recent_;
  Decoded<ServerMessage> unpacked_;
};

// What all the bots of a process have seen.
struct Tally {
  SharedDecoder decoder;
  Witness witness;
  int64_t bytes_received = 0;  // with the WebSocket's framing
  int64_t bytes_sent = 0;
  int64_t frames = 0;
  std::vector<int64_t> delays;  // how many inputs took each number of milliseconds to come back
};

// A bot that does neither only moves its cursor.
struct BotPart {
  std::string material;  // that it pours, if any
  bool has_character = false;
};

class Bot final : public Caller {
 public:
  // Bot 0 feeds the witness. `link_key` is empty for one that holds no link.
  Bot(int number, BotPart part, SeatKey key, std::string link_key, Tally& tally);

  void opened() override;
  void receive(ByteView bytes) override;
  void closed(const std::string& why) override;
  std::vector<Bytes> take_outgoing() override { return std::exchange(outgoing_, {}); }

  // Does what a player would in one frame of a screen. While not `playing`, it only keeps its
  // connection.
  void act(bool playing);

  bool joined() const { return last_.sequence > 0; }
  bool resting() const { return last_.resting && !down_ && sent_at_.empty(); }
  const FrameHeader& last_frame() const { return last_; }
  Feed feed() const { return feed_; }
  // Why it is out of the room; empty while it is not.
  const std::string& failure() const { return failure_; }

 private:
  void handle(const Welcome& welcome);
  void handle(const CellsFrame& frame) { note(frame.header, Feed::cells); }
  void handle(const StepFrame& frame);
  void handle(const Bundle& bundle);
  void handle(const Applied& applied);
  void handle(const FeedChange& change) { feed_ = change.feed; }
  void note(const FrameHeader& header, Feed kind);
  void confirm_input();
  void wander();
  void steer_character(bool playing);
  void input(const Command& command);
  void send(ClientMessage message);

  int number_;
  BotPart part_;
  SeatKey key_;
  std::string link_key_;
  Tally& tally_;
  std::vector<Bytes> outgoing_;
  std::string failure_;

  PlayerId player_{};
  Size size_;
  Feed feed_ = Feed::cells;
  FrameHeader last_;
  Sequence acked_ = 0;
  int64_t inputs_applied_ = 0;
  std::deque<Micros> sent_at_;  // of each input that has not come back

  int64_t frame_;
  Brush brush_{Material::empty, bot_brush_radius};
  Point at_;
  Point direction_;
  bool down_ = false;
  bool is_in_ = false;  // with a character
};

}  // namespace sandlot
