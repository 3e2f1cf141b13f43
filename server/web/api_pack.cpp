// The routes for a room's own materials.
#include <cmath>
#include <sstream>

#include "common/rules/columns.hpp"
#include "common/rules/versions.hpp"
#include "server/formats/world_file.hpp"
#include "server/priority.hpp"
#include "server/web/api.hpp"
#include "server/web/assets.hpp"

namespace sandlot {
namespace {

// Writes a row's columns as the JSON that has the shape of its TOML.
class ColumnsAsJson : public ColumnVisitor {
 public:
  Json json = Json::object();

  void number(Key key, int& value, int /*min*/, int /*max*/) override { at(key) = value; }
  void flag(Key key, bool& value) override { at(key) = value; }
  void odds(Key key, Odds& value) override {
    at(key) = std::round(value.value * 10'000.0 / always.value) / 100;
  }
  void choice(Key key, int& value, std::span<const std::string_view> names) override {
    at(key) = names[value];
  }
  void text(Key key, std::string_view& value, size_t /*max_bytes*/) override { at(key) = value; }
  void colours(Key key, std::array<uint32_t, 2>& values) override {
    for (const uint32_t value : values) at(key).push_back("#" + to_hex(value).substr(10));
  }
  void material(Key key, Ref& value) override { at(key) = value.name; }
  void materials(Key key, std::span<Ref> values) override {
    at(key) = Json::array();
    for (const Ref& value : values) {
      if (value) at(key).push_back(value.name);
    }
  }

 private:
  Json& at(Key key) {
    const size_t dot = key.find('.');
    Json& outer = json[std::string(key.substr(0, dot))];
    return dot == Key::npos ? outer : outer[std::string(key.substr(dot + 1))];
  }
};

// The rules that the request's pack would give the room. A pack that adds nothing is none.
std::shared_ptr<const Ruleset> rules_with_body(const Call& call) {
  const std::shared_ptr<const Ruleset> present = rules_of_room(call);
  if (!present->features().packs)
    throw Refusal{Refusal::conflict, "a room's own materials need the newest physics"};
  try {
    return in_background([&] { return rules_with_pack_text(*present, call.request.body); });
  } catch (const std::runtime_error& error) {
    throw Refusal{Refusal::invalid, error.what()};
  }
}

// A ruleset's id covers the whole text of its pack.
std::string revision_of(const Ruleset& rules) { return to_hex(rules.id()); }

// From `?replace=slime:honey,goo:empty`.
std::vector<Substitution> substitutions_in(const Request& request) {
  std::vector<Substitution> substitutions;
  std::istringstream list(query_field(request.target, "replace"));
  for (std::string pair; std::getline(list, pair, ',');) {
    const size_t colon = pair.find(':');
    if (colon == std::string::npos || substitutions.size() == max_pack_materials)
      throw Refusal{Refusal::invalid, "replace must be like slime:honey,goo:empty"};
    substitutions.push_back({pair.substr(0, colon), pair.substr(colon + 1)});
  }
  return substitutions;
}

}  // namespace

std::shared_ptr<const Ruleset> rules_of_room(const Call& call) {
  return call.room->ask([](Room& room) { return room.simulation().rules().shared_from_this(); });
}

Response get_pack(const Call& call) {
  const std::shared_ptr<const Ruleset> rules = rules_of_room(call);
  return {.body = std::string(pack_text_of(*rules)),
          .headers = {{"Sandlot-Revision", revision_of(*rules)}}};
}

Response put_pack(const Call& call) {
  const std::shared_ptr<const Ruleset> rules = rules_with_body(call);
  const std::vector<Substitution> substitutions = substitutions_in(call.request);
  const std::string revision = query_field(call.request.target, "revision");
  call.room->ask([&](Room& room) {
    if (!revision.empty() && revision != revision_of(room.simulation().rules()))
      throw Refusal{Refusal::conflict, "the pack has been changed since it was read; try again"};
    room.controls().change_pack(call.visitor, *rules, substitutions);
  });
  return {.status = status_once_saved(call, 204)};
}

Response try_pack(const Call& call) {
  const Bytes pack = rules_with_body(call)->pack();
  return file_response({pack.begin(), pack.end()});
}

// Each says what it is in a comment on its first line.
Response list_shipped_packs(const Call& /*call*/) {
  constexpr std::string_view ending = ".toml";
  std::vector<api::ShippedPack> packs;
  for (const Asset& asset : page_assets()) {
    if (!asset.name.ends_with(ending)) continue;
    const std::string text(asset.plain);
    packs.push_back({std::string(asset.name.substr(0, asset.name.size() - ending.size())),
                     text.substr(2, text.find('\n') - 2), text});
  }
  return json_response(packs);
}

Response list_discoveries(const Call& call) {
  return json_response(every_discovery(*rules_of_room(call)));
}

Response list_columns(const Call& call) {
  const std::shared_ptr<const Ruleset> rules = rules_of_room(call);
  Json all = Json::object();
  for (const Material material : rules->materials()) {
    MaterialSpec row = rules->spec(material);
    ColumnsAsJson columns;
    visit_columns(row, columns);
    all[std::string(row.name)] = std::move(columns.json);
  }
  return json_response(all);
}

}  // namespace sandlot
