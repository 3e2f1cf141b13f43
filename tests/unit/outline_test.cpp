// The shapes that Box2D is given for cells.
#include <gtest/gtest.h>

#include "server/mechanics/outline.hpp"
#include "tests/support/random_play.hpp"

namespace sandlot {
namespace {

TEST(Outline, OfAnyRaggedShapeHasFewPartsAndStillSpansIt) {
  Random random(1);
  for (const Size size : {Size{strip_cells, chunk_rows}, Size{130, 70}, Size{1000, 30}}) {
    std::vector<RowRun> runs;
    for (int y = 0; y < size.height; ++y) {
      for (int x = random.below(3); x < size.width; x = runs.back().right + random.between(1, 4))
        runs.push_back({y, x, std::min(x + random.between(1, 4), size.width)});
    }
    EXPECT_GT(trapezoids_over(runs, SIZE_MAX).size(), max_patch_trapezoids);
    const std::vector<b2PolygonShape> shapes = trapezoids_over(runs, max_patch_trapezoids);
    EXPECT_LE(shapes.size(), max_patch_trapezoids);
    const b2Transform still({0, 0}, b2Rot(0));
    const auto is_covered = [&](const RowRun& run) {
      return std::any_of(shapes.begin(), shapes.end(), [&](const b2PolygonShape& shape) {
        return shape.TestPoint(still, in_metres({run.left, run.y}));
      });
    };
    EXPECT_GT(std::count_if(runs.begin(), runs.end(), is_covered), std::ssize(runs) * 9 / 10);
  }
}

}  // namespace
}  // namespace sandlot
