#include <jostle/core/vec2.hpp>

#include "core/direction_kernels.hpp"
#include "core/turned.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <numbers>

static_assert(FLT_EVAL_METHOD == 0,
              "extra precision changes results; on x86, compile with -msse2 -mfpmath=sse");

namespace jostle {
namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;

/// An angle as whole quarter turns, and a rest of up to an eighth of a turn either way.
struct ReducedAngle {
  double rest = 0;
  int quarters = 0;
};

/// The rest is exact, so it has the same bits in every C library.
ReducedAngle exact_remainder(double angle) {
  // Each half of a quarter turn's bits has an exact product with a whole number below this.
  constexpr double kMostQuarters = 0x1p24;
  constexpr double kHighHalf = 0x1.921fb5p+0;
  constexpr double kLowHalf = kQuarterTurn - kHighHalf;
  constexpr double kNearlyAnEighth = 0.4999 * kQuarterTurn;
  ReducedAngle reduced;
  if (std::abs(angle) < kMostQuarters) {
    reduced.quarters = static_cast<int>(angle * (1 / kQuarterTurn) + std::copysign(0.5, angle));
    reduced.rest = (angle - reduced.quarters * kHighHalf) - reduced.quarters * kLowHalf;
    if (std::abs(reduced.rest) < kNearlyAnEighth) return reduced;
  }
  reduced.rest = std::remquo(angle, kQuarterTurn, &reduced.quarters);
  return reduced;
}

inline ReducedAngle reduce(double angle) {
  ReducedAngle reduced = exact_remainder(angle);
  // Right angles computed as 270 * pi / 180 are off by a rounding, which would tilt walls.
  if (std::abs(reduced.rest) <= std::min(std::abs(angle) * 0x1p-52, 1e-12)) reduced.rest = 0;
  return reduced;
}

Vec2 small_direction(double angle) {
  const double square = angle * angle;
  double cosine = 1;
  double sine = 1;
  for (int power = detail::kLastTaylorPower; power >= 2; power -= 2) {
    cosine = 1 - cosine * square / (power * (power - 1));
    sine = 1 - sine * square / (power * (power + 1));
  }
  return {cosine, sine * angle};
}

inline Vec2 turned_by_quarters(Vec2 v, int quarters) {
  static constexpr std::array<Vec2, 4> kQuarters{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  // Adding 0 turns -0 into 0.
  return detail::turned(v, kQuarters[static_cast<unsigned>(quarters) % 4]) + Vec2{};
}

}  // namespace

Vec2 direction(double angle) {
  const ReducedAngle reduced = reduce(angle);
  return turned_by_quarters(small_direction(reduced.rest), reduced.quarters);
}

void detail::directions_of(std::span<const double> angles, std::span<Vec2> results) {
  SmallAngles small;
  std::array<int, SmallAngles::kCount> quarters{};
  for (std::size_t first = 0; first < angles.size(); first += SmallAngles::kCount) {
    const std::size_t count = std::min(SmallAngles::kCount, angles.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const ReducedAngle reduced = reduce(angles[first + i]);
      small.angles[i] = reduced.rest;
      quarters[i] = reduced.quarters;
    }
    find_small_directions(small);
    for (std::size_t i = 0; i < count; ++i)
      results[first + i] = turned_by_quarters({small.cosines[i], small.sines[i]}, quarters[i]);
  }
}

Vec2 rotated(Vec2 v, double angle) { return detail::turned(v, direction(angle)); }

}  // namespace jostle
