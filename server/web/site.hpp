// What the routes serve, and to whom.
#pragma once

#include "server/host/classes.hpp"
#include "server/host/job_gate.hpp"
#include "server/web/concurrency_limit.hpp"
#include "server/web/http.hpp"
#include "server/web/proxies.hpp"
#include "server/web/shared_answers.hpp"
#include "server/web/uploads.hpp"

namespace sandlot {

struct SiteOptions {
  std::string public_url;
  std::vector<std::string> lan_urls;
  std::vector<std::string> other_origins;  // whose pages may use this server
  Proxies proxies;
  bool gallery = true;  // whether published works are listed
};

// The sub-path of --public-url, with no slash at its end, for a proxy that leaves it on.
inline std::string mount_of(std::string_view public_url) {
  std::string mount = parse_url(public_url).value_or(Url{}).path;
  while (mount.ends_with('/')) mount.pop_back();
  return mount;
}

struct Site {
  Site(Rooms& hosted, SiteOptions chosen)
      : rooms(hosted),
        options(std::move(chosen)),
        mount(mount_of(options.public_url)),
        connections(limits().connections, limits().connections_per_address),
        new_connections(limits().new_connection_rate()),
        gate(limits(), process_memory()) {}

  const Limits& limits() const { return rooms.options().limits; }
  const Keyring& keyring() const { return rooms.options().keyring; }
  Metrics& metrics() const { return *rooms.options().metrics; }

  // Waits for the memory that loading a room takes, unless it is loaded. Throws as Rooms does.
  Reservation reserve_to_load(const std::string& room, Effort effort, const Request& request) {
    if (rooms.find_loaded(room)) return nullptr;
    const std::optional<StoredRoom> stored = rooms.store().room_without_lists(room);
    return gate.reserve(effort, room_loading, stored ? stored->size : limits().usual_room_size(),
                        request.abandoned);
  }

  Rooms& rooms;
  SiteOptions options;
  std::string mount;
  ConcurrencyLimit connections;
  Throttle new_connections;
  Uploads uploads;
  JobGate gate;
  SharedAnswers films;
  Works works{rooms};
  Classes classes{rooms, works};
};

}  // namespace sandlot
