#include <jostle/geometry/collide.hpp>
#include <jostle/geometry/side.hpp>

#include "geometry/hull_pair.hpp"
#include "support/expect.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace jostle {
namespace {

ConvexPolygon polygon_of(const Aabb& box) {
  return ConvexPolygon({box.max, {box.min.x, box.max.y}, box.min, {box.max.x, box.min.y}});
}

/// The same 2 by 2 square, as a box and as a polygon that misses the boxes' fast path.
std::array<Shape, 2> squares() { return {Box{2, 2}, polygon_of({{-1, -1}, {1, 1}})}; }

Shape segment(Vec2 a, Vec2 b) { return Capsule{a, b, 0}; }

TEST(Collide, CoincidentCirclesGetAUnitNormal) {
  const Contact contact = collide(Circle{2}, {{7, 7}}, Circle{3}, {{7, 7}}).value();
  EXPECT_EQ(contact.depth, 5);
  EXPECT_EQ(contact.normal, (Vec2{0, 1}));
  EXPECT_EQ(collide(Circle{2}, {}, Circle{3}, {{1e-170, 0}}).value().normal, (Vec2{1, 0}));
}

TEST(Collide, CircleAndBoxInBothOrders) {
  const Contact forward = collide(Circle{2}, {}, Box{4, 10}, {{3, 0}}).value();
  const Contact backward = collide(Box{4, 10}, {{3, 0}}, Circle{2}, {}).value();
  EXPECT_EQ(forward.depth, 1);
  EXPECT_EQ(backward.depth, 1);
  EXPECT_EQ(forward.normal, (Vec2{1, 0}));
  EXPECT_EQ(backward.normal, (Vec2{-1, 0}));
  EXPECT_EQ(forward.point, (Vec2{1.5, 0}));
  EXPECT_EQ(backward.point, (Vec2{1.5, 0}));
}

TEST(Collide, TouchingIsNotOverlap) {
  for (const Shape& square : squares()) {
    EXPECT_FALSE(collide(square, {{1, 1}}, square, {{3, 1}}));
    EXPECT_FALSE(collide(square, {{3, 1}}, square, {{1, 1}}));
    EXPECT_EQ(distance(square, {{1, 1}}, square, {{3, 1}}).gap, 0);
    EXPECT_EQ(collide(square, {}, square, {{2 - 0x1p-52, 0}}).value().depth, 0x1p-52);
  }
}

TEST(Collide, TriangleInBothWindings) {
  for (const Shape triangle :
       {ConvexPolygon({{0, 0}, {0, 4}, {4, 0}}), ConvexPolygon({{4, 0}, {0, 4}, {0, 0}})}) {
    EXPECT_FALSE(collide(triangle, {}, Circle{1}, {{4, 4}}));
    EXPECT_EQ(collide(triangle, {}, Circle{1}, {{1, 1}}).value().depth, 2);
  }
}

TEST(Collide, PointIsTheMiddleOfTheOverlap) {
  EXPECT_EQ(collide(Box{4, 4}, {}, Box{4, 4}, {{3, 2}}).value().point, (Vec2{1.5, 1}));
}

TEST(Collide, ShapesWithNoArea) {
  EXPECT_EQ(collide(Circle{0}, {{0.5, 0}}, Box{2, 2}, {}).value().depth, 0.5);
  EXPECT_EQ(collide(Box{0, 0}, {{0.5, 0}}, Circle{1}, {}).value().depth, 0.5);
  EXPECT_FALSE(collide(Circle{0}, {}, Circle{0}, {}));
  EXPECT_EQ(collide(segment({-3, 0}, {3, 0}), {}, segment({0, -1}, {0, 5}), {}).value().depth, 1);
  EXPECT_FALSE(collide(segment({0, 0}, {3, 4}), {}, segment({0, 0}, {6, 8}), {}));
  EXPECT_EQ(distance(segment({0, 0}, {3, 4}), {}, segment({6, 8}, {9, 12}), {}).gap, 5);
}

TEST(Collide, PolygonsWithTheMostCorners) {
  std::vector<Vec2> points(limits::kMaxPolygonPoints);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = direction(static_cast<double>(i) * 0.098);
  const Shape disc = ConvexPolygon(points);
  EXPECT_NEAR(collide(disc, {}, disc, {{0.9, 1.2}, 0.03}).value().depth, 0.5, 0.003);
}

TEST(Collide, NamesABadArgument) {
  const Shape dot = Circle{1};
  EXPECT_TRUE(fails_with("pose_a.position is (NaN, 0)", [&] { return collide(dot, {{NAN, 0}}, dot, {}); }));
  EXPECT_TRUE(fails_with("pose_b.angle is inf", [&] { return distance(dot, {}, dot, {{}, INFINITY}); }));
  EXPECT_TRUE(fails_with("start is (0, NaN)", [&] { return raycast({0, NAN}, {}, dot, {}); }));
  EXPECT_TRUE(fails_with("end is (1e+30, 0)", [&] { return raycast({}, {1e30, 0}, dot, {}); }));
  EXPECT_TRUE(fails_with("displacement is (NaN, 0)", [&] { return shape_cast(dot, {}, {NAN, 0}, dot, {}); }));
  EXPECT_TRUE(fails_with("target_pose.angle is NaN", [&] {
    return shape_cast(dot, {}, {}, dot, {{}, NAN});
  }));
}

TEST(Distance, CornerToCornerGetsAVerticalNormal) {
  for (const Shape& square : squares()) {
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{-1, -1}}) {
      EXPECT_EQ(distance(square, {}, square, {corner * 2}).normal, (Vec2{0, corner.y}));
      EXPECT_EQ(distance(square, {}, square, {corner * 1.5}).normal, (Vec2{0, corner.y}));
      const Hit hit = shape_cast(square, {}, corner * 4, square, {corner * 4}).value();
      EXPECT_EQ(hit.normal, (Vec2{0, -corner.y}));
      EXPECT_EQ(hit.t, 0.5);
    }
  }
}

