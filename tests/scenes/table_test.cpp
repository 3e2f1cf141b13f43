// What must hold for every row of the tables, tried mechanically.
#include <map>
#include <set>

#include "common/rules/pack.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

// A few cells, by material.
using Matter = std::multiset<Material>;

// Flames and smoke come and go, and count for nothing.
bool is_lasting(Material material) {
  const MaterialSpec& s = spec(material);
  return material != Material::empty && !s.ignites &&
         (s.lifetime.ticks == 0 || s.lifetime.into.id != Material::empty);
}

Matter matter_of(std::initializer_list<Material> cells) {
  Matter matter;
  std::copy_if(cells.begin(), cells.end(), std::inserter(matter, matter.end()), is_lasting);
  return matter;
}

bool holds(const Matter& whole, const Matter& part) {
  return std::includes(whole.begin(), whole.end(), part.begin(), part.end());
}

// Every change of the tables that leaves something, other than those of fire and of living things.
std::vector<std::pair<Matter, Matter>> lifeless_changes() {
  std::vector<std::pair<Matter, Matter>> changes;
  for (const Material material : latest_rules().materials()) {
    const MaterialSpec& s = spec(material);
    if (s.category == Category::life || !is_lasting(material)) continue;
    for (const Transition& t : {s.heated, s.cooled}) {
      if (t.into) changes.emplace_back(Matter{material}, matter_of({t.into.id, t.releases.id}));
    }
    if (s.lifetime.ticks > 0)
      changes.emplace_back(Matter{material}, matter_of({s.lifetime.into.id}));
  }
  for (const Reaction& r : latest_rules().reactions()) {
    if (!is_lasting(r.actor.id) || !is_lasting(r.with.id) ||
        spec(r.actor.id).category == Category::life)
      continue;
    changes.emplace_back(matter_of({r.actor.id, r.with.id}),
                         matter_of({r.into.id, r.with_into.id}));
  }
  std::erase_if(changes, [](const auto& change) { return change.second.empty(); });
  return changes;
}

std::string words_for(const Matter& matter) {
  std::string words;
  for (const Material material : matter) words += std::string(spec(material).name) + " ";
  return words;
}

// Whatever a change makes may go through any others. It must never come back as more or less of
// just what it began as.
TEST(Tables, NoCycleMakesOrLosesMatter) {
  const auto changes = lifeless_changes();
  int cycles = 0;
  for (const auto& [start, first] : changes) {
    // One that only uses something up, as water does paper, is no cycle.
    if (holds(start, first)) continue;
    std::set<Matter> seen{first};
    for (std::vector<Matter> pending{first}; !pending.empty();) {
      const Matter now = pending.back();
      pending.pop_back();
      cycles += now == start ? 1 : 0;
      EXPECT_TRUE(now == start || (!holds(now, start) && !holds(start, now)))
          << words_for(start) << "becomes " << words_for(first) << "and then " << words_for(now);
      for (const auto& [from, to] : changes) {
        if (!holds(now, from) || holds(from, to) || now.size() > 6) continue;
        Matter next = to;
        std::set_difference(now.begin(), now.end(), from.begin(), from.end(),
                            std::inserter(next, next.end()));
        if (seen.insert(next).second) pending.push_back(next);
      }
    }
  }
  EXPECT_GT(cycles, 30);
}

TEST(Tables, EveryChangeOfPhaseHappensAndKeepsItsCells) {
  for (const Material material : latest_rules().materials()) {
    const MaterialSpec& s = spec(material);
    for (const auto& [t, way] : {std::pair(s.heated, 1), std::pair(s.cooled, -1)}) {
      if (!t.into || t.into.id == Material::empty) continue;
      Lab lab(Size{9, 12});
      const int celsius = std::clamp(t.celsius + way * 150, min_celsius, max_celsius);
      if (s.fuel.celsius > 0 && s.fuel.celsius < celsius) continue;
      for (int tries = 0; tries < 200 && lab.count(t.into.name) == 0; ++tries) {
        lab.fill("empty", {0, 0, 9, 12});
        lab.fill(s.name, {4, 11, 5, 12}, celsius);
        lab.run(1);
      }
      EXPECT_EQ(lab.count(t.into.name), 1) << s.name;
      EXPECT_EQ(lab.count("empty"), 9 * 12 - 1 - (t.releases ? 1 : 0)) << s.name << lab.text();
    }
  }
}

// Each pair is shut in a slot of its own, and put back until it has reacted.
TEST(Tables, EveryReactionHappens) {
  for (const Reaction& r : latest_rules().reactions()) {
    const Ref& made = r.with_into.id != r.with.id ? r.with_into : r.into;
    const int x = r.with_into.id != r.with.id ? 3 : 2;
    Lab lab(Size{6, 64});
    lab.fill("wall", {0, 0, 6, 64});
    const auto reacted = [&] {
      for (int y = 1; y < 64; y += 2) {
        if (r.blast > 0 ? lab.at(2, y) != r.actor.name
                        : lab.at(x, y) == made.name || lab.at(5 - x, y) == made.name)
          return true;
      }
      return false;
    };
    int tries = 0;
    do {
      for (int y = 1; y < 64; y += 2) {
        if (lab.at(2, y) != r.actor.name) lab.fill(r.actor.name, {2, y, 3, y + 1});
        lab.fill(r.with.name, {3, y, 4, y + 1});
        if (r.powered) lab.fill("battery", {1, y, 2, y + 1});
      }
      lab.run(1);
    } while (!reacted() && ++tries < 30'000);
    EXPECT_TRUE(reacted()) << r.actor.name << " with " << r.with.name;
  }
}

TEST(Tables, ThereAreManyMaterialsAndNoTwoDifferOnlyInLooks) {
  const Ruleset& rules = latest_rules();
  std::map<Bytes, std::string_view> by_deeds;
  std::set<std::string_view> kinds;
  for (const Material material : rules.materials().subspan(1)) {
    const MaterialSpec& s = spec(material);
    kinds.insert(s.family.empty() ? s.name : s.family);
    Pack deeds{rules.version(), {}, {s}, {}};
    MaterialSpec& row = deeds.materials[0];
    row.name = row.description = row.family = row.other_names = row.figure = {};
    row.colours = {};
    row.symbol = 0;
    row.texture = {};
    row.category = {};
    row.in_palette = false;
    for (Reaction r : rules.reactions()) {
      if (r.actor.id != material && r.with.id != material) continue;
      (r.actor.id == material ? r.actor : r.with) = {};
      deeds.reactions.push_back(r);
    }
    const auto [twin, is_new] = by_deeds.emplace(encode_pack(deeds), s.name);
    EXPECT_TRUE(is_new) << s.name << " is just like " << twin->second;
  }
  EXPECT_GE(kinds.size(), 130U);
  for (const std::string& name : classic_rules().names_by_id())
    EXPECT_TRUE(rules.find(name)) << name;
}

}  // namespace
}  // namespace sandlot
