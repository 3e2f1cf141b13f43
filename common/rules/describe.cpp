#include "common/rules/describe.hpp"

namespace sandlot {
namespace {

// Names what a change makes, leaving out what is unset or empty.
std::string products(const Ref& first, const Ref& second) {
  std::string text;
  for (const Ref* product : {&first, &second}) {
    if (product->id == Material::empty || text == product->name) continue;
    text += (text.empty() ? "" : " and ") + std::string(product->name);
  }
  return text.empty() ? "gone" : text;
}

std::string past(std::string_view way, const Transition& transition) {
  return std::string(way) + std::to_string(transition.celsius) +
         " °C: " + products(transition.into, transition.releases);
}

// Each is followed by a comma and a space.
std::string conditions_of(const Reaction& r) {
  const Conditions any;
  std::string text;
  const auto add = [&](int Conditions::*limit, const char* way, const char* unit) {
    if (r.when.*limit != any.*limit) text += way + std::to_string(r.when.*limit) + unit;
  };
  add(&Conditions::over_celsius, "over ", " °C, ");
  add(&Conditions::under_celsius, "under ", " °C, ");
  add(&Conditions::over_pressure, "over ", "% more pressure, ");
  add(&Conditions::under_pressure, "under ", "% more pressure, ");
  return r.when.airless ? text + "without air, " : text;
}

std::string outcome_of(const Reaction& r) {
  if (r.blast > 0) return "explodes";
  return products(r.into, r.with_into) +
         (r.emits ? ", giving off " + std::string(r.emits.name) : "");
}

// Acid does the same to nearly everything.
bool is_corrosion(const Reaction& r) { return r.actor.name == "acid" && r.into.name == "smoke"; }

}  // namespace

std::optional<Discovery> discovery_of(const Ruleset& rules, Change change) {
  const MaterialSpec& s = rules.spec(change.material);
  const std::string name(s.name);
  const auto of_phase = [&](const char* cause, const char* way, const Transition& transition) {
    return Discovery{name + "/" + cause, name, cause,
                     products(transition.into, transition.releases),
                     way + std::to_string(transition.celsius) + " °C"};
  };
  if (change.cause == Cause::heat && s.heated.into) return of_phase("heat", "over ", s.heated);
  if (change.cause == Cause::cold && s.cooled.into) return of_phase("cold", "under ", s.cooled);
  if (change.cause == Cause::flame && (s.fuel.catches || s.fuel.celsius > 0))
    return Discovery{name + "/flame", name, "a flame",
                     s.fuel.blast > 0 ? "explodes" : products(s.fuel.into, {})};
  const Reaction* r = rules.either_reaction_between(change.material, change.with);
  if (change.cause != Cause::touch || r == nullptr || is_corrosion(*r)) return std::nullopt;
  const std::string with(r->with.id == Material::empty ? "air" : r->with.name);
  const std::string when = conditions_of(*r) + (r->powered ? "with power, " : "");
  return Discovery{name + "+" + with, name, with, outcome_of(*r), when.substr(0, when.size() - 2)};
}

std::vector<Discovery> every_discovery(const Ruleset& rules) {
  std::vector<Discovery> all;
  const auto add = [&](Change change) {
    if (auto discovery = discovery_of(rules, change)) all.push_back(std::move(*discovery));
  };
  for (const Material material : rules.materials()) {
    for (const Cause cause : {Cause::heat, Cause::cold, Cause::flame}) add({cause, material});
    for (const Material with : rules.materials()) add({Cause::touch, material, with});
  }
  return all;
}

std::vector<std::string> changes_of(const Ruleset& rules, Material material) {
  const MaterialSpec& s = rules.spec(material);
  std::vector<std::string> changes;
  if (s.heated.into) changes.push_back(past("over ", s.heated));
  if (s.cooled.into) changes.push_back(past("under ", s.cooled));
  if (s.fuel.catches) {
    changes.push_back("lit: " + (s.fuel.blast > 0 ? "explodes" : products(s.fuel.into, {})));
  }
  if (s.smothered) changes.push_back("without air: " + products(s.smothered, {}));
  if (s.solvent && s.phase == Phase::liquid)
    changes.push_back("mixes with " + std::string(s.solvent.name));
  if (s.lifetime.ticks > 0) {
    changes.push_back("in time: " + products(s.lifetime.into, s.lifetime.or_into));
  }
  for (const Reaction& r : rules.reactions()) {
    if (r.actor.id != material || is_corrosion(r)) continue;
    changes.push_back(conditions_of(r) +
                      (r.powered                          ? "powered, with "
                       : r.slow && r.when == Conditions{} ? "slowly, with "
                                                          : "with ") +
                      std::string(r.with.id == Material::empty ? "air" : r.with.name) + ": " +
                      outcome_of(r));
  }
  std::string food;
  for (const Ref& eaten : s.eats) {
    if (eaten) food += (food.empty() ? "" : ", ") + std::string(eaten.name);
  }
  if (!food.empty()) changes.push_back((is_animal(s.behaviour) ? "eats " : "grows on ") + food);
  if (s.corrodes) changes.emplace_back("acid eats it");
  return changes;
}

std::vector<Material> reaction_partners(const Ruleset& rules, Material material) {
  std::vector<Material> partners;
  for (const Material other : rules.materials()) {
    const bool lights = (other == rules.named().fire && rules.spec(material).fuel.catches) ||
                        (material == rules.named().fire && rules.spec(other).fuel.catches);
    const bool reacts =
        rules.any_reaction_between(material, other) || rules.any_reaction_between(other, material);
    if (rules.spec(other).in_palette && other != Material::empty && (lights || reacts))
      partners.push_back(other);
  }
  return partners;
}

std::vector<Material> sources_of(const Ruleset& rules, Material material) {
  MaterialSet found;
  for (const Reaction& r : rules.reactions()) {
    const bool is_made = r.into.id == material || r.with_into.id == material;
    if (!is_made || r.actor.id == material || r.with.id == material) continue;
    found.add(r.actor.id);
    found.add(r.with.id);
  }
  std::vector<Material> sources;
  for (const Material other : rules.materials().subspan(1)) {
    const MaterialSpec& s = rules.spec(other);
    for (const Ref* made :
         {&s.heated.into, &s.heated.releases, &s.cooled.into, &s.cooled.releases, &s.fuel.into,
          &s.lifetime.into, &s.lifetime.or_into, &s.chars, &s.makes, &s.magnetised}) {
      if (*made && made->id == material) found.add(other);
    }
    if (other != material && found.contains(other)) sources.push_back(other);
  }
  return sources;
}

std::string summary_of(const MaterialSpec& s) {
  constexpr std::array<std::string_view, 5> phases{"Air", "Gas", "Liquid", "Powder", "Solid"};
  return std::string(phases[static_cast<size_t>(s.phase)]) + ", " + std::to_string(s.density) +
         (s.phase <= Phase::gas ? " g/m³, " : " kg/m³, ") + std::to_string(s.celsius) + " °C";
}

}  // namespace sandlot
