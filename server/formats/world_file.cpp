#include "server/formats/world_file.hpp"

#include <stdexcept>

#include "common/rules/versions.hpp"
#include "server/formats/pack_text.hpp"

namespace sandlot {
namespace {

constexpr std::string_view magic = "\x89Sandlot world\n";

Snapshot read_world_file(std::string_view packed, size_t max_unpacked_bytes) {
  if (unpacked_size(as_bytes(packed)).value_or(0) > max_unpacked_bytes) {
    throw std::runtime_error("the world file unpacks to over " +
                             std::to_string(max_unpacked_bytes >> 20) + " MB");
  }
  const std::optional<Bytes> bytes = decompress(as_bytes(packed));
  if (!bytes) throw std::runtime_error("the world file is damaged or cut short");
  auto read = decode_snapshot(*bytes);
  if (const auto* error = std::get_if<std::string>(&read)) {
    throw std::runtime_error("the world file cannot be read: " + *error);
  }
  return std::get<Snapshot>(std::move(read));
}

}  // namespace

std::shared_ptr<const Ruleset> rules_with_pack_text(const Ruleset& version, std::string_view text) {
  const Bytes pack = text.find_first_not_of(" \t\r\n") == std::string_view::npos
                         ? Bytes{}
                         : compile_pack(text, definition_of_version(version.version()));
  RulesOrFault rules = rules_with_pack(version, pack);
  if (const auto* fault = std::get_if<std::string>(&rules)) throw std::runtime_error(*fault);
  return std::get<0>(std::move(rules));
}

std::string write_world_file(const Snapshot& snapshot) {
  const Bytes packed = compress(encode_snapshot(snapshot.world, snapshot.parts));
  return std::string(magic).append(packed.begin(), packed.end());
}

OpenedWorld read_world_or_scene(std::string_view bytes, const Ruleset* rules, uint32_t seed,
                                size_t max_unpacked_bytes, Packs packs) {
  if (bytes.starts_with(magic)) {
    Snapshot snapshot = read_world_file(bytes.substr(magic.size()), max_unpacked_bytes);
    // Its text is what people will see and edit, so that is what counts.
    const Ruleset& own = snapshot.world.rules();
    const bool keeps_pack = !own.pack().empty() &&
                            (rules == nullptr || (rules->features().packs && packs == Packs::keep));
    const auto compiled =
        keeps_pack ? rules_with_pack_text(rules != nullptr ? *rules : own, pack_text_of(own))
                   : nullptr;
    if (keeps_pack) rules = compiled.get();
    const std::string error = rules != nullptr ? convert(snapshot, *rules) : "";
    if (!error.empty()) throw std::runtime_error(error);
    return {std::move(snapshot)};
  }
  if (is_powder_save(bytes)) {
    Conversion conversion;
    Snapshot snapshot = world_of(read_powder_save(bytes, max_unpacked_bytes),
                                 rules != nullptr ? *rules : latest_rules(), seed, conversion);
    return {std::move(snapshot), {}, std::move(conversion)};
  }
  auto read = read_scene(rules != nullptr ? *rules : latest_rules(), bytes, seed);
  if (const auto* error = std::get_if<SceneError>(&read)) {
    throw std::runtime_error("line " + std::to_string(error->line) + ", column " +
                             std::to_string(error->column) + ": " + error->message);
  }
  auto& [world, symbols, parts] = std::get<Scene>(read);
  return {{std::move(world), std::move(parts)}, std::move(symbols)};
}

}  // namespace sandlot
