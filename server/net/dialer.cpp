#include "server/net/dialer.hpp"

#include "server/net/beast.hpp"

#include <boost/asio/connect.hpp>

#include <deque>

namespace sandlot {
namespace {

class Line {
 public:
  Line(asio::io_context& io, Caller& caller) : socket_(io), caller_(caller) {}

  asio::awaitable<void> run(Tcp::resolver::results_type endpoints, SocketAddress address) {
    try {
      co_await asio::async_connect(socket_.next_layer(), endpoints, asio::use_awaitable);
      socket_.next_layer().set_option(Tcp::no_delay(true));
      const bool ipv6 = address.host.find(':') != std::string::npos;
      const std::string host =
          (ipv6 ? "[" + address.host + "]" : address.host) + ":" + address.port;
      co_await socket_.async_handshake(host, address.path, asio::use_awaitable);
      socket_.binary(true);
      caller_.opened();
      for (beast::flat_buffer buffer;; buffer.clear()) {
        co_await socket_.async_read(buffer, asio::use_awaitable);
        caller_.receive({static_cast<const uint8_t*>(buffer.data().data()), buffer.size()});
      }
    } catch (const boost::system::system_error& error) {
      const std::string reason(socket_.reason().reason.c_str());
      caller_.closed(reason.empty() ? error.code().message() : reason);
    }
  }

  void flush() {
    for (Bytes& message : caller_.take_outgoing()) unsent_.push_back(std::move(message));
    write_next();
  }

 private:
  void write_next() {
    if (unsent_.empty() || std::exchange(writing_, true)) return;
    socket_.async_write(asio::buffer(unsent_.front()), [this](beast::error_code error, size_t) {
      if (error) return;
      unsent_.pop_front();
      writing_ = false;
      write_next();
    });
  }

  WebSocket socket_;
  Caller& caller_;
  std::deque<Bytes> unsent_;
  bool writing_ = false;
};

}  // namespace

void dial(const SocketAddress& address, std::span<Caller* const> callers, Micros interval_us,
          const std::function<bool()>& beat) {
  asio::io_context io(1);
  beast::error_code error;
  const auto endpoints = Tcp::resolver(io).resolve(address.host, address.port, error);
  if (error) throw std::runtime_error("cannot find " + address.host + ": " + error.message());

  std::deque<Line> lines;
  for (Caller* caller : callers) {
    asio::co_spawn(io, lines.emplace_back(io, *caller).run(endpoints, address), asio::detached);
  }
  const auto busy = asio::make_work_guard(io);
  for (auto due = std::chrono::steady_clock::now(); beat();) {
    for (Line& line : lines) line.flush();
    due = std::max(due + as_duration(interval_us),
                   std::chrono::steady_clock::now() + as_duration(interval_us / 2));
    io.run_until(due);
  }
}

}  // namespace sandlot
