// The page and its files.
#pragma once

#include "server/web/http.hpp"

namespace sandlot {

// For a room, or the host's if `room` is empty. Every address in it is relative to `target`, so it
// does not matter where the server is mounted.
Response page(std::string_view room, std::string_view target);
Response asset(std::string_view build, std::string_view name, bool accepts_gzip);

}  // namespace sandlot
