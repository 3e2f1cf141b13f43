#include "server/room/people.hpp"

#include <algorithm>

#include "common/base/unicode.hpp"
#include "server/access/rights.hpp"
#include "server/refusal.hpp"

namespace sandlot {
namespace {

Profile stand_in_profile() { return {"Someone", 0xffffff}; }

// A script that sends no secret is known by its address, so that its work too can be removed.
Visitor identified(Visitor visitor) {
  if (visitor.player.empty()) visitor.player = visitor.address;
  return visitor;
}

// A name that would show as nothing is no name, which pages show as "Guest".
Profile legible(const Profile& profile) {
  return {is_blank(profile.name) ? "" : profile.name, profile.colour};
}

}  // namespace

// Stored chat may hold lines whose speakers have been forgotten, or were never noted.
People::People(Settings& settings, Seats& seats, LiveWorld& world)
    : settings_(settings), seats_(seats), world_(world) {
  for (const ChatLine& line : settings_.chat.lines) {
    if (settings_.person(line.speaker) == nullptr)
      settings_.remember({.player = line.speaker}, line.profile);
  }
}

void People::arrive(Seat& seat, const Visitor& visitor, const Profile& profile, Micros now) {
  if (!visitor.is_screen && std::exchange(settings_.unclaimed, false)) {
    settings_.maker = visitor.player;
    settings_.only_claimed = true;
    world_.recorder().note_settings();
    // They are about to be told that it is theirs, and a secret lets them come back for it.
    if (visitor.has_secret) world_.recorder().store_with_settings(now);
  }
  seat.profile = legible(profile);
  if (const Person* person = settings_.person(visitor.player)) {
    if (why_denied(settings_, visitor, Privilege::chat)) seat.profile = person->profile;
    seat.author = settings_.remember(visitor, seat.profile).author;
  }
  seat.visitor = visitor;
  seat.person = id_of(visitor.player);
  seat.permissions = permissions_of(settings_, visitor, world_.rules());
  seat.restrictions = restrictions_of(settings_, visitor);
  seat.heard_at = now;
}

void People::rename(Seat& seat, const Profile& profile) {
  seat.profile = legible(profile);
  if (settings_.person(seat.visitor.player) == nullptr) return;
  settings_.remember(seat.visitor, seat.profile);
  world_.recorder().note_settings();
}

void People::note_drawing(Seat& seat, bool makes_checkpoint, Micros now) {
  const std::optional<Micros> last = std::exchange(seat.drew_at, now);
  if ((last && now - *last < visit_gap_us) || seat.visitor.player.empty()) return;
  if (!makes_checkpoint) world_.recorder().note_newcomer(seat.profile.name, now);
  begin_visit(seat.visitor, seat.profile);
}

Author People::begin_visit(const Visitor& caller, const Profile& profile) {
  if (caller.player.empty() && is_owner(settings_, caller)) return {};
  const Visitor visitor = identified(caller);
  Person& person = settings_.remember(visitor, profile);
  if (person.author == Author{}) person.author = Author{++settings_.last_author};
  for (auto& [id, seat] : seats_) {
    if (seat.visitor.player == visitor.player) seat.author = person.author;
  }
  std::vector<int64_t>& visits = person.visits;
  const int64_t checkpoint = world_.recorder().last_checkpoint();
  if (visits.empty() || visits.back() != checkpoint) visits.push_back(checkpoint);
  if (visits.size() > max_visits_kept) visits.erase(visits.begin() + 1);
  world_.recorder().note_settings();
  return person.author;
}

void People::note_naming(const Visitor& visitor, int64_t checkpoint) {
  if (visitor.player.empty() && is_owner(settings_, visitor)) return;
  std::vector<int64_t>& named =
      settings_.remember(identified(visitor), profile_of(visitor)).named_checkpoints;
  named.push_back(checkpoint);
  if (named.size() > max_keyframes) named.erase(named.begin());
  world_.recorder().note_settings();
}

Person& People::remember(const Fingerprint& player) {
  for (const auto& [id, seat] : seats_) {
    if (seat.visitor.player == player &&
        (seat.peer != nullptr || settings_.person(player) == nullptr)) {
      return settings_.remember(seat.visitor, seat.profile);
    }
  }
  for (Person& person : settings_.people) {
    if (person.player == player) return person;
  }
  if (!player.empty() && player == settings_.maker) {
    return settings_.remember({.player = player}, stand_in_profile());
  }
  throw Refusal{Refusal::not_found, "this room knows no such person"};
}

PersonId People::id_of(const Fingerprint& player) const {
  constexpr size_t hex_digits = 12;
  const Keyring of_this_room{{}, std::to_string(world_.simulation().world().seed())};
  return std::stoll(of_this_room.fingerprint(player).substr(0, hex_digits), nullptr, 16);
}

Profile People::profile_of(const Visitor& visitor) const {
  for (const auto& [id, seat] : seats_) {
    if (seat.visitor.player == visitor.player) return seat.profile;
  }
  const Person* person = settings_.person(visitor.player);
  if (person != nullptr) return person->profile;
  Profile profile = stand_in_profile();
  if (settings_.copy && is_owner(settings_, visitor)) profile.name = "The teacher";
  return profile;
}

std::vector<KnownPerson> People::known() const {
  std::map<Author, int> cells = world_.ledger().cells_by_author(world_.simulation().world());
  cells.erase(Author{});
  std::vector<KnownPerson> all;
  std::map<Fingerprint, size_t> places;
  for (const Person& person : settings_.people) {
    places[person.player] = all.size();
    all.push_back({person, {}, person.player == settings_.maker, cells[person.author]});
  }
  for (const auto& [id, seat] : seats_) {
    const auto [place, is_new] = places.try_emplace(seat.visitor.player, all.size());
    if (is_new) all.push_back({{seat.visitor.player, seat.visitor.address, seat.profile}, {}});
    KnownPerson& entry = all[place->second];
    entry.owner = entry.owner || is_owner(settings_, seat.visitor);
    entry.host = entry.host || seat.visitor.is_host;
    if (seat.peer != nullptr) entry.seats.push_back(id);
  }
  std::reverse(all.begin(), all.end());
  if (!settings_.maker.empty() && !places.contains(settings_.maker)) {
    all.push_back({{settings_.maker, {}, stand_in_profile()}, {}, true});
  }
  return all;
}

}  // namespace sandlot
