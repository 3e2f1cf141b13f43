// Serves the page and its files.
#pragma once

#include "server/web/http.hpp"

namespace sandlot {

struct PagePlan {
  // Empty for the host's page and the gallery. For a work, the room that its first touch will make.
  std::string room{};
  std::string work{};
  std::string card{};  // HTML
};

// Every address in it is relative to `target`, so it does not matter where the server is mounted.
Response page(const PagePlan& plan, std::string_view target);
// What a browser is shown for an address under /r/ that cannot be a room's.
Response no_such_room_page(std::string_view target);
// One of the page's files. Throws a Refusal if there is none of that name in this build.
Response asset(std::string_view build, std::string_view name, std::string_view accepted_encodings);

}  // namespace sandlot
