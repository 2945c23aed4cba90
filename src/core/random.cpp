#include <jostle/core/random.hpp>

namespace jostle {

Vec2 Random::direction() {
  for (;;) {
    const Vec2 point = point_in({{-1, -1}, {1, 1}});
    const double square = length_squared(point);
    if (square <= 1 && square > 1e-6) return normalized(point);
  }
}

}  // namespace jostle
