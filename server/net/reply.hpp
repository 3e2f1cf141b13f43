// An answer on its way to a client, whose body may come a piece at a time.
#pragma once

#include "server/net/beast.hpp"

#include <optional>

#include "server/memory_budget.hpp"

namespace sandlot {

class BodySource {
 public:
  virtual ~BodySource() = default;
  // The next piece, which is empty after the last. Nothing if the rest cannot be had.
  virtual asio::awaitable<std::optional<std::string>> next() = 0;
};

struct Reply {
  HttpResponse message;
  std::unique_ptr<BodySource> source{};  // if set, it gives the body, and the message has none
  Reservation memory{};                  // for the body
};

// Sends a reply in the HTTP version of `request`. Returns whether the connection is good for
// another. If a source fails, the body is left unfinished, so that the client can tell.
asio::awaitable<bool> send_reply(beast::tcp_stream& stream, Reply& reply,
                                 const HttpRequest& request);

}  // namespace sandlot
