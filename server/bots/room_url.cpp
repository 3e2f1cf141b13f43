#include "server/bots/room_url.hpp"

#include <regex>
#include <stdexcept>

#include "server/host/room_names.hpp"

namespace sandlot {

SocketAddress room_socket(const std::string& url) {
  const std::regex form(
      R"((?:(\w+)://)?(?:\[([^\]]+)\]|([^/:?#]+))(?::(\d+))?(/[^?#]*?)??(?:/(?:r|ws)/([^/?#]+))?/?(?:[?#].*)?)");
  std::smatch part;
  if (url.size() > 2048 || !std::regex_match(url, part, form)) {
    throw std::runtime_error("'" + url +
                             "' is not a room's address, such as http://localhost:8080/r/NAME");
  }
  if (part[1].matched && part[1] != "http" && part[1] != "ws") {
    throw std::runtime_error("bots speak http:// and ws://, not " + part[1].str() +
                             "://; give the server's own port, behind any proxy");
  }
  const std::string root = part[5] == "/" ? "" : part[5].str();
  return {.host = part[2].matched ? part[2] : part[3],
          .port = part[4].matched ? part[4].str() : "80",
          .path = root + "/ws/" + (part[6].matched ? part[6].str() : std::string(default_room))};
}

}  // namespace sandlot
