// Passes a request on to the node that has its room. `node` is HOST:PORT.
#pragma once

#include "server/net/reply.hpp"

#include <optional>

namespace sandlot {

// The node's answer, for which it waits `patience_us`. Nothing if the node never got the request,
// so that it is safe to try again.
asio::awaitable<std::optional<Reply>> forward_request(std::string node, HttpRequest request,
                                                      Micros patience_us);

// Carries bytes both ways until either end closes. False, with nothing said to the client, if the
// node does not take the socket.
asio::awaitable<bool> forward_socket(std::string node, const HttpRequest& upgrade,
                                     beast::tcp_stream& client, int64_t idle_us);

}  // namespace sandlot
