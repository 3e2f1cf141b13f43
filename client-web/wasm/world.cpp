// Questions about the world that is on screen, and about the materials that it can hold.
#include "client-web/wasm/bridge.hpp"
#include "common/passes/vector/tile_scan.hpp"
#include "common/rules/describe.hpp"

namespace sandlot {
namespace {

bool is_in_world(Point p) { return is_showing() && shown_world().layout().contains(p); }

// The page knows the room's ids, and a moment of the past may be under other rules. -1 if `to` has
// no such material.
int id_under(const Ruleset& to, const Ruleset& from, Material material) {
  if (&to == &from) return id_of(material);
  const std::optional<Material> found = to.find(from.spec(material).name);
  return found ? id_of(*found) : -1;
}

// A built-in material has those of the latest rules, whatever the room's version and pack.
std::string other_names_of(const MaterialSpec& s) {
  const std::optional<Material> built_in = latest_rules().find(s.name);
  return std::string(s.other_names) + "," +
         std::string(built_in ? latest_rules().spec(*built_in).other_names : "");
}

}  // namespace

// Whether a world has arrived from the room.
SANDLOT_EXPORT bool ready() { return client().ready(); }

// Whether there is a world to draw, which a published work is before there is any room.
SANDLOT_EXPORT bool has_picture() { return is_showing(); }

// Changes whenever materials() would give another list.
SANDLOT_EXPORT int rules_revision() { return static_cast<int>(client().rules().id()); }

SANDLOT_EXPORT int rules_version() { return client().rules().version(); }

// One item: what the room's version of the rules has.
SANDLOT_EXPORT JsonList<Features> rules_features() {
  return output_json<Features>({client().rules().features()});
}

// Every material, in the order that people see.
SANDLOT_EXPORT JsonList<MaterialInfo> materials() {
  const Ruleset& rules = client().rules();
  std::vector<MaterialInfo> list;
  for (const Material material : rules.materials()) {
    const MaterialSpec& s = rules.spec(material);
    list.push_back({.id = id_of(material),
                    .name = s.name,
                    .category = name_of(s.category),
                    .phase = s.phase,
                    .description = s.description,
                    .first_colour = s.colours[0],
                    .last_colour = s.colours[1],
                    .in_palette = s.in_palette,
                    .family = s.family,
                    .other_names = other_names_of(s),
                    .own = !rules_of_version(rules.version())->find(s.name),
                    .pressing = s.behaviour == Behaviour::button   ? Pushing::held
                                : s.behaviour == Behaviour::toggle ? Pushing::once
                                                                   : Pushing::none,
                    .reacts_with = reaction_partners(rules, material)});
  }
  return output_json(list);
}

// One item, or none if there is no such material.
SANDLOT_EXPORT JsonList<MaterialCard> material_card(int material_id) {
  const Ruleset& rules = client().rules();
  const Material material = material_with_id(material_id);
  if (!rules.has(material)) return {0};
  return output_json<MaterialCard>({{summary_of(rules.spec(material)), changes_of(rules, material),
                                     sources_of(rules, material)}});
}

// Whether the world holds nothing but air, or has not arrived.
SANDLOT_EXPORT bool world_is_empty() { return !is_showing() || shown_world().is_empty(); }

// Whether the room's world has anyone in it, or is a course.
SANDLOT_EXPORT bool world_is_played() {
  if (!client().ready()) return false;
  const Simulation& room = client().confirmed().simulation();
  // On the cells feed, most frames have only some characters, but they all have their bodies.
  const Material body = room.rules().named().body;
  return !room.characters().all().empty() ||
         (body != Material::empty && room.world().count(body) > 0) ||
         !room.course().plan.goals.empty();
}

// The smallest rectangle that holds all but air and gas, or none. Needs has_picture().
SANDLOT_EXPORT PackedList<Rect> filled_area() {
  const World& world = shown_world();
  Rect area;
  for_each_strip_in(world.layout(), anywhere, [&](Strip strip, uint64_t inside) {
    if (const uint64_t cells = inside & ~airy_cells(world, strip); cells != 0)
      area = area.united(box_around(world.layout(), strip, cells));
  });
  if (area.empty()) return {0};
  return output_packed<Rect>({area});
}

SANDLOT_EXPORT int count_cells(int material_id) {
  if (!is_showing()) return 0;
  const int id = id_under(shown().rules(), client().rules(), material_with_id(material_id));
  return id < 0 ? 0 : shown_counts(anywhere)[id];
}

// -1 outside the world.
SANDLOT_EXPORT int material_id_at(int x, int y) {
  if (!is_in_world({x, y})) return -1;
  return id_under(client().rules(), shown().rules(), shown_world().cell(Point{x, y}).material);
}

// 0 outside the world.
SANDLOT_EXPORT int celsius_at(int x, int y) {
  return is_in_world({x, y}) ? to_celsius(shown_world().cell(Point{x, y}).heat) : 0;
}

// Above the room's, in atmospheres. 0 outside the world.
SANDLOT_EXPORT double pressure_at(int x, int y) {
  if (!is_in_world({x, y})) return 0;
  return static_cast<double>(shown_air().pressure_at({x, y})) / atmosphere;
}

SANDLOT_EXPORT int steady_wind() { return is_showing() ? shown().climate().wind : 0; }
SANDLOT_EXPORT int gravity() { return is_showing() ? shown().climate().gravity : normal_gravity; }
SANDLOT_EXPORT int speed() { return is_showing() ? shown().climate().speed : normal_speed; }
SANDLOT_EXPORT Hour hour() { return is_showing() ? shown().climate().hour : Hour::dusk; }
SANDLOT_EXPORT int climate_switches() {
  return (is_showing() ? shown().climate() : Climate{}).switches();
}

}  // namespace sandlot
