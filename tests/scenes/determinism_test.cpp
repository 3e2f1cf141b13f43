// The promises that multiplayer rests on, over seeded random worlds. SANDLOT_SEEDS=N tries more.
#include <hwy/targets.h>

#include "common/passes/vector/scan.hpp"
#include "common/state/delta.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/peer_scenes.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/seeds.hpp"

namespace sandlot {
namespace {

// Old versions must keep these promises too, since their rooms are still played in.
class EveryVersion : public testing::TestWithParam<const Ruleset*> {
 protected:
  static const Ruleset& rules() { return *GetParam(); }
};
INSTANTIATE_TEST_SUITE_P(Determinism, EveryVersion, testing::ValuesIn(every_version()),
                         [](const auto& version) { return std::string(version.param->name()); });

TEST_P(EveryVersion, TheFastStepperEqualsTheReferenceAtEveryTick) {
  for (uint32_t seed = 0; seed < seeds(120); ++seed) {
    RandomPlay fast(seed, StepperKind::fast, rules());
    RandomPlay reference(seed, StepperKind::reference, rules());
    for (int tick = 0; tick < 300; ++tick) {
      fast.advance();
      reference.advance();
      ASSERT_TRUE(same_cells(fast.world(), reference.world())) << "seed " << seed;
      ASSERT_EQ(fast.simulation().checksum(), reference.simulation().checksum())
          << "seed " << seed << ", tick " << tick;
    }
  }
}

// A palette from all the materials seldom has the parts of a circuit together, or a food chain.
TEST_P(EveryVersion, TheSteppersAgreeOnMachinesAndOnLife) {
  for (uint32_t seed = 0; seed < seeds(90); ++seed) {
    Random random(seed);
    const bool life = seed % 3 == 0;
    std::vector<Material> kit;
    for (const Material material : rules().materials()) {
      const Category shelf = rules().spec(material).category;
      if (life ? shelf == Category::life
               : shelf == Category::machines || shelf == Category::circuits)
        kit.push_back(material);
    }
    std::vector<Material> palette{Material::empty, Material::empty, rules().named().water};
    for (const char* name :
         life ? std::array{"dirt", "mud", "empty"} : std::array{"wire", "iron", "iron-filings"})
      palette.push_back(rules().find(name).value_or(Material::empty));
    for (int i = 0; i < 5; ++i) palette.push_back(random.pick(kit));
    RandomPlay fast(seed, StepperKind::fast, rules(), palette);
    RandomPlay reference(seed, StepperKind::reference, rules(), palette);
    for (int tick = 0; tick < 150; ++tick) {
      fast.advance();
      reference.advance();
      ASSERT_TRUE(same_cells(fast.world(), reference.world())) << "seed " << seed;
    }
  }
}

TEST(Determinism, TheSteppersAgreeOnWhatWaitsWhenATickHasTooMuchToDo) {
  RulesDefinition definition = definition_of_version(latest_rules().version());
  definition.tuning.effort_per_pass = 150;
  const auto rules = std::get<0>(Ruleset::compile(definition));
  for (uint32_t seed = 0; seed < seeds(60); ++seed) {
    RandomPlay fast(seed, StepperKind::fast, *rules);
    RandomPlay reference(seed, StepperKind::reference, *rules);
    for (int tick = 0; tick < 150; ++tick) {
      fast.advance();
      reference.advance();
      ASSERT_TRUE(same_cells(fast.world(), reference.world())) << "seed " << seed;
    }
  }
}

TEST_P(EveryVersion, EveryVectorWidthGivesTheSameWorld) {
  const auto play = [](uint32_t seed) {
    RandomPlay game(seed, StepperKind::fast, rules());
    for (int tick = 0; tick < 200; ++tick) game.advance();
    return game.simulation().checksum();
  };
  std::vector<Checksum> expected(seeds(20));
  for (uint32_t seed = 0; seed < expected.size(); ++seed) expected[seed] = play(seed);

  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(best_scanner().instruction_set, hwy::TargetName(target));
    for (uint32_t seed = 0; seed < expected.size(); ++seed) {
      EXPECT_EQ(play(seed), expected[seed]) << hwy::TargetName(target) << ", seed " << seed;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

// Random play seldom has enough of one strip sinking for the vector code to be chosen.
TEST_P(EveryVersion, AChurningTankIsTheSameAtEveryVectorWidth) {
  const auto churn = [](StepperKind kind) {
    World world = peer_scene(rules(), "mix", {150, 60});
    for (int x = 10; x < 140; x += 3)
      world.put(Point{x, 30}, Cell{material_named("honey", rules())});
    Simulation simulation(std::move(world), kind);
    for (int tick = 0; tick < 100; ++tick) simulation.advance();
    return simulation.world();
  };
  const World expected = churn(StepperKind::reference);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(same_cells(churn(StepperKind::fast), expected)) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Determinism, TheScansAreNotScalar) {
  EXPECT_NE(best_scanner().instruction_set, hwy::TargetName(HWY_SCALAR));
  EXPECT_NE(best_scanner().instruction_set, hwy::TargetName(HWY_EMU128));
}

TEST_P(EveryVersion, AWorldRestoredFromASnapshotTracksTheOriginal) {
  for (uint32_t seed = 0; seed < seeds(60); ++seed) {
    RandomPlay play(seed, StepperKind::fast, rules());
    for (uint32_t tick = 0; tick < 20 + seed * 7 % 200; ++tick) play.advance();
    World& original = play.world();
    Simulation restored(World(rules(), original.size(), original.seed()));
    for (int chunk = 0; chunk < original.layout().chunks(); ++chunk) {
      ASSERT_EQ(apply_delta(restored.world(), encode_chunk(original, chunk)), "");
    }
    ASSERT_EQ(restored.load_parts(play.simulation().save_parts()), "");
    restored.resume_at({play.simulation().tick()}, original.tick(),
                       play.simulation().held_brushes());
    for (int tick = 0; tick < 150; ++tick) {
      play.simulation().advance();
      restored.advance();
      ASSERT_TRUE(same_cells(original, restored.world())) << "seed " << seed;
      ASSERT_EQ(restored.checksum(), play.simulation().checksum()) << "seed " << seed;
    }
  }
}

TEST_P(EveryVersion, AWorldThatIsRolledBackTracksTheOriginal) {
  for (uint32_t seed = 0; seed < seeds(40); ++seed) {
    RandomPlay play(seed, StepperKind::fast, rules());
    World& original = play.world();
    Lab copy(World(rules(), original.size(), original.seed()));

    for (int round = 0; round < 12; ++round) {
      copy.simulation().copy_from(play.simulation());
      Lab fresh(original);
      ASSERT_EQ(fresh.simulation().load_parts(play.simulation().save_parts()), "");
      fresh.simulation().resume_at({play.simulation().tick()}, original.tick(),
                                   play.simulation().held_brushes());
      for (int tick = 0; tick < 8; ++tick) {
        copy.simulation().advance();
        fresh.simulation().advance();
        ASSERT_TRUE(same_cells(copy.world(), fresh.world())) << "seed " << seed;
        ASSERT_EQ(copy.simulation().checksum(), fresh.simulation().checksum()) << "seed " << seed;
      }
      for (int tick = 0; tick < round * 3; ++tick) play.advance();
    }
  }
}

TEST(Determinism, TheCachedChecksumAndCountsAreTheTrueOnes) {
  for (uint32_t seed = 0; seed < seeds(30); ++seed) {
    RandomPlay play(seed);
    for (int tick = 0; tick < 200; ++tick) {
      play.advance();
      if (tick % 7 == 0) {
        ASSERT_EQ(play.simulation().cells().checksum(), checksum(play.world())) << "seed " << seed;
      }
    }
    const Lab lab(play.world());
    const auto [width, height] = play.world().size();
    for (const Material material : latest_rules().materials()) {
      ASSERT_EQ(lab.count(spec(material).name),
                lab.count(spec(material).name, {0, 0, width, height}));
    }
  }
}

TEST(Determinism, SandWaterWallAndWoodAreConservedAndComeToRest) {
  const std::vector palette{Material::empty, material::sand, material::water, material::wall,
                            material::wood};
  for (uint32_t seed = 0; seed < seeds(200); ++seed) {
    Random random(seed);
    Lab lab(random_world(random, palette, Warmth::own));
    const Rect all{0, 0, lab.world().size().width, lab.world().size().height};
    std::vector<int> before;
    before.reserve(palette.size());
    for (const Material material : palette) before.push_back(lab.count(spec(material).name, all));
    ASSERT_TRUE(lab.settles(20'000)) << "seed " << seed;
    for (size_t i = 0; i < palette.size(); ++i) {
      ASSERT_EQ(lab.count(spec(palette[i]).name, all), before[i]) << "seed " << seed;
    }
  }
}

// Wind and levelling each take something from an earlier pass, which a version need not list.
TEST(Determinism, TheSteppersAgreeWithoutAPassThatAnotherDrawsOn) {
  for (const Pass left_out : {Pass::air, Pass::flow}) {
    RulesDefinition definition = definition_of_version(latest_rules().version());
    std::erase(definition.passes, left_out);
    const auto rules = std::get<0>(Ruleset::compile(definition));
    for (uint32_t seed = 0; seed < seeds(4); ++seed) {
      RandomPlay fast(seed, StepperKind::fast, *rules);
      RandomPlay reference(seed, StepperKind::reference, *rules);
      for (int tick = 0; tick < 100; ++tick) {
        fast.advance();
        reference.advance();
        ASSERT_TRUE(same_cells(fast.world(), reference.world())) << "seed " << seed;
      }
    }
  }
}

TEST(Determinism, AStrokeInOneCornerLeavesTheOtherCornerAlone) {
  Lab alone(Size{300, 60});
  alone.fill("wall", {150, 0, 151, 60});
  alone.fill("sand", {200, 0, 230, 20});
  alone.fill("water", {250, 0, 280, 30});
  Lab disturbed(alone.world());
  alone.run(60);
  disturbed.pour("water", {20, 5}, 5, 60);
  disturbed.fill("empty", {0, 0, 150, 60});
  EXPECT_TRUE(same_cells(alone.world(), disturbed.world()));
}

}  // namespace
}  // namespace sandlot
