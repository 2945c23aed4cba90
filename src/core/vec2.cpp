#include <jostle/core/vec2.hpp>

#include "core/turned.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace jostle {
namespace {

/// Taylor series, which within an eighth of a turn reach double precision in nine terms.
Vec2 small_direction(double angle) {
  const double square = angle * angle;
  double cosine = 1;
  double sine = 1;
  for (int power = 18; power >= 2; power -= 2) {
    cosine = 1 - cosine * square / (power * (power - 1));
    sine = 1 - sine * square / (power * (power + 1));
  }
  return {cosine, sine * angle};
}

}  // namespace

Vec2 direction(double angle) {
  constexpr double kQuarterTurn = std::numbers::pi / 2;
  // The remainder is exact, so it has the same bits in every C library.
  int quarters = 0;
  double rest = std::abs(angle) < kQuarterTurn / 2 ? angle : std::remquo(angle, kQuarterTurn, &quarters);
  // Right angles computed as 270 * pi / 180 are off by a rounding, which would tilt walls.
  if (std::abs(rest) <= std::min(std::abs(angle) * 0x1p-52, 1e-12)) rest = 0;
  Vec2 result = small_direction(rest);
  for (unsigned turn = static_cast<unsigned>(quarters) % 4; turn > 0; --turn) result = perpendicular(result);
  return result + Vec2{};  // Turns -0 into 0.
}

Vec2 rotated(Vec2 v, double angle) { return detail::turned(v, direction(angle)); }

}  // namespace jostle
