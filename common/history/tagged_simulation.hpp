// A simulation together with its ledger. A room runs one, and so does whatever plays its journal
// back.
#pragma once

#include <optional>

#include "common/engine/simulation.hpp"
#include "common/history/ledger.hpp"
#include "common/scene/snapshot.hpp"

namespace sandlot {

// A command that was carried out. For a Retract, the author is the one whose work goes.
struct AuthoredCommand {
  PlayerId player{};
  Author author{};
  Command command;
};

// What has come of a command.
struct Effect {
  // What a simulation without tags must apply next, since it could not work that out.
  std::vector<Command> patches{};
  Snag snag = Snag::none;
  size_t cells_handled = 0;  // that the hand has taken up
};

class TaggedSimulation {
 public:
  // If the world keeps no tags, neither does this, and it follows patches as a client would.
  explicit TaggedSimulation(World world, Ledger ledger = {})
      : simulation_(std::move(world)), ledger_(std::move(ledger)) {}
  explicit TaggedSimulation(Snapshot snapshot, Ledger ledger = {})
      : simulation_(simulation_of(std::move(snapshot))), ledger_(std::move(ledger)) {}

  Simulation& simulation() { return simulation_; }
  const Simulation& simulation() const { return simulation_; }
  World& world() { return simulation_.world(); }
  const World& world() const { return simulation_.world(); }
  Ledger& ledger() { return ledger_; }
  const Ledger& ledger() const { return ledger_; }

  Effect apply(const AuthoredCommand& authored);
  void advance();

  // Replaces the world with one under the same rules, and tags its cells afresh. A smaller one
  // stands in the middle of the floor.
  void load(const Snapshot& source, Author author);
  // Takes the world of a simulation of the same size, its rules, and who made what in it.
  void go_back_to(const TaggedSimulation& past);

 private:
  void take_rules_of(const World& other);
  std::vector<Command> patches_of(const Changes& changed, bool characters_changed);

  Simulation simulation_;
  Ledger ledger_;
};

}  // namespace sandlot
