// The part of Settings that is stored as JSON: what no query looks at, and what stays small. The
// title, `closed`, the maker, the keys and the counters are columns, and the lists are tables.
#pragma once

#include "server/access/settings.hpp"

namespace sandlot {

std::string settings_to_json(const Settings& settings);
// What the JSON does not hold is as in a new room. Throws if the text makes no sense.
Settings settings_from_json(const std::string& text);

}  // namespace sandlot
