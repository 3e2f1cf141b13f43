#include "common/scene/snapshot.hpp"

#include "common/engine/commands.hpp"
#include "common/rules/versions.hpp"

namespace sandlot {
namespace {

std::string read_chunks(Reader& in, World& world) {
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

// So that whoever is handed a snapshot can load its parts without fail.
std::string fault_in_parts(const Snapshot& snapshot) {
  if (snapshot.parts.empty()) return {};
  return Simulation(World(snapshot.world.rules(), snapshot.world.size()))
      .load_parts(snapshot.parts);
}

}  // namespace

Snapshot snapshot_of(const Simulation& simulation) {
  return {simulation.world(), simulation.save_parts()};
}

Snapshot anonymous_snapshot_of(const Simulation& simulation) {
  Simulation copy = simulation_of(snapshot_of(simulation));
  World& world = copy.world();
  if (world.keeps_tags()) for_each_filled(world, [&](Index at) { world.tags().set(at, 0); });
  copy.signs().attribute_all_to({});
  copy.release_grips();
  return snapshot_of(copy);
}

Simulation simulation_of(Snapshot snapshot, StepperKind kind) {
  Simulation simulation(std::move(snapshot.world), kind);
  (void)simulation.load_parts(snapshot.parts);  // decode_snapshot() has checked them
  return simulation;
}

std::vector<Joint> joints_in(ByteView parts) {
  PartList<Joints> found{Joints()};
  (void)found.load(parts, OtherParts::skipped);
  return found.get<Joints>().all();
}

Bytes encode_snapshot(const World& world, ByteView parts) {
  const bool classic = world.rules().version() == classic_rules().version();
  Writer out;
  const Bytes& pack = world.rules().pack();
  out.varint(classic ? 1 : pack.empty() ? 2 : 3);
  if (!classic) out.varint(world.rules().version());
  if (!pack.empty()) out.blob("the pack", pack, max_pack_bytes);
  for (const int64_t field : std::array<int64_t, 4>{world.size().width, world.size().height,
                                                    world.seed(), world.tick()}) {
    out.varint(field);
  }
  std::vector<std::string> names = world.rules().names_by_id();
  transfer_material_names(out, names);
  for (int chunk = 0; chunk < world.layout().chunks(); ++chunk) {
    const bool blank = world.is_blank(world.layout().chunk_rect(chunk));
    out.blob("a chunk", blank ? Bytes{} : encode_chunk(world, chunk), max_chunk_delta_bytes);
  }
  out.raw(parts);
  return out.take();
}

std::variant<Snapshot, std::string> decode_snapshot(ByteView bytes) {
  Reader in(bytes);
  const int64_t format = in.ranged("the version", 1, INT32_MAX);
  if (format > snapshot_version) {
    return "it is in format " + std::to_string(format) + ", and needs a newer Sandlot";
  }
  const int64_t version = format == 1 ? 1 : in.ranged("the version of the rules", 1, INT32_MAX);
  const Ruleset* plain = rules_of_version(version);
  if (plain == nullptr) {
    return "it is under version " + std::to_string(version) +
           " of the rules, and needs a newer Sandlot";
  }
  Bytes pack;
  if (format > 2) in.blob("the pack", pack, max_pack_bytes);
  const RulesOrFault rules = rules_with_pack(*plain, pack);
  if (const auto* fault = std::get_if<std::string>(&rules)) return *fault;
  Size size;
  in.integer("the width", size.width, 1, max_world_side);
  in.integer("the height", size.height, 1, max_world_side);
  Snapshot snapshot{World(**std::get_if<0>(&rules), size,
                          static_cast<uint32_t>(in.ranged("the seed", 0, UINT32_MAX)))};
  snapshot.world.set_tick(in.ranged("the tick", 0, max_stored_tick));

  if (std::string error = read_chunks(in, snapshot.world); !error.empty()) return error;
  if (format > 1) in.rest(snapshot.parts);
  if (std::string error = in.finish(); !error.empty()) return error;
  if (std::string error = fault_in_parts(snapshot); !error.empty()) return error;
  return snapshot;
}

std::string convert(Snapshot& snapshot, const Ruleset& rules) {
  World& world = snapshot.world;
  if (world.rules().id() == rules.id()) return {};
  for (const Material material : world.rules().materials()) {
    const std::string name(world.rules().spec(material).name);
    if (world.count(material) > 0 && !rules.find(name)) {
      if (!rules_of_version(world.rules().version())->find(name) && !world.rules().pack().empty())
        return "it has " + name + ", which is another room's own material";
      return "it has " + name + ", which the " + std::string(rules.name()) + " rules do not";
    }
  }
  const MaterialMap map(world.rules(), rules);
  Simulation simulation = simulation_of(std::move(snapshot));
  simulation.change_rules(map);
  snapshot = snapshot_of(simulation);
  return {};
}

}  // namespace sandlot
