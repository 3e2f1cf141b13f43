// HTTP and WebSockets on one port. Only this folder knows of Asio and Beast.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/room/rooms.hpp"

namespace sandlot {

class Server {
 public:
  // Starts to listen. Port 0 is any that is free. Throws, saying why, if it cannot.
  Server(const std::string& address, uint16_t port, RoomOptions options);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  uint16_t port() const;

  // Serves until SIGINT or SIGTERM, then tells every player that it is going. Invitations use the
  // addresses given.
  void run(std::string public_url, std::vector<std::string> lan_urls);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sandlot
