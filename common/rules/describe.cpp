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

}  // namespace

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
    if (r.actor.id != material || (r.actor.name == "acid" && r.into.name == "smoke")) continue;
    changes.push_back((r.powered ? "powered, with "
                       : r.slow  ? "slowly, with "
                                 : "with ") +
                      std::string(r.with.id == Material::empty ? "air" : r.with.name) + ": " +
                      (r.blast > 0 ? "explodes" : products(r.into, r.with_into)));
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
          &s.lifetime.into, &s.lifetime.or_into, &s.makes, &s.magnetised}) {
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
