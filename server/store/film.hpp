// Plays a stretch of a room's history into a GIF.
#pragma once

#include <functional>
#include <stop_token>

#include "server/limits.hpp"
#include "server/store/store.hpp"

namespace sandlot {

struct FilmPlan {
  // The last so many ticks in which anything moved, at their own speed. Nothing for a time-lapse
  // of it all.
  std::optional<int64_t> ticks{};
  Rect area;  // in the world
  int most_across = 0;
  size_t most_bytes = max_film_bytes;
  // Is told, as the work goes on, what share of it is done. That never falls.
  std::function<void(double)> report{};
};

// The film has every frame, and is made narrower if it would be too large a file. Throws a Refusal
// if the room has no history, if it takes over max_film_cost_us, or as soon as the answer is
// `abandoned`.
std::string film_history(Store& store, const std::string& room, FilmPlan plan,
                         const std::stop_token& abandoned);

}  // namespace sandlot
