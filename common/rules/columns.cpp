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
constexpr auto passes_names = std::to_array<Names>({"gases", "clear", "matter"});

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
  choose(visit.since(1), "category", s.category, category_names);
  visit.since(1).text("description", s.description, max_description_bytes);
  visit.since(1).flag("in-palette", s.in_palette);
  visit.since(2).text("family", s.family, max_material_name_bytes);
  visit.since(1).colours("colours", s.colours);
  choose(visit.since(1), "texture", s.texture, texture_names);
  choose(visit.since(1), "look", s.look, look_names);
  visit.since(1).number("opacity", s.opacity, 5, 100);
  visit.since(3).number("glows", s.glows, 0, 100);
  visit.since(2).text("figure", s.figure, max_figure_side * (max_figure_side + 1));
  visit.since(1).odds("paint", s.paint);
}

void visit_motion(MaterialSpec& s, ColumnVisitor& visit) {
  choose(visit.since(1), "phase", s.phase, phase_names);
  visit.since(1).number("density", s.density, 1, 25'000);
  visit.since(1).odds("flow", s.flow);
  visit.since(1).number("grip", s.grip, 0, 4);
  visit.since(1).odds("bounce", s.bounce);
  visit.since(1).odds("roll", s.roll);
  visit.since(1).number("lift", s.lift, -100, 100);
  visit.since(3).number("cohesion", s.cohesion, 0, 4);
  visit.since(2).number("drag", s.drag, 0, 255);
  visit.since(3).number("rebound", s.rebound, 0, 95);
  visit.since(3).odds("sticks", s.sticks);
  visit.since(3).odds("erodes", s.erodes);
  visit.since(3).number("flight.speed", s.flight.speed, 0, 16);
  choose(visit.since(3), "flight.passes", s.flight.passes, passes_names);
  visit.since(3).odds("flight.bounces", s.flight.bounces);
  visit.since(3).number("flight.warms", s.flight.warms, -200, 2000);
  visit.since(3).number("pull.strength", s.pull.strength, -12, 12);
  visit.since(3).number("pull.reach", s.pull.reach, 4, 120);
  visit.since(3).materials("pull.only", s.pull.only);
  visit.since(2).number("flutter", s.flutter, 0, 4000);
  visit.since(2).number("swell", s.swell, -16, 16);
  visit.since(2).number("blows.right", s.blows.x, -4096, 4096);
  visit.since(2).number("blows.down", s.blows.y, -4096, 4096);
  visit.since(3).number("thrust", s.thrust, 0, 1000);
  visit.since(2).number("pumps", s.pumps, -8000, 8000);
}

void visit_heat(MaterialSpec& s, ColumnVisitor& visit) {
  visit.since(1).number("celsius", s.celsius, min_celsius, max_celsius);
  visit.since(1).flag("holds-heat", s.holds_heat);
  visit.since(1).number("conductivity", s.conductivity, 0, max_conductivity);
  visit.since(1).number("heated.celsius", s.heated.celsius, min_celsius, max_celsius);
  visit.since(1).material("heated.into", s.heated.into);
  visit.since(1).number("heated.latent", s.heated.latent, 1, 2000);
  visit.since(1).material("heated.releases", s.heated.releases);
  visit.since(1).number("cooled.celsius", s.cooled.celsius, min_celsius, max_celsius);
  visit.since(1).material("cooled.into", s.cooled.into);
  visit.since(1).number("cooled.latent", s.cooled.latent, 1, 2000);
  visit.since(1).material("cooled.releases", s.cooled.releases);
}

void visit_fire(MaterialSpec& s, ColumnVisitor& visit) {
  visit.since(1).odds("fuel.catches", s.fuel.catches);
  visit.since(1).odds("fuel.catches-in-air", s.fuel.catches_in_air);
  visit.since(1).number("fuel.celsius", s.fuel.celsius, 0, max_celsius);
  visit.since(1).material("fuel.into", s.fuel.into);
  visit.since(1).flag("fuel.only-at-surface", s.fuel.needs_air);
  visit.since(1).number("fuel.blast", s.fuel.blast, 0, max_blast);
  visit.since(1).flag("ignites", s.ignites);
  visit.since(1).odds("flames", s.flames);
  visit.since(2).material("smothered", s.smothered);
  visit.since(3).material("chars", s.chars);
  visit.since(2).flag("oxidises", s.oxidises);
}

void visit_life(MaterialSpec& s, ColumnVisitor& visit) {
  visit.since(1).number("lifetime.ticks", s.lifetime.ticks, 0, max_ticks);
  visit.since(1).material("lifetime.into", s.lifetime.into);
  visit.since(1).odds("lifetime.percent", s.lifetime.odds);
  visit.since(1).material("lifetime.or-into", s.lifetime.or_into);
  visit.since(1).number("life", s.life, 0, 255);
  choose(visit.since(1), "behaviour", s.behaviour,
         std::span(behaviour_names)
             .first(visit.has_version(3) ? behaviour_names.size()
                                         : static_cast<size_t>(Behaviour::scrap)));
  visit.since(2).materials("eats", s.eats);
  visit.since(2).odds("animal.pace", s.animal.pace);
  visit.since(2).number("animal.hunger", s.animal.hunger, 0, max_ticks);
  visit.since(2).number("animal.meals", s.animal.meals, 1, 255);
  visit.since(2).odds("animal.breeds", s.animal.breeds);
  visit.since(2).number("animal.territory", s.animal.territory, 1, 200);
  visit.since(2).flag("animal.climbs", s.animal.climbs);
  visit.since(2).flag("animal.swims", s.animal.swims);
  visit.since(2).flag("animal.sips", s.animal.sips);
}

}  // namespace

