// Joins a WebSocket to a room.
#pragma once

#include "server/net/beast.hpp"
#include "server/room/rooms.hpp"

namespace sandlot {

// Takes over `socket`, whose executor is a strand, and answers `upgrade` on it. A browser cannot
// see why a handshake failed, so a bad name or a full server is refused after it, with a reason.
void start_socket_session(Tcp::socket socket, HttpRequest upgrade, Rooms& rooms,
                          const std::string& room);

}  // namespace sandlot
