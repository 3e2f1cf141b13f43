// Searching rooms and works. SQLite's lower() knows only ASCII, and PostgreSQL's depends on its
// locale, so text is folded here, and each room and work has a row of folded text to compare with.
#pragma once

#include "server/store/store.hpp"

namespace sandlot {

// The text under Unicode's NFKC_Casefold, so that case, and how an accent is encoded, do not count.
std::string folded(const std::string& text);
// A pattern for LIKE that matches whatever holds `text`, with ! as its escape.
std::string like_pattern_around(std::string_view text);

// Each makes something findable by these words alone, and throws a StoreError if that fails.
void index_room(Store& store, const std::string& name, const std::string& title);
void index_work(Store& store, const std::string& id, const std::string& title,
                const std::string& description, const std::string& author);

}  // namespace sandlot
