// The nearest neighbours among points, against brute force.

#include <jostle/core/random.hpp>
#include <jostle/spatial/nearest_points.hpp>

#include "support/expect.hpp"
#include "support/machines.hpp"

#include <algorithm>
#include <array>

namespace jostle {
namespace {

std::vector<NearPoint> by_brute_force(std::span<const Vec2> first, std::span<const Vec2> second,
                                      const NearestPointOptions& options) {
  std::vector<NearPoint> all;
  for (std::uint32_t a = 0; a < first.size(); ++a) {
    std::vector<std::pair<double, std::uint32_t>> others;
    for (std::uint32_t b = 0; b < second.size(); ++b) {
      const double distance = length(first[a] - second[b]);
      if (&first[a] != &second[b] && distance <= options.max_distance) others.emplace_back(distance, b);
    }
    std::ranges::sort(others);
    others.resize(std::min(others.size(), options.count));
    for (const auto& [distance, b] : others) all.push_back({a, b, distance});
  }
  return all;
}

/// Spread evenly, on a coarse lattice with many repeats, on a line, or in a dense core with a sparse halo.
std::vector<Vec2> any_points(std::size_t count, unsigned kind, Random& random) {
  std::vector<Vec2> points(count);
  for (Vec2& point : points) {
    point = random.point_in({{-4, -4}, {4, 4}});
    if (kind == 1) point = {std::round(point.x), std::round(point.y)};
    if (kind == 2) point = {1e9, point.y};
    if (kind == 3) point *= random.below(10) == 0 ? 1e6 : 1e-3;
  }
  return points;
}

TEST(NearestPoints, AreThoseOfBruteForce) {
  Random random(1);
  for (unsigned trial = 0; trial < 40; ++trial) {
    const std::vector first = any_points(trial < 4 ? trial : random.below(250), trial % 4, random);
    const std::vector second = any_points(random.below(250), trial % 4, random);
    const NearestPointOptions options{std::array<std::size_t, 5>{0, 1, 5, 40, SIZE_MAX}[trial % 5],
                                      trial % 3 == 0 ? 1 : HUGE_VAL};
    ASSERT_EQ(nearest_points(first, options), by_brute_force(first, first, options)) << trial;
    ASSERT_EQ(nearest_points_between(first, second, options), by_brute_force(first, second, options))
        << trial;
  }
}

TEST(NearestPoints, AreThoseOfBruteForceForEachVectorWidth) {
  Random random(4);
  for (unsigned kind = 0; kind < 4; ++kind) {
    const std::vector points = any_points(385, kind, random);  // Its leaves are of uneven sizes.
    for (const std::size_t count : {3U, 32U}) {
      const NearestPointOptions options{count, count == 3 ? HUGE_VAL : 2};
      const std::vector expected = by_brute_force(points, points, options);
      on_each_vector_target([&] { EXPECT_EQ(nearest_points(points, options), expected) << kind; });
    }
  }
}

TEST(NearestPoints, AreTheSameOnAnyNumberOfThreads) {
  Random random(2);
  const std::vector points = any_points(20'000, 0, random);
  const std::vector found =
      nearest_points_between(std::span(points).first(20), points, {.count = 3, .threads = 2});
  const std::vector few(points.begin(), points.begin() + 20);
  EXPECT_EQ(found, by_brute_force(few, points, {.count = 3}));
  EXPECT_EQ(nearest_points(points, {.threads = 1}), nearest_points(points, {.threads = 3}));
}

TEST(NearestPoints, NameWhatIsWrong) {
  const std::vector<Vec2> points{{0, 0}, {HUGE_VAL, 0}};
  EXPECT_TRUE(fails_with("points[1]", [&] { return nearest_points(points); }));
  EXPECT_TRUE(fails_with("max_distance", [&] { return nearest_points({}, {.max_distance = -1}); }));
  EXPECT_TRUE(
      fails_with("pairs", [&] { return nearest_points(std::vector<Vec2>(20'000), {.count = 20'000}); }));
}

}  // namespace
}  // namespace jostle