ColumnVisitor& ColumnVisitor::since(int version) {
  static IdleVisitor nobody;
  return has_version(version) ? *this : nobody;
}

void visit_columns(MaterialSpec& s, ColumnVisitor& visit) {
  visit_appearance(s, visit);
  visit_motion(s, visit);
  visit_heat(s, visit);
  visit_fire(s, visit);
  visit.since(1).material("debris", s.debris);
  visit.since(1).number("strength", s.strength, 0, unbreakable);
  visit.since(2).flag("brittle", s.brittle);
  visit.since(1).odds("corrodes", s.corrodes);
  visit.since(2).material("solvent", s.solvent);
  choose(visit.since(1), "conducts", s.conducts, conduction_names);
  visit.since(2).flag("switched", s.switched);
  choose(visit.since(2), "facing", s.facing, facing_names);
  visit.since(2).material("makes", s.makes);
  visit.since(2).material("magnetised", s.magnetised);
  visit_life(s, visit);
}

void visit_columns(Reaction& r, ColumnVisitor& visit) {
  visit.since(1).material("actor", r.actor);
  visit.since(1).material("with", r.with);
  visit.since(1).material("into", r.into);
  visit.since(1).material("with-into", r.with_into);
  visit.since(1).odds("percent", r.odds);
  visit.since(1).odds("spent", r.spent);
  visit.since(1).number("blast", r.blast, 0, max_blast);
  visit.since(2).number("warms", r.warms, -200, 2000);
  visit.since(2).number("shade", r.shade, -1, 15);
  visit.since(2).flag("slow", r.slow);
  visit.since(2).flag("powered", r.powered);
  visit.since(3).number("when.over-celsius", r.when.over_celsius, min_celsius, max_celsius);
  visit.since(3).number("when.under-celsius", r.when.under_celsius, min_celsius, max_celsius);
  visit.since(3).number("when.over-pressure", r.when.over_pressure, -max_pressure_percent,
                        max_pressure_percent);
  visit.since(3).number("when.under-pressure", r.when.under_pressure, -max_pressure_percent,
                        max_pressure_percent);
  visit.since(3).flag("when.airless", r.when.airless);
  visit.since(3).number("through", r.through, 0, 200);
  visit.since(3).material("emits", r.emits);
  visit.since(3).number("emitted", r.emitted, 1, 4);
}

}  // namespace sandlot
