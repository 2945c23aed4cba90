#include <jostle/core/random.hpp>
#include <jostle/geometry/collide.hpp>
#include <jostle/spatial/hash_grid.hpp>
#include <jostle/spatial/quadtree.hpp>

#include "support/expect.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

// How many tests a search makes is checked in box_index_test.cpp.

namespace jostle {
namespace {

using Ids = std::vector<IndexItemId>;
using IdPairs = std::vector<IndexItemPair>;

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

class EitherIndex : public testing::TestWithParam<bool> {
 private:
  HashGrid grid_;
  Quadtree tree_{{.max_items = 8, .max_depth = 8}};

 protected:
  SpatialIndex& index = GetParam() ? static_cast<SpatialIndex&>(tree_) : grid_;
};

TEST_P(EitherIndex, FindsPairsOnEitherSideOfTheOrigin) {
  for (const Vec2 shift : {Vec2{}, Vec2{100, 100}}) {
    index.clear();
    const IndexItemId a = index.insert(Circle{1}, {shift});
    const IndexItemId b = index.insert(Circle{1}, {shift + Vec2{1, 0}});
    const IndexItemId c = index.insert(Circle{2}, {shift + Vec2{-11, -1}});
    const IndexItemId d = index.insert(Circle{2}, {shift + Vec2{-8, -1}});
    ASSERT_EQ(index.pairs(), (IdPairs{{a, b}, {c, d}}));
    for (const auto [first, second] : index.pairs()) {
      const IndexItem& one = index.item(first);
      const IndexItem& other = index.item(second);
      EXPECT_EQ(distance(one.shape, one.pose, other.shape, other.pose).gap, -1);
    }
  }
}

TEST_P(EitherIndex, TouchingCountsOnlyWithWithin) {
  const IndexItemId a = index.insert(Circle{1}, {{1, 1}});
  const IndexItemId b = index.insert(Circle{1}, {{3, 1}});
  EXPECT_EQ(index.pairs(), IdPairs{});
  EXPECT_EQ(index.pairs(0), (IdPairs{{a, b}}));
}

TEST_P(EitherIndex, QueriesLeaveAnEmptyIndexEmpty) {
  for (int i = 0; i < 1000; ++i) EXPECT_EQ(index.overlapping(Circle{5}, {{i * 10.0, 0}}), Ids{});
  EXPECT_TRUE(index.empty());
  EXPECT_EQ(index.begin(), index.end());
}

TEST_P(EitherIndex, AMovedItemAndItsNewNeighbourFindEachOther) {
  const IndexItemId a = index.insert(Circle{2}, {{5, 5}});
  const IndexItemId b = index.insert(Circle{2}, {{25, 5}});
  EXPECT_EQ(index.colliding_with(a), Ids{});
  index.move(a, {{24, 5}});
  EXPECT_EQ(index.colliding_with(a), Ids{b});
  EXPECT_EQ(index.colliding_with(b), Ids{a});
}

TEST_P(EitherIndex, APileGivesEveryPair) {
  for (int i = 0; i < 100; ++i) index.insert(Circle{1}, {{3, 3}});
  EXPECT_EQ(index.pairs().size(), 4950U);
}

TEST_P(EitherIndex, LargeBoxesGiveEachPairOnce) {
  for (int i = 0; i < 20; ++i) index.insert(Box{1022, 1022}, {{512, 512}});
  EXPECT_EQ(index.pairs().size(), 190U);
}

TEST_P(EitherIndex, CirclesOnASplitLineMakeNoPairs) {
  for (int i = 0; i < 1000; ++i) index.insert(Circle{1}, {{2048, 4.0 * i + 2}});
  EXPECT_EQ(index.pairs(), IdPairs{});
  EXPECT_EQ(index.pairs(2).size(), 999U);
}

TEST_P(EitherIndex, ASegmentOnABorderIsFoundOnceBeforeAndAfterASplit) {
  const IndexItemId segment = index.insert(Capsule{{4, 64}, {12, 64}, 0}, {});
  EXPECT_EQ(index.overlapping(Box{16, 8}, {{8, 64}}), Ids{segment});
  for (int i = 0; i < 40; ++i) index.insert(Circle{1}, {{30, 3.0 * i + 2}});
  EXPECT_EQ(index.overlapping(Box{16, 8}, {{8, 64}}), Ids{segment});
}

TEST_P(EitherIndex, AGiantMeetsADwarf) {
  const IndexItemId giant = index.insert(Circle{1e6}, {});
  const IndexItemId dwarf = index.insert(Circle{1}, {{5, 5}});
  EXPECT_EQ(index.pairs(), (IdPairs{{giant, dwarf}}));
}

TEST_P(EitherIndex, RemovingAMovedItemLeavesNothing) {
  const IndexItemId id = index.insert(Box{1, 1}, {{0.5, 0.5}});
  index.move(id, {{90.5, 90.5}});
  EXPECT_TRUE(index.remove(id));
  EXPECT_FALSE(index.remove(id));
  EXPECT_TRUE(index.empty());
  EXPECT_EQ(index.overlapping(Box{400, 400}, {}), Ids{});
}

TEST_P(EitherIndex, AnOldIdNeverNamesANewItem) {
  const IndexItemId removed = index.insert(Circle{1}, {});
  index.remove(removed);
  const IndexItemId cleared = index.insert(Circle{1}, {});
  index.clear();
  const IndexItemId alive = index.insert(Circle{1}, {}, 7);
  for (const IndexItemId stale : {removed, cleared, IndexItemId{}, IndexItemId{99, 1}}) {
    EXPECT_FALSE(index.contains(stale));
    EXPECT_FALSE(index.remove(stale));
    EXPECT_TRUE(fails_with("id is", [&] { index.move(stale, {}); }));
    EXPECT_TRUE(fails_with("id is", [&] { return index.colliding_with(stale); }));
  }
  EXPECT_EQ(index.item(alive).tag, 7U);
}

TEST_P(EitherIndex, BadInputIsNamedAndChangesNothing) {
  const IndexItemId id = index.insert(Circle{1}, {{2, 3}});
  EXPECT_TRUE(fails_with("pose.position is (NaN, 0)", [&] { index.insert(Circle{1}, {{kNaN, 0}}); }));
  EXPECT_TRUE(fails_with("pose.position is (1e+30, 0)", [&] { index.insert(Circle{1}, {{1e30, 0}}); }));
  EXPECT_TRUE(fails_with("pose.angle is NaN", [&] { index.move(id, {{50, 50}, kNaN}); }));
  EXPECT_TRUE(fails_with("pose.position", [&] { return index.overlapping(Circle{1}, {{0, kNaN}}); }));
  EXPECT_TRUE(fails_with("within is -1", [&] { return index.pairs(-1); }));
  EXPECT_TRUE(fails_with("within is NaN", [&] { return index.colliding_with(id, kNaN); }));
  EXPECT_EQ(index.size(), 1U);
  EXPECT_EQ(index.item(id).pose, (Pose{{2, 3}}));
  EXPECT_EQ(index.overlapping(Circle{1}, {{2, 3}}), Ids{id});
}

IndexItem random_item(Random& random, Vec2 origin) {
  const double size = std::ldexp(random.uniform(1, 2), static_cast<int>(random.below(9)) - 5);
  const std::vector<Shape> shapes{Circle{size}, Circle{0}, Box{size, 2}, Capsule{{1, 0}, {size, 3}, size / 8},
                                  ConvexPolygon({{0, 0}, {size, 0}, {0, size}})};
  const Vec2 position = origin + random.point_in({{-25, -25}, {25, 25}});
  return {{}, shapes[random.below(5)], {position, random.uniform(-4, 4)}, random.next()};
}

using Model = std::map<IndexItemId, IndexItem>;

bool meet(const IndexItem& a, const IndexItem& b, std::optional<double> within) {
  if (within) return distance(a.shape, a.pose, b.shape, b.pose).gap <= *within;
  return collide(a.shape, a.pose, b.shape, b.pose).has_value();
}

Ids partners(const Model& model, const IndexItem& item, std::optional<double> within) {
  Ids found;
  for (const auto& [id, other] : model) {
    if (id != item.id && meet(item, other, within)) found.push_back(id);
  }
  return found;
}

void expect_same(const SpatialIndex& index, const Model& model, std::optional<double> within) {
  ASSERT_EQ(index.size(), model.size());
  IdPairs pairs;
  for (const IndexItem& item : index) {
    const IndexItem& expected = model.at(item.id);
    EXPECT_TRUE(item.shape == expected.shape && item.pose == expected.pose && item.tag == expected.tag);
    const Ids others = partners(model, expected, within);
    EXPECT_EQ(index.colliding_with(item.id, within), others);
    for (const IndexItemId other : others) {
      if (item.id < other) pairs.push_back({item.id, other});
    }
  }
  std::sort(pairs.begin(), pairs.end());
  EXPECT_EQ(index.pairs(within), pairs);
}

void write_at_random(SpatialIndex& index, Model& model, Random& random, Vec2 origin) {
  IndexItem item = random_item(random, origin);
  const std::uint32_t action = model.empty() ? 0 : random.below(5);
  if (action < 2) {
    item.id = index.insert(item.shape, item.pose, item.tag);
    EXPECT_TRUE(model.emplace(item.id, item).second);
    return;
  }
  const auto chosen = std::next(model.begin(), random.below(static_cast<std::uint32_t>(model.size())));
  if (action < 4) {
    index.move(chosen->first, item.pose);
    chosen->second.pose = item.pose;
  } else {
    EXPECT_TRUE(index.remove(chosen->first));
    model.erase(chosen);
  }
}

TEST_P(EitherIndex, AgreesWithBruteForce) {
  Random random(3);
  for (const Vec2 origin : {Vec2{}, Vec2{1e9, -1e9}, Vec2{-9e14, 9e14}}) {
    index.clear();
    Model model;
    for (int write = 1; write <= 500; ++write) {
      write_at_random(index, model, random, origin);
      const auto within = write % 2 == 0 ? std::optional(random.uniform(0, 3)) : std::nullopt;
      const IndexItem probe = random_item(random, origin);
      ASSERT_EQ(index.overlapping(probe.shape, probe.pose, within), partners(model, probe, within));
      if (write % 125 == 0) expect_same(index, model, within);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Both, EitherIndex, testing::Bool(),
                         [](const auto& test) { return test.param ? "Quadtree" : "HashGrid"; });

std::size_t fullest_cell(const Quadtree& tree) {
  return std::ranges::max(tree.cells(), {}, &QuadtreeCell::item_count).item_count;
}

TEST(Quadtree, RejectsBadLimits) {
  EXPECT_TRUE(fails_with("max_items is 0", [] { return Quadtree({.max_items = 0}); }));
  EXPECT_TRUE(fails_with("max_depth is -1", [] { return Quadtree({.max_depth = -1}); }));
  EXPECT_TRUE(fails_with("max_depth is 65", [] { return Quadtree({.max_depth = 65}); }));
}

TEST(Quadtree, StoresALargeItemOnce) {
  Quadtree tree({.max_items = 8, .max_depth = 8});
  for (int i = 0; i < 20; ++i) tree.insert(Box{1022, 1022}, {{512, 512}});
  const std::vector<QuadtreeCell> cells = tree.cells();
  ASSERT_EQ(cells.size(), 2U);
  EXPECT_EQ(cells[0].item_count, 0U);
  EXPECT_EQ(cells[1].item_count, 20U);
  EXPECT_EQ(cells[1].box, (Aabb{{0, 0}, {1024, 1024}}));
}

TEST(Quadtree, NeitherStraddlersNorAnOutlierCrowdACell) {
  Quadtree tree({.max_items = 8, .max_depth = 10});
  tree.insert(Circle{1}, {{1e15, 1e15}});
  for (int i = 0; i < 1000; ++i) tree.insert(Circle{1}, {{2048, 4.0 * i + 2}});
  EXPECT_LE(fullest_cell(tree), 8U);
}

TEST(Quadtree, SplitsPastItsLimitAndMergesAgain) {
  Quadtree tree({.max_items = 4});
  const auto add = [&] { tree.insert(Circle{1}, {{5.0 * static_cast<double>(tree.size()), 9}}); };
  while (tree.size() < 4) add();
  EXPECT_EQ(tree.cells().size(), 1U);
  add();
  EXPECT_LE(fullest_cell(tree), 4U);
  while (tree.size() < 100) add();
  while (tree.size() > 2) tree.remove(tree.begin()->id);
  EXPECT_EQ(tree.cells().size(), 1U);
  tree.clear();
  EXPECT_EQ(tree.overlapping(Circle{1e3}, {}), Ids{});
  EXPECT_TRUE(tree.cells().empty());
}

TEST(Quadtree, CanBeMoved) {
  Quadtree first;
  const IndexItemId id = first.insert(Circle{1}, {});
  Quadtree second;
  second = std::move(first);
  EXPECT_EQ(second.overlapping(Circle{1}, {}), Ids{id});
}

}  // namespace
}  // namespace jostle
