// Apparatus for the tests of undo.
#pragma once

#include "common/history/tagged_simulation.hpp"
#include "tests/support/lab.hpp"

namespace sandlot::undo_tests {

inline constexpr int me = 1;
inline constexpr int you = 2;

// A tagged simulation, and beside it one with no tags that is sent what a client would be.
class Table {
 public:
  explicit Table(Size size = {96, 64})
      : simulation_(blank_world(size, 1)), client_(blank_world(size, 1)) {
    world().keep_tags();
  }

  World& world() { return simulation_.world(); }
  Ledger& ledger() { return simulation_.ledger(); }
  int count(std::string_view name) { return world().count(material_named(name)); }
  int cells_of(int who) { return ledger().cells_by_author(world())[static_cast<Author>(who)]; }
  UndoDepth undo_depth_of(int who) { return ledger().undo_depth_of(static_cast<Author>(who)); }
  testing::AssertionResult client_agrees() {
    if (simulation_.simulation().checksum() == client_.checksum())
      return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "the checksums differ. " << same_cells(world(), client_.world()).message();
  }
  const std::vector<Piece>& pieces() { return simulation_.simulation().pieces().all(); }
  const std::vector<Sign>& signs() { return simulation_.simulation().signs().all(); }
  const Flow& flow() { return simulation_.simulation().flow(); }
  const Air& air() { return simulation_.simulation().air(); }

  Snag act(int who, const Command& command) {
    const auto player = static_cast<PlayerId>(who);
    client_.apply(player, command);
    const Effect effect = simulation_.apply({player, static_cast<Author>(who), command});
    for (const Command& patch : effect.patches) client_.apply(the_room, patch);
    return effect.snag;
  }
  void box(int who, std::string_view name, Point from, Point to) {
    act(who, Shape{Figure::box, false, {material_named(name)}, from, to});
  }
  void hold(int who, std::string_view name, Point at) {
    act(who, Stroke{{material_named(name), 3}, at, at});
  }
  // Goes on from the ledger as it would be read from a checkpoint.
  void reload() { ASSERT_EQ(ledger().decode(world(), ledger().encode(world())), ""); }
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      if (const auto steer = mechanics_.steer(simulation_.simulation())) act(max_player_id, *steer);
      simulation_.advance();
      client_.advance();
    }
  }

 private:
  TaggedSimulation simulation_;
  Simulation client_;
  Mechanics mechanics_;
};

}  // namespace sandlot::undo_tests
