#include "server/bots/bot.hpp"

#include <algorithm>

#include "common/rules/versions.hpp"
#include "common/sync/limits.hpp"
#include "server/access/secrets.hpp"
#include "server/room/packet.hpp"
#include "server/steady_clock.hpp"

namespace sandlot {
namespace {

constexpr size_t longest_delay_ms = 60'000;
constexpr size_t max_messages_remembered = 8;
constexpr int frames_per_press = 20;

}  // namespace

const Decoded<ServerMessage>& SharedDecoder::decode(ByteView bytes) {
  if (bytes.empty() || bytes[0] != packed_marker) return unpacked_ = decode_server_message(bytes);
  for (const auto& [known, decoded] : recent_) {
    if (std::equal(known.begin(), known.end(), bytes.begin(), bytes.end())) return decoded;
  }
  if (recent_.size() == max_messages_remembered) recent_.pop_back();
  return recent_
      .emplace_front(Bytes(bytes.begin(), bytes.end()),
                     decode_server_message(unpack(bytes).value_or(Bytes{})))
      .second;
}

Bot::Bot(int number, BotPart part, SeatKey key, std::string link_key, Tally& tally)
    : number_(number),
      part_(std::move(part)),
      key_(key),
      link_key_(std::move(link_key)),
      tally_(tally),
      frame_(number) {}

void Bot::opened() {
  const uint32_t colour = (scramble(number_ + 1) | 0x808080) & 0xffffff;
  // With no secret before the dot, each bot is known by its seat's key.
  send(Credentials{"." + link_key_ + "." + std::string(screen_mark) + "." +
                   std::string(bundles_mark)});
  send(Hello{latest_rules().id(), key_, {"Bot " + std::to_string(number_ + 1), colour}});
}

void Bot::closed(const std::string& why) {
  if (failure_.empty()) failure_ = why;
}

void Bot::receive(ByteView bytes) {
  tally_.bytes_received += with_framing(bytes.size());
  const auto& [message, error, wrong_version] = tally_.decoder.decode(bytes);
  const std::string fault = error.empty() && number_ == 0 ? tally_.witness.follow(message) : error;
  if (!fault.empty()) return closed("a bad message: " + fault);
  std::visit(
      [this](const auto& kind) {
        if constexpr (requires { this->handle(kind); }) handle(kind);
      },
      message);
}

void Bot::handle(const Welcome& welcome) {
  player_ = welcome.player;
  size_ = welcome.size;
  Luck luck(scramble(number_ + 1));
  at_.x = luck.below(size_.width);
  at_.y = luck.below(size_.height / 4 + 1);
  const auto& names = welcome.materials;
  const std::string material = part_.material.empty() ? "sand" : part_.material;
  const auto found = std::find(names.begin(), names.end(), material);
  if (found == names.end()) return closed("the room has no " + material);
  brush_.material = material_with_id(static_cast<int>(found - names.begin()));
}

void Bot::handle(const StepFrame& frame) {
  for (const auto& [player, command] : frame.commands) {
    if (player != player_ || is<Fence>(command)) continue;
    if (std::holds_alternative<Drop>(command)) {
      down_ = false;
    } else {
      confirm_input();
    }
  }
  note(frame.header, Feed::stepped);
}

void Bot::handle(const Bundle& bundle) {
  for (const StepFrame& frame : bundle.frames) handle(frame);
}

void Bot::handle(const Applied& applied) {
  while (inputs_applied_ < applied.inputs && !sent_at_.empty()) confirm_input();
}

void Bot::note(const FrameHeader& header, Feed kind) {
  last_ = header;
  ++tally_.frames;
  if (header.checksum) tally_.witness.claim(header.tick, kind, *header.checksum);
}

void Bot::confirm_input() {
  if (sent_at_.empty()) return;
  const size_t ms = std::min<size_t>((steady_now() - sent_at_.front()) / 1000, longest_delay_ms);
  sent_at_.pop_front();
  ++inputs_applied_;
  tally_.delays.resize(std::max(tally_.delays.size(), ms + 1));
  ++tally_.delays[ms];
}

void Bot::act(bool playing) {
  if (!joined() || !failure_.empty()) return;
  ++frame_;
  const auto every = [&](Micros interval) { return frame_ % (interval / normal_tick_us + 1) == 0; };
  const Point from = at_;
  if (playing) wander();
  if (part_.has_character) {
    steer_character(playing);
  } else if (playing && !part_.material.empty()) {
    if (!std::exchange(down_, true) || at_ != from) input(Stroke{brush_, from, at_});
  } else if (playing && every(hover_interval_us)) {
    send(Hover{at_, brush_});
  } else if (std::exchange(down_, false)) {
    input(Lift{});
  }
  if (acked_ != last_.sequence && every(ack_interval_us)) send(Ack{acked_ = last_.sequence});
  if (every(last_.resting ? resting_ping_interval_us : busy_ping_interval_us)) {
    send(Ping{steady_now()});
  }
}

// Moves the brush to and fro over the top quarter of the world.
void Bot::wander() {
  Luck luck = Dice(frame_, number_).luck(0, Purpose::row);
  if (direction_.x == 0 || luck.chance(one_in(45))) {
    const int side = luck.side();
    direction_.x = side * luck.between(1, 3);
    direction_.y = luck.between(-1, 1);
  }
  const Point next = at_ + direction_;
  at_ = {std::clamp(next.x, 0, size_.width - 1), std::clamp(next.y, 0, size_.height / 4)};
  if (at_.x != next.x) direction_.x = -direction_.x;
  if (at_.y != next.y) direction_.y = -direction_.y;
}

void Bot::steer_character(bool playing) {
  if (std::exchange(is_in_, playing) != playing)
    return playing ? input(Spawn{at_, scramble(number_) & 0xffffff}) : input(Leave{});
  if (!playing || frame_ % frames_per_press != 0) return;
  Luck luck = Dice(frame_, number_).luck(1, Purpose::row);
  const Buttons way = direction_.x < 0 ? go_left : go_right;
  input(Move{luck.chance(one_in(3)) ? static_cast<Buttons>(way | go_up) : way});
}

void Bot::input(const Command& command) {
  sent_at_.push_back(steady_now());
  send(Input{0, command});
}

void Bot::send(ClientMessage message) {
  constexpr int mask_bytes = 4;
  outgoing_.push_back(encode(std::move(message)));
  tally_.bytes_sent += with_framing(outgoing_.back().size()) + mask_bytes;
}

}  // namespace sandlot
