#include "common/rules/versions.hpp"

#include <algorithm>

#include "common/rules/classic/tables.hpp"
#include "common/rules/faults.hpp"
#include "common/rules/pack.hpp"

namespace sandlot {
namespace {

RulesDefinition classic() {
  return {.version = 1,
          .name = "classic",
          .materials = {classic_materials().begin(), classic_materials().end()},
          .reactions = {classic_reactions().begin(), classic_reactions().end()},
          .passes = {Pass::heat, Pass::combined_sweep, Pass::blasts, Pass::pressure}};
}

// The files in packs/, compiled by the build.
// NOLINTNEXTLINE(modernize-avoid-c-arrays): sized by its bytes
constexpr uint8_t kinetic_pack[] = {
#include <kinetic_pack.inc>
};
// NOLINTNEXTLINE(modernize-avoid-c-arrays): sized by its bytes
constexpr uint8_t vivid_pack[] = {
#include <vivid_pack.inc>
};

RulesDefinition kinetic() {
  RulesDefinition rules{
      .version = 2,
      .name = "kinetic",
      .materials = {},
      .reactions = {},
      .passes = {Pass::slow, Pass::pieces, Pass::heat, Pass::reactions, Pass::smothering,
                 Pass::blasts, Pass::air, Pass::cell_flow, Pass::levelling, Pass::impacts,
                 Pass::wind, Pass::motion, Pass::convection, Pass::islands, Pass::machines},
      .features = {.momentum = true,
                   .air = true,
                   .climate = true,
                   .pieces = true,
                   .circuits = true,
                   .slow_changes = true,
                   .dyes = true,
                   .wildlife = true,
                   .keeps_released_matter = true,
                   .signs = true,
                   .packs = true},
      .tuning = {
          .fill_covers_anything = false, .solid_centre_line = false, .shapes_vary_by_tick = false}};
  add_pack(rules, std::get<Pack>(decode_pack(kinetic_pack)));
  return rules;
}

// Each version starts from the last, and says only what differs.
RulesDefinition vivid() {
  RulesDefinition rules = kinetic();
  rules.version = 3;
  rules.name = "vivid";
  std::replace(rules.passes.begin(), rules.passes.end(), Pass::cell_flow, Pass::flow);
  const auto add_before = [&](Pass later, Pass pass) {
    rules.passes.insert(std::find(rules.passes.begin(), rules.passes.end(), later), pass);
  };
  add_before(Pass::motion, Pass::folding);
  add_before(Pass::islands, Pass::stress);
  add_before(Pass::machines, Pass::support);
  // What a blow has cut off is looked for before the piece moves into the gap.
  add_before(Pass::pieces, Pass::islands);
  rules.passes.push_back(Pass::joints);
  add_before(Pass::smothering, Pass::embers);
  add_before(Pass::smothering, Pass::particles);
  for (const Pass pass : {Pass::edges, Pass::weather, Pass::pull, Pass::sticking})
    add_before(Pass::flow, pass);
  rules.features.currents = true;
  rules.features.splashes = true;
  rules.features.displacement = true;
  rules.features.melting_cools = true;
  rules.features.pins_on_posts = true;
  rules.features.solid_hubs = true;
  rules.features.support = true;
  rules.features.cargo = true;
  rules.features.fractures = true;
  rules.features.joints = true;
  rules.features.media = true;
  rules.features.thorough_changes = true;
  rules.features.weather = true;
  rules.features.refuges = true;
  rules.features.embers = true;
  rules.features.craters = true;
  rules.features.characters = true;
  rules.tuning.top_piece_speed = 16;
  rules.tuning.effort_per_pass = 300'000;
  add_pack(rules, std::get<Pack>(decode_pack(vivid_pack)));
  return rules;
}

struct Version {
  RulesDefinition (*define)();
  // Stored histories carry this, so it must outlast any change to how a definition is hashed.
  std::optional<RulesId> released_id{};
};

// Oldest first.
constexpr std::array versions{Version{classic, 0x6cc0d054588ae19d},
                              Version{kinetic, 0xcb0c4670358a647f},
                              Version{vivid, 0x346dcab08b131663}};

using Compiled = std::array<std::shared_ptr<const Ruleset>, versions.size()>;

const Compiled& compiled_versions() {
  static const Compiled compiled = [] {
    Compiled all;
    std::transform(versions.begin(), versions.end(), all.begin(), [](const Version& version) {
      return std::get<0>(Ruleset::compile(version.define(), version.released_id));
    });
    return all;
  }();
  return compiled;
}

template <class Predicate>
const Ruleset* find_version(Predicate wanted) {
  for (const auto& rules : compiled_versions()) {
    if (wanted(*rules)) return rules.get();
  }
  return nullptr;
}

}  // namespace

RulesDefinition definition_of_version(int version) { return versions[version - 1].define(); }

std::vector<const Ruleset*> every_version() {
  std::vector<const Ruleset*> all;
  for (const auto& rules : compiled_versions()) all.push_back(rules.get());
  return all;
}

const Ruleset& classic_rules() { return *compiled_versions().front(); }
const Ruleset& latest_rules() { return *compiled_versions().back(); }

const Ruleset* rules_of_version(int64_t version) {
  return find_version([&](const Ruleset& rules) { return rules.version() == version; });
}

const Ruleset* rules_with_id(RulesId id) {
  return find_version([&](const Ruleset& rules) { return rules.id() == id; });
}

const Ruleset* rules_named(std::string_view name) {
  if (name == "latest") return &latest_rules();
  return find_version([&](const Ruleset& rules) { return rules.name() == name; });
}

std::vector<std::string> rules_names() {
  std::vector<std::string> names;
  for (const auto& rules : compiled_versions()) names.emplace_back(rules->name());
  names.emplace_back("latest");
  return names;
}

RulesOrFault rules_with_pack(const Ruleset& version, ByteView pack) {
  const Ruleset& plain = *rules_of_version(version.version());
  if (pack.empty()) return plain.shared_from_this();
  if (!plain.features().packs) return "a pack needs the newest physics";
  const auto decoded = decode_pack(pack);
  const auto* added = std::get_if<Pack>(&decoded);
  if (added == nullptr) return *std::get_if<std::string>(&decoded);
  if (added->extends != plain.version()) return "the pack is for another version of the rules";
  if (added->materials.size() > max_pack_materials || added->reactions.size() > max_pack_reactions)
    return "the pack is too large";
  for (const MaterialSpec& s : added->materials) {
    const std::optional<Material> before = plain.find(s.name);
    if (std::string fault = before ? fault_in_change(plain.spec(*before), s) : ""; !fault.empty())
      return fault;
  }
  RulesDefinition definition = definition_of_version(plain.version());
  add_pack(definition, *added);
  // The largest pack needs every id that is left. Characters then do without cells of their own.
  if (definition.materials.size() > max_material_ids)
    std::erase_if(definition.materials, [](const MaterialSpec& s) { return s.name == body_name; });
  // Words and colours count too, so that a change to them reaches everyone.
  return Ruleset::compile(definition, (plain.id() ^ hash_bytes(pack)) | 1, pack);
}

RulesOrFault rules_of_pack(ByteView pack) {
  const auto decoded = decode_pack(pack);
  const auto* added = std::get_if<Pack>(&decoded);
  if (added == nullptr) return *std::get_if<std::string>(&decoded);
  const Ruleset* version = rules_of_version(added->extends);
  return version != nullptr ? rules_with_pack(*version, pack) : "the pack needs a newer Sandlot";
}

RulesOrFault rules_moved_to(const Ruleset& rules, const Ruleset& version) {
  auto decoded = decode_pack(rules.pack());
  auto* pack = std::get_if<Pack>(&decoded);
  if (pack == nullptr) return rules_with_pack(version, {});
  pack->extends = version.version();
  return rules_with_pack(version, encode_pack(std::move(*pack)));
}

std::string_view pack_text_of(const Ruleset& rules) {
  const auto decoded = decode_pack(rules.pack());
  const auto* pack = std::get_if<Pack>(&decoded);
  return pack != nullptr ? pack->text : "";
}

bool can_step(RulesId newest, const Ruleset& rules) {
  const Ruleset* known = rules_with_id(newest);
  return known != nullptr && known->version() >= rules.version();
}

}  // namespace sandlot
