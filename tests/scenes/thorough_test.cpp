// Changes go to the end, and lose nothing on the way.
#include "common/passes/solids/breaking.hpp"
#include "common/state/marks.hpp"
#include "tests/support/solid_scenes.hpp"

namespace sandlot {
namespace {

int stained_cells(const Lab& lab, std::string_view name) {
  int cells = 0;
  for_each_filled(lab.world(), [&](Index at) {
    cells += int{lab.world().material(at) == material_named(name) &&
                 stain_of(lab.world().state(at)) != 0};
  });
  return cells;
}

TEST(Skins, CopperAndTinMakeAPotOfBronze) {
  Lab lab(Size{44, 50});
  lab.fill("furnace", {0, 48, 44, 50});
  lab.fill("copper", {0, 34, 44, 48});
  lab.fill("tin", {7, 26, 37, 34});
  EXPECT_TRUE(lab.runs_until(3600, [&] { return lab.count("molten-bronze") > 800; })) << lab.text();
  EXPECT_EQ(lab.count("gravel") + lab.count("lava"), 0);
}

TEST(Skins, AThickSpongeSoaksThroughAndDriesThrough) {
  Lab pond(Size{80, 60});
  pond.fill("water", {0, 20, 80, 60});
  pond.fill("sponge", {30, 40, 50, 60});
  EXPECT_TRUE(pond.uses_up("sponge", 2000));

  Lab stove(Size{60, 40});
  stove.fill("void", {0, 39, 60, 40});
  stove.fill("heater", {20, 30, 40, 34});
  stove.fill("void", {0, 0, 60, 1});  // or the steam would rain on it again
  stove.fill("wet-sponge", {20, 24, 40, 30});
  EXPECT_TRUE(stove.uses_up("wet-sponge", 7200)) << stove.text();
}

TEST(Skins, LimestoneBurnsThrough) {
  Lab lab(Size{30, 200});
  lab.fill("furnace", {0, 197, 30, 200});
  for (const int x : {0, 27}) lab.fill("furnace", {x, 180, x + 3, 197});
  lab.fill("limestone", {3, 183, 27, 197});
  lab.fill("furnace", {0, 177, 22, 180});
  EXPECT_TRUE(lab.runs_until(7200, [&] { return lab.count("limestone") < 30; })) << lab.text();
}

TEST(Skins, DoNotLetTheSeaReachLavaThroughRock) {
  Lab lab(Size{60, 30});
  lab.fill("lava", {0, 10, 20, 30});
  lab.fill("stone", {20, 0, 40, 30});
  lab.fill("water", {40, 10, 60, 30});
  lab.run(300);
  EXPECT_EQ(lab.count("water"), 400);
}

TEST(Scrap, MeltsBackIntoTheMetalThatItWas) {
  for (const std::string metal : {"iron", "gold", "copper", "tin", "bronze"}) {
    Lab lab(Size{20, 20});
    lab.fill("furnace", {0, 18, 20, 20});
    lab.fill(metal, {0, 17, 20, 18});
    for (int x = 0; x < 20; ++x) crumble_cell(lab.world(), lab.world().layout().index({x, 17}), {});
    ASSERT_EQ(lab.count("scrap"), 20);
    EXPECT_TRUE(lab.uses_up("scrap", 1200)) << metal;
    EXPECT_EQ(lab.count("molten-" + metal), 20) << metal;
  }
}

TEST(Dye, OutlivesABlastAndAReaction) {
  Lab quarry(Size{64, 40});
  quarry.fill("stone", {0, 14, 64, 20});
  quarry.fill("dye-red", {0, 13, 64, 14});
  quarry.run(30);
  ASSERT_EQ(stained_cells(quarry, "stone"), 384);
  quarry.fill("tnt", {28, 20, 36, 28}, 600);
  quarry.run(60);
  EXPECT_GT(quarry.count("gravel"), 20);
  EXPECT_EQ(stained_cells(quarry, "gravel"), quarry.count("gravel"));

  Lab glass(Size{30, 30});
  glass.fill("water", {0, 22, 30, 30});
  glass.fill("dye-red", {0, 21, 30, 22});
  glass.run(30);
  glass.fill("sugar", {5, 10, 25, 13});
  glass.run(1500);
  EXPECT_GT(stained_cells(glass, "syrup"), 230);
}

TEST(Electrodes, DoNotLightTheirOwnGas) {
  for (const char* bath : {"water", "salt-water"}) {
    Lab lab(Size{48, 60});
    lab.fill(bath, {0, 36, 48, 60});
    lab.fill("battery", {8, 6, 40, 8});
    lab.fill("cathode", {8, 8, 10, 54});
    lab.fill("anode", {38, 8, 40, 54});
    EXPECT_FALSE(lab.makes("steam", 900)) << bath;
    EXPECT_GT(lab.count("hydrogen"), 50) << bath;
  }
}

}  // namespace
}  // namespace sandlot
