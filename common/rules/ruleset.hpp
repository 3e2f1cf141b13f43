// The rules that a world runs under: its materials, their reactions, and the passes of a step. A
// ruleset never changes, and worlds share it.
//
// Ids are given out by weight: empty, then gases, then liquids and powders together by density,
// then solids. "Heavier than" is then a comparison of ids, which vector code makes 32 at a time.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "common/base/wire.hpp"
#include "common/rules/definition.hpp"
#include "common/rules/material_sets.hpp"

namespace sandlot {

// A cell has a turn in the slow pass once in so many ticks.
inline constexpr int slow_period = 32;

// Two rulesets with the same id step every world alike. It is never 0.
using RulesId = uint64_t;

inline constexpr std::string_view body_name = "character-body";

// The materials that the passes' own code refers to. Every ruleset must have them.
struct NamedMaterials {
  Material bone, burrow, dirt, fire, flower, glass, iron, lightning, mud, plant, salt_water, sand,
      smoke, spark, sprout, vine, wall, water, wire, wood;
  // The classic rules lack these, and have flower, smoke and wall in their places.
  Material blossom, carbon_dioxide, motor;
  Material cloud, steam;
  Material cumulus;  // wall, unless the rules have a gas of that name
  Material body;     // what a character fills its cells with, or empty if the rules have none
};

class Ruleset : public std::enable_shared_from_this<Ruleset> {
 public:
  // Returns the ruleset, or what is wrong with the definition. Its id is the definition's hash,
  // unless another is given. `pack` is the room's own, which the definition already includes.
  static std::variant<std::shared_ptr<const Ruleset>, std::string> compile(
      const RulesDefinition& definition, std::optional<RulesId> id = {}, ByteView pack = {});

  Ruleset(const Ruleset&) = delete;
  Ruleset& operator=(const Ruleset&) = delete;

  RulesId id() const { return id_; }
  int version() const { return version_; }
  std::string_view name() const { return name_; }
  // The compiled pack that it adds to its version, or no bytes.
  const Bytes& pack() const { return pack_; }
  std::span<const Pass> passes() const { return passes_; }
  const Features& features() const { return features_; }
  const Tuning& tuning() const { return tuning_; }

  // Ids run from 0, which is empty, up to but not including this.
  int material_count() const { return static_cast<int>(specs_.size()); }
  bool has(Material material) const { return id_of(material) < material_count(); }
  // Every material, in the order that people see, with empty first.
  std::span<const Material> materials() const { return palette_order_; }
  std::vector<std::string> names_by_id() const;
  std::optional<Material> find(std::string_view name) const;
  const MaterialSpec& spec(Material material) const { return specs_[id_of(material)]; }
  const NamedMaterials& named() const { return named_; }
  const MaterialSets& sets() const { return sets_; }

  // What a material eats or grows on.
  const MaterialSet& diet_of(Material m) const { return appetites_[appetite_of_[id_of(m)]].diet; }
  // What an animal runs from: fire, and whatever eats it.
  const MaterialSet& threats_to(Material m) const {
    return appetites_[appetite_of_[id_of(m)]].threats;
  }

  int first_loose_id() const { return first_loose_id_; }
  int first_solid_id() const { return first_solid_id_; }
  // Empty or gas: nothing that would stop a fall.
  bool is_airy(Material m) const { return id_of(m) < first_loose_id_; }
  bool is_gas(Material m) const { return m != Material::empty && is_airy(m); }
  bool is_solid(Material m) const { return id_of(m) >= first_solid_id_; }
  // Liquid or powder: whatever falls.
  bool is_loose(Material m) const { return !is_airy(m) && !is_solid(m); }
  bool is_liquid(Material m) const { return sets_.liquids.contains(m); }
  bool is_powder(Material m) const { return sets_.powders.contains(m); }
  bool is_fluid(Material m) const { return sets_.fluids.contains(m); }
  bool is_fuel(Material m) const { return sets_.fuels.contains(m); }

  // Whether `other` is a lighter fluid, which gives way to `mover`.
  bool yields_to(Material other, Material mover) const { return other < mover && is_fluid(other); }
  // Whether `upper` sinks through `lower` under it. Powders do not sink through each other.
  bool sinks_through(Material upper, Material lower) const {
    return is_loose(upper) && is_loose(lower) && lower < upper &&
           (is_liquid(lower) || is_liquid(upper));
  }

  // The definition's reactions, and then acid's with each material that corrodes.
  std::span<const Reaction> reactions() const { return reactions_; }
  // One more than the reaction's place in reactions(), or 0 if the two do not react, or do so
  // slowly.
  int reaction_number(Material actor, Material with) const {
    return reaction_numbers_[id_of(actor) * max_material_ids + id_of(with)];
  }
  // Null if the two do not react.
  const Reaction* reaction_between(Material actor, Material with) const {
    const int number = reaction_number(actor, with);
    return number == 0 ? nullptr : &reactions_[number - 1];
  }
  bool any_reaction_between(Material actor, Material with) const {
    return reaction_number(actor, with) != 0 || slow_reaction_between(actor, with) != nullptr;
  }
  // Quick or slow.
  const Reaction* either_reaction_between(Material actor, Material with) const {
    const Reaction* quick = reaction_between(actor, with);
    return quick != nullptr ? quick : slow_reaction_between(actor, with);
  }
  const Reaction* slow_reaction_between(Material actor, Material with) const {
    const int number = slow_reaction_numbers_[id_of(actor) * max_material_ids + id_of(with)];
    return number == 0 ? nullptr : &reactions_[number - 1];
  }

 private:
  struct Appetite {
    MaterialSet diet;
    MaterialSet threats;
  };

  friend class RulesetCompiler;
  Ruleset() = default;

  int first_loose_id_ = 0;
  int first_solid_id_ = 0;
  NamedMaterials named_{};
  std::vector<MaterialSpec> specs_;  // by id
  std::vector<uint16_t> reaction_numbers_;
  std::vector<uint16_t> slow_reaction_numbers_;
  std::vector<Reaction> reactions_;
  std::vector<Appetite> appetites_{1};  // the first is for all that have none
  std::array<uint8_t, max_material_ids> appetite_of_{};
  MaterialSets sets_;

  RulesId id_ = 0;
  int version_ = 0;
  std::string_view name_;
  std::vector<Pass> passes_;
  Features features_;
  Bytes pack_;
  Tuning tuning_;
  std::vector<Material> palette_order_;
  std::deque<std::string> texts_;  // what every string_view in the ruleset points into
};

}  // namespace sandlot
