#include <jostle/core/random.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include "support/expect.hpp"
#include "support/machines.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace jostle {
namespace {

struct Cloud {
  std::vector<Vec2> centers;
  std::vector<double> radii;

  [[nodiscard]] Circles view() const { return {centers, radii}; }
  void add(Vec2 center, double radius) {
    centers.push_back(center);
    radii.push_back(radius);
  }
};

/// Even, clumped, on a lattice of exact touches, along a line, or with far outliers; in one of three mixes of
/// size, at any scale and distance from the origin.
Cloud random_cloud(Random& random, std::size_t count) {
  const std::uint32_t layout = random.below(5);
  const std::uint32_t sizes = random.below(3);
  const double scale = std::ldexp(1, static_cast<int>(random.below(41)) - 20);
  const Vec2 origin = random.below(2) == 0 ? Vec2{} : Vec2{-1e9, 3e8};
  const double side = std::sqrt(static_cast<double>(count)) * 1.4;
  Cloud cloud;
  for (std::size_t i = 0; i < count; ++i) {
    Vec2 at = random.point_in({{-side / 2, -side / 2}, {side / 2, side / 2}});
    if (layout == 1) at = at * 0.3 + Random(random.below(12)).point_in({{-1e5, -1e5}, {1e5, 1e5}});
    if (layout == 2) at = {std::floor(at.x), std::floor(at.y)};
    if (layout == 3) at = {7, at.x * side};
    at = origin + at * scale;
    if (layout == 4 && i % 100 < 2) at = {1e15 - random.below(4), i % 200 < 100 ? -1e15 : 0};
    double radius = 0.5;
    if (sizes == 1) radius = 0.3 / std::sqrt(random.uniform() + 1e-5);
    if (sizes == 2) radius = random.below(4) == 0 ? 0 : std::ldexp(1, 2 - static_cast<int>(random.below(24)));
    cloud.add(at, radius * scale);
  }
  return cloud;
}

std::vector<Aabb> boxes_from(const Cloud& cloud) {
  std::vector<Aabb> boxes;
  for (std::size_t i = 0; i < cloud.radii.size(); ++i) {
    const Vec2 size{2 * cloud.radii[i], cloud.radii[i] * static_cast<double>(i % 5)};
    const Vec2 corner{std::min(cloud.centers[i].x, 9e14), cloud.centers[i].y};
    boxes.push_back({corner, corner + size});
  }
  return boxes;
}

double nearest_image(double offset, double period) { return std::remainder(offset, period); }

bool circles_pair(const Cloud& first, std::size_t i, const Cloud& second, std::size_t j,
                  const PairOptions& options) {
  Vec2 d = second.centers[j] - first.centers[i];
  if (options.wrap)
    d = {nearest_image(d.x, options.wrap->size().x), nearest_image(d.y, options.wrap->size().y)};
  const double reach = first.radii[i] + second.radii[j] + options.within.value_or(0);
  return options.within ? dot(d, d) <= reach * reach : dot(d, d) < reach * reach;
}

bool boxes_pair(const Aabb& a, Aabb b, const PairOptions& options) {
  if (options.wrap) {
    const Vec2 d = b.center() - a.center();
    b = translated(
        b, Vec2{nearest_image(d.x, options.wrap->size().x), nearest_image(d.y, options.wrap->size().y)} - d);
  }
  if (!options.within)
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
  const Vec2 gap{std::max({0.0, a.min.x - b.max.x, b.min.x - a.max.x}),
                 std::max({0.0, a.min.y - b.max.y, b.min.y - a.max.y})};
  return dot(gap, gap) <= *options.within * *options.within;
}

template <class Test>
std::vector<Pair> brute_force(std::size_t first, std::size_t second, bool one_set, const Test& is_pair) {
  std::vector<Pair> pairs;
  for (std::uint32_t i = 0; i < first; ++i) {
    for (std::uint32_t j = one_set ? i + 1 : 0; j < second; ++j) {
      if (is_pair(i, j)) pairs.push_back({i, j});
    }
  }
  return pairs;
}

std::vector<Pair> sorted(std::vector<Pair> pairs) {
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

/// Checks all four forms on a cloud, whose two halves serve as the two sets. Returns how many pairs it has.
std::size_t expect_brute_force(const Cloud& cloud, const PairOptions& options) {
  const std::size_t size = cloud.radii.size();
  const std::size_t half = size / 2;
  const std::vector<Aabb> boxes = boxes_from(cloud);
  const auto circles_from = [&](std::size_t skip) {
    return
        [&, skip](std::size_t i, std::size_t j) { return circles_pair(cloud, i, cloud, skip + j, options); };
  };
  const auto boxes_after = [&](std::size_t skip) {
    return [&, skip](std::size_t i, std::size_t j) { return boxes_pair(boxes[i], boxes[skip + j], options); };
  };
  const Circles all = cloud.view();
  const std::vector<Pair> expected = brute_force(size, size, true, circles_from(0));
  EXPECT_TRUE(sorted(find_pairs(cloud.centers, cloud.radii, options)) == expected);
  EXPECT_EQ(count_pairs(cloud.centers, cloud.radii, options), expected.size());
  EXPECT_TRUE(sorted(find_pairs(boxes, options)) == brute_force(size, size, true, boxes_after(0)));
  const Circles first{all.centers.first(half), all.radii.first(half)};
  const Circles second{all.centers.subspan(half), all.radii.subspan(half)};
  const std::vector<Pair> circles_between = brute_force(half, size - half, false, circles_from(half));
  EXPECT_TRUE(sorted(find_pairs_between(first, second, options)) == circles_between);
  EXPECT_EQ(count_pairs_between(first, second, options), circles_between.size());
  const std::span first_boxes = std::span(boxes).first(half);
  const std::span second_boxes = std::span(boxes).subspan(half);
  const std::vector<Pair> boxes_between = brute_force(half, size - half, false, boxes_after(half));
  EXPECT_TRUE(sorted(find_pairs_between(first_boxes, second_boxes, options)) == boxes_between);
  EXPECT_EQ(count_pairs_between(first_boxes, second_boxes, options), boxes_between.size());
  return expected.size();
}

class FindPairs : public testing::TestWithParam<Index> {};
INSTANTIATE_TEST_SUITE_P(, FindPairs, testing::Values(Index::kGrid, Index::kQuadtree));

TEST_P(FindPairs, AgreesWithBruteForce) {
  std::size_t pairs = 0;
  for (std::uint64_t seed = 0; seed < 240; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Cloud cloud = random_cloud(random, random.below(seed % 4 == 0 ? 20 : 900));
    PairOptions options{.index = GetParam(), .threads = 1};
    if (seed % 3 > 0 && !cloud.radii.empty()) options.within = seed % 3 == 1 ? 0 : cloud.radii[0];
    pairs += expect_brute_force(cloud, options);
  }
  EXPECT_GT(pairs, 50'000U);
}

TEST_P(FindPairs, AgreesWithBruteForceOnAWrappingDomain) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Vec2 size{1.0 + random.below(40), 1.0 + random.below(40)};
    Cloud cloud;
    for (int i = 0; i < 200; ++i) {
      // Sixteenths are exact, so touching pairs are decided alike however the offset is reduced.
      cloud.add(Vec2{random.below(2000) - 1000.0, random.below(2000) - 1000.0} / 16,
                random.below(i < 3 ? 400 : 16) / 16.0);
    }
    PairOptions options{.wrap = Aabb{{-3, 5}, Vec2{-3, 5} + size}, .index = GetParam()};
    if (seed % 2 == 0) options.within = 0.25;
    EXPECT_GT(expect_brute_force(cloud, options), 0U);
  }
}

TEST_P(FindPairs, GivesTheSameOrderOnAnyMachineAndInBatches) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    const Cloud cloud = random_cloud(random, 20'000);
    PairOptions options{.index = GetParam(), .threads = 1};
    const std::vector<Pair> expected = find_pairs(cloud.centers, cloud.radii, options);
    on_each_vector_target([&] { EXPECT_TRUE(find_pairs(cloud.centers, cloud.radii, options) == expected); });

    options.executor = std::make_shared<ThreadExecutor>(7);
    EXPECT_TRUE(find_pairs(cloud.centers, cloud.radii, options) == expected);
    std::vector<Pair> streamed;
    for_each_pair(
        cloud.centers, cloud.radii,
        [&](std::span<const Pair> batch) { streamed.insert(streamed.end(), batch.begin(), batch.end()); },
        options);
    EXPECT_TRUE(streamed == expected);
  }
}

