// A run whose checksums hold a version of the rules still, and how one is played. Each release's
// folder in tests/samples has a line for each of its runs. Stored histories play only while every
// line holds, so neither those lines nor the runs may change. This builds as WASM too.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/history/tagged_simulation.hpp"
#include "tests/support/random_play.hpp"

namespace sandlot {

struct PinnedRun {
  std::string name;
  std::function<Snapshot(Random&)> start;  // empty if it starts from `world_file`
  std::vector<Tick> checked_at;
  std::vector<Material> palette{};  // what its players paint; empty if it has no players
  // What a player does next, starting at the point if the command has a place.
  Command (*command)(const Simulation&, Brush, Point, Random&) = nullptr;
  std::string world_file{};  // in its release's folder
};

// A starter as its release drew it, with seed 7. It is a file, so that the starter itself may
// change.
inline PinnedRun starter_run(const std::string& name, std::vector<Tick> checked_at) {
  return {.name = "starter " + name,
          .start = {},
          .checked_at = std::move(checked_at),
          .world_file = "starters/" + name + ".sandlot"};
}

// A grid of small blocks of two materials, under air, so that each meets the other many times.
inline World chequered_world(const Ruleset& rules, Material first, Material second,
                             Random& random) {
  World world(rules, {70, 24}, static_cast<uint32_t>(random.below(65536)));
  for (Point p{0, 8}; p.y < world.size().height; ++p.y) {
    for (p.x = 0; p.x < world.size().width; ++p.x) {
      Luck luck = random.luck();
      world.put(p, painted_cell(world.rules(), (p.x / 3 + p.y / 2) % 2 == 0 ? first : second, p, 0,
                                luck));
    }
  }
  return world;
}

// Plays a run on a server's world, which has tags, and on a client's, which is sent patches.
class PinnedPlay {
 public:
  // `saved` is what the run's world file holds, if it has one.
  PinnedPlay(const PinnedRun& run, uint32_t seed, std::optional<Snapshot> saved)
      : run_(run),
        random_(seed),
        server_(saved ? std::move(*saved) : run.start(random_)),
        client_(simulation_of({server_.world(), server_.simulation().save_parts()})) {
    server_.world().keep_tags();
    server_.ledger() = Ledger(server_.world().rules().version());
  }

  // The run's line of the checksums file. `on_command` is told of each command.
  std::string line(const std::function<void(const Command&)>& on_command = {}) {
    std::string line = run_.name + ":";
    for (const Tick tick : run_.checked_at) {
      while (server_.simulation().tick() < tick) advance(on_command);
      line += " " + to_hex(server_.simulation().checksum());
    }
    if (run_.palette.empty()) return line;
    uint64_t tags = 0;
    for_each_filled(server_.world(), [&](Index at) { tags = tags * 31 + server_.world().tag(at); });
    return line + " tags " + to_hex(tags) + " client " + to_hex(client_.checksum());
  }

 private:
  void advance(const std::function<void(const Command&)>& on_command) {
    if (run_.palette.empty()) return server_.advance();
    if (random_.one_in(5)) {
      const int player = random_.below(3);
      Brush brush{random_.pick(run_.palette)};
      brush.radius = random_.below(7);
      brush.action = random_.one_in(3) ? static_cast<Action>(random_.below(4)) : Action::paint;
      brush.square = random_.one_in(4);
      const Point from = random_.point(server_.world().size(), 4);
      const AuthoredCommand authored{static_cast<PlayerId>(player), static_cast<Author>(player + 1),
                                     run_.command(server_.simulation(), brush, from, random_)};
      std::vector<Command> sent{authored.command};
      for (Command& patch : server_.apply(authored).patches) sent.push_back(std::move(patch));
      for (const Command& command : sent) {
        client_.apply(authored.player, command);
        if (on_command) on_command(command);
      }
    }
    server_.advance();
    client_.advance();
  }

  const PinnedRun& run_;
  Random random_;
  TaggedSimulation server_;
  Simulation client_;
};

}  // namespace sandlot