TEST(Distance, TinyShapeAgainstAVeryLongSegment) {
  for (const Shape& tiny : {Shape(Circle{1e-6}), Shape(Box{2e-6, 2e-6})}) {
    const Shape wall = segment({-1e12, 0}, {1e12, 0});
    const Distance found = distance(tiny, {{0.25, -3e-6}}, wall, {});
    EXPECT_DOUBLE_EQ(found.gap, 2e-6);
    EXPECT_EQ(found.normal, (Vec2{0, 1}));
    EXPECT_TRUE(is_near(found.point_b, {0.25, 0}, 1e-15));
    EXPECT_DOUBLE_EQ(shape_cast(tiny, {{0.25, -3e-6}}, {1e6, 4e-6}, wall, {}).value().t, 0.5);
  }
}

TEST(Raycast, FlagsAStartInside) {
  for (const Shape& target : {Shape(Circle{2}), Shape(Box{4, 4}), Shape(polygon_of({{-2, -2}, {2, 2}}))}) {
    const Hit hit = raycast({1, 0}, {5, 0}, target, {}).value();
    EXPECT_TRUE(hit.started_inside);
    EXPECT_EQ(hit.t, 0);
    EXPECT_EQ(hit.point, (Vec2{1, 0}));
    EXPECT_EQ(hit.normal, (Vec2{1, 0}));
  }
}

TEST(Raycast, GrazingHits) {
  EXPECT_EQ(raycast({-4, 1}, {4, 1}, Circle{1}, {}).value().t, 0.5);
  EXPECT_EQ(raycast({-3, 1}, {5, 1}, Box{2, 2}, {}).value().t, 0.25);
  EXPECT_EQ(raycast({0, 2}, {2, 0}, Box{2, 2}, {}).value().t, 0.5);
  EXPECT_EQ(raycast({0, 0}, {8, 0}, segment({6, 0}, {2, 0}), {}).value().t, 0.25);
  EXPECT_EQ(raycast({0, 0}, {6, 8}, Circle{0}, {{3, 4}}).value().t, 0.5);
}

TEST(Raycast, FromTheSurfaceHitsOnlyIfItLeadsIn) {
  EXPECT_FALSE(raycast({1, 0}, {3, 0}, Circle{1}, {}));
  EXPECT_FALSE(raycast({1, 0}, {3, 0}, Box{2, 2}, {}));
  EXPECT_FALSE(raycast({1, 1}, {3, 1}, Box{2, 2}, {}));
  EXPECT_FALSE(raycast({1, 1}, {3, -1}, Box{2, 2}, {}));
  EXPECT_FALSE(raycast({2, 0}, {3, 0}, segment({0, 0}, {2, 0}), {}));
  EXPECT_FALSE(raycast({1, 0}, {1, -1}, segment({0, 0}, {2, 0}), {}));
  EXPECT_FALSE(raycast({1, 0}, {1, 1}, segment({0, 0}, {2, 0}), {}));
  EXPECT_FALSE(raycast({1, 0}, {0, 0}, Box{2, 2}, {}).value().started_inside);
  EXPECT_EQ(raycast({1, 0}, {0.5, 5}, Box{2, 2}, {}).value().t, 0);
  EXPECT_FALSE(raycast({1, 0}, {1, 5}, Box{2, 2}, {}));
}

