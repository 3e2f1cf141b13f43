// What each HTTP address answers. Nothing here knows how requests arrive.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/room/rooms.hpp"

namespace sandlot {

struct Request {
  std::string method;
  std::string target;
  bool accepts_gzip = false;
};

struct Response {
  int status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body{};
  std::string_view cache_control = "no-store";
  bool gzipped = false;
};

// Whether answering may have to wait for a room, and so should be kept off the sockets' threads.
bool may_wait(const Request& request);

Response respond(Rooms& rooms, const Request& request);

// NAME, unchecked, if `target` is /ws/NAME.
std::optional<std::string> socket_room(std::string_view target);

}  // namespace sandlot
