#include "server/net/forward.hpp"

#include <boost/asio/read.hpp>

#include <array>

namespace sandlot {
namespace {

constexpr int64_t handshake_us = 1'500'000;

asio::awaitable<bool> send_to(const std::string& node, beast::tcp_stream& stream,
                              const HttpRequest& request, Micros patience_us) {
  const size_t colon = node.rfind(':');
  const std::string host =
      node.starts_with('[') ? node.substr(1, colon - 2) : node.substr(0, colon);
  Tcp::resolver resolver(stream.get_executor());
  auto [error, endpoints] =
      co_await resolver.async_resolve(host, node.substr(colon + 1), with_error);
  stream.expires_after(as_duration(handshake_us));
  if (!error) std::tie(error, std::ignore) = co_await stream.async_connect(endpoints, with_error);
  if (!error) stream.socket().set_option(Tcp::no_delay(true), error);
  stream.expires_after(as_duration(patience_us));
  if (!error) {
    std::tie(error, std::ignore) = co_await http::async_write(stream, request, with_error);
  }
  co_return !error;
}

// The WebSocket's own pings keep a healthy connection from being idle either way.
asio::awaitable<void> pump(beast::tcp_stream& from, beast::tcp_stream& to, int64_t idle_us) {
  std::array<char, 4096> bytes{};
  for (beast::error_code error; !error;) {
    size_t count = 0;
    from.expires_after(as_duration(idle_us));
    std::tie(error, count) = co_await from.async_read_some(asio::buffer(bytes), with_error);
    if (error) break;
    to.expires_after(as_duration(idle_us));
    std::tie(error, count) = co_await asio::async_write(to, asio::buffer(bytes, count), with_error);
  }
  from.close();
  to.close();
}

}  // namespace

// The other node's answer, whose body is passed on as it comes if its length is not known.
struct NodeAnswer final : BodySource {
  NodeAnswer(const asio::any_io_executor& strand, Micros patience)
      : stream(strand), patience_us(patience) {
    parser.body_limit(std::numeric_limits<uint64_t>::max());
    buffer.reserve(64 * size_t{1024});
  }

  // Reads on until `enough()`. Returns whether it could.
  asio::awaitable<bool> read_until(const std::function<bool()>& enough) {
    for (beast::error_code error; !parser.is_done() && !enough();) {
      std::tie(error, std::ignore) =
          co_await http::async_read_some(stream, buffer, parser, with_error);
      if (error) co_return false;
    }
    co_return true;
  }

  asio::awaitable<std::optional<std::string>> next() override {
    std::string& body = parser.get().body();
    stream.expires_after(as_duration(patience_us));
    const std::function<bool()> any = [&body] { return !body.empty(); };
    if (!co_await read_until(any)) co_return std::nullopt;
    co_return std::exchange(body, {});
  }

  beast::tcp_stream stream;
  Micros patience_us;
  beast::flat_buffer buffer;
  http::response_parser<http::string_body> parser;
};

asio::awaitable<std::optional<Reply>> forward_request(std::string node, HttpRequest request,
                                                      Micros patience_us) {
  const auto strand = co_await asio::this_coro::executor;
  auto answer = std::make_unique<NodeAnswer>(strand, patience_us);
  // The answer to a HEAD is made from that to a GET, as on one node.
  if (request.method() == http::verb::head) request.method(http::verb::get);
  request.version(11);
  request.prepare_payload();
  if (!co_await send_to(node, answer->stream, request, patience_us)) co_return std::nullopt;

  auto& parser = answer->parser;
  const std::function<bool()> comes_in_pieces = [&parser] {
    return parser.is_header_done() && parser.chunked();
  };
  Reply reply;
  if (!co_await answer->read_until(comes_in_pieces)) {
    if (request.method() == http::verb::get) co_return std::nullopt;
    reply.message = {http::status::bad_gateway, 11,
                     "the server that has this room did not answer\n"};
  } else if (parser.chunked()) {
    reply.message.base() = parser.get().base();
    reply.source = std::move(answer);
  } else {
    reply.message = parser.release();
  }
  co_return reply;
}

asio::awaitable<bool> forward_socket(std::string node, const HttpRequest& upgrade,
                                     beast::tcp_stream& client, int64_t idle_us) {
  const auto strand = client.get_executor();
  beast::tcp_stream stream(strand);
  if (!co_await send_to(node, stream, upgrade, node_answer_us)) co_return false;

  constexpr std::string_view accepted = "HTTP/1.1 101";
  std::array<char, accepted.size()> start{};
  stream.expires_after(as_duration(handshake_us));
  const auto [error, read] = co_await asio::async_read(stream, asio::buffer(start), with_error);
  if (error || std::string_view(start.data(), start.size()) != accepted) co_return false;
  co_await asio::async_write(client, asio::buffer(start), with_error);

  const auto both = std::make_shared<std::array<beast::tcp_stream, 2>>(
      std::array{beast::tcp_stream(client.release_socket()), std::move(stream)});
  asio::co_spawn(strand, pump((*both)[0], (*both)[1], idle_us),
                 [both](const std::exception_ptr&) {});
  co_await pump((*both)[1], (*both)[0], idle_us);
  co_return true;
}

}  // namespace sandlot
