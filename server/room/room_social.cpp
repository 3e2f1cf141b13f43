// What players tell each other through a room: names, chat, marks, and where they are looking.
#include "server/room/room.hpp"

namespace sandlot {

void Room::handle(Seat& seat, const Rename& rename) {
  if (!seat.chatter.take(now_())) return refuse(seat, "You are changing your name too often.");
  seat.profile = rename.profile;
  send_to_all(make_packet(Roster{{{seat.id, seat.profile}}}));
}

void Room::handle(Seat& seat, const Say& say) {
  if (say.text.empty()) return;
  if (!seat.chatter.take(now_()))
    return refuse(seat, "That was not sent: you are chatting too fast.");
  chat_.push_back(make_packet(Said{++lines_said_, seat.id, seat.profile, say.text}));
  send_to_all(chat_.back());
  if (chat_.size() > chat_lines_kept) chat_.pop_front();
}

void Room::handle(Seat& seat, const Mark& mark) {
  if (!seat.chatter.take(now_())) return refuse(seat, "You are pinging too fast.");
  feeds_.send_to_live(make_packet(Marked{seat.id, mark.at}));
}

void Room::handle(Seat& seat, const Gaze& gaze) {
  seat.gaze = gaze;
  for (const auto& [key, connection] : connections_) {
    if (connection.seat != nullptr && connection.seat->follows == seat.id) {
      connection.peer->send(make_packet(Gazed{seat.id, gaze}));
    }
  }
}

void Room::handle(Seat& seat, const Follow& follow) {
  seat.follows = follow.player;
  const Seat* leader = follow.player ? seats_.find(*follow.player) : nullptr;
  if (leader != nullptr && leader->gaze)
    seat.peer->send(make_packet(Gazed{leader->id, *leader->gaze}));
}

void Room::refuse(const Seat& seat, std::string why) {
  seat.peer->send(make_packet(Notice{std::move(why)}));
}

}  // namespace sandlot
