#include "server/net/socket_session.hpp"

#include <spdlog/spdlog.h>

#include <deque>

namespace sandlot {
namespace {

// Everything but send() and close() runs on the socket's strand.
class SocketSession final : public Peer, public std::enable_shared_from_this<SocketSession> {
 public:
  explicit SocketSession(Tcp::socket socket)
      : socket_(std::move(socket)), close_deadline_(socket_.get_executor()) {}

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

  asio::awaitable<void> run(HttpRequest upgrade, Rooms& rooms, std::string room_text) {
    socket_.set_option(websocket::stream_base::timeout{as_duration(request_timeout_us),
                                                       as_duration(socket_idle_timeout_us), true});
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.read_message_max(0);  // read_into() has a limit of its own, and gives a reason
    if (const auto [error] = co_await socket_.async_accept(upgrade, with_error); error) co_return;
    upgrade = {};

    const std::optional<std::string> name = room_name(room_text);
    const std::shared_ptr<RoomRunner> room = name ? rooms.open(*name) : nullptr;
    if (!room) {
      begin_close(name ? CloseCode::full : CloseCode::bad_room,
                  name ? no_room_left : room_name_rule);
      co_return;
    }
    room->connect(shared_from_this());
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
        begin_close(CloseCode::bad_message, "messages are binary, not text");
      } else if (message.size() > max_client_message_bytes) {
        begin_close(CloseCode::bad_message, "the message is too long");
      } else if (socket_.is_message_done() &&
                 !room.deliver(shared_from_this(), std::exchange(message, {}))) {
        begin_close(CloseCode::too_fast, "too many messages");
      }
    }
  }

  void enqueue(SharedPacket packet) {
    if (closing_) return;
    if (unsent_.size() >= max_unsent_messages) {
      return begin_close(CloseCode::too_slow, "too many messages are waiting to be sent");
    }
    unsent_.push_back(std::move(packet));
    write_next();
  }

  void begin_close(CloseCode code, std::string_view reason) {
    if (closing_) return;
    spdlog::debug("closing a socket with {}: {}", static_cast<int>(code), reason);
    closing_.emplace(static_cast<websocket::close_code>(code),
                     reason.substr(0, websocket::reason_string::static_capacity));
    unsent_.clear();
    // Beast sets no time limit on a write, or on a close that meets a read.
    close_deadline_.expires_after(as_duration(close_timeout_us));
    close_deadline_.async_wait([self = shared_from_this()](beast::error_code) { self->hang_up(); });
    write_next();
  }

  // Beast allows one write at a time, and none after a close.
  void write_next() {
    if (writing_ || (unsent_.empty() && !closing_)) return;
    writing_ = true;
    if (closing_) {
      socket_.async_close(*closing_,
                          [self = shared_from_this()](beast::error_code) { self->hang_up(); });
      return;
    }
    const SharedPacket packet = std::move(unsent_.front());
    unsent_.pop_front();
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
  std::deque<SharedPacket> unsent_;
  bool writing_ = false;
  std::optional<websocket::close_reason> closing_;
};

}  // namespace

void start_socket_session(Tcp::socket socket, HttpRequest upgrade, Rooms& rooms,
                          const std::string& room) {
  const auto strand = socket.get_executor();
  const auto session = std::make_shared<SocketSession>(std::move(socket));
  asio::co_spawn(strand, session->run(std::move(upgrade), rooms, room),
                 [session](const std::exception_ptr&) {});
}

}  // namespace sandlot
