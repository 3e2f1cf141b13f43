#include <gtest/gtest.h>

#include "common/history/tagged_simulation.hpp"
#include "common/protocol/messages.hpp"
#include "common/rules/columns.hpp"
#include "server/formats/world_file.hpp"
#include "tests/support/crowded_rules.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

template <class Edit>
auto compiled_after(Edit edit) {
  RulesDefinition definition = definition_of_version(latest_rules().version());
  edit(definition);
  return Ruleset::compile(definition);
}

TEST(Ruleset, TheMaterialsOfTheFirstReleaseHaveIdsOfOneByteOnTheWire) {
  for (const std::string& name : classic_rules().names_by_id())
    EXPECT_LT(id_of(material_named(name)), 128) << name;
}

TEST(Ruleset, ItsIdFollowsWhatChangesCellsAndNothingElse) {
  const auto id_after = [](auto edit) { return std::get<0>(compiled_after(edit))->id(); };
  const RulesId id = latest_rules().id();
  EXPECT_NE(id, classic_rules().id());
  EXPECT_EQ(id_after([](RulesDefinition& r) { r.materials[1].description = "Other words."; }), id);
  EXPECT_NE(id_after([](RulesDefinition& r) { ++r.materials[1].density; }), id);
  EXPECT_NE(id_after([](RulesDefinition& r) { r.reactions.pop_back(); }), id);
  EXPECT_NE(id_after([](RulesDefinition& r) { r.passes.pop_back(); }), id);
  EXPECT_NE(id_after([](RulesDefinition& r) { r.features.dyes = false; }), id);
  EXPECT_NE(id_after([](RulesDefinition& r) { ++r.tuning.cooling_degrees; }), id);
}

TEST(Ruleset, AFaultInADefinitionIsNamed) {
  const auto fault_after = [](auto edit) { return std::get<std::string>(compiled_after(edit)); };
  EXPECT_EQ(fault_after([](RulesDefinition& r) { r.materials[1].debris = "grit"; }),
            "'sand' needs a material named 'grit'");
  EXPECT_EQ(fault_after([](RulesDefinition& r) { r.materials.push_back(r.materials[1]); }),
            "two materials are named 'sand'");
  EXPECT_EQ(fault_after([](RulesDefinition& r) { r.reactions.push_back(r.reactions[0]); }),
            "there are two reactions of 'salt' with 'water'");
  EXPECT_EQ(fault_after([](RulesDefinition& r) { r = padded_definition(257); }),
            "there are 256 materials, and the most is 255");
}

TEST(Ruleset, AStepRunsOnlyThePassesThatItLists) {
  const auto no_sweep =
      std::get<0>(compiled_after([](RulesDefinition& r) { r.passes = {Pass::heat}; }));
  Lab lab(World(*no_sweep, {9, 9}));
  lab.fill("sand", {4, 0, 5, 1}, 500);
  lab.run(30);
  EXPECT_EQ(lab.at(4, 0), "sand");
  EXPECT_LT(lab.celsius(4, 0), 500);
}

TEST(Ruleset, AVersionIsShownOnlyItsOwnColumns) {
  struct Numbers : IdleVisitor {
    using IdleVisitor::IdleVisitor;
    void number(Key key, int& /*value*/, int /*min*/, int /*max*/) override { keys.insert(key); }
    std::set<Key> keys;
  };
  for (const int version : {1, 2}) {
    Numbers numbers(version);
    MaterialSpec row;
    visit_columns(row, numbers);
    EXPECT_TRUE(numbers.keys.contains("density"));
    EXPECT_EQ(numbers.keys.contains("flutter"), version == 2);
  }
}

TEST(Ruleset, APackSaysWhichVersionItExtends) {
  for (const Ruleset* version : every_version()) {
    if (!version->features().packs) continue;
    const auto packed = rules_with_pack_text(*version, "[material.goo]\nlike = \"honey\"\n");
    EXPECT_EQ(std::get<0>(rules_of_pack(packed->pack()))->id(), packed->id());
    const auto moved = std::get<0>(rules_moved_to(*packed, latest_rules()));
    EXPECT_EQ(moved->id(), rules_with_pack_text(latest_rules(), pack_text_of(*packed))->id());
    EXPECT_EQ(std::holds_alternative<std::string>(rules_with_pack(latest_rules(), packed->pack())),
              version != &latest_rules());
  }
}

TEST(Ruleset, OnlyABuildThatHasAVersionCanStepIt) {
  EXPECT_TRUE(can_step(latest_rules().id(), classic_rules()));
  EXPECT_FALSE(can_step(classic_rules().id(), latest_rules()));
  EXPECT_FALSE(can_step(0, classic_rules()));
}

TEST(ManyMaterials, TheSteppersAgree) {
  for (uint32_t seed = 0; seed < seeds(40); ++seed) {
    RandomPlay fast(seed, StepperKind::fast, crowded_rules());
    RandomPlay reference(seed, StepperKind::reference, crowded_rules());
    for (int tick = 0; tick < 120; ++tick) {
      fast.advance();
      reference.advance();
      ASSERT_TRUE(same_cells(fast.world(), reference.world())) << "seed " << seed;
    }
  }
}

