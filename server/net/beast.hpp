// Asio and Beast under short names. They are slow to compile: include this only in net/*.cpp.
#pragma once

#include <utility>  // Asio's awaitable.hpp uses it without including it

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

#include <chrono>

namespace sandlot {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using Tcp = asio::ip::tcp;

// Without permessage-deflate: frames are compressed once for the room, not once for each socket.
using WebSocket = websocket::stream<Tcp::socket, false>;
using HttpRequest = http::request<http::string_body>;
using HttpResponse = http::response<http::string_body>;

// With this, an operation gives back its error code instead of throwing it.
inline constexpr auto with_error = asio::as_tuple(asio::use_awaitable);

constexpr std::chrono::microseconds as_duration(int64_t micros) {
  return std::chrono::microseconds(micros);
}

inline asio::awaitable<void> pause(int64_t micros) {
  asio::steady_timer timer(co_await asio::this_coro::executor, as_duration(micros));
  co_await timer.async_wait(with_error);
}

}  // namespace sandlot
