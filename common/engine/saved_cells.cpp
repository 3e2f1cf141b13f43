#include "common/engine/saved_cells.hpp"

#include "common/engine/commands.hpp"
#include "common/state/delta.hpp"

namespace sandlot {

void write_cells(Writer& out, const World& world) {
  std::vector<std::string> names = world.rules().names_by_id();
  transfer_material_names(out, names);
  for (int chunk = 0; chunk < world.layout().chunks(); ++chunk) {
    const bool blank = world.is_blank(world.layout().chunk_rect(chunk));
    out.blob("a chunk", blank ? Bytes{} : encode_chunk(world, chunk), max_chunk_delta_bytes);
  }
}

std::string read_cells(Reader& in, World& world) {
  std::vector<std::string> names;
  transfer_material_names(in, names);
  if (names.empty()) in.fail("the number of materials", "is out of range");
  for (const std::string& name : names) {
    if (!in.failed() && !world.rules().find(name)) {
      return "it has '" + name + "', and needs a newer Sandlot";
    }
  }
  const MaterialMap map(names, world.rules());
  for (int chunk = 0; chunk < world.layout().chunks() && !in.failed(); ++chunk) {
    const ByteView delta =
        in.raw("a chunk", in.ranged("a chunk's length", 0, max_chunk_delta_bytes));
    if (delta.empty()) continue;
    if (std::string error = apply_delta(world, delta, &map); !error.empty()) return error;
  }
  return {};
}

}  // namespace sandlot