TEST(ManyMaterials, AClonerPoursOneWithAHighId) {
  Lab lab(World(crowded_rules(), {9, 20}));
  const std::string_view heavy = "mercury-copy";
  ASSERT_GT(id_of(material_named(heavy, crowded_rules())), 127);
  lab.fill("cloner", {3, 2, 6, 3});
  lab.fill(heavy, {4, 1, 5, 2});
  EXPECT_TRUE(lab.runs_until(200, [&] { return lab.count(heavy) > 20; }));
}

TEST(ManyMaterials, AllTravelInDeltasScenesAndMessages) {
  const Ruleset& rules = crowded_rules();
  World world(rules, {16, 16});
  for (int id = 0; id < max_material_ids; ++id) {
    Luck luck(id);
    world.put(Point{id % 16, id / 16}, new_cell(rules, material_with_id(id), luck));
  }
  World sent(rules, world.size());
  EXPECT_EQ(apply_delta(sent, encode_chunk(world, 0)), "");
  EXPECT_TRUE(same_cells(world, sent));

  const World read = std::get<Scene>(read_scene(rules, write_scene(world))).world;
  // A scene has air in place of a character's body.
  for (const Material material : rules.materials())
    EXPECT_EQ(read.count(material),
              material == Material::empty ? 2 : int{material != rules.named().body});

  Welcome welcome;
  welcome.size = world.size();
  welcome.materials = rules.names_by_id();
  EXPECT_EQ(decode_server_message(encode(welcome)).error, "");
  EXPECT_EQ(decode_client_message(encode(Hover{{}, {material_with_id(255)}})).error, "");
}

TEST(ChangeOfRules, KeepsCellsClonersBrushesAndUndoByName) {
  const auto named = [](std::string_view name) { return material_named(name, crowded_rules()); };
  TaggedSimulation room(World(crowded_rules(), {20, 20}));
  World& world = room.world();
  world.keep_tags();
  const auto act = [&](Command command) { room.apply({{}, Author{1}, std::move(command)}); };
  act(Shape{Figure::box, false, {named("wood")}, {0, 10}, {9, 10}});
  act(Shape{Figure::box, false, {Material::empty}, {0, 10}, {3, 10}});
  world.put(Point{19, 0}, {named("cloner"), {.life = static_cast<uint8_t>(named("lava"))}});
  room.apply({PlayerId{1}, Author{2}, Stroke{{named("iron")}, {15, 15}, {15, 15}}});

  act(ChangeRules{latest_rules().version()});
  EXPECT_EQ(&world.rules(), &latest_rules());
  EXPECT_EQ(world.count(material::wood), 6);
  EXPECT_EQ(world.cell(Point{19, 0}).state.life, id_of(material_named("lava")));
  EXPECT_EQ(room.simulation().held_brushes().at(0).brush.material, material_named("iron"));
  EXPECT_EQ(room.simulation().checksum(), checksum(world));
  act(Undo{});
  EXPECT_EQ(world.count(material::wood), 10);
}

TEST(Snapshots, CarryTheirRules) {
  for (const Ruleset* rules : every_version()) {
    const Bytes bytes = encode_snapshot(World(*rules, {3, 3}));
    EXPECT_EQ(&std::get<Snapshot>(decode_snapshot(bytes)).world.rules(), rules);
  }
  Bytes newer = encode_snapshot(blank_world({3, 3}));
  newer[1] = 99;
  EXPECT_EQ(std::get<std::string>(decode_snapshot(newer)),
            "it is under version 99 of the rules, and needs a newer Sandlot");
}

TEST(WorldFiles, HaveTheirOwnRulesAndScenesTheLatestUnlessOthersAreGiven) {
  const auto rules_of = [](std::string_view bytes, const Ruleset* given) {
    return read_world_or_scene(bytes, given).snapshot.world.rules().name();
  };
  const std::string file = write_world_file({World(classic_rules(), {3, 3})});
  EXPECT_EQ(rules_of(file, nullptr), "classic");
  EXPECT_EQ(rules_of(file, &latest_rules()), latest_rules().name());
  EXPECT_EQ(rules_of("...", nullptr), latest_rules().name());
  EXPECT_EQ(rules_of("...", &classic_rules()), "classic");
}

TEST(Snapshots, AreNotConvertedToRulesThatLackOneOfTheirMaterials) {
  Snapshot snapshot{World(crowded_rules(), {3, 3})};
  snapshot.world.put(Point{0, 0}, {material_named("sand-copy", crowded_rules())});
  EXPECT_EQ(convert(snapshot, classic_rules()), "it has sand-copy, which the classic rules do not");
  snapshot.world.put(Point{0, 0}, {material_named("iron", crowded_rules())});
  EXPECT_EQ(convert(snapshot, classic_rules()), "");
  EXPECT_EQ(snapshot.world.count(material_named("iron", classic_rules())), 1);
}

}  // namespace
}  // namespace sandlot
