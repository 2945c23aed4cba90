#include <jostle/core/limits.hpp>
#include <jostle/spatial/meetings.hpp>
#include <jostle/spatial/sphere.hpp>

#include "support/expect.hpp"

#include <numbers>
#include <vector>

// python/tests/test_contacts.py and test_lon_lat.py compare the same code with brute force.

namespace jostle {
namespace {

using ThingIds = std::vector<std::uint32_t>;

// Puts the things on one spot.
void gather(MeetingTracker& tracker, const ThingIds& ids) {
  tracker.add(ids, Circles{std::vector<Vec2>(ids.size()), std::vector<double>(ids.size(), 1)});
}

TEST(Meetings, OneIsReportedAsSoonAsItCannotGoOn) {
  MeetingTracker tracker({.tolerance = 2});
  for (const double time : {10, 11, 12, 13}) {
    EXPECT_TRUE(tracker.begin_frame(time).empty());
    if (time < 12) gather(tracker, {5, 3});
  }
  const std::span<const Meeting> ended = tracker.begin_frame(14);
  ASSERT_EQ(ended.size(), 1U);
  EXPECT_EQ(std::pair(ended[0].a, ended[0].b), std::pair(3U, 5U));
  EXPECT_EQ(std::tuple(ended[0].start, ended[0].end, ended[0].least_gap), std::tuple(10.0, 11.0, -2.0));
  EXPECT_TRUE(tracker.open().empty());
}

TEST(Meetings, ARefusedCallChangesNothing) {
  MeetingTracker tracker({});
  EXPECT_TRUE(fails_with("begin_frame must be called", [&] { gather(tracker, {1}); }));
  tracker.begin_frame(1);
  gather(tracker, {0});
  EXPECT_THROW(gather(tracker, {1, 2, 0}), RepeatedId);
  EXPECT_TRUE(fails_with("the number of ids", [&] { gather(tracker, {1, limits::kMaxItems}); }));
  EXPECT_TRUE(fails_with("time is 0, but must not be before 1", [&] { tracker.begin_frame(0); }));
  gather(tracker, {1, 2});
  EXPECT_EQ(tracker.finish().size(), 1U);
  EXPECT_TRUE(fails_with("tolerance is -1", [] { return MeetingTracker({.tolerance = -1}); }));
}

TEST(Meetings, ElapsedTimeIsWhatTheDecimalsSay) {
  // Each quotient is the double nearest to the decimal, as a reader of text would give.
  for (const double origin : {0.0, 1e3, 1.7e12}) {
    for (int first = 0; first < 300; ++first) {
      for (const int length : {1, 7, 40, 200, 12345})
        ASSERT_EQ(duration_between((origin + first) / 1000, (origin + first + length) / 1000),
                  length / 1000.0);
    }
  }
  EXPECT_EQ(duration_between(0, 3e-30), 3e-30);
}

TEST(Sphere, KnowsDistancesAndDirections) {
  const double degree = kEarthRadius * std::numbers::pi / 180;
  EXPECT_NEAR(sphere_distance({179.5, 0}, {-179.5, 0}), degree, 1e-6);
  EXPECT_NEAR(sphere_distance({10, 20}, {-170, -20}), 180 * degree, 1e-6);
  EXPECT_EQ(sphere_distance({10, 90}, {-77, 90}), 0);
  EXPECT_EQ(sphere_distance({190, 12}, {-170, 12}), 0);
  EXPECT_NEAR(sphere_direction({179.5, 0}, {-179.5, 0}).x, 1, 1e-12);
  EXPECT_NEAR(sphere_direction({30, 80}, {-150, 80}).y, 1, 1e-12);
  EXPECT_TRUE(fails_with("latitude from -90 to 90", [] { return sphere_distance({0, 91}, {}); }));
  EXPECT_TRUE(fails_with("boxes", [] { return find_pairs(std::vector<Aabb>(1), {.lon_lat = true}); }));
}

}  // namespace
}  // namespace jostle
