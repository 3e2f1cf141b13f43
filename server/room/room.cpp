#include "server/room/room.hpp"

#include "common/rules/versions.hpp"
#include "server/room/copies.hpp"

namespace sandlot {
namespace {

// How long a room that is being shut may spend on the inputs that are waiting.
constexpr Micros last_inputs_us = 2 * micros_per_second;

// One callable made of several lambdas, for std::visit.
template <class... Lambdas>
struct MessageHandlers : Lambdas... {
  using Lambdas::operator()...;
};
template <class... Lambdas>
MessageHandlers(Lambdas...) -> MessageHandlers<Lambdas...>;

}  // namespace

Room::Room(RoomContents contents, uint64_t epoch, RoomOptions options, TimeSource now)
    : now_(std::move(now)),
      options_(std::move(options)),
      settings_(std::move(contents.settings)),
      recovery_notice_(std::move(contents.recovery_notice)),
      world_(std::move(contents.simulation), std::move(contents.persistence), settings_, seats_,
             options_, now_()),
      connections_(world_.feeds(), options_, now_, epoch) {}

void Room::connect(std::shared_ptr<Peer> peer, std::string address) {
  connections_.add(std::move(peer), std::move(address));
}

void Room::receive(Peer& peer, ByteView bytes) {
  Connections::Connection* connection = connections_.find(peer);
  if (connection == nullptr) return;
  const Micros now = now_();
  if (!connection->messages.take(now)) {
    return connections_.close(peer, CloseCode::too_fast, "too many messages");
  }

  const auto [message, error, wrong_version] = decode_client_message(bytes);
  if (!error.empty()) {
    const CloseCode code = wrong_version ? CloseCode::wrong_version : CloseCode::bad_message;
    return connections_.close(peer, code, error);
  }
  schedule_.pass_idle_time(now);
  if (Seat* seat = connection->seat) {
    seat->heard_at = now;
    dispatch(*seat, message, now);
  } else if (const auto* hello = std::get_if<Hello>(&message)) {
    if (const auto arrival = entrance_.admit(*connection, *hello, now)) {
      welcome(*arrival, *hello, now);
    }
  } else if (const auto* credentials = std::get_if<Credentials>(&message)) {
    entrance_.take_credentials(*connection, *credentials);
  } else {
    connections_.close(peer, CloseCode::bad_message, "the first message must be a hello");
  }
}

void Room::dispatch(Seat& seat, const ClientMessage& message, Micros now) {
  Peer& peer = *seat.peer;
  Feeds& feeds = world_.feeds();
  const MessageHandlers handlers{
      [&](const Hello&) { connections_.close(peer, CloseCode::bad_message, "a second hello"); },
      [&](const Credentials& credentials) {
        entrance_.take_credentials(*connections_.find(peer), credentials);
      },
      [&](const Input& input) { gate_.queue(seat, input); },
      [&](const Propose& propose) { gate_.propose(seat, propose.command, now); },
      [&](const Copy& copy) { seat.send(answer_to(copy, seat, simulation(), now)); },
      [&](const Ballot& ballot) { polls_.cast(seat, ballot); },
      [&](const Say& say) { chat_.say(seat, say.text, now); },
      [&](const Post& post) { chat_.post(seat, post, now); },
      [&](const Mark& mark) { chat_.mark(seat, mark.at, now); },
      [&](const Rename& rename) { chat_.rename(seat, rename.profile, now); },
      [&](const Hover& hover) { presence_.move_cursor(seat, hover); },
      [&](const Viewport& viewport) { presence_.move_viewport(seat, viewport, now); },
      [&](const Follow& follow) { presence_.follow(seat, follow.player); },
      [&](const Ack& ack) { feeds.acknowledge(seat.id, ack.sequence, now); },
      [&](const Subscription& subscription) { feeds.subscribe(seat.id, subscription, now); },
      [&](const WatchAir& watch) { feeds.watch_air(seat.id, watch.everywhere); },
      [&](const WatchArea& watch) { feeds.watch_area(seat.id, watch); },
      [&](const Repair&) {
        if (seat.repairs.take(now)) return feeds.repair(seat.id);
        connections_.close(peer, CloseCode::too_fast, "too many repairs");
      },
      [&](const Ping& ping) {
        seat.send(Pong{ping.sent, schedule_.clock().reading(simulation().tick(), now)});
      }};
  std::visit(handlers, message);
}

// Sends all that a player needs besides the cells, which their feed then brings.
void Room::welcome(const Entrance::Arrival& arrival, const Hello& hello, Micros now) {
  Seat& seat = arrival.seat;
  const World& world = simulation().world();
  const Receipts& receipts = recorder().receipts();
  if (!arrival.resumed) seat.inputs_received = receipts.inputs_of(seat.receipt_key);
  Welcome message{.build = options_.build,
                  .rules = world.rules().id(),
                  .epoch = connections_.epoch(),
                  .player = seat.id,
                  .resumed = arrival.resumed,
                  .inputs_received = seat.inputs_received,
                  .size = world.size(),
                  .seed = world.seed(),
                  .materials = world.rules().names_by_id()};
  seat.send(std::move(message));
  if (!world.rules().pack().empty() && can_step(hello.rules, world.rules()))
    seat.send(RoomPack{world.rules().pack()});
  seat.send(moderation_.info());
  seat.send(seat.permissions);
  if (seat.restrictions != Restrictions{}) seat.send(seat.restrictions);
  seat.send(Trouble{trouble_sent_});
  if (!recovery_notice_.empty() && !arrival.resumed) seat.send(Notice{recovery_notice_});
  seat.undo_depth_sent = world_.undo_depth_of(seat);
  seat.send(seat.undo_depth_sent);
  polls_.send_poll(seat, now);
  seat.send(seats_.identities());
  seat.send(seats_.roster());
  chat_.send_recent(seat);
  if (!seat.receipt_key.empty()) seat.send(receipts.saved_of(seat.receipt_key));
  if (tick_us() != normal_tick_us) seat.send(Pace{tick_us()});
  world_.feeds().add(seat, can_step(hello.rules, world.rules()));
}

std::optional<Micros> Room::update() {
  if (!check_lease()) return std::nullopt;
  const Micros now = now_();
  schedule_.pass_idle_time(now);
  const std::optional<Micros> vote_ends_at = polls_.update(now);
  gate_.dismiss_characters(now);
  if (const auto due = schedule_.next_tick_at(); due && *due <= now) run_tick(now);
  schedule_.follow_speed();
  if (std::exchange(tick_us_sent_, tick_us()) != tick_us()) {
    for (const auto& [id, seat] : seats_) seat.send(Pace{tick_us()});
  }

  std::optional<Micros> wake_at;
  for (const std::optional<Micros> time :
       {vote_ends_at, check_health(now), world_.feeds().catch_up_readers(now),
        recorder().update(now), presence_.update(now), connections_.send_announcements(now),
        schedule_.next_tick_at()}) {
    if (time && (!wake_at || *time < *wake_at)) wake_at = time;
  }
  send_receipts();
  return wake_at;
}

std::string Room::name_of(PlayerId player) {
  const Seat* seat = seats_.find(player);
  return seat != nullptr && seat->has_spawned ? seat->profile.name : "";
}

void Room::send_receipts() {
  const std::set<Fingerprint> saved = recorder().take_newly_saved();
  if (saved.empty()) return;
  for (const auto& [id, seat] : seats_) {
    if (saved.contains(seat.receipt_key))
      seat.send(recorder().receipts().saved_of(seat.receipt_key));
  }
}

void Room::run_tick(Micros now) {
  gate_.perform_due_commands(now);
  world_.advance(now);
  schedule_.note_tick(now, now_());
}

void Room::hurry() {
  if (!check_lease() || seats_.room_commands.empty()) return;
  schedule_.pass_idle_time(now_());
  run_tick(now_());
}

bool Room::check_lease() {
  if (!halted_ && !recorder().held()) {
    halted_ = true;
    shut(CloseCode::unavailable, std::string(lease_ran_out));
    save();
  }
  return !halted_;
}

std::optional<Micros> Room::check_health(Micros now) {
  if (connections_.empty()) return std::nullopt;
  if (now < health_check_due_) return health_check_due_;
  health_check_due_ = now + micros_per_second;

  if (std::string trouble = recorder().trouble(); trouble != trouble_sent_) {
    trouble_sent_ = std::move(trouble);
    connections_.broadcast(make_packet(Trouble{trouble_sent_}));
  }
  connections_.close_stalled(now);
  return health_check_due_;
}

void Room::make_inputs_due() {
  schedule_.pass_idle_time(now_());
  for (auto& [id, seat] : seats_) {
    for (Input& input : seat.inputs) input.tick = 0;
  }
}

bool Room::flush(bool with_checkpoint) {
  polls_.abandon();
  if (!check_lease()) return recorder().flush(false, now_());
  make_inputs_due();
  while (seats_.first_input_tick()) run_tick(now_());
  return recorder().flush(with_checkpoint, now_());
}

void Room::shut_for_restart(const std::string& reason) {
  polls_.abandon();
  // A step can take seconds, so the last inputs are journalled with none. Any that there is no time
  // for are still with their players, who send them again.
  const Micros deadline = now_() + last_inputs_us;
  if (check_lease()) make_inputs_due();
  while (!halted_ && seats_.first_input_tick() && now_() < deadline)
    gate_.perform_due_commands(now_());
  save();
  for (auto& [id, seat] : seats_) {
    seat.drop_inputs();
    seat.send(Farewell{seat.inputs_received});
  }
  shut(CloseCode::going_away, reason);
}

}  // namespace sandlot