TEST_P(FindPairs, FindsEveryNeighbourOfALargeShuffledLattice) {
  constexpr std::uint32_t kSide = 500;
  Cloud cloud;
  for (std::uint64_t i = 0; i < std::uint64_t{kSide} * kSide; ++i) {
    const auto site = static_cast<std::uint32_t>(i * 104'729 % (std::uint64_t{kSide} * kSide));
    cloud.add({site % kSide - 250.0, std::floor(site / double{kSide})}, 0.5);
  }
  EXPECT_EQ(count_pairs(cloud.centers, cloud.radii, {.index = GetParam()}), 0U);
  const std::vector<Pair> pairs =
      sorted(find_pairs(cloud.centers, cloud.radii, {.within = 0, .index = GetParam()}));
  EXPECT_EQ(pairs.size(), 2 * kSide * (kSide - 1));
  EXPECT_EQ(std::adjacent_find(pairs.begin(), pairs.end()), pairs.end());
  EXPECT_TRUE(std::all_of(pairs.begin(), pairs.end(), [&](Pair pair) {
    return length(cloud.centers[pair.a] - cloud.centers[pair.b]) == 1;
  }));
}

TEST_P(FindPairs, StreamsAPileInSmallBatches) {
  const std::vector<Vec2> centers(3000, Vec2{3, 3});
  const std::vector<double> radii(3000, 1);
  std::size_t total = 0;
  std::size_t largest = 0;
  const auto measure = [&](std::span<const Pair> batch) {
    total += batch.size();
    largest = std::max(largest, batch.size());
  };
  for_each_pair(centers, radii, measure, {.index = GetParam()});
  EXPECT_EQ(total, 3000U * 2999 / 2);
  EXPECT_LT(largest, 10'000U);
}

TEST_P(FindPairs, NamesBadInput) {
  const auto search = [&](const Cloud& cloud, PairOptions options = {}) {
    options.index = GetParam();
    return [=] { return find_pairs(cloud.centers, cloud.radii, options); };
  };
  for (std::size_t bad = 0; bad < 20; ++bad) {
    Cloud cloud{std::vector<Vec2>(20), std::vector<double>(20, 1)};
    cloud.centers[bad].x = std::nan("");
    EXPECT_TRUE(fails_with("centers[" + std::to_string(bad) + "] is (NaN, 0)", search(cloud)));
  }
  EXPECT_TRUE(fails_with("centers[1] is (1e+30, 0)", search({{{0, 0}, {1e30, 0}}, {1, 1}})));
  EXPECT_TRUE(fails_with("radii[1] is -1", search({{{0, 0}, {1, 0}}, {1, -1}})));
  EXPECT_TRUE(fails_with("radii[0] is 2e+15", search({{{0, 0}}, {2e15}})));
  EXPECT_TRUE(fails_with("radii has 1 elements", search({{{0, 0}, {1, 0}}, {1}})));
  EXPECT_TRUE(fails_with("within is -1", search({}, {.within = -1})));
  EXPECT_TRUE(fails_with("threads is -2", search({}, {.threads = -2})));
  EXPECT_TRUE(fails_with("wrap", search({}, {.wrap = Aabb{{0, 0}, {0, 1}}})));
  EXPECT_TRUE(fails_with("boxes[0]", [] { return find_pairs(std::vector<Aabb>{{{1, 0}, {0, 1}}}); }));
}

}  // namespace
}  // namespace jostle
