#include <jostle/core/function_ref.hpp>
#include <jostle/core/id.hpp>
#include <jostle/core/random.hpp>
#include <jostle/core/vec2.hpp>

#include "core/check.hpp"
#include "core/turned.hpp"
#include "support/expect.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

namespace jostle {
namespace {

TEST(Direction, ManyAtOnceHaveTheBitsOfEachAndAnExactRemainder) {
  Random random(2);
  std::vector<double> angles;
  for (int i = 0; i < 5003; ++i) angles.push_back(std::ldexp(random.uniform(-1, 1), i % 30));
  std::vector<Vec2> turns(angles.size());
  detail::directions_of(angles, turns);
  for (std::size_t i = 0; i < angles.size(); ++i) {
    int quarters = 0;
    Vec2 expected = direction(std::remquo(angles[i], std::numbers::pi / 2, &quarters));
    for (unsigned turn = static_cast<unsigned>(quarters) % 4; turn > 0; --turn)
      expected = perpendicular(expected);
    ASSERT_EQ(turns[i], expected) << angles[i];
    ASSERT_EQ(direction(angles[i]), expected) << angles[i];
  }
}

TEST(Direction, AgreesWithTheCLibrary) {
  Random random(1);
  for (const double range : {1e-9, 1.0, 7.0, 1e6}) {
    for (int i = 0; i < 2000; ++i) {
      const double angle = random.uniform(-range, range);
      // A quarter turn is rounded, so the error grows with the angle, as the angle's own rounding does.
      ASSERT_TRUE(is_near(direction(angle), {std::cos(angle), std::sin(angle)}, (2 + range) * 0x1p-52))
          << angle;
    }
  }
  EXPECT_NEAR(length(direction(1e15)), 1, 1e-15);
}

TEST(Direction, IsExactAtRightAngles) {
  const std::array<Vec2, 4> axes{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  for (int quarters = -40; quarters <= 40; ++quarters) {
    const Vec2 axis = axes.at(static_cast<std::size_t>(quarters + 40) % 4);
    EXPECT_EQ(direction(quarters * 90 * std::numbers::pi / 180), axis) << quarters;
  }
  EXPECT_FALSE(std::signbit(direction(std::numbers::pi / 2).x));
}

TEST(Vec2, NormalizesAndTurns) {
  EXPECT_EQ(normalized({3, -4}), (Vec2{0.6, -0.8}));
  EXPECT_EQ(normalized({}), Vec2{});
  EXPECT_EQ(rotated({2, 1}, std::numbers::pi / 2), (Vec2{-1, 2}));
  EXPECT_TRUE(is_near(rotated({2, 0}, std::numbers::pi / 6), {std::sqrt(3.0), 1}));
  EXPECT_EQ(perpendicular({2, 1}), (Vec2{-1, 2}));
}

TEST(Random, MixesLikeSplitMix64) {
  // The first output of that generator from the seed 0.
  EXPECT_EQ(jostle::detail::mix_bits(0x9e3779b97f4a7c15U), 0xe220a8397b1dcdafU);
}

TEST(Random, DependsOnSeedAndStreamAlone) {
  EXPECT_EQ(Random(1, 2).next(), Random(1, 2).next());
  EXPECT_NE(Random(1, 2).next(), Random(2, 2).next());
  EXPECT_NE(Random(1, 2).next(), Random(1, 3).next());
  EXPECT_NE(Random(1, 2).next(), Random(2, 1).next());
}

TEST(Random, FillsItsRangesEvenly) {
  Random random(7);
  std::array<int, 8> whole{};
  std::array<int, 8> real{};
  for (int i = 0; i < 80000; ++i) {
    ++whole.at(random.below(8));
    ++real.at(static_cast<std::size_t>(std::floor(random.uniform(-3, 5)) + 3));
  }
  for (const int count : whole) EXPECT_NEAR(count, 10000, 400);
  for (const int count : real) EXPECT_NEAR(count, 10000, 400);
  EXPECT_EQ(random.below(0), 0U);
}

TEST(Random, DirectionsDoNotFavourTheDiagonals) {
  Random random(7);
  int near_an_axis = 0;
  for (int i = 0; i < 20000; ++i) {
    const Vec2 unit = random.direction();
    ASSERT_NEAR(length(unit), 1, 1e-15);
    if (std::min(std::abs(unit.x), std::abs(unit.y)) < std::sin(std::numbers::pi / 8)) ++near_an_axis;
  }
  EXPECT_NEAR(near_an_axis, 10000, 300);
}

TEST(Check, NamesTheArgumentAndItsValue) {
  using namespace detail;
  EXPECT_TRUE(fails_with("radius is -0.1, but must be from 0 to 1e+15", [] { check_size("radius", -0.1); }));
  EXPECT_TRUE(fails_with("angle is NaN", [] { check_number("angle", -NAN); }));
  EXPECT_TRUE(fails_with("centers[3] is (1e+30, 0)", [] { check_vector({"centers", 3}, {1e30, 0}); }));
  EXPECT_TRUE(fails_with("box is (1, 0) to (0, 1), but must have min <= max", [] {
    check_box("box", {{1, 0}, {0, 1}});
  }));
  EXPECT_TRUE(fails_with("have a width and a height", [] { check_domain("box", {{0, 0}, {0, 1}}); }));
  EXPECT_TRUE(fails_with("count is 5, but must be at most 4", [] { check_count("count", 5, 4); }));
  EXPECT_TRUE(fails_with("a has 2 elements, but b has 3", [] { check_same_length("a", 2, "b", 3); }));
}

TEST(Check, AcceptsTheLimitsThemselves) {
  EXPECT_NO_THROW(detail::check_size("radius", 0));
  EXPECT_NO_THROW(detail::check_vector("point", {-1e15, 1e15}));
  EXPECT_NO_THROW(detail::check_box("box", {}));
  EXPECT_NO_THROW(detail::check_count("count", 4, 4));
}

TEST(Id, ComesBackFromItsBits) {
  using Key = Id<struct KeyKind>;
  EXPECT_EQ(Key::from_bits(0xfedcba9800000007U), (Key{0xfedcba98U, 7}));
  EXPECT_EQ(Key::from_bits(Key{3, 0xffffffffU}.bits()), (Key{3, 0xffffffffU}));
  EXPECT_FALSE(Key::from_bits(0));
}

int twice(int value) noexcept { return 2 * value; }

TEST(FunctionRef, CallsFunctionsAndMutableLambdas) {
  const FunctionRef<int(int)> by_name = twice;
  const FunctionRef<int(int)> by_pointer = &twice;
  EXPECT_EQ(by_name(3) + by_pointer(10), 26);

  auto add_up = [sum = 0](int value) mutable { return sum += value; };
  FunctionRef<int(int)> original = add_up;
  const FunctionRef<int(int)> copy = original;
  original = by_name;
  EXPECT_EQ(copy(4), 4);
  EXPECT_EQ(add_up(1), 5);
}

}  // namespace
}  // namespace jostle
