// Seeded random packs, in which any column may have any value in its range.
#pragma once

#include <deque>

#include "common/rules/columns.hpp"
#include "common/rules/faults.hpp"
#include "common/rules/pack.hpp"
#include "tests/support/random_play.hpp"

namespace sandlot {

// Changes one column in `rarity` of a row.
class ColumnShuffler : public IdleVisitor {
 public:
  ColumnShuffler(Random& random, const std::vector<std::string_view>& names, int rarity)
      : random_(random), names_(names), rarity_(rarity) {}

  void number(Key /*key*/, int& value, int min, int max) override {
    if (!random_.one_in(rarity_)) return;
    value = random_.one_in(3) ? random_.pick(std::array{min, max}) : random_.between(min, max);
  }
  void flag(Key /*key*/, bool& value) override { value = value != random_.one_in(rarity_); }
  void odds(Key /*key*/, Odds& value) override {
    if (random_.one_in(rarity_)) value = percent(random_.pick(std::array{0, 1, 30, 100}));
  }
  void choice(Key key, int& value, std::span<const std::string_view> names) override {
    if (random_.one_in(key == "behaviour" ? 4 : rarity_))
      value = random_.below(static_cast<int>(names.size()));
  }
  void material(Key /*key*/, Ref& value) override {
    if (random_.one_in(rarity_)) value.name = random_.pick(names_);
  }

 private:
  Random& random_;
  const std::vector<std::string_view>& names_;
  int rarity_;
};

struct RandomPack {
  std::shared_ptr<const Ruleset> rules;
  std::vector<Material> palette;  // its own materials, and the others that they name
};

inline RandomPack random_pack(uint32_t seed, const Ruleset& base = latest_rules()) {
  Random random(seed);
  std::vector<std::string_view> names{"one",   "two",  "three", "four",
                                      "empty", "wall", "water", "wire"};
  for (int i = 0; i < 3; ++i) names.push_back(base.spec(random.pick(base.materials())).name);
  Pack pack;
  pack.extends = base.version();
  while (pack.materials.size() < 5) {
    // The last takes the place of a built-in one.
    const bool replaces = pack.materials.size() == 4;
    const MaterialSpec& before =
        base.spec(replaces ? material_named(names[random.between(6, 10)], base)
                           : random.pick(base.materials()));
    MaterialSpec s = before;
    if (!replaces) s.name = names[pack.materials.size()];
    ColumnShuffler shuffler(random, names, random.between(6, 30));
    visit_columns(s, shuffler);
    if (fault_in(s).empty() && (!replaces || fault_in_change(before, s).empty()))
      pack.materials.push_back(s);
  }
  while (pack.reactions.size() < 6) {
    Reaction r;
    for (Ref* ref : {&r.actor, &r.with, &r.into, &r.with_into}) ref->name = random.pick(names);
    ColumnShuffler shuffler(random, names, 4);
    visit_columns(r, shuffler);
    if (fault_in(r).empty()) pack.reactions.push_back(r);
  }
  RandomPack made{std::get<0>(rules_with_pack(base, encode_pack(pack))), {}};
  for (const std::string_view name : names)
    made.palette.push_back(material_named(name, *made.rules));
  return made;
}

}  // namespace sandlot
