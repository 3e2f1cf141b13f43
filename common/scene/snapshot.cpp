#include "common/scene/snapshot.hpp"

#include "common/engine/saved_cells.hpp"
#include "common/rules/versions.hpp"

namespace sandlot {
namespace {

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

Bytes encode_snapshot(const World& world, ByteView parts) {
  // The oldest format that holds it all, which the most releases can open.
  const bool is_plain = world.rules().version() == classic_rules().version() && parts.empty();
  Writer out;
  const Bytes& pack = world.rules().pack();
  out.varint(is_plain ? 1 : pack.empty() ? 2 : 3);
  if (!is_plain) out.varint(world.rules().version());
  if (!pack.empty()) out.blob("the pack", pack, max_pack_bytes);
  for (const int64_t field : std::array<int64_t, 4>{world.size().width, world.size().height,
                                                    world.seed(), world.tick()}) {
    out.varint(field);
  }
  write_cells(out, world);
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

  if (std::string error = read_cells(in, snapshot.world); !error.empty()) return error;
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
