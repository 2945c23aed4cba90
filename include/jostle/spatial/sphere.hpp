#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/spatial/nearest_points.hpp>
#include <span>
#include <vector>

// Places on the Earth, taken as a sphere. A place is a `Vec2` of longitude and latitude, in degrees. Every
// function here throws `Error` for a longitude beyond ±360 or a latitude beyond ±90. To find pairs of places,
// set `PairOptions::lon_lat`.

namespace jostle {

/// The Earth's mean radius, in metres.
inline constexpr double kEarthRadius = 6'371'008.8;
/// The largest magnitude of a longitude, in degrees.
inline constexpr double kMaxLongitude = 360;
/// The largest magnitude of a latitude, in degrees.
inline constexpr double kMaxLatitude = 90;

/// The great-circle distance between two places, in metres.
[[nodiscard]] double sphere_distance(Vec2 from, Vec2 to);
/// The unit vector, as (east, north), along which the shortest path from `from` to `to` starts. It is (1, 0)
/// if all directions are equally short.
[[nodiscard]] Vec2 sphere_direction(Vec2 from, Vec2 to);

/// Finds the places of `second` that are nearest to each place of `first`, as `nearest_points_between` does
/// in the plane. Distances are in metres. Throws `Error` for a negative `max_distance`, or for more than
/// `limits::kMaxPairs` results.
[[nodiscard]] std::vector<NearPoint> nearest_on_sphere(std::span<const Vec2> first,
                                                       std::span<const Vec2> second,
                                                       const NearestPointOptions& options = {});

}  // namespace jostle
