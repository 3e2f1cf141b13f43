#include "server/access/settings.hpp"

#include <algorithm>

#include "server/limits.hpp"

namespace sandlot {

const Person* Settings::person(const Fingerprint& player) const {
  const auto found = std::find_if(people.begin(), people.end(),
                                  [&](const Person& known) { return known.player == player; });
  return found == people.end() ? nullptr : &*found;
}

Person& Settings::remember(const Visitor& visitor, const Profile& profile) {
  const Person* known = person(visitor.player);
  Person updated = known != nullptr ? *known : Person{visitor.player, {}, {}};
  updated.profile = profile;
  if (!people.empty() && known != &people.back()) updated.seen = people.back().seen + 1;
  if (!updated.address_banned) updated.address = visitor.address;
  std::erase_if(people, [&](const Person& other) { return other.player == visitor.player; });

  const auto is_free = [](const Person& other) { return !other.banned && !other.muted; };
  if (std::count_if(people.begin(), people.end(), is_free) >= int{max_people_remembered}) {
    people.erase(std::find_if(people.begin(), people.end(), is_free));
  } else if (people.size() >= 2 * max_people_remembered) {
    people.erase(people.begin());
  }
  return people.emplace_back(std::move(updated));
}

}  // namespace sandlot
