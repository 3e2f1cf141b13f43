// A world as a file: a snapshot, compressed, behind a few bytes that say what it is.
#pragma once

#include <string>
#include <string_view>

#include "common/scene/scene.hpp"
#include "common/scene/snapshot.hpp"
#include "server/formats/compression.hpp"
#include "server/formats/powder_world.hpp"

namespace sandlot {

// The rules of `version`, with a pack in place of any that it has. Blank text is no pack. Throws,
// saying what is wrong with it.
std::shared_ptr<const Ruleset> rules_with_pack_text(const Ruleset& version, std::string_view text);

std::string write_world_file(const Snapshot& snapshot);

struct OpenedWorld {
  Snapshot snapshot;
  Symbols symbols{};                       // those of its legend, if it was a scene
  std::optional<Conversion> conversion{};  // if it was a save of The Powder Toy
};

// Whether a world file's pack takes the place of that of the rules which it is read under.
enum class Packs : uint8_t { drop, keep };

// Reads a world file, or scene text or a save of The Powder Toy with `seed`, under `rules`. If that
// is null, a world file has its own and the others the latest. Throws, saying what is wrong with
// it.
OpenedWorld read_world_or_scene(std::string_view bytes, const Ruleset* rules, uint32_t seed = 0,
                                size_t max_unpacked_bytes = max_decompressed_bytes,
                                Packs packs = Packs::drop);

}  // namespace sandlot