TEST(Raycast, FindsATinyCircleFarAway) {
  const Hit hit = raycast({-1e9, 0.6e-6}, {1e9, 0.6e-6}, Circle{1e-6}, {}).value();
  EXPECT_TRUE(is_near(hit.normal, {-0.8, 0.6}));
  EXPECT_TRUE(is_near(hit.point, {-0.8e-6, 0.6e-6}, 1e-15));
  EXPECT_FALSE(raycast({-1e9, 1.001e-6}, {1e9, 1.001e-6}, Circle{1e-6}, {}));
}

TEST(Sweep, CircleMeetsTheCornerOfABox) {
  const Hit hit = shape_cast(Circle{5}, {{13, -20}}, {0, 40}, Box{10, 10}, {{5, 5}}).value();
  EXPECT_DOUBLE_EQ(hit.t, 0.4);
  EXPECT_TRUE(is_near(hit.normal, {0.6, -0.8}));  // Out of the target: from the circle it is (-0.6, 0.8).
  EXPECT_TRUE(is_near(hit.point, {10, 0}));
}

TEST(Sweep, TouchingHitsOnlyWhenClosing) {
  for (const Shape& shape : {squares()[0], squares()[1], Shape(Circle{1})}) {
    const Hit hit = shape_cast(shape, {}, {1e-20, 0}, shape, {{2, 0}}).value();
    EXPECT_EQ(hit.t, 0);
    EXPECT_FALSE(hit.started_inside);
    EXPECT_FALSE(shape_cast(shape, {}, {-1, 0}, shape, {{2, 0}}));
    EXPECT_FALSE(shape_cast(shape, {}, {0, 5}, shape, {{2, 0}}));
    EXPECT_FALSE(shape_cast(shape, {}, {}, shape, {{2, 0}}));
    EXPECT_FALSE(shape_cast(shape, {{0, -5}}, {0, 10}, shape, {{2, 0}}));
    EXPECT_EQ(shape_cast(shape, {}, {3, 0}, shape, {{5, 0}}).value().t, 1);
  }
}

TEST(Sweep, SlidingDownASlopeIsNoHit) {
  EXPECT_FALSE(shape_cast(Box{2, 2}, {{5, -2}}, {4, -3}, ConvexPolygon({{0, 0}, {0, -9}, {12, -9}}), {}));
}

TEST(Sweep, APointCannotCrossASegment) {
  EXPECT_EQ(shape_cast(Circle{0}, {{0, -1}}, {0, 4}, segment({-1, 0}, {1, 0}), {}).value().t, 0.25);
}

TEST(Approach, SlidingKeepsTheNormalOfTheFace) {
  const detail::BoxHull box({{-1, -1}, {1, 1}});
  for (const double start : {-5.0, -2.0, 0.0, 2.0}) {
    const detail::Approach found = detail::approach(box.view(), box.view(), {2, -start}, {0, 9});
    EXPECT_FALSE(found.hit);
    EXPECT_EQ(found.gap, 0);
    // From the last corner it moves away, and there the tie goes to y.
    EXPECT_EQ(found.normal, (start < 2 ? Vec2{1, 0} : Vec2{0, -1})) << start;
  }
}

TEST(Side, FollowsTheLargerComponentAndUp) {
  EXPECT_EQ(side_of({0.8, 0.6}), Side::kRight);
  EXPECT_EQ(side_of({-0.8, 0.6}), Side::kLeft);
  EXPECT_EQ(side_of({1, -1}), Side::kTop);
  EXPECT_EQ(side_of({1, -1}, {0, 1}), Side::kBottom);
  EXPECT_EQ(side_of({1, 0}, {0, 1}), Side::kRight);
  EXPECT_EQ(to_string(opposite(Side::kLeft)), "right");
}

}  // namespace
}  // namespace jostle
