#include "common/rules/ruleset.hpp"

#include <algorithm>
#include <numeric>

#include "common/rules/columns.hpp"
#include "common/rules/faults.hpp"

namespace sandlot {
namespace {

// Materials get their ids in this order. No rule compares two solids' ids, so the common ones,
// which alone have symbols, come first and take one byte on the wire. Checksums depend on the
// order.
std::pair<int, int> weight_of(const MaterialSpec& s) {
  const Phase tier = s.phase == Phase::powder ? Phase::liquid : s.phase;
  return {static_cast<int>(tier), tier == Phase::solid ? int{s.symbol == 0} : s.density};
}

}  // namespace

// Fills in a ruleset from its definition, and notes the first fault that it finds.
class RulesetCompiler {
 public:
  explicit RulesetCompiler(Ruleset& rules) : rules_(rules) {}

  std::string run(const RulesDefinition& definition) {
    const std::vector<MaterialSpec>& rows = definition.materials;
    if (rows.size() > max_material_ids) {
      return "there are " + std::to_string(rows.size() - 1) + " materials, and the most is " +
             std::to_string(max_material_ids - 1);
    }
    if (rows.empty() || rows[0].name != "empty" || rows[0].phase != Phase::air) {
      return "the first material must be 'empty'";
    }
    rules_.version_ = definition.version;
    rules_.name_ = kept(definition.name);
    rules_.passes_ = definition.passes;
    rules_.features_ = definition.features;
    rules_.tuning_ = definition.tuning;
    give_out_ids(rows);
    for (const Material material : rules_.materials()) resolve_material(material);
    resolve_named();
    add_reactions(definition.reactions);
    for (const Material material : rules_.materials()) {
      add_appetite(material);
      add_to_sets(rules_.sets_, rules_, material);
    }
    return fault_;
  }

 private:
  void fail(std::string fault) {
    if (fault_.empty()) fault_ = std::move(fault);
  }
  std::string_view kept(std::string_view text) { return rules_.texts_.emplace_back(text); }

  void give_out_ids(const std::vector<MaterialSpec>& rows) {
    std::vector<size_t> lightest_first(rows.size());
    std::iota(lightest_first.begin(), lightest_first.end(), 0);
    std::sort(lightest_first.begin(), lightest_first.end(), [&](size_t a, size_t b) {
      return std::pair(weight_of(rows[a]), a) < std::pair(weight_of(rows[b]), b);
    });
    rules_.palette_order_.resize(rows.size());
    for (const size_t row : lightest_first) {
      rules_.palette_order_[row] = material_with_id(rules_.material_count());
      MaterialSpec& s = rules_.specs_.emplace_back(rows[row]);
      s.name = kept(s.name);
      for (std::string_view* text : {&s.description, &s.family, &s.other_names, &s.figure})
        *text = kept(*text);
      rules_.first_loose_id_ += s.phase <= Phase::gas ? 1 : 0;
      rules_.first_solid_id_ += s.phase <= Phase::powder ? 1 : 0;
    }
  }

  Material find(std::string_view name, std::string_view wanted_by) {
    const std::optional<Material> found = rules_.find(name);
    if (!found) fail(std::string(wanted_by) + " needs a material named " + in_quotes(name));
    return found.value_or(Material::empty);
  }
  void resolve(Ref& ref, std::string_view wanted_by) {
    if (!ref) return;
    ref.id = find(ref.name, wanted_by);
    ref.name = rules_.spec(ref.id).name;
  }

  void resolve_material(Material material) {
    MaterialSpec& s = rules_.specs_[id_of(material)];
    const std::string name = in_quotes(s.name);
    if (rules_.find(s.name) != material) fail("two materials are named " + name);
    if (rules_.features_.packs) fail(fault_in(s));  // the checks are those of a pack
    for_each_ref(s, [&](Ref& ref) { resolve(ref, name); });
  }

  void resolve_named() {
    const auto id = [&](std::string_view name) { return find(name, "the simulation"); };
    rules_.named_ = {.bone = id("bone"),
                     .burrow = id("burrow"),
                     .dirt = id("dirt"),
                     .fire = id("fire"),
                     .flower = id("flower"),
                     .glass = id("glass"),
                     .iron = id("iron"),
                     .lightning = id("lightning"),
                     .mud = id("mud"),
                     .plant = id("plant"),
                     .salt_water = id("salt-water"),
                     .sand = id("sand"),
                     .smoke = id("smoke"),
                     .spark = id("spark"),
                     .sprout = id("sprout"),
                     .vine = id("vine"),
                     .wall = id("wall"),
                     .water = id("water"),
                     .wire = id("wire"),
                     .wood = id("wood"),
                     .blossom = rules_.find("blossom").value_or(id("flower")),
                     .carbon_dioxide = rules_.find("carbon-dioxide").value_or(id("smoke")),
                     .motor = rules_.find("motor").value_or(id("wall")),
                     .cloud = id("cloud"),
                     .steam = id("steam"),
                     .cumulus = rules_.find("cumulus").value_or(id("wall")),
                     .body = rules_.find(body_name).value_or(Material::empty)};
    if (!rules_.features().characters || !rules_.is_solid(rules_.named_.body))
      rules_.named_.body = Material::empty;
    if (!rules_.is_gas(rules_.named_.cumulus)) rules_.named_.cumulus = id("wall");
  }

