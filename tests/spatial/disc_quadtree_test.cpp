#include "spatial/disc_quadtree.hpp"

#include <jostle/core/random.hpp>

#include "support/expect.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace jostle::detail {
namespace {

using Pairs = std::vector<Pair>;

constexpr std::array<Proximity, 3> kProximities{{{0, false}, {0, true}, {0.7, true}}};

struct Discs {
  std::vector<Vec2> centers;
  std::vector<double> radii;

  void add(Vec2 center, double radius) {
    centers.push_back(center);
    radii.push_back(radius);
  }
  [[nodiscard]] Circles view() const { return {centers, radii}; }
};

/// Mixed sizes, a lattice of exact touches, a pile, and knots inside knots that one key cannot tell apart.
Discs awkward_discs(std::uint64_t seed, std::uint32_t count, Vec2 origin) {
  Random random(seed);
  Discs discs;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec2 point = random.point_in({{-150, -150}, {150, 150}});
    switch (random.below(40)) {
      case 0:
        discs.add(origin, 0);
        break;
      case 1:
        discs.add(origin + point * 1e-9, 1e-8);
        break;
      case 2:
        discs.add(point * 1e-320, 0);
        break;
      case 3:
        discs.add(point * 6e12, i % 16 == 0 ? 3e14 : 1);
        break;
      case 4:
      case 5:
        discs.add(origin + Vec2{std::floor(point.x / 16), std::floor(point.y / 16)}, 0.5);
        break;
      default:
        discs.add(origin + point, std::min(50.0, 0.5 / std::sqrt(random.uniform())));
    }
  }
  return discs;
}

template <class Search>
Pairs collect(const Search& search) {
  Pairs pairs;
  const auto receive = [&](std::span<Pair> batch) { pairs.insert(pairs.end(), batch.begin(), batch.end()); };
  PairBuffer out(receive);
  search(out);
  out.flush();
  return pairs;
}

Pairs pairs_of_places(const DiscQuadtree& tree) {
  return collect([&](PairBuffer& out) {
    for (std::size_t task = 0; task < tree.task_count(); ++task) tree.find_pairs(task, out);
  });
}

Pairs sorted_pairs(const DiscQuadtree& tree) {
  Pairs pairs = pairs_of_places(tree);
  for (Pair& pair : pairs) {
    const auto [a, b] = std::minmax(tree.order()[pair.a], tree.order()[pair.b]);
    pair = {a, b};
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

Pairs brute_force(const Discs& discs, Proximity proximity) {
  Pairs pairs;
  for (std::uint32_t a = 0; a < discs.radii.size(); ++a) {
    for (std::uint32_t b = a + 1; b < discs.radii.size(); ++b) {
      const Vec2 offset = discs.centers[b] - discs.centers[a];
      if (proximity.accepts(offset, discs.radii[a], discs.radii[b])) pairs.push_back({a, b});
    }
  }
  return pairs;
}

TEST(DiscQuadtree, AgreesWithBruteForceWhenRebuilt) {
  const auto executor = make_executor(2);
  DiscQuadtree tree;
  for (const std::uint32_t count : {4500U, 0U, 1U, 64U, 65U, 900U}) {
    for (const Vec2 origin : {Vec2{}, Vec2{-9e14, 1e9}}) {
      const Discs discs = awkward_discs(count, count, origin);
      for (const Proximity proximity : kProximities) {
        tree.build(discs.view(), proximity, *executor);
        ASSERT_EQ(tree.order().size(), count);
        EXPECT_TRUE(sorted_pairs(tree) == brute_force(discs, proximity)) << count << " discs at " << origin;
      }
    }
  }
}

TEST(DiscQuadtree, ProbesAndQueriesAgreeWithBruteForce) {
  const Discs discs = awkward_discs(1, 2000, {});
  const Discs probes = awkward_discs(2, 100, {});
  DiscQuadtree tree;
  for (const Proximity proximity : kProximities) {
    tree.build(discs.view(), proximity, *make_executor(1));
    for (std::uint32_t label = 0; label < probes.radii.size(); ++label) {
      const Vec2 center = probes.centers[label];
      const double radius = probes.radii[label];
      const Aabb box = expanded({center, center}, radius);
      Pairs paired;
      Pairs touched;
      for (std::uint32_t place = 0; place < discs.radii.size(); ++place) {
        const Vec2 other = discs.centers[tree.order()[place]];
        const double other_radius = discs.radii[tree.order()[place]];
        if (proximity.accepts(other - center, radius, other_radius)) paired.push_back({label, place});
        if (touches(expanded({other, other}, other_radius), box)) touched.push_back({label, place});
      }
      EXPECT_EQ(collect([&](PairBuffer& out) { tree.probe(center, radius, label, out); }), paired);
      EXPECT_EQ(collect([&](PairBuffer& out) {
                  tree.query(box, [&](std::uint32_t place) { out.push({label, place}); });
                }),
                touched);
    }
  }
}

TEST(DiscQuadtree, TheOrderOfPairsIgnoresThreadsAndVectorWidth) {
  const Discs discs = awkward_discs(5, 6000, {});
  DiscQuadtree tree;
  tree.build(discs.view(), kProximities[1], *make_executor(1));
  const Pairs expected = pairs_of_places(tree);
  tree.build(discs.view(), kProximities[1], *make_executor(3));
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(pairs_of_places(tree) == expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(DiscQuadtree, APileOfPointsAndAnOutlierAreStillDivided) {
  Discs discs;
  for (int i = 0; i < 200'000; ++i) discs.add({3, 3}, 0);
  discs.add({1e15, -1e15}, 0);
  discs.add({3, 3.5}, 1);
  DiscQuadtree tree;
  tree.build(discs.view(), {}, *make_executor(1));
  EXPECT_GT(tree.task_count(), 40U);
  EXPECT_EQ(pairs_of_places(tree).size(), 200'000U);
}

TEST(DiscQuadtree, BadInputIsNamedAndChangesNothing) {
  const auto executor = make_executor(1);
  DiscQuadtree tree;
  const auto build = [&](const Discs& discs) { tree.build(discs.view(), {}, *executor); };
  build({{{0, 0}, {1, 0}}, {1, 8e15}});
  EXPECT_TRUE(fails_with("centers[1] is (NaN, 0)", [&] { build({{{0, 0}, {std::nan(""), 0}}, {1, 1}}); }));
  EXPECT_TRUE(fails_with("centers[0] is (1e+30, 0)", [&] { build({{{1e30, 0}}, {1}}); }));
  EXPECT_TRUE(fails_with("radii[0] is -1", [&] { build({{{0, 0}}, {-1}}); }));
  EXPECT_TRUE(fails_with("radii[0] is 9e+15", [&] { build({{{0, 0}}, {9e15}}); }));
  EXPECT_TRUE(fails_with("radii has 2", [&] { build({{{0, 0}}, {1, 1}}); }));
  EXPECT_EQ(sorted_pairs(tree), (Pairs{{0, 1}}));
}

}  // namespace
}  // namespace jostle::detail
