// What each HTTP address answers. For a room that another node has, these throw Elsewhere.
#pragma once

#include <optional>

#include "server/web/site.hpp"

namespace sandlot {

// Whether answering may have to wait for a room or the store, and so must be kept off the sockets'
// threads; and whether it may be long about it.
enum class Effort : uint8_t { none, opening, work };
Effort effort_of(const Site& site, const Request& request);

Response respond(Site& site, const Request& request);
Response refuse(Site& site, const Refusal& refusal);

bool is_for_socket(const Site& site, const Request& request);
struct Admission {
  std::shared_ptr<RoomRunner> room{};  // if null, the rest says why
  CloseCode code{};
  std::string why{};
};
Admission admit_socket(Site& site, const Request& request);
Admission turn_away(Site& site, const Refusal& refusal);

}  // namespace sandlot
