#include "server/room/chat.hpp"

#include <algorithm>

#include "common/base/unicode.hpp"
#include "server/access/rights.hpp"

namespace sandlot {

void Chat::say(Seat& seat, const std::string& text, Micros now) {
  // With the epoch in it, the id differs from that of a line which a crash has lost.
  const auto id = static_cast<uint32_t>(connections_.epoch() + settings_.chat.last_line);
  add_line(seat, id, text, now);
}

void Chat::post(Seat& seat, const Post& post, Micros now) {
  const std::deque<ChatLine>& lines = settings_.chat.lines;
  const bool known = std::any_of(lines.begin(), lines.end(), [&](const ChatLine& line) {
    return line.id == post.id && line.speaker == seat.visitor.player;
  });
  if (!known && !add_line(seat, post.id, post.text, now)) return seat.send(PostRefused{post.id});
  if (seat.receipt_key.empty()) return;
  world_.recorder().receipts().note_post(seat.receipt_key, seat.inputs_applied(), post.id);
}

bool Chat::add_line(Seat& seat, int64_t id, const std::string& text, Micros now) {
  if (is_blank(text)) return false;
  if (!may_speak(seat, "that was not sent: you are chatting too fast", now)) return false;
  settings_.remember(seat.visitor, seat.profile);
  ChatLog& log = settings_.chat;
  log.lines.push_back({++log.last_line, id, seat.visitor.player, seat.profile, text, seat.id});
  if (log.lines.size() > chat_lines_kept) log.lines.pop_front();
  Recorder& recorder = world_.recorder();
  recorder.note_settings();
  if (!recorder.stored()) recorder.store_with_settings(now);
  connections_.broadcast(make_packet(Byline{id, seat.person}));
  connections_.broadcast(make_packet(Said{log.last_line, seat.id, seat.profile, text}));
  return true;
}

void Chat::mark(Seat& seat, Point at, Micros now) {
  if (!may_speak(seat, "you are pinging too fast", now)) return;
  world_.feeds().send_to_live(make_packet(Marked{seat.id, at}));
}

void Chat::rename(Seat& seat, const Profile& profile, Micros now) {
  if (!may_speak(seat, "you are changing your name too often", now)) return;
  people_.rename(seat, profile);
  connections_.announce(seat);
}

void Chat::send_recent(const Seat& seat) const {
  for (const ChatRemoval& removal : settings_.chat.removals) {
    seat.send(Unsaid{people_.id_of(removal.speaker), removal.last_line});
  }
  for (const ChatLine& line : settings_.chat.lines) {
    seat.send(Byline{line.id, people_.id_of(line.speaker)});
    seat.send(Said{line.line, line.player, line.profile, line.text});
  }
}

void Chat::remove_lines_of(const Fingerprint& player) {
  ChatLog& log = settings_.chat;
  if (log.last_line == 0) return;
  const auto is_theirs = [&](const auto& entry) { return entry.speaker == player; };
  std::erase_if(log.lines, is_theirs);
  std::erase_if(log.removals, is_theirs);
  log.removals.push_back({player, log.last_line});
  if (log.removals.size() > chat_removals_kept) log.removals.pop_front();
  world_.recorder().note_settings();
  connections_.broadcast(make_packet(Unsaid{people_.id_of(player), log.last_line}));
}

bool Chat::may_speak(Seat& seat, std::string_view too_fast, Micros now) const {
  if (const auto why = why_denied(settings_, seat.visitor, Privilege::chat)) {
    connections_.send_refusal(seat, {Refusal::forbidden, *why});
    return false;
  }
  const bool allowed = seat.chat.take(now);
  if (!allowed) connections_.send_refusal(seat, {Refusal::too_fast, std::string(too_fast)});
  return allowed;
}

}  // namespace sandlot
