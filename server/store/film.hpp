// Plays a stretch of a room's history into a GIF.
#pragma once

#include <stop_token>

#include "server/store/store.hpp"

namespace sandlot {

struct FilmPlan {
  // The last so many ticks in which anything moved, at their own speed. Nothing for a time-lapse
  // of it all.
  std::optional<int64_t> ticks{};
  Rect area;  // in the world
  int most_across = 0;
};

// Throws a Refusal if the room has no history, or as soon as the answer is `abandoned`.
std::string film_history(Store& store, const std::string& room, const FilmPlan& plan,
                         const std::stop_token& abandoned);

}  // namespace sandlot
