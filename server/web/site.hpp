// What the routes serve, and to whom.
#pragma once

#include "server/host/rooms.hpp"
#include "server/web/gate.hpp"
#include "server/web/http.hpp"
#include "server/web/proxies.hpp"

namespace sandlot {

struct SiteOptions {
  std::string public_url;
  std::vector<std::string> lan_urls;
  std::vector<std::string> other_origins;  // whose pages may use this server
  Proxies proxies;
};

struct Site {
  Site(Rooms& hosted, SiteOptions chosen)
      : rooms(hosted),
        options(std::move(chosen)),
        connections(limits().connections, limits().connections_per_address),
        exports(Rate::of(limits().exports_per_minute, 60, 60)) {}

  const Limits& limits() const { return rooms.options().limits; }
  const Keyring& keyring() const { return rooms.options().keyring; }
  Metrics& metrics() const { return *rooms.options().metrics; }

  Rooms& rooms;
  SiteOptions options;
  Gate connections;
  Gate uploads{max_uploads_at_once, max_uploads_per_address};
  Throttle exports;
};

}  // namespace sandlot
