#include <jostle/spatial/sphere.hpp>

#include "spatial/sphere_point.hpp"

#include <cmath>
#include <numbers>

namespace jostle {
namespace {

// The cosine and sine. Whole turns are taken off exactly, so that 190 and -170 give the same bits.
Vec2 direction_of_degrees(double degrees) {
  constexpr double kHalfTurn = 180;
  if (std::abs(degrees) > kHalfTurn) degrees -= std::copysign(2 * kHalfTurn, degrees);
  return direction(degrees * (std::numbers::pi / kHalfTurn));
}

}  // namespace

detail::SpherePoint detail::sphere_point(Name name, Vec2 place) {
  if (!(std::abs(place.x) <= kMaxLongitude && std::abs(place.y) <= kMaxLatitude))
    reject(name, to_text(place), "be a longitude from -360 to 360 and a latitude from -90 to 90");
  const Vec2 around = direction_of_degrees(place.x);
  const Vec2 up = direction_of_degrees(place.y) * kEarthRadius;
  return {up.x * around.x, up.x * around.y, up.y};
}

std::vector<detail::SpherePoint> detail::sphere_points(const char* name, std::span<const Vec2> places) {
  check_count("the number of places", places.size(), limits::kMaxItems);
  std::vector<SpherePoint> points(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) points[i] = sphere_point({name, i}, places[i]);
  return points;
}

double detail::squared_chord_of_arc(double arc) {
  if (arc >= std::numbers::pi * kEarthRadius) return std::numeric_limits<double>::infinity();
  const double chord = 2 * kEarthRadius * direction(arc / (2 * kEarthRadius)).y;
  return chord * chord;
}

// Unlike the arc sine of the chord, this is as exact for opposite points as for near ones.
double detail::arc_between(const SpherePoint& a, const SpherePoint& b) {
  const SpherePoint opposite{-b[0], -b[1], -b[2]};
  return 2 * kEarthRadius * std::atan2(std::sqrt(squared_chord(a, b)), std::sqrt(squared_chord(a, opposite)));
}

double sphere_distance(Vec2 from, Vec2 to) {
  return detail::arc_between(detail::sphere_point("from", from), detail::sphere_point("to", to));
}

Vec2 sphere_direction(Vec2 from, Vec2 to) {
  const detail::SpherePoint a = detail::sphere_point("from", from);
  const detail::SpherePoint b = detail::sphere_point("to", to);
  const Vec2 around = direction_of_degrees(from.x);
  const Vec2 up = direction_of_degrees(from.y);
  const Vec2 level{b[0] - a[0], b[1] - a[1]};
  const Vec2 way{cross(around, level), up.x * (b[2] - a[2]) - up.y * dot(around, level)};
  return length(way) > 0 ? way / length(way) : Vec2{1, 0};
}

}  // namespace jostle
