#pragma once

#include <jostle/core/executor.hpp>
#include <jostle/core/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

// Places on the Earth, taken as a sphere. A place is a `Vec2` of longitude and latitude, in degrees. Every
// function here throws `Error` for a longitude beyond ±360 or a latitude beyond ±90. To find pairs of places,
// set `PairOptions::lon_lat`.

namespace jostle {

/// The Earth's mean radius, in metres.
inline constexpr double kEarthRadius = 6'371'008.8;
inline constexpr double kMaxLongitude = 360;
inline constexpr double kMaxLatitude = 90;

/// The length of the shortest way between two places, in metres.
[[nodiscard]] double sphere_distance(Vec2 from, Vec2 to);
/// The unit vector along which that way starts, as (east, north). It is (1, 0) if any way is as short.
[[nodiscard]] Vec2 sphere_direction(Vec2 from, Vec2 to);

/// A place that is near a query. Both are positions in the input.
struct SphereNeighbor {
  std::uint32_t query = 0;
  std::uint32_t place = 0;
  double distance = 0;
};

/// The `count` places that are nearest to each query and at most `max_distance` metres from it, in order of
/// query, distance and place. Also throws for a negative distance, or more than `limits::kMaxPairs` results.
[[nodiscard]] std::vector<SphereNeighbor> nearest_on_sphere(
    std::span<const Vec2> queries, std::span<const Vec2> places, std::size_t count, Executor& executor,
    double max_distance = std::numeric_limits<double>::infinity());

}  // namespace jostle
