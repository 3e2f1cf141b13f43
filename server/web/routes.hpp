// What each HTTP address answers. This is where a Refusal becomes a status or a close code.
#pragma once

#include <optional>

#include "server/web/site.hpp"

namespace sandlot {

// Where a request's job queues. A socket's job is to open its room.
JobLane lane_of(const Site& site, const Request& request);
// Whether it is what a proxy or a container asks, to learn if the server is alive.
bool is_health_check(const Site& site, const Request& request);

// Throws Elsewhere for a room that another node has. Any other failure becomes the answer.
Response respond(Site& site, const Request& request);
// Counts a refusal in the metrics, and makes the answer to it.
Response refuse(Site& site, const Refusal& refusal);

bool is_for_socket(const Site& site, const Request& request);
struct Admission {
  std::shared_ptr<RoomRunner> room{};  // if null, the socket is closed with the code and reason
  CloseCode code{};
  std::string reason{};
};
// Opens the room that a socket asks for. Throws Elsewhere if another node has it.
Admission admit_socket(Site& site, const Request& request);
// Counts a refusal in the metrics, and says how to close the socket.
Admission refuse_socket(Site& site, const Refusal& refusal);

}  // namespace sandlot
