#include "common/rules/columns.hpp"

namespace sandlot {
namespace {

using Names = std::string_view;

constexpr auto phase_names = std::to_array<Names>({"air", "gas", "liquid", "powder", "solid"});
constexpr auto texture_names =
    std::to_array<Names>({"grains", "smooth", "planks", "bricks", "rock", "brushed"});
constexpr auto look_names = std::to_array<Names>({"plain", "fading", "flicker", "hues", "tinted"});
constexpr auto conduction_names =
    std::to_array<Names>({"none", "full", "lossy", "lamp", "pressed", "gate"});
constexpr auto facing_names = std::to_array<Names>({"right", "down", "left", "up"});

constexpr int max_blast = 40;
constexpr int max_ticks = 60'000;

template <class Enum>
void choose(ColumnVisitor& visit, std::string_view key, Enum& value,
            std::span<const std::string_view> names) {
  int number = static_cast<int>(value);
  visit.choice(key, number, names);
  value = static_cast<Enum>(number);
}

void visit_appearance(MaterialSpec& s, ColumnVisitor& visit) {
  choose(visit, "category", s.category, category_names);
  visit.text("description", s.description, max_description_bytes);
  visit.flag("in-palette", s.in_palette);
  visit.text("family", s.family, max_material_name_bytes);
  visit.colours("colours", s.colours);
  choose(visit, "texture", s.texture, texture_names);
  choose(visit, "look", s.look, look_names);
  visit.number("opacity", s.opacity, 5, 100);
  visit.text("figure", s.figure, max_figure_side * (max_figure_side + 1));
  visit.odds("paint", s.paint);
}

void visit_motion(MaterialSpec& s, ColumnVisitor& visit) {
  choose(visit, "phase", s.phase, phase_names);
  visit.number("density", s.density, 1, 25'000);
  visit.odds("flow", s.flow);
  visit.number("grip", s.grip, 0, 4);
  visit.odds("bounce", s.bounce);
  visit.odds("roll", s.roll);
  visit.number("lift", s.lift, -100, 100);
  visit.number("drag", s.drag, 0, 255);
  visit.number("flutter", s.flutter, 0, 4000);
  visit.number("swell", s.swell, -16, 16);
  visit.number("blows.right", s.blows.x, -4096, 4096);
  visit.number("blows.down", s.blows.y, -4096, 4096);
  visit.number("pumps", s.pumps, -8000, 8000);
}

void visit_heat(MaterialSpec& s, ColumnVisitor& visit) {
  visit.number("celsius", s.celsius, min_celsius, max_celsius);
  visit.flag("holds-heat", s.holds_heat);
  visit.number("conductivity", s.conductivity, 0, max_conductivity);
  visit.number("heated.celsius", s.heated.celsius, min_celsius, max_celsius);
  visit.material("heated.into", s.heated.into);
  visit.number("heated.latent", s.heated.latent, 1, 2000);
  visit.material("heated.releases", s.heated.releases);
  visit.number("cooled.celsius", s.cooled.celsius, min_celsius, max_celsius);
  visit.material("cooled.into", s.cooled.into);
  visit.number("cooled.latent", s.cooled.latent, 1, 2000);
  visit.material("cooled.releases", s.cooled.releases);
}

void visit_fire(MaterialSpec& s, ColumnVisitor& visit) {
  visit.odds("fuel.catches", s.fuel.catches);
  visit.odds("fuel.catches-in-air", s.fuel.catches_in_air);
  visit.number("fuel.celsius", s.fuel.celsius, 0, max_celsius);
  visit.material("fuel.into", s.fuel.into);
  visit.flag("fuel.only-at-surface", s.fuel.needs_air);
  visit.number("fuel.blast", s.fuel.blast, 0, max_blast);
  visit.flag("ignites", s.ignites);
  visit.odds("flames", s.flames);
  visit.material("smothered", s.smothered);
  visit.flag("oxidises", s.oxidises);
}

void visit_life(MaterialSpec& s, ColumnVisitor& visit) {
  visit.number("lifetime.ticks", s.lifetime.ticks, 0, max_ticks);
  visit.material("lifetime.into", s.lifetime.into);
  visit.odds("lifetime.percent", s.lifetime.odds);
  visit.material("lifetime.or-into", s.lifetime.or_into);
  visit.number("life", s.life, 0, 255);
  choose(visit, "behaviour", s.behaviour, behaviour_names);
  visit.materials("eats", s.eats);
  visit.odds("animal.pace", s.animal.pace);
  visit.number("animal.hunger", s.animal.hunger, 0, max_ticks);
  visit.number("animal.meals", s.animal.meals, 1, 255);
  visit.odds("animal.breeds", s.animal.breeds);
  visit.number("animal.territory", s.animal.territory, 1, 200);
  visit.flag("animal.climbs", s.animal.climbs);
  visit.flag("animal.swims", s.animal.swims);
  visit.flag("animal.sips", s.animal.sips);
}

}  // namespace

void visit_columns(MaterialSpec& s, ColumnVisitor& visit) {
  visit_appearance(s, visit);
  visit_motion(s, visit);
  visit_heat(s, visit);
  visit_fire(s, visit);
  visit.material("debris", s.debris);
  visit.number("strength", s.strength, 0, unbreakable);
  visit.flag("brittle", s.brittle);
  visit.odds("corrodes", s.corrodes);
  visit.material("solvent", s.solvent);
  choose(visit, "conducts", s.conducts, conduction_names);
  visit.flag("switched", s.switched);
  choose(visit, "facing", s.facing, facing_names);
  visit.material("makes", s.makes);
  visit.material("magnetised", s.magnetised);
  visit_life(s, visit);
}

void visit_columns(Reaction& r, ColumnVisitor& visit) {
  visit.material("actor", r.actor);
  visit.material("with", r.with);
  visit.material("into", r.into);
  visit.material("with-into", r.with_into);
  visit.odds("percent", r.odds);
  visit.odds("spent", r.spent);
  visit.number("blast", r.blast, 0, max_blast);
  visit.number("warms", r.warms, -200, 2000);
  visit.number("shade", r.shade, -1, 15);
  visit.flag("slow", r.slow);
  visit.flag("powered", r.powered);
}

}  // namespace sandlot
