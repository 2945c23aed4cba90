#include "spatial/box_index.hpp"

#include <jostle/core/random.hpp>

#include "spatial/box_grid.hpp"
#include "spatial/box_quadtree.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

namespace jostle::detail {
namespace {

using Boxes = std::vector<std::optional<Aabb>>;

Aabb square_at(Vec2 center, double radius) { return expanded({center, center}, radius); }

std::vector<std::uint32_t> found(const BoxIndex& index, const Aabb& box) {
  std::vector<std::uint32_t> items;
  index.query(box, [&](std::uint32_t item) { items.push_back(item); });
  std::sort(items.begin(), items.end());
  return items;
}

std::vector<std::uint32_t> found(const Boxes& model, const Aabb& box) {
  std::vector<std::uint32_t> items;
  for (std::uint32_t item = 0; item < model.size(); ++item) {
    const std::optional<Aabb>& held = model[item];
    if (held && touches(*held, box)) items.push_back(item);
  }
  return items;
}

/// Points, slivers and giants; often on whole numbers, where boxes touch each other and the cells' borders.
Aabb random_box(Random& random, Vec2 origin, double scale) {
  Vec2 corner = random.point_in({{-40, -40}, {40, 40}});
  Vec2 size = random.point_in({{0, 0}, {4, 4}});
  switch (random.below(12)) {
    case 0:
      size = {};
      break;
    case 1:
      size.x *= 30;
      break;
    case 2:
      size *= 1e-6;
      break;
    case 3:
      corner *= std::ldexp(1.0, static_cast<int>(random.below(30)));
      break;
    case 4:
      corner = size = {};
      break;
    case 5:
      corner *= 1e-4, size *= 1e-4;
      break;
    default:
      break;
  }
  if (random.below(2) == 0) {
    corner = {std::floor(corner.x), std::floor(corner.y)};
    size = {std::floor(size.x), std::floor(size.y)};
  }
  return {origin + corner * scale, origin + (corner + size) * scale};
}

/// Fills and drains the index by turns, checking a query after each write.
void check_against_brute_force(BoxIndex& index, std::uint64_t seed, FunctionRef<void()> inspect) {
  constexpr std::array<Vec2, 4> kOrigins{{{0, 0}, {1e9, -1e9}, {-9e14, 9e14}, {0.1, 0}}};
  constexpr std::array<double, 3> kScales{1, 1e-7, 1024};
  constexpr double kFar = std::numeric_limits<double>::infinity();
  const Vec2 origin = kOrigins[seed % kOrigins.size()];
  const double scale = kScales[seed % kScales.size()];
  Random random(seed);
  Boxes model(400);
  index.clear();
  for (int write = 0; write < 4000; ++write) {
    const std::uint32_t item = random.below(400);
    std::optional<Aabb>& box = model[item];
    if (random.uniform() < (write / 1000 == 2 ? 0.98 : 0.15)) {
      box.reset();
      index.erase(item);
    } else {
      const bool nudge = box && random.below(2) == 0;
      box = nudge ? translated(*box, random.direction() * scale) : random_box(random, origin, scale);
      index.set(item, *box);
    }
    const Aabb query = write % 100 == 0 ? square_at({}, kFar) : random_box(random, origin, scale);
    ASSERT_EQ(found(index, query), found(model, query)) << "seed " << seed << ", write " << write;
    if (write % 20 == 0) inspect();
  }
  EXPECT_EQ(index.size(), found(model, square_at({}, kFar)).size());
}

TEST(BoxGrid, AgreesWithBruteForce) {
  BoxGrid grid;
  for (std::uint64_t seed = 0; seed < 12; ++seed) check_against_brute_force(grid, seed, [] {});
}

TEST(BoxQuadtree, AgreesWithBruteForceAndKeepsItsDepthLimit) {
  constexpr std::array<Pair, 6> kLimits{{{16, 32}, {1, 64}, {2, 4}, {4, 2}, {3, 1}, {8, 0}}};
  for (const Pair limits : kLimits) {
    BoxQuadtree tree(limits.a, limits.b);
    const auto inspect = [&] {
      std::size_t items = 0;
      tree.for_each_cell([&](const Aabb&, std::uint32_t depth, std::uint32_t count) {
        EXPECT_LE(depth, limits.b);
        items += count;
      });
      EXPECT_EQ(items, tree.size());
    };
    for (std::uint64_t seed = 0; seed < 6; ++seed) check_against_brute_force(tree, seed + limits.a, inspect);
  }
}

class BoxIndexCost : public testing::TestWithParam<Index> {
 protected:
  void add(const Aabb& box) { index_->set(static_cast<std::uint32_t>(index_->size()), box); }
  void scatter(int count, const Aabb& area, double radius) {
    for (int i = 0; i < count; ++i) add(square_at(random_.point_in(area), radius));
  }
  [[nodiscard]] std::size_t tests(const Aabb& box) const { return index_->count_tests(box); }
  [[nodiscard]] std::size_t mean_tests(const Aabb& area, double radius) {
    std::size_t sum = 0;
    for (int i = 0; i < 100; ++i) sum += tests(square_at(random_.point_in(area), radius));
    return sum / 100;
  }

 private:
  std::unique_ptr<BoxIndex> index_ = make_box_index(GetParam());
  Random random_{1};
};

constexpr Aabb kField{{0, 0}, {200, 200}};

TEST_P(BoxIndexCost, AnEmptyIndexLooksAtNothing) { EXPECT_EQ(tests(square_at({}, 1e15)), 0U); }

TEST_P(BoxIndexCost, BoxesOnASplitLineAreNotAllCompared) {
  for (int i = 0; i < 1000; ++i) add(square_at({2048, 4.0 * i + 2}, 1));
  std::size_t sum = 0;
  for (int i = 0; i < 1000; ++i) sum += tests(square_at({2048, 4.0 * i + 2}, 1));
  EXPECT_LT(sum, 499'500U / 10);
}

TEST_P(BoxIndexCost, AHugeQueryDoesNotWalkTheEmptyCells) {
  add(square_at({5, 5}, 1));
  add(square_at({-9e5, 9e5}, 1));
  add(square_at({0, 0}, 1e6));
  EXPECT_LE(tests(square_at({0, 0}, 1e6)), 3U);
}

TEST_P(BoxIndexCost, OutliersAndGiantsDoNotSlowTheRest) {
  add(square_at({1e15, 1e15}, 0.5));
  scatter(10'000, kField, 0.5);
  add(square_at({-1e15, 3}, 0.5));
  add(square_at({0, 0}, 1e12));
  EXPECT_LT(mean_tests(kField, 0.5), 80U);
}

TEST_P(BoxIndexCost, PointsAreIndexedLikeBoxes) {
  scatter(10'000, kField, 0);
  EXPECT_LT(mean_tests(kField, 2), 120U);
}

TEST_P(BoxIndexCost, ADenseKnotAmongSparseItemsIsStillDivided) {
  scatter(10'000, square_at({}, 1e7), 0.5);
  scatter(2'000, square_at({}, 45), 0.5);
  EXPECT_LT(mean_tests(square_at({}, 45), 0.5), 250U);
}

INSTANTIATE_TEST_SUITE_P(Both, BoxIndexCost, testing::Values(Index::kGrid, Index::kQuadtree),
                         [](const auto& test) { return test.param == Index::kGrid ? "Grid" : "Quadtree"; });

}  // namespace
}  // namespace jostle::detail
