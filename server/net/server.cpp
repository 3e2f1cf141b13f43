#include "server/net/server.hpp"

#include "server/net/beast.hpp"

#include <spdlog/spdlog.h>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>

#include <csignal>
#include <thread>

#include "server/net/socket_session.hpp"
#include "server/web/routes.hpp"

namespace sandlot {
namespace {

constexpr size_t worker_threads = 2;
constexpr Micros accept_retry_us = 100'000;
constexpr Micros farewell_us = 200'000;

Response respond_or_apologise(const Site& site, const Request& request) {
  try {
    return respond(site, request);
  } catch (const std::exception& error) {
    spdlog::error("a request failed: {}", error.what());
    return {.status = 500, .body = "the server could not answer\n"};
  }
}

asio::awaitable<Response> respond_later(const Site& site, const Request& request) {
  co_return respond_or_apologise(site, request);
}

http::response<http::string_body> to_http(Response response, const HttpRequest& request) {
  http::response<http::string_body> message(static_cast<http::status>(response.status),
                                            request.version(), std::move(response.body));
  message.set(http::field::content_type, response.content_type);
  message.set(http::field::cache_control, response.cache_control);
  message.set(http::field::vary, "Accept-Encoding");
  message.set("X-Content-Type-Options", "nosniff");
  if (response.gzipped) message.set(http::field::content_encoding, "gzip");
  if (response.status == 405) message.set(http::field::allow, "GET, HEAD");
  message.keep_alive(request.keep_alive());
  message.prepare_payload();
  if (request.method() == http::verb::head) message.body().clear();
  return message;
}

asio::awaitable<void> serve_http(beast::tcp_stream stream, const Site& site,
                                 asio::thread_pool& workers) {
  beast::flat_buffer buffer;
  for (bool keep_alive = true; keep_alive;) {
    http::request_parser<http::string_body> parser;
    parser.header_limit(max_request_header_bytes);
    parser.body_limit(max_upload_bytes);
    stream.expires_after(as_duration(request_timeout_us));
    auto [error, read] = co_await http::async_read_header(stream, buffer, parser, with_error);
    if (!error && !parser.is_done()) {
      stream.expires_after(as_duration(response_timeout_us));
      std::tie(error, read) = co_await http::async_read(stream, buffer, parser, with_error);
    }
    const bool too_large = error == http::error::body_limit;
    if (error && !too_large) co_return;
    HttpRequest message = parser.release();
    if (too_large) message.keep_alive(false);

    const std::optional<std::string> room = socket_room(message.target());
    if (room && websocket::is_upgrade(message)) {
      start_socket_session(stream.release_socket(), std::move(message), site.rooms, *room);
      co_return;
    }

    const Request request{
        .method = message.method() == http::verb::head ? "GET" : message.method_string(),
        .target = message.target(),
        .body = std::move(message.body()),
        .accepts_gzip = message[http::field::accept_encoding].contains("gzip"),
        .from_this_machine = stream.socket().remote_endpoint(error).address().is_loopback() &&
                             message.count("X-Forwarded-For") == 0};
    Response response;
    if (too_large) {
      response = {.status = 413, .body = "an upload is at most 16 MiB\n"};
    } else if (may_wait(request)) {
      response =
          co_await asio::co_spawn(workers, respond_later(site, request), asio::use_awaitable);
    } else {
      response = respond_or_apologise(site, request);
    }
    const auto reply = to_http(std::move(response), message);
    stream.expires_after(as_duration(response_timeout_us));
    const auto [write_error, written] = co_await http::async_write(stream, reply, with_error);
    keep_alive = !write_error && reply.keep_alive();
  }
  beast::error_code ignored;
  stream.socket().shutdown(Tcp::socket::shutdown_send, ignored);
}

}  // namespace

// Rooms hold sockets, which must go before the context that they belong to.
struct Server::Parts {
  asio::io_context io;
  asio::strand<asio::io_context::executor_type> strand = asio::make_strand(io);
  Tcp::acceptor acceptor{strand};
  asio::signal_set signals{strand, SIGINT, SIGTERM};
  Rooms rooms;
  Site site{rooms};
  asio::thread_pool workers{worker_threads};

  explicit Parts(RoomOptions options) : rooms(std::move(options)) {}

  asio::awaitable<void> pause(Micros time) const {
    asio::steady_timer timer(strand, as_duration(time));
    co_await timer.async_wait(with_error);
  }

  asio::awaitable<void> accept_connections() {
    while (acceptor.is_open()) {
      Tcp::socket socket(asio::make_strand(io));
      auto [error] = co_await acceptor.async_accept(socket, with_error);
      if (!error) {
        socket.set_option(Tcp::no_delay(true), error);
        const auto executor = socket.get_executor();
        asio::co_spawn(executor, serve_http(beast::tcp_stream(std::move(socket)), site, workers),
                       asio::detached);
      } else if (acceptor.is_open()) {
        // Most likely out of descriptors. Trying again at once would spin.
        spdlog::warn("cannot accept a connection: {}", error.message());
        co_await pause(accept_retry_us);
      }
    }
  }

  void close_rooms() const {
    for (const auto& [name, runner] : rooms.all()) {
      runner->ask(
          [](Room& room) { room.close_all(CloseCode::going_away, "the server is stopping"); });
    }
  }

  asio::awaitable<void> stop_on_signal() {
    co_await signals.async_wait(with_error);
    spdlog::info("stopping");
    acceptor.close();
    close_rooms();
    co_await pause(farewell_us);
    io.stop();
  }
};

Server::Server(const std::string& address, uint16_t port, RoomOptions options)
    : parts_(std::make_unique<Parts>(std::move(options))) {
  beast::error_code error;
  const auto ip = asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address, error);
  if (error)
    throw std::runtime_error("cannot listen on '" + address + "': it is not an IP address");

  const Tcp::endpoint endpoint(ip, port);
  Tcp::acceptor& acceptor = parts_->acceptor;
  acceptor.open(endpoint.protocol(), error);
  if (!error) acceptor.set_option(asio::socket_base::reuse_address(true), error);
  if (!error) acceptor.bind(endpoint, error);
  if (!error) acceptor.listen(asio::socket_base::max_listen_connections, error);
  if (error) {
    throw std::runtime_error("cannot listen on " + address + " port " + std::to_string(port) +
                             ": " + error.message() + "; choose another with --listen or --port");
  }
}

Server::~Server() = default;

uint16_t Server::port() const { return parts_->acceptor.local_endpoint().port(); }

void Server::run(std::string public_url, std::vector<std::string> lan_urls) {
  parts_->site.public_url = std::move(public_url);
  parts_->site.lan_urls = std::move(lan_urls);
  asio::co_spawn(parts_->strand, parts_->accept_connections(), asio::detached);
  asio::co_spawn(parts_->strand, parts_->stop_on_signal(), asio::detached);
  {
    // The other half of the cores is for the rooms.
    std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency() / 2, 1U) - 1);
    for (std::jthread& thread : threads) thread = std::jthread([this] { parts_->io.run(); });
    parts_->io.run();
  }
  parts_->workers.join();
  // A socket may have joined during the farewell.
  parts_->close_rooms();
}

}  // namespace sandlot
