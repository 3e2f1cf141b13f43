// A stage together with its ledger. A room runs one, and so does whatever plays its journal back.
#pragma once

#include <optional>

#include "common/history/ledger.hpp"
#include "common/sync/stage.hpp"

namespace sandlot {

// A command that was carried out. For a Retract, the author is the one whose work goes.
struct Deed {
  PlayerId player{};
  Author author{};
  Command command;
};

class TaggedStage {
 public:
  // If the world keeps no tags, neither does this, and it follows patches as a client would.
  explicit TaggedStage(World world, Ledger ledger = {})
      : stage_(std::move(world)), ledger_(std::move(ledger)) {}

  Stage& stage() { return stage_; }
  const Stage& stage() const { return stage_; }
  World& world() { return stage_.world(); }
  const World& world() const { return stage_.world(); }
  Ledger& ledger() { return ledger_; }
  const Ledger& ledger() const { return ledger_; }

  // Returns the cells that it changed, if a stage without tags could not work them out.
  std::optional<Patch> apply(const Deed& deed);
  void advance();

  // Replaces every cell, and tags them afresh. A smaller world stands in the middle of the floor.
  void load(const World& source, Author author);
  // Takes the cells of a stage of the same size, and who made them.
  void go_back_to(const TaggedStage& past);

 private:
  Stage stage_;
  Ledger ledger_;
};

}  // namespace sandlot
