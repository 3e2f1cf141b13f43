// What each HTTP address answers.
#pragma once

#include <optional>

#include "server/room/rooms.hpp"
#include "server/web/http.hpp"

namespace sandlot {

// What the routes serve.
struct Site {
  Rooms& rooms;
  std::string public_url{};
  std::vector<std::string> lan_urls{};
};

// Whether answering may have to wait for a room, and so should be kept off the sockets' threads.
bool may_wait(const Request& request);

Response respond(const Site& site, const Request& request);

// NAME, unchecked, if `target` is /ws/NAME.
std::optional<std::string> socket_room(std::string_view target);

// The routes under /api, given the rest of the path.
Response respond_from_api(const Site& site, const Request& request, const Path& path);

}  // namespace sandlot
