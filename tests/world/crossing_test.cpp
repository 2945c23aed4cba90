#include "world/terrain/crossing.hpp"

#include <jostle/core/random.hpp>
#include <jostle/world/world.hpp>

#include "support/expect.hpp"

#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

namespace jostle::detail {
namespace {

using Polyline = std::vector<Vec2>;

/// A whole number too large for 64 bits, as a quotient and a remainder. Pairs compare as the numbers do.
using Wide = std::pair<std::int64_t, std::int64_t>;

// The coordinates must be whole, and under 2^40.
Wide determinant(Vec2 u, Vec2 v) {
  constexpr int kShift = 20;
  constexpr std::int64_t kMask = (1 << kShift) - 1;
  const auto whole = [](double value) { return static_cast<std::int64_t>(value); };
  const std::int64_t high = whole(u.x) * (whole(v.y) >> kShift) - whole(u.y) * (whole(v.x) >> kShift);
  const std::int64_t low = whole(u.x) * (whole(v.y) & kMask) - whole(u.y) * (whole(v.x) & kMask);
  return {high + (low >> kShift), low & kMask};
}

// By Cramer's rule, in integers, the lines meet strictly inside both segments.
bool cross_exactly(const Polyline& line, std::size_t i, std::size_t j) {
  const Vec2 first = line[i + 1] - line[i];
  const Vec2 second = line[j + 1] - line[j];
  const Wide zero;
  const Wide whole = determinant(first, second);
  const auto is_inside = [&](Wide part) {
    return whole > zero ? part > zero && part < whole : part < zero && part > whole;
  };
  return is_inside(determinant(line[j] - line[i], second)) &&
         is_inside(determinant(line[j] - line[i], first));
}

bool cross_in_doubles(const Polyline& line, std::size_t i, std::size_t j) {
  const auto splits = [&](std::size_t a, std::size_t b) {
    const Vec2 along = line[a + 1] - line[a];
    return cross(along, line[b] - line[a]) * cross(along, line[b + 1] - line[a]) < 0;
  };
  return splits(i, j) && splits(j, i);
}

struct CrossingCounts {
  int clear = 0;
  int slight = 0;
};

CrossingCounts count_crossings(const Polyline& line) {
  CrossingCounts counts;
  for (std::size_t j = 0; j + 1 < line.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (cross_exactly(line, i, j)) ++(cross_in_doubles(line, i, j) ? counts.clear : counts.slight);
    }
  }
  return counts;
}

testing::AssertionResult agrees_with_brute_force(const Polyline& line) {
  const auto found = find_crossing(line);
  const bool is_right = found ? found->first < found->second &&
                                    cross_exactly(line, found->first, found->second) &&
                                    cross_in_doubles(line, found->first, found->second)
                              : count_crossings(line).clear == 0;
  if (is_right) return testing::AssertionSuccess();
  return testing::AssertionFailure() << (found ? "a false crossing" : "a crossing was missed");
}

// Grows a line by random points, and checks the verdict on each. A point that makes a crossing is taken back,
// so the line fills up with segments that touch and overlap. Returns the slight crossings that it is left
// with.
int check_growing_line(Random& random, const auto& random_point) {
  Polyline line{random_point()};
  for (int tries = 0; tries < 60; ++tries) {
    const Vec2 point = random_point();
    if (point == line.back()) continue;
    line.push_back(point);
    EXPECT_TRUE(agrees_with_brute_force(line));
    if (count_crossings(line).clear > 0) line.pop_back();
    if (random.below(4) == 0) std::reverse(line.begin(), line.end());
  }
  return count_crossings(line).slight;
}

Vec2 lattice_point(Random& random, std::uint32_t side) {
  return {static_cast<double>(random.below(side)), static_cast<double>(random.below(side))};
}

TEST(Crossing, AgreesWithBruteForceWhereSegmentsTouchAndOverlap) {
  Random random(1);
  for (std::uint32_t trial = 0; trial < 300 && !HasFailure(); ++trial)
    check_growing_line(random, [&] { return lattice_point(random, 3 + trial % 10); });
}

TEST(Crossing, AllowsThoseThatAreOnlyRounding) {
  // The cell of this lattice has an area of 1, which the products of its coordinates are too large to hold.
  const Vec2 across{1134903170, 701408733};
  const Vec2 down{701408733, 433494437};
  Random random(2);
  int slight = 0;
  for (int trial = 0; trial < 100 && !HasFailure(); ++trial) {
    slight += check_growing_line(random, [&] {
      const Vec2 cell = lattice_point(random, 6);
      return across * cell.x + down * cell.y;
    });
  }
  EXPECT_GT(slight, 1000);
}

// In each of these closed outlines, the boxes of most segments overlap.

Polyline spiral_of(int count) {
  Polyline line(static_cast<std::size_t>(count));
  for (int i = 0; i < count / 2; ++i) {
    const Vec2 spoke =
        std::array<Vec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}[static_cast<std::size_t>(i % 4)];
    line.begin()[i] = spoke * (10 + i);
    line.rbegin()[i] = spoke * (12 + i);
  }
  return line;
}

Polyline slanted_comb_of(int count) {
  Polyline line;
  for (int i = 0; i < count - 2; ++i) {
    const double height = i % 4 == 1 || i % 4 == 2 ? count : 0;
    line.push_back({std::floor(i / 2.0) + height, height});
  }
  line.insert(line.end(), {{3.0 * count, -1}, {0, -1}});
  return line;
}

Polyline diagonal_zigzag_of(int count) {
  Polyline line;
  for (int i = 0; i < count - 2; ++i) line.push_back(Vec2{1, -1} * i + Vec2{9, 9} * (i % 2 * count));
  line.insert(line.end(), {Vec2{1, -3} * count, Vec2{-1, -1} * count});
  return line;
}

Polyline star_of(int count) {
  Polyline line;
  for (int i = 0; i < count; ++i) {
    const Vec2 point = direction(2 * std::numbers::pi * i / count) * (i % 2 == 0 ? 1e7 : 1e4);
    line.push_back({std::round(point.x), std::round(point.y)});
  }
  return line;
}

TEST(Crossing, AgreesWithBruteForceWhenACornerOfAnAwkwardShapeMoves) {
  Random random(3);
  for (const auto make : {spiral_of, slanted_comb_of, diagonal_zigzag_of, star_of}) {
    int crossed = 0;
    for (int trial = 0; trial < 100; ++trial) {
      Polyline line = make(64);
      line.push_back(line.front());
      const std::size_t corner = 1 + random.below(63);
      line[corner] = line[(corner + random.below(3) * 2) % 64] + lattice_point(random, 3) - Vec2{1, 1};
      line.erase(std::unique(line.begin(), line.end()), line.end());
      ASSERT_TRUE(agrees_with_brute_force(line));
      crossed += find_crossing(line) ? 1 : 0;
    }
    EXPECT_GT(crossed, 5);
    EXPECT_LT(crossed, 95);
  }
}

TEST(Crossing, AWorldTakesLargeAwkwardOutlinesUnlessTheyCross) {
  for (const auto make : {spiral_of, slanted_comb_of, diagonal_zigzag_of, star_of}) {
    World world;
    OutlineDef outline{.points = make(16384)};
    EXPECT_TRUE(world.is_terrain(world.add_outline(outline)));
    std::swap(outline.points[9001], outline.points[9009]);
    EXPECT_TRUE(fails_with("the outline crosses itself", [&] { return world.add_outline(outline); }));
  }
}

}  // namespace
}  // namespace jostle::detail
