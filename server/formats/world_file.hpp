// A world as a file: a snapshot, compressed, behind a few bytes that say what it is.
#pragma once

#include <string>
#include <string_view>

#include "common/scene/scene.hpp"
#include "server/formats/compression.hpp"

namespace sandlot {

std::string write_world_file(const World& world);

// Reads a world file, or scene text with `seed`. Throws, saying what is wrong with it.
Scene read_world_or_scene(std::string_view bytes, uint32_t seed = 0,
                          size_t max_unpacked_bytes = max_decompressed_bytes);

}  // namespace sandlot
