#include <jostle/geometry/shape.hpp>

#include "geometry/hull.hpp"
#include "support/expect.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace jostle {
namespace {

using Points = std::vector<Vec2>;
constexpr double kPi = std::numbers::pi;

Points corners(const Points& outline) {
  const ConvexPolygon polygon(outline);
  return {polygon.points().begin(), polygon.points().end()};
}

testing::AssertionResult is_refused(std::string_view words, const Points& outline) {
  return fails_with(words, [&] { return ConvexPolygon(outline); });
}

/// `count` points on the unit circle, `sides` to a turn.
Points around_circle(int count, double sides) {
  Points points;
  for (int i = 0; i < count; ++i)
    points.push_back({std::cos(2 * kPi * i / sides), std::sin(2 * kPi * i / sides)});
  return points;
}

TEST(Shape, NamesABadSize) {
  EXPECT_TRUE(fails_with("circle.radius is -1", [] { return Shape(Circle{-1}); }));
  EXPECT_TRUE(fails_with("box.width is NaN", [] { return Shape(Box{NAN, 1}); }));
  EXPECT_TRUE(fails_with("box.height is 1e+16", [] { return Shape(Box{1, 1e16}); }));
  EXPECT_TRUE(fails_with("capsule.a is (inf, 0)", [] { return Shape(Capsule{{INFINITY, 0}, {}, 1}); }));
  EXPECT_TRUE(fails_with("capsule.b is (0, NaN)", [] { return Shape(Capsule{{}, {0, NAN}, 1}); }));
  EXPECT_TRUE(fails_with("capsule.radius is -2", [] { return Shape(Capsule{{}, {1, 0}, -2}); }));
}

TEST(ConvexPolygon, TakesEitherWinding) {
  const Points expected{{0, 0}, {4, 0}, {0, 4}};
  EXPECT_EQ(corners(expected), expected);
  EXPECT_EQ(corners({{0, 0}, {0, 4}, {4, 0}}), expected);
}

TEST(ConvexPolygon, DropsRepeatedAndCollinearPointsWhereverItStarts) {
  Points outline{{0, 0}, {0, 0}, {1, 0}, {2, 0}, {4, 0}, {4, 0}, {4, 0}, {2, 2}, {0, 4}, {0, 1}, {0, 0}};
  const Points expected{{0, 0}, {4, 0}, {0, 4}};
  for (std::size_t i = 0; i < outline.size(); ++i) {
    EXPECT_TRUE(std::ranges::is_permutation(corners(outline), expected)) << i;
    std::rotate(outline.begin(), outline.begin() + 1, outline.end());
  }
}

TEST(ConvexPolygon, ForgivesRoundingAtAnyScale) {
  for (const double scale : {1e-6, 1.0, 1e9}) {
    Points outline{{0, 3 * scale}};
    for (int i = 0; i <= 100; ++i) outline.push_back(Vec2{0.1 * i, 0.07 * i} * scale);
    EXPECT_EQ(corners(outline).size(), 3U) << scale;
  }
  EXPECT_EQ(corners(around_circle(7, 6)).size(), 6U);
  EXPECT_EQ(corners({{0, 0}, {1e6, 0}, {1e6, 1e-6}, {0, 1e-6}}).size(), 4U);
}

TEST(ConvexPolygon, SaysWhyItRefusesAnOutline) {
  EXPECT_TRUE(is_refused("concave at (2, 2)", {{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 6}, {0, 6}}));
  EXPECT_TRUE(is_refused("concave at (2, 2)", {{0, 6}, {2, 6}, {2, 2}, {6, 2}, {6, 0}, {0, 0}}));
  EXPECT_TRUE(is_refused("crosses itself", {{0, 0}, {2, 2}, {2, 0}, {0, 2}}));
  EXPECT_TRUE(is_refused("crosses itself", around_circle(5, 2.5)));
  EXPECT_TRUE(is_refused("doubles back at (6, 0)", {{0, 0}, {6, 0}, {4, 0}, {0, 4}}));
  EXPECT_TRUE(is_refused("no area", {}));
  EXPECT_TRUE(is_refused("no area", {{1, 1}, {1, 1}, {1, 1}}));
  EXPECT_TRUE(is_refused("no area", {{0, 0}, {2, 2}, {1, 1}}));
  EXPECT_TRUE(is_refused("points[1] is (NaN, 0)", {{0, 0}, {NAN, 0}, {0, 1}}));
}

TEST(ConvexPolygon, HasALimitOnCorners) {
  EXPECT_EQ(corners(around_circle(64, 64)).size(), 64U);
  EXPECT_TRUE(is_refused("is 65, but must be at most 64", around_circle(65, 65)));
}

TEST(BoundingBox, FitsEachShape) {
  EXPECT_EQ(bounding_box(Circle{2}, {{1, 1}, 0.3}), (Aabb{{-1, -1}, {3, 3}}));
  EXPECT_EQ(bounding_box(Box{4, 2}, {{10, 0}, kPi / 2}), (Aabb{{9, -2}, {11, 2}}));
  EXPECT_EQ(bounding_box(Capsule{{1, 0}, {3, 0}, 1}, {{}, kPi / 2}), (Aabb{{-1, 0}, {1, 4}}));
  EXPECT_EQ(bounding_box(Capsule{{1, 0}, {1, 0}, 1}, {{}, kPi}), (Aabb{{-2, -1}, {0, 1}}));
  EXPECT_EQ(bounding_box(ConvexPolygon({{0, 0}, {4, 0}, {0, 3}}), {{1, 1}}), (Aabb{{1, 1}, {5, 4}}));
  EXPECT_TRUE(is_near(bounding_box(Box{2, 2}, {{}, kPi / 4}).max, Vec2{1, 1} * std::numbers::sqrt2));
  EXPECT_TRUE(fails_with("pose.angle is NaN", [] { return bounding_box(Circle{1}, {{}, NAN}); }));
}

TEST(Hull, MeasuresItsShape) {
  const auto expect_measures = [](const Shape& shape, double radius, double width) {
    const detail::ShapeHull hull(shape, 0.7);
    EXPECT_NEAR(detail::bounding_radius(hull.view()), radius, 1e-12);
    EXPECT_NEAR(detail::narrowest_width(hull.view()), width, 1e-12);
  };
  expect_measures(Circle{2}, 2, 4);
  expect_measures(Box{8, 6}, 5, 6);
  expect_measures(Box{8, 0}, 4, 0);
  expect_measures(Capsule{{1, 0}, {3, 4}, 0.5}, 5.5, 1);
  expect_measures(ConvexPolygon({{0, 0}, {4, 0}, {0, 3}}), 4, 2.4);
}

}  // namespace
}  // namespace jostle
