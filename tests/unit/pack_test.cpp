#include <gtest/gtest.h>

#include "common/history/playback.hpp"
#include "common/rules/pack.hpp"
#include "common/scene/scene.hpp"
#include "server/formats/world_file.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random_packs.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

constexpr std::string_view slime = R"(# Ours.
[material.slime]
like = "honey"
colours = ["#40c040", "#80ff80"]
density = 900

[[reaction]]
actor = "slime"
with = "salt"
into = "water"
with-into = "sand"
percent = 20
)";

std::shared_ptr<const Ruleset> with_pack(std::string_view text) {
  return rules_with_pack_text(latest_rules(), text);
}

std::string mistake_in(std::string_view text) {
  try {
    with_pack(text);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

TEST(Packs, AMaterialStartsAsACopyAndDoesWhatItsReactionsSay) {
  Lab lab(World(*with_pack(slime), {20, 40}));
  lab.fill("slime", {0, 36, 20, 40});
  lab.fill("water", {0, 20, 20, 36});
  EXPECT_TRUE(lab.runs_until(3000, [&] { return lab.count("slime", {0, 20, 20, 25}) == 80; }));
  lab.fill("salt", {5, 18, 15, 19});
  EXPECT_TRUE(lab.makes("sand", 200));
  EXPECT_EQ(lab.count("slime") + lab.count("sand"), 80);
}

TEST(Packs, NamesIgnoreCase) {
  const auto rules =
      with_pack("[material.Goo]\nlike = 'Honey'\nheated.into = 'GOO'\nlook = 'Flicker'");
  EXPECT_EQ(rules->spec(material_named("goo", *rules)).heated.into.name, "goo");
  EXPECT_EQ(mistake_in("[material.Goo]\n[material.goo]"), "line 2: two materials are named 'goo'");
}

TEST(Packs, OneThatUsedTheNameOfALaterMaterialMovesToTheLatestRules) {
  const auto old =
      rules_with_pack_text(*rules_named("kinetic"),
                           "[material.uranium]\nlike = 'sand'\n[material.cumulus]\nlike = 'wood'");
  const auto moved = std::get<0>(rules_moved_to(*old, latest_rules()));
  EXPECT_TRUE(moved->is_powder(material_named("uranium", *moved)));
  std::string largest;
  for (size_t i = 0; i < max_pack_materials; ++i) {
    largest += std::string("[material.own-") + static_cast<char>('a' + i / 26) +
               static_cast<char>('a' + i % 26) + "]\nlike = 'sand'\n";
  }
  const auto full = std::get<0>(
      rules_moved_to(*rules_with_pack_text(*rules_named("kinetic"), largest), latest_rules()));
  EXPECT_TRUE(full->find("own-aa") && full->find("own-cl"));
}

TEST(Packs, CanChangeABuiltInMaterialAndTakeAReactionAway) {
  Lab lab(World(*with_pack("[material.oil]\ndensity = 3000\n[[reaction]]\nactor = 'salt'\nwith = "
                           "['water', 'ice']\npercent = 0"),
                {10, 30}));
  lab.fill("oil", {0, 10, 10, 15});
  lab.fill("salt", {0, 15, 10, 16});
  lab.fill("water", {0, 20, 10, 30});
  ASSERT_TRUE(lab.settles());
  EXPECT_EQ(lab.count("oil", {0, 24, 10, 30}), 50);
  EXPECT_EQ(lab.count("salt"), 10);
}

TEST(Packs, TakeAReactionAwayWhicheverMaterialIsNamedFirst) {
  for (const std::string pair :
       {"actor = 'salt'\nwith = 'water'", "actor = 'water'\nwith = 'salt'"}) {
    const auto rules = with_pack("[[reaction]]\npercent = 0\n" + pair);
    EXPECT_FALSE(rules->any_reaction_between(*rules->find("salt"), *rules->find("water"))) << pair;
  }
}

TEST(Packs, ARowCopiedFromABuiltInPackLoadsAndLeavesItsSymbol) {
  const auto rules = with_pack("[material.grit]\nsymbol = 's'");
  EXPECT_EQ(rules->spec(*rules->find("grit")).symbol, 0);
}

TEST(Packs, GiveOtherNamesUnderEveryVersionAndDoNotPassThemOn) {
  for (const Ruleset* version : every_version()) {
    if (!version->features().packs) continue;
    const auto rules = rules_with_pack_text(
        *version, "[material.goo]\nother-names = 'gunk, ooze'\n[material.bulb]\nlike = 'led'");
    const auto moved = std::get<0>(rules_moved_to(*rules, latest_rules()));
    EXPECT_EQ(moved->spec(*moved->find("goo")).other_names, "gunk, ooze");
    EXPECT_EQ(rules->spec(*rules->find("bulb")).other_names, "");
  }
}

TEST(Packs, AMaterialNamedInAnyScriptCanBeInAScene) {
  const auto rules = with_pack("[material.'ёж']\nlike = 'sand'");
  const World world = std::get<Scene>(read_scene(*rules, "x = ёж\n\nx.x\n")).world;
  EXPECT_EQ(world.count(*rules->find("ёж")), 2);
  EXPECT_EQ(std::get<Scene>(read_scene(*rules, write_scene(world))).world.count(*rules->find("ёж")),
            2);
}

TEST(Packs, AMistakeIsGivenWithItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[material.a]\nlike = 'hony'", "line 2: there is no material 'hony'; did you mean 'honey'?"},
      {"[material.a]\n\ncolors = '#ffffff'",
       "line 3: there is no key 'colors'; did you mean 'colours'?"},
      {"[material.a]\ndensity = 0", "line 2: density must be a whole number from 1 to 25000"},
      {"[material.a]\ndensity = nan", "line 2: density must be a whole number from 1 to 25000"},
      {"[material.a]\ncolours = ['red']",
       "line 2: colours must be one or two colours such as \"#40c040\""},
      {"[material.a]\nlike = 'air'", "line 2: there is no material 'air'; did you mean 'empty'?"},
      {"[material.a]\nheated.into = 'water'", "line 2: heated needs celsius as well as into"},
      {"[material.a]\ncooled = { into = 'ice' }", "line 2: cooled needs celsius as well as into"},
      {"[material.a]\nlifetime.into = 'ash'", "line 2: lifetime needs ticks as well as into"},
      {"[material.a]\npull.reach = 50", "line 2: pull needs a strength"},
      {"[material.a]\nflight.passes = 'matter'", "line 2: flight needs a speed"},
      {"[material.a]\nrebound = 90", "line 2: rebound is only for a liquid or a powder"},
      {"[[reaction]]\nactor = 'sand'\nwith = 'oil'\nemitted = 3",
       "line 1: emitted needs emits, to say what"},
      {"[material.a]\nheated = 5", "line 2: heated has parts, such as heated.celsius"},
      {"[material.a]\nlike = 'b'\n[material.b]\nlike = 'a'",
       "line 1: 'a' is like itself, in the end"},
      {"[material.wall]\nstrength = 1", "line 1: 'wall' cannot be changed"},
      {"[material.sand]\nphase = 'gas'",
       "line 1: 'sand' is built in, and must keep its phase and its behaviour"},
      {"[material.a]\nbehaviour = 'rocket'",
       "line 1: 'a' has a behaviour that needs another phase"},
      {"\n[[reaction]]\nactor = 'sand'\nwith = 'wall'\nwith-into = 'sand'",
       "line 2: no reaction can change wall"},
      {"[[reaction]]\nactor = 'sand'", "line 1: a reaction needs an actor and a with"},
      {"[materials.a]", "line 1: a pack has [material.NAME] and [[reaction]], not 'materials'"},
      {"version = 2", "line 1: this Sandlot reads packs of version 1"},
      {std::string(70'000, '#'), "a pack may be at most 64 KiB"}};
  for (const auto& [text, mistake] : cases) EXPECT_EQ(mistake_in(text), mistake);
  EXPECT_TRUE(mistake_in("[material.a]\n\ndensity = = 1").starts_with("line 3: "));
  EXPECT_TRUE(mistake_in("[material.\"<b>\"]").starts_with("line 1: '<b>' will not do"));
  std::string deep = "a";
  for (int i = 0; i < 30'000; ++i) deep += ".a";
  EXPECT_EQ(mistake_in(deep + " = 1"), "line 1: a line may have at most 200 dots");
}

TEST(Packs, HaveRoomForAsManyMaterialsAsTheirLimitSays) {
  std::string text;
  for (size_t i = 0; i < max_pack_materials; ++i)
    text += "[material." + std::string(i + 1, 'q') + "]\n";
  EXPECT_EQ(mistake_in(text), "");
  EXPECT_EQ(mistake_in(text + "[material.more]"), "line 65: a pack may have at most 64 materials");
}

TEST(Packs, AreTheSameHoweverAnEditorSavedThem) {
  const auto hash_of_text = [](const std::string& text) {
    const auto rules = with_pack(text);
    Pack pack = std::get<Pack>(decode_pack(rules->pack()));
    pack.text = {};
    return hash_bytes(encode_pack(pack));
  };
  std::string windows = "\xef\xbb\xbf";
  std::string wide = "\xff\xfe";
  for (const char c : slime) {
    windows += c == '\n' ? " \r\n" : std::string(1, c);
    wide += {c, '\0'};
  }
  EXPECT_EQ(hash_of_text(windows), hash_of_text(std::string(slime)));
  EXPECT_EQ(hash_of_text(wide), hash_of_text(std::string(slime)));
}

TEST(Packs, TravelWithWorldFilesAndTheirText) {
  Lab lab(World(*with_pack(slime), {8, 8}));
  lab.fill("slime", {0, 0, 4, 4});
  const std::string file = write_world_file({lab.world()});
  const World read = read_world_or_scene(file, nullptr).snapshot.world;
  EXPECT_EQ(read.rules().id(), lab.world().rules().id());
  EXPECT_EQ(pack_text_of(read.rules()), slime);
  EXPECT_TRUE(same_cells(read, lab.world()));
  EXPECT_THROW(read_world_or_scene(file, &latest_rules()), std::runtime_error);
}

TEST(Packs, AChangeKeepsCellsAndUndoByNameAndSubstitutesWhatGoes) {
  TaggedSimulation room(blank_world({20, 20}));
  room.world().keep_tags();
  const auto act = [&](Command command) { room.apply({{}, Author{1}, std::move(command)}); };
  const auto named = [&](std::string_view name) {
    return material_named(name, room.world().rules());
  };
  act(Shape{Figure::box, false, {named("wood")}, {0, 10}, {9, 10}});
  act(ChangePack{with_pack(slime)->pack(), {}});
  act(Shape{Figure::box, false, {named("slime")}, {0, 0}, {4, 0}});
  act(Shape{Figure::box, false, {Material::empty}, {0, 10}, {3, 10}});
  act(ChangePack{{}, {{"slime", "glass"}}});
  EXPECT_EQ(room.world().rules().id(), latest_rules().id());
  EXPECT_EQ(room.world().count(named("glass")), 5);
  act(Undo{});
  EXPECT_EQ(room.world().count(named("wood")), 10);
}

TEST(RandomPacks, StepTheSameUnderBothSteppersAndFromASnapshot) {
  for (uint32_t seed = 0; seed < seeds(150); ++seed) {
    const auto [rules, palette] = random_pack(seed);
    RandomPlay fast(seed, StepperKind::fast, *rules, palette);
    RandomPlay reference(seed, StepperKind::reference, *rules, palette);
    for (int tick = 0; tick < 100; ++tick) {
      fast.advance();
      reference.advance();
      ASSERT_TRUE(same_cells(fast.world(), reference.world())) << "seed " << seed;
    }
    Simulation& original = fast.simulation();
    const auto decoded = decode_snapshot(encode_snapshot(original.world(), original.save_parts()));
    ASSERT_EQ(decoded.index(), 0U) << "seed " << seed << ": " << std::get<1>(decoded);
    Simulation restored = simulation_of(std::get<Snapshot>(decoded));
    restored.resume_at({original.tick()}, original.world().tick(), original.held_brushes());
    for (int tick = 0; tick < 40; ++tick) {
      original.advance();
      restored.advance();
      ASSERT_EQ(restored.checksum(), original.checksum())
          << "seed " << seed << same_cells(restored.world(), original.world()).message();
    }
  }
}

TEST(PackText, MaySayItsOwnVersionUnderAnyRules) {
  const std::string material = "[material.goo]\nlike = \"honey\"\n";
  EXPECT_TRUE(rules_with_pack_text(latest_rules(), "version = 1\n" + material)->find("goo"));
  EXPECT_THROW(rules_with_pack_text(latest_rules(), "version = 2\n" + material),
               std::runtime_error);
}

}  // namespace
}  // namespace sandlot
