// All of a world's cells as bytes: the names of its materials, and then each chunk.
#pragma once

#include "common/base/wire.hpp"
#include "common/state/world.hpp"

namespace sandlot {

void write_cells(Writer& out, const World& world);
// Into an empty world of the same size. Returns what is wrong, unless the reader has failed.
[[nodiscard]] std::string read_cells(Reader& in, World& world);

}  // namespace sandlot
