#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include "workloads/recipe.hpp"

#include <cstdint>
#include <span>
#include <vector>

// The inputs for stepping, as plain values that any engine can be built from.

namespace jostle::workloads {

inline constexpr double kStep = 1.0 / 60;
inline constexpr double kBulletRadius = 0.05;

enum class Form : std::uint8_t { kCircle, kBox, kHexagon };

/// A body's shape: a circle, or the upright square or regular hexagon whose corners lie on that circle.
struct Figure {
  Form form = Form::kCircle;
  double radius = kRadius;

  /// Turning from +x towards +y. A circle has none.
  [[nodiscard]] std::vector<Vec2> corners() const;
  [[nodiscard]] double area() const;
};

struct Motion {
  std::vector<Vec2> positions;
  std::vector<Vec2> velocities;
};

/// Bodies of mass 1 inside four walls, with no gravity, friction or rotation.
struct Crowd {
  Aabb walls;
  double restitution = 0;
  int warm_up_steps = 0;
  std::vector<Figure> figures;
  Motion start;
  std::vector<Vec2> goals;  ///< Where each body heads. Empty if they coast.
  /// They bounce off the walls, report hits on the bodies without pushing, and ignore each other.
  Motion bullets;
};

/// Elastic discs at coverage 0.3, each at speed 5.
[[nodiscard]] Crowd gas(const Recipe& recipe);
/// Discs at coverage 0.5 that press towards the centres of tiles of about 1,000 each.
[[nodiscard]] Crowd horde(const Recipe& recipe);
/// `horde` with a single tile.
[[nodiscard]] Crowd crush(const Recipe& recipe);
/// `horde`, in the same square, with equal thirds of the three forms and radii from 0.3 to 0.5.
[[nodiscard]] Crowd medley(const Recipe& recipe);
/// `horde`, and one bullet at speed 120 for every ten bodies.
[[nodiscard]] Crowd barrage(const Recipe& recipe);

/// Moves each velocity by at most 10 · `kStep` towards speed 3 at its goal. Do this before each step.
void steer(std::span<const Vec2> goals, Motion& motion);

}  // namespace jostle::workloads
