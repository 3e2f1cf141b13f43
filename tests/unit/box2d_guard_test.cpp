#include "server/mechanics/box2d_guard.hpp"

#include <box2d/box2d.h>
#include <gtest/gtest.h>

namespace sandlot {
namespace {

TEST(Box2dGuard, AFailedAssertionEndsOnlyTheWorkThatItIsIn) {
  b2PolygonShape shape;
  const std::array<b2Vec2, 3> corners{{{0, 0}, {1, 0}, {0, 1}}};
  bool went_on = false;
  EXPECT_FALSE(run_box2d([&] {
    shape.Set(corners.data(), 2);
    went_on = true;
  }));
  EXPECT_FALSE(went_on);
  EXPECT_TRUE(run_box2d([&] { shape.Set(corners.data(), 3); }));
  EXPECT_EQ(shape.m_count, 3);
}

}  // namespace
}  // namespace sandlot
