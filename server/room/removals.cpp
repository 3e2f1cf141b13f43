#include "server/room/removals.hpp"

namespace sandlot {

Person Removals::author_named(const Fingerprint& player) {
  const Person& person = people_.remember(player);
  if (person.author == Author{}) throw Refusal{Refusal::conflict, "they have drawn nothing"};
  return person;
}

std::unique_ptr<TaggedSimulation> Removals::copy_of_world() const {
  return std::make_unique<TaggedSimulation>(snapshot_of(world_.simulation()), world_.ledger());
}

bool Removals::remove_chat_of(const Fingerprint& player) {
  const Author author = people_.remember(player).author;
  chat_.remove_lines_of(player);
  return author != Author{};
}

std::vector<int64_t> Removals::take_named_checkpoints(const Fingerprint& player) {
  world_.recorder().note_settings();
  return std::exchange(people_.remember(player).named_checkpoints, {});
}

void Removals::remove(const Fingerprint& player, Removal removal, const TaggedSimulation& result) {
  const auto apply = [&](TaggedSimulation& simulation) {
    removal.before = world_.recorder().last_checkpoint();
    if (removal.method == RemovalMethod::cells) {
      simulation.apply({the_room, removal.author, Retract{}});  // `result` is a moment old
    } else {
      simulation.go_back_to(result);
    }
  };
  const std::string name = people_.remember(player).profile.name;
  controls_.replace_world({Occasion::before_removal, Occasion::removed, {}, apply, name}, [&] {
    tell_all_but_owners("An owner has removed the work of " + (name.empty() ? "a guest" : name) +
                        ".");
  });
  removal.after = world_.recorder().last_checkpoint();
  std::vector<Removal>& removals = settings_.removals;
  if (removals.size() >= max_removals_kept) removals.erase(removals.begin());
  removals.push_back(removal);
  world_.recorder().note_settings();
  remove_chat_of(player);
}

void Removals::take_back(const Fingerprint& player, const TaggedSimulation& result) {
  Removal* removal = last_removal_of(settings_.removals, people_.remember(player).author);
  if (removal == nullptr) return;
  controls_.replace_world(
      {Occasion::before_restore,
       Occasion::restored,
       {},
       [&](TaggedSimulation& simulation) { simulation.go_back_to(result); }},
      [&] { tell_all_but_owners("An owner has brought back work that was removed."); });
  removal->taken_back_at = world_.recorder().last_checkpoint();
  world_.recorder().note_settings();
}

void Removals::tell_all_but_owners(const std::string& text) const {
  for (const auto& [id, seat] : seats_) {
    if (!is_owner(settings_, seat.visitor)) seat.send(Notice{text});
  }
}

}  // namespace sandlot
