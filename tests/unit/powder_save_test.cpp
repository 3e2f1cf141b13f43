// Opening The Powder Toy's saves.
#include <gtest/gtest.h>

#include "common/rules/versions.hpp"
#include "server/formats/powder_elements.hpp"
#include "server/formats/world_file.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/powder_files.hpp"

namespace sandlot {
namespace {

OpenedWorld opened(const PowderFile& file) { return read_world_or_scene(file.bytes(), nullptr); }

std::string refusal_of(const std::string& bytes, const Ruleset* rules = nullptr) {
  try {
    read_world_or_scene(bytes, rules, 0, 1 << 20);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return {};
}

TEST(PowderSave, EveryElementAndWallHasAMaterial) {
  for (const PowderKind& kind : powder_elements)
    EXPECT_TRUE(latest_rules().find(kind.material)) << kind.name;
  for (const PowderKind& kind : powder_walls)
    EXPECT_TRUE(latest_rules().find(kind.material)) << kind.name;
}

TEST(PowderSave, KeepsElementsTemperaturesAndColoursAndSaysWhatStandsIn) {
  const auto [snapshot, symbols, conversion] =
      opened({.particles = {{0, {2, 0, 0, 1}},            // water at that game's room temperature
                            {1, {14, 1, 0, 0x05, 0x03}},  // metal at 773 K
                            {2, {9, 0x20, 0, 1, 44}},     // a clone of sand
                            {3, {28, 0x40, 0, 1, 255, 0x11, 0x88, 0xff}},  // painted diamond
                            {4, {144, 0, 0, 1}},                           // titanium
                            {5, {6, 0x21, 0, 0xd0, 0x07, 170}},            // lava that was gold
                            {6, {15, 0x20, 0, 1, 76}},                     // a spark in iron
                            {7, {17, 0, 0, 1}},                            // wood, under light
                            {7, {31, 0, 0, 1}}}});
  const Lab lab(snapshot);
  std::vector<std::string_view> row(8);
  for (int x = 0; x < 8; ++x) row[x] = lab.at(x, 0);
  EXPECT_EQ(row, (std::vector<std::string_view>{"water", "iron", "cloner", "mosaic", "iron",
                                                "molten-gold", "iron", "wood"}));
  EXPECT_EQ(lab.celsius(0, 0), room_celsius);
  EXPECT_EQ(lab.celsius(1, 0), 500);
  EXPECT_EQ(lab.world().cell(Point{2, 0}).state.life, id_of(material::sand));
  EXPECT_EQ(lab.world().cell(Point{3, 0}).state, tinted_state(from_rgb(0x1188ff)));
  EXPECT_EQ(conversion.value_or(Conversion{}).matched, 8);
  EXPECT_EQ(conversion.value_or(Conversion{}).describe(), "TTAN became iron (1 cell)");
}

TEST(PowderSave, StepsOverEveryFieldThatAParticleCanHave) {
  Bytes full{44, 0xff, 0xff, 0, 0x25, 0x01, 0x01};
  full.resize(full.size() + 2 + 4 + 4 + 4 + 2 + 2 + 8);
  const Lab lab(opened({.particles = {{0, full}, {1, {17, 0, 0, 1}}}}).snapshot);
  EXPECT_EQ(lab.at(0, 0), "sand");
  EXPECT_EQ(lab.at(1, 0), "wood");
}

TEST(PowderSave, APaletteRenumbersElements) {
  const OpenedWorld world = opened({.particles = {{0, {2, 0, 0, 1}}, {1, {3, 0, 0, 1}}},
                                    .palette = {{"DEFAULT_PT_WOOD", 2}, {"MOD_PT_GOOP", 3}}});
  const Lab lab(world.snapshot);
  EXPECT_EQ(lab.at(0, 0), "wood");
  EXPECT_EQ(world.conversion.value_or(Conversion{}).describe(),
            "an unknown element became stone (1 cell)");
}

TEST(PowderSave, KeepsWallsFansAndSigns) {
  Lab lab(opened({.walls = {131, 5, 5, 7},
                  .fans = {127, 20, 20, 127},
                  .signs = {{{1, 2}, "{c:12|Part\ttwo}"}, {{3, 99}, "{t}"}, {{0, 0}, "caf\xe9"}}})
              .snapshot);
  EXPECT_EQ(lab.at(3, 3), "wall");
  EXPECT_EQ(lab.at(0, 4), "fan-up");
  EXPECT_EQ(lab.at(4, 0), "fan-left");
  EXPECT_EQ(lab.at(7, 7), "void");
  EXPECT_EQ(lab.simulation().signs().all(), (std::vector<Sign>{{{1, 2}, SignKind::text, "Parttwo"},
                                                               {{3, 7}, SignKind::thermometer},
                                                               {{0, 0}, SignKind::text, "caf"}}));
  EXPECT_FALSE(lab.simulation().climate().solids_fall);
}

TEST(PowderSave, ASettingIsNotHeatAndWhatIsOffStaysOff) {
  const auto [snapshot, symbols, conversion] =
      opened({.blocks = {4, 4},
              .particles = {{0, {124, 1, 0, 0xd0, 0x07}},       // a WIFI on a high channel
                            {1, {139, 0, 0, 1}},                // TNT beside it
                            {4, {97, 3, 0, 100, 0, 10}},        // a PUMP far below zero
                            {56, {74, 0x20, 0, 1, 2}},          // a PCLN of water that is off
                            {124, {74, 0x22, 0, 1, 10, 44}},    // one of sand that is on
                            {160, {68, 1, 0, 0, 0}},            // a cold flame
                            {176, {17, 0, 0, 1}},               // on wood
                            {200, {31, 0x80, 1, 1, 175, 127}},  // a photon that goes right
                            {204, {144, 0, 0, 1}},              // titanium
                            {204, {17, 0, 0, 1}}},              // under wood
              .signs = {{{1, 2}, "Temp: {t}"}}});
  Lab lab(snapshot);
  EXPECT_EQ(lab.at(4, 0), "vacuum");
  EXPECT_EQ(lab.world().cell(Point{8, 12}).state.drift, 7);
  EXPECT_EQ(lab.simulation().signs().all(),
            (std::vector<Sign>{{{1, 2}, SignKind::thermometer, "Temp"}}));
  EXPECT_TRUE(lab.simulation().climate().open_edges);
  lab.run(60);
  EXPECT_EQ(lab.count("tnt"), 1);
  EXPECT_EQ(lab.count("wood"), 2);
  EXPECT_EQ(lab.count("water"), 0);
  EXPECT_GT(lab.count("sand"), 0);
  EXPECT_EQ(conversion.value_or(Conversion{}).describe(),
            "HFLM became smoke (1 cell), WIFI became wire (1 cell)");
  EXPECT_EQ(conversion.value_or(Conversion{}).dropped,
            std::vector<std::string>{"particles that were stacked in one place"});
}

TEST(PowderSave, RefusesByName) {
  const std::string good = PowderFile{.particles = {{0, {2, 0, 0, 1}}}}.bytes();
  const auto with = [&](size_t at, std::string_view bytes) {
    return std::string(good).replace(at, bytes.size(), bytes);
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {with(0, "PSv"), "the older PSv format"},
      {with(0, "fuC"), "the older fuC format"},
      {with(3, "2"), "a newer format"},
      {with(6, "\xff"), "larger than 612×384"},
      {with(11, "\x7f"), "unpacks to over 1 MB"},
      {good.substr(0, 8), "cut short"},
      {good.substr(0, good.size() - 9), "cannot be unpacked"},
      {powder_file_of({2, 2}, {1, 2, 3, 4, 5, 6}), "not BSON"},
      {PowderFile{.particles = {{0, {2, 1}}}}.bytes(), "its particles are cut short"},
      {PowderFile{.walls = {8}}.bytes(), "its walls are cut short"}};
  for (const auto& [bytes, why] : cases)
    EXPECT_NE(refusal_of(bytes).find(why), std::string::npos) << why << ": " << refusal_of(bytes);
  EXPECT_EQ(refusal_of(good, &classic_rules()),
            "a save of The Powder Toy needs the newest physics");
  EXPECT_EQ(refusal_of("O = oil\nP = plant\nS = sand\n\nOPS\n"), "");
}

}  // namespace
}  // namespace sandlot