  void add_reactions(const std::vector<Reaction>& rows) {
    rules_.reaction_numbers_.resize(rules_.specs_.size() * max_material_ids);
    rules_.slow_reaction_numbers_.resize(rules_.reaction_numbers_.size());
    for (const Reaction& row : rows) add_reaction(row);
    const Material acid = find("acid", "the simulation");
    for (const Material material : rules_.materials()) {
      const MaterialSpec& s = rules_.spec(material);
      if (s.corrodes && !rules_.any_reaction_between(acid, material))
        add_reaction({"acid", s.name.data(), "smoke", "empty", s.corrodes, one_in(3)});
    }
  }

  void add_reaction(Reaction r) {
    const std::string pair = in_quotes(r.actor.name) + " with " + in_quotes(r.with.name);
    fail(fault_in(r));
    for_each_ref(r, [&](Ref& ref) { resolve(ref, "the reaction of " + pair); });
    if (rules_.any_reaction_between(r.actor.id, r.with.id))
      return fail("there are two reactions of " + pair);
    const bool in_flight = rules_.spec(r.actor.id).flight.speed > 0 && !r.slow;
    // Heat and pressure wake no cell, so what waits for them is left to the slow pass.
    if (r.when != Conditions{} && !in_flight && !std::exchange(r.slow, true))
      r.odds.value = std::min(r.odds.value * slow_period, always.value);
    if (!leaves_a_skin(r)) r.through = 0;
    rules_.reactions_.push_back(r);
    std::vector<uint16_t>& numbers =
        r.slow ? rules_.slow_reaction_numbers_ : rules_.reaction_numbers_;
    numbers[id_of(r.actor.id) * max_material_ids + id_of(r.with.id)] =
        static_cast<uint16_t>(rules_.reactions_.size());
    if (!in_flight) (r.slow ? rules_.sets_.slow_actors : rules_.sets_.actors).add(r.actor.id);
    if (r.when != Conditions{}) rules_.sets_.conditional.add(r.actor.id);
    if (r.through == 0) return;
    rules_.sets_.soakers.add(r.actor.id);
    for (const Material made : {r.into.id, r.with_into.id}) {
      if (is_matter(made) && made != r.actor.id && made != r.with.id) rules_.sets_.skins.add(made);
    }
  }

  // It lasts, lies where it is made, and is not alive.
  bool is_matter(Material material) const {
    const MaterialSpec& s = rules_.spec(material);
    return s.phase > Phase::gas && s.lifetime.ticks == 0 && s.category != Category::life;
  }
  bool leaves_a_skin(const Reaction& r) const {
    const auto is_new_matter = [&](Material made) {
      return is_matter(made) && made != r.actor.id && made != r.with.id;
    };
    return rules_.features_.thorough_changes && is_matter(r.actor.id) && r.blast == 0 &&
           r.with.id != Material::empty &&
           (is_new_matter(r.into.id) || is_new_matter(r.with_into.id));
  }

  void add_appetite(Material material) {
    const MaterialSpec& s = rules_.spec(material);
    if (!s.eats[0] && !is_animal(s.behaviour)) return;
    rules_.appetite_of_[id_of(material)] = static_cast<uint8_t>(rules_.appetites_.size());
    Ruleset::Appetite& appetite = rules_.appetites_.emplace_back();
    for (const Ref& food : s.eats) {
      if (food) appetite.diet.add(food.id);
    }
    for (const Material other : rules_.materials()) {
      const MaterialSpec& threat = rules_.spec(other);
      const auto is_this = [&](const Ref& food) { return food.id == material; };
      if (threat.ignites || std::any_of(threat.eats.begin(), threat.eats.end(), is_this))
        appetite.threats.add(other);
    }
  }

  Ruleset& rules_;
  std::string fault_;
};

std::variant<std::shared_ptr<const Ruleset>, std::string> Ruleset::compile(
    const RulesDefinition& definition, std::optional<RulesId> id, ByteView pack) {
  const std::shared_ptr<Ruleset> rules(new Ruleset);
  if (std::string fault = RulesetCompiler(*rules).run(definition); !fault.empty()) return fault;
  rules->id_ = id ? *id : hash_of(definition) | 1;
  rules->pack_.assign(pack.begin(), pack.end());
  return rules;
}

std::vector<std::string> Ruleset::names_by_id() const {
  std::vector<std::string> names;
  names.reserve(specs_.size());
  for (const MaterialSpec& s : specs_) names.emplace_back(s.name);
  return names;
}

std::optional<Material> Ruleset::find(std::string_view name) const {
  const auto found = std::find_if(specs_.begin(), specs_.end(),
                                  [&](const MaterialSpec& s) { return s.name == name; });
  if (found == specs_.end()) return std::nullopt;
  return material_with_id(static_cast<int>(found - specs_.begin()));
}

}  // namespace sandlot
