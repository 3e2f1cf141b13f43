// A world as bytes, with its rules and every field of every cell. It names its materials, so it
// opens in a build whose ids differ. World files, stamps and keyframes are snapshots;
// docs/scenes.md has the layout.
#pragma once

#include <string>
#include <variant>

#include "common/engine/simulation.hpp"

namespace sandlot {

inline constexpr int snapshot_version = 3;

struct Snapshot {
  World world;
  Bytes parts{};  // the rest of its physical state, from Simulation::save_parts()
};

Snapshot snapshot_of(const Simulation& simulation);
// Without a record of who made what, which means nothing in another room.
Snapshot anonymous_snapshot_of(const Simulation& simulation);
Simulation simulation_of(Snapshot snapshot, StepperKind kind = StepperKind::fast);

// One of a snapshot's parts, which is blank if it has none such.
template <class Part>
Part part_in(ByteView parts) {
  PartList<Part> found{Part()};
  (void)found.load(parts, OtherParts::skipped);
  return std::move(found.template get<Part>());
}

// A world under the classic rules is written in format 1, which every release reads, and one
// without a pack in format 2.
Bytes encode_snapshot(const World& world, ByteView parts = {});

// The snapshot, under its own rules, or what is wrong with the bytes.
std::variant<Snapshot, std::string> decode_snapshot(ByteView bytes);

// Puts a snapshot under `rules`. If those lack a material that it holds, this changes nothing and
// says so.
[[nodiscard]] std::string convert(Snapshot& snapshot, const Ruleset& rules);

}  // namespace sandlot
