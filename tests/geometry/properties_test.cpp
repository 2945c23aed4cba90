#include <jostle/geometry/collide.hpp>

#include "geometry/hull_pair.hpp"
#include "geometry/reference.hpp"
#include "geometry/trials.hpp"
#include "support/expect.hpp"

#include <gtest/gtest.h>

#include <array>
#include <string>
#include <tuple>

namespace jostle {
namespace {

using reference::Solid;

/// A trial, with its shapes in the reference's form.
struct Case : Trial {
  Case(Layout layout, double scale, std::uint32_t seed)
      : Trial(TrialMaker(layout, scale, seed).make()),
        solid_a(reference::solid(a, pose_a)),
        solid_b(reference::solid(b, pose_b)),
        tolerance(1e-9 * scale) {}

  [[nodiscard]] detail::Approach approach() const {
    return detail::approach(detail::ShapeHull(a, pose_a.angle).view(),
                            detail::ShapeHull(b, pose_b.angle).view(), pose_b.position - pose_a.position,
                            displacement);
  }
  [[nodiscard]] Solid a_at(double t) const { return reference::moved(solid_a, displacement * t); }

  Solid solid_a;
  Solid solid_b;
  double tolerance;
};

void check_distance(const Case& c) {
  const Distance found = distance(c.a, c.pose_a, c.b, c.pose_b);
  EXPECT_NEAR(found.gap, reference::gap(c.solid_a, c.solid_b), c.tolerance);
  EXPECT_NEAR(length(found.normal), 1, 1e-14);
  EXPECT_NEAR(reference::gap_along(c.solid_a, c.solid_b, found.normal), found.gap, c.tolerance);
  EXPECT_NEAR(reference::gap(c.solid_a, found.point_a), 0, c.tolerance);
  EXPECT_NEAR(reference::gap(c.solid_b, found.point_b), 0, c.tolerance);
}

void check_contact(const Case& c) {
  const Distance apart = distance(c.a, c.pose_a, c.b, c.pose_b);
  const std::optional<Contact> contact = collide(c.a, c.pose_a, c.b, c.pose_b);
  ASSERT_EQ(contact.has_value(), apart.gap < 0);
  if (!contact) return;
  const Solid pushed = reference::moved(c.solid_b, contact->normal * contact->depth);
  EXPECT_NEAR(reference::gap(c.solid_a, pushed), 0, c.tolerance);
  EXPECT_TRUE(is_near(contact->point, (apart.point_a + apart.point_b) / 2, c.tolerance));
}

void check_swap(const Case& c) {
  const Distance forward = distance(c.a, c.pose_a, c.b, c.pose_b);
  const Distance backward = distance(c.b, c.pose_b, c.a, c.pose_a);
  EXPECT_NEAR(forward.gap, backward.gap, c.tolerance);
  if (is_near(forward.normal, -backward.normal)) return;
  // Only a pair that can part equally well both ways may give the same normal in both orders.
  EXPECT_TRUE(is_near(forward.normal, backward.normal));
  EXPECT_NEAR(reference::gap_along(c.solid_a, c.solid_b, -forward.normal), forward.gap, c.tolerance);
}

void check_approach_plane(const Case& c) {
  const detail::Approach found = c.approach();
  const double closing = dot(found.normal, c.displacement);
  EXPECT_NEAR(length(found.normal), 1, 1e-14);
  EXPECT_TRUE(found.t >= 0 && found.t <= 1) << found.t;
  EXPECT_NEAR(reference::gap_along(c.solid_a, c.solid_b, found.normal), found.gap, c.tolerance);
  EXPECT_NEAR(reference::gap(c.a_at(found.t), c.solid_b), found.gap - found.t * closing, c.tolerance);
  EXPECT_EQ(found.gap < 0, collide(c.a, c.pose_a, c.b, c.pose_b).has_value());
  if (found.gap < 0) {
    EXPECT_TRUE(found.hit && found.t == 0);
  } else if (found.hit) {
    EXPECT_GT(closing, 0);
    EXPECT_NEAR(found.gap, found.t * closing, c.tolerance);
  } else {
    EXPECT_GE(found.gap - closing, -c.tolerance);
    EXPECT_NEAR(reference::least_gap(c.solid_a, c.solid_b, c.displacement), found.gap - found.t * closing,
                c.tolerance);
  }
}

void check_sweep(const Case& c) {
  const std::optional<Hit> hit = shape_cast(c.a, c.pose_a, c.displacement, c.b, c.pose_b);
  if (!hit) {
    EXPECT_GE(reference::least_gap(c.solid_a, c.solid_b, c.displacement), -c.tolerance);
    return;
  }
  const double start_gap = reference::gap(c.solid_a, c.solid_b);
  EXPECT_NEAR(reference::gap(c.solid_b, hit->point), 0, c.tolerance);
  EXPECT_NEAR(reference::gap_along(c.solid_b, c.a_at(hit->t), hit->normal), std::min(start_gap, 0.0),
              c.tolerance);
  if (hit->started_inside) {
    EXPECT_EQ(hit->t, 0);
    EXPECT_LE(start_gap, c.tolerance);
  } else {
    EXPECT_LT(dot(hit->normal, c.displacement), 0);
    EXPECT_NEAR(reference::gap(c.a_at(hit->t), hit->point), 0, c.tolerance);
  }
}

void check_ray(const Case& c) {
  const Vec2 from = c.pose_a.position;
  const std::optional<Hit> hit = raycast(from, from + c.displacement, c.b, c.pose_b);
  const double start_gap = reference::gap(c.solid_b, from);
  if (!hit) {
    EXPECT_GE(reference::least_gap({{from}, 0}, c.solid_b, c.displacement), -c.tolerance);
    return;
  }
  EXPECT_TRUE(is_near(hit->point, from + c.displacement * hit->t, c.tolerance));
  EXPECT_NEAR(reference::gap(c.solid_b, hit->point), std::min(start_gap, 0.0), c.tolerance);
  EXPECT_NEAR(reference::gap_along(c.solid_b, {{hit->point}, 0}, hit->normal), std::min(start_gap, 0.0),
              c.tolerance);
  EXPECT_LE(hit->started_inside ? start_gap : dot(hit->normal, c.displacement), c.tolerance);
}

/// Whether nothing can be strictly inside the pair's overlap: no skins, and all edges along one line.
bool is_flat(const Case& c) {
  std::vector<Vec2> spans;
  for (const Solid* solid : {&c.solid_a, &c.solid_b}) {
    for (const Vec2 point : solid->points) spans.push_back(point - solid->points[0]);
  }
  double area = c.solid_a.radius + c.solid_b.radius;
  for (const Vec2 u : spans) {
    for (const Vec2 v : spans) area = std::max(area, cross(u, v));
  }
  return area < c.tolerance;
}

/// On whole numbers nothing is left to rounding, so touching, grazing and sliding have one right answer.
void check_exact_touching(const Case& c) {
  const bool overlaps = reference::gap(c.solid_a, c.solid_b) < -c.tolerance;
  EXPECT_EQ(collide(c.a, c.pose_a, c.b, c.pose_b).has_value(), overlaps);
  const detail::Approach found = c.approach();
  if (found.hit && !overlaps && !is_flat(c)) {
    EXPECT_LT(reference::least_gap(c.a_at(found.t), c.solid_b, c.displacement), -c.tolerance);
  }
  const Vec2 from = c.pose_a.position;
  const bool ray_touches = reference::least_gap({{from}, 0}, c.solid_b, c.displacement * 0.99) < c.tolerance;
  if (ray_touches && reference::gap(c.solid_b, from) > c.tolerance) {
    EXPECT_TRUE(raycast(from, from + c.displacement, c.b, c.pose_b));
  }
}

/// Seeds whose pairs graze, tie or lie in line to within rounding, which few do.
constexpr std::array<std::uint32_t, 12> kRareSeeds{1656,  4886,  14517, 20224, 23374, 30518,
                                                   31726, 44264, 47311, 59121, 60145, 63057};

void for_seeds(std::uint32_t count, Layout layout, double scale, void (*check)(const Case&)) {
  std::vector<std::uint32_t> seeds(kRareSeeds.begin(), kRareSeeds.end());
  for (std::uint32_t seed = 0; seed < count; ++seed) seeds.push_back(seed);
  for (const std::uint32_t seed : seeds) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    check(Case(layout, scale, seed));
    if (testing::Test::HasFailure()) return;
  }
}

class EveryPair : public testing::TestWithParam<std::tuple<Layout, double>> {
 protected:
  static void run(void (*check)(const Case&)) {
    for_seeds(1600, std::get<Layout>(GetParam()), std::get<double>(GetParam()), check);
  }
};

TEST_P(EveryPair, DistanceMatchesTheReference) { run(check_distance); }
TEST_P(EveryPair, ContactEndsTheOverlap) { run(check_contact); }
TEST_P(EveryPair, SwappingNegatesTheNormal) { run(check_swap); }
TEST_P(EveryPair, ApproachPlaneIsCrossedOnlyByAHit) { run(check_approach_plane); }
TEST_P(EveryPair, SweepStopsAtFirstTouch) { run(check_sweep); }
TEST_P(EveryPair, RayStopsAtTheSurface) { run(check_ray); }

std::string case_name(const testing::TestParamInfo<EveryPair::ParamType>& info) {
  const auto [layout, scale] = info.param;
  const std::array<std::string, 3> layouts{"Scattered", "Lattice", "Aligned"};
  return layouts.at(static_cast<std::size_t>(layout)) + (scale < 1 ? "Tiny" : "") + (scale > 1 ? "Huge" : "");
}

INSTANTIATE_TEST_SUITE_P(Seeded, EveryPair,
                         testing::Combine(testing::Values(Layout::kScattered, Layout::kLattice,
                                                          Layout::kAligned),
                                          testing::Values(1e-6, 1.0, 1e9)),
                         case_name);

TEST(WholeNumbers, TouchingAndGrazingAreExact) { for_seeds(8000, Layout::kLattice, 1, check_exact_touching); }

}  // namespace
}  // namespace jostle
