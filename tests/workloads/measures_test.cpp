#include "workloads/hit_audit.hpp"
#include "workloads/quality.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

namespace jostle::workloads {
namespace {

constexpr Aabb kWalls{{-10, -10}, {10, 10}};

TEST(Quality, MeasuresTheOverlapOfEachForm) {
  const Figure circle{Form::kCircle, 0.5};
  const Figure box{Form::kBox, std::numbers::sqrt2};
  const Figure hexagon{Form::kHexagon, 1};
  EXPECT_NEAR(overlap_depth(circle, circle, {0.48, 0.64}), 0.2, 1e-12);
  EXPECT_NEAR(overlap_depth(box, box, {1.9, 1.5}), 0.1, 1e-12);
  EXPECT_LE(overlap_depth(box, box, {2.1, 0}), 0);
  EXPECT_NEAR(overlap_depth(circle, box, {1.24, 1.32}), 0.1, 1e-12);
  EXPECT_NEAR(overlap_depth(box, hexagon, {1.9, 0}), 0.1, 1e-12);
  EXPECT_NEAR(overlap_depth(hexagon, hexagon, {0, 1.5}), std::numbers::sqrt3 - 1.5, 1e-12);
}

TEST(Quality, SeesOverlapEscapesAndSpeed) {
  const Crowd crowd{.walls = kWalls, .figures = std::vector<Figure>(4)};
  const Quality quality = measure_quality(
      crowd,
      {.positions = {{-0.4, 0}, {0.35, 0}, {11, 0}, {std::nan(""), 0}}, .velocities = {{6, 8}, {}, {}, {}}});
  EXPECT_NEAR(quality.overlap_p99, 0.25, 1e-12);
  EXPECT_NEAR(quality.overlap_max, 0.25, 1e-12);
  EXPECT_EQ(quality.outside, 2U);
  EXPECT_NEAR(quality.rms_speed, 5, 1e-12);
}

/// A bullet flies from x = 4 to the wall at x = 10 and back to 6. It passes through body 0, and by body 1.
HitTally audit_flight(const std::vector<Pair>& hits_at_first_pass) {
  const Motion bodies{.positions = {{7, 0.54}, {7, -0.56}}};
  const auto frame = [&](double x, double speed) { return Frame{bodies, {{{x, 0}}, {{speed, 0}}}}; };
  HitAudit audit(kWalls);
  audit.add_step(frame(4, 120), frame(6, 120), {});
  audit.add_step(frame(6, 120), frame(8, 120), hits_at_first_pass);
  audit.add_step(frame(8, 120), frame(9.9, -120), {});
  audit.add_step(frame(9.9, -120), frame(7.9, -120), {});
  audit.add_step(frame(7.9, -120), frame(5.9, -120), std::vector<Pair>{{0, 0}});
  return audit.tally();
}

TEST(HitAudit, PassesTheRightHits) {
  const HitTally tally = audit_flight({{0, 0}});
  EXPECT_EQ(tally.expected, 2U);
  EXPECT_EQ(tally.missed, 0U);
  EXPECT_EQ(tally.invented, 0U);
}

TEST(HitAudit, CountsMissedAndInventedHits) {
  const HitTally tally = audit_flight({{0, 1}});
  EXPECT_EQ(tally.missed, 1U);
  EXPECT_NEAR(tally.deepest_miss, 0.01, 1e-12);
  EXPECT_EQ(tally.invented, 1U);
}

}  // namespace
}  // namespace jostle::workloads
