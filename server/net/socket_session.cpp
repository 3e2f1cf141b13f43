#include "server/net/socket_session.hpp"

#include <spdlog/spdlog.h>

#include <deque>

namespace sandlot {
namespace {

// Everything but send() and close() runs on the socket's strand.
class SocketSession final : public Peer, public std::enable_shared_from_this<SocketSession> {
 public:
  SocketSession(Tcp::socket socket, ConcurrencyLimit::Slot slot, const Site& site)
      : socket_(std::move(socket)),
        close_deadline_(socket_.get_executor()),
        slot_(std::move(slot)),
        site_(site) {}

  void send(SharedPacket packet) override {
    asio::post(socket_.get_executor(),
               [self = shared_from_this(), packet = std::move(packet)] { self->enqueue(packet); });
  }

  void close(CloseCode code, std::string reason) override {
    asio::post(socket_.get_executor(),
               [self = shared_from_this(), code, reason = std::move(reason)] {
                 self->begin_close(code, reason);
               });
  }

  asio::awaitable<void> run(HttpRequest upgrade, Admission admission, std::string address) {
    const Limits& limits = site_.limits();
    socket_.set_option(
        websocket::stream_base::timeout{std::chrono::seconds(limits.handshake_seconds),
                                        std::chrono::seconds(limits.idle_seconds), true});
    socket_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(http::field::server, "Sandlot"); }));
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.read_message_max(0);  // read_into() has a limit of its own, and gives a reason
    if (const auto [error] = co_await socket_.async_accept(upgrade, with_error); error) co_return;
    upgrade = {};

    const std::shared_ptr<RoomRunner>& room = admission.room;
    if (!room) {
      begin_close(admission.code, admission.reason);
      co_return;
    }
    room->connect(shared_from_this(), std::move(address));
    co_await read_into(*room);
    room->disconnect(shared_from_this());
    if (!closing_) hang_up();
  }

 private:
  asio::awaitable<void> read_into(RoomRunner& room) {
    std::array<uint8_t, 1024> part{};
    Bytes message;
    while (!closing_) {
      const auto [error, read] = co_await socket_.async_read_some(asio::buffer(part), with_error);
      if (error) co_return;
      message.insert(message.end(), part.data(), part.data() + read);
      if (!socket_.got_binary()) {
        refuse("bad_message", CloseCode::bad_message, "messages are binary, not text");
      } else if (std::ssize(message) > site_.limits().message_kb * 1024) {
        refuse("too_large", CloseCode::bad_message, "the message is too long");
      } else if (socket_.is_message_done() &&
                 !room.deliver(shared_from_this(), std::exchange(message, {}))) {
        refuse("too_fast", CloseCode::too_fast, "too many messages");
      }
    }
  }

  void enqueue(SharedPacket packet) {
    if (closing_) return;
    const bool stuck = writing_ && steady_now() - write_began_ > stalled_reader_timeout_us;
    if (stuck || unsent_.size() >= max_unsent_messages || unsent_bytes_ > max_unsent_bytes) {
      return refuse("too_slow", CloseCode::too_slow, "too much is waiting to be sent");
    }
    unsent_bytes_ += packet->unpacked_bytes();
    unsent_.push_back(std::move(packet));
    write_next();
  }

  void refuse(std::string_view kind, CloseCode code, std::string_view reason) {
    site_.metrics().refused(kind);
    begin_close(code, reason);
  }

  void begin_close(CloseCode code, std::string_view reason) {
    if (closing_) return;
    spdlog::debug("closing a socket with {}: {}", static_cast<int>(code), reason);
    closing_.emplace(static_cast<websocket::close_code>(code),
                     reason.substr(0, websocket::reason_string::static_capacity));
    // A stopping room's last messages tell the client which of its inputs were saved.
    if (code != CloseCode::going_away) unsent_.clear();
    // Beast sets no time limit on a write, or on a close that meets a read.
    close_deadline_.expires_after(as_duration(close_timeout_us));
    close_deadline_.async_wait([self = shared_from_this()](beast::error_code) { self->hang_up(); });
    write_next();
  }

  // Beast allows one write at a time, and none after a close.
  void write_next() {
    if (writing_ || (unsent_.empty() && !closing_)) return;
    writing_ = true;
    write_began_ = steady_now();
    if (closing_ && unsent_.empty()) {
      socket_.async_close(*closing_,
                          [self = shared_from_this()](beast::error_code) { self->hang_up(); });
      return;
    }
    const SharedPacket packet = std::move(unsent_.front());
    unsent_.pop_front();
    unsent_bytes_ -= packet->unpacked_bytes();
    socket_.async_write(asio::buffer(packet->bytes()),
                        [self = shared_from_this(), packet](beast::error_code error, size_t) {
                          if (error) return self->hang_up();
                          self->writing_ = false;
                          self->write_next();
                        });
  }

  void hang_up() {
    beast::error_code ignored;
    socket_.next_layer().close(ignored);
    close_deadline_.cancel();
    unsent_.clear();
  }

  WebSocket socket_;
  asio::steady_timer close_deadline_;
  ConcurrencyLimit::Slot slot_;
  const Site& site_;
  std::deque<SharedPacket> unsent_;
  size_t unsent_bytes_ = 0;
  Micros write_began_ = 0;
  bool writing_ = false;
  std::optional<websocket::close_reason> closing_;
};

}  // namespace

void start_socket_session(Tcp::socket socket, HttpRequest upgrade, Admission admission,
                          std::string address, ConcurrencyLimit::Slot slot, const Site& site) {
  const auto strand = socket.get_executor();
  const auto session = std::make_shared<SocketSession>(std::move(socket), std::move(slot), site);
  asio::co_spawn(strand, session->run(std::move(upgrade), std::move(admission), std::move(address)),
                 [session](const std::exception_ptr&) {});
}

}  // namespace sandlot
