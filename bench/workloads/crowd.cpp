#include "workloads/crowd.hpp"

#include <jostle/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace jostle::workloads {
namespace {

/// Each aspect draws from its own stream, so that the workloads built on `horde` start as it does.
enum Stream : std::uint8_t { kPlaces, kHeadings, kSizes, kBullets };

/// Points of a square lattice in shuffled order, jittered as far as leaves no two discs overlapping.
std::vector<Vec2> jittered_lattice(const Aabb& square, const Recipe& recipe) {
  Random random(recipe.seed, kPlaces);
  const auto columns = static_cast<std::uint32_t>(std::ceil(std::sqrt(static_cast<double>(recipe.bodies))));
  const double spacing = square.size().x / columns;
  const Aabb jitter = expanded({}, std::max(0.0, spacing / 2 - kRadius));
  std::vector<Vec2> points;
  points.reserve(std::size_t{columns} * columns);
  for (std::uint32_t row = 0; row < columns; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column)
      points.push_back(square.min + Vec2{column + 0.5, row + 0.5} * spacing + random.point_in(jitter));
  }
  for (auto left = static_cast<std::uint32_t>(points.size()); left > 1; --left)
    std::swap(points[left - 1], points[random.below(left)]);
  points.resize(recipe.bodies);
  return points;
}

Crowd resting_discs(const Recipe& recipe, double coverage, int warm_up_steps) {
  Crowd crowd;
  crowd.walls = square_of(static_cast<double>(recipe.bodies) * kDiscArea / coverage, recipe);
  crowd.warm_up_steps = warm_up_steps;
  crowd.figures.resize(recipe.bodies);
  crowd.start = {jittered_lattice(crowd.walls, recipe), std::vector<Vec2>(recipe.bodies)};
  return crowd;
}

Crowd gathering(const Recipe& recipe, double tiles_across, int warm_up_steps) {
  Crowd crowd = resting_discs(recipe, 0.5, warm_up_steps);
  const double tile_size = crowd.walls.size().x / tiles_across;
  crowd.goals.reserve(recipe.bodies);
  for (const Vec2 position : crowd.start.positions) {
    const Vec2 tile = (position - crowd.walls.min) / tile_size;
    crowd.goals.push_back(crowd.walls.min +
                          Vec2{std::floor(tile.x) + 0.5, std::floor(tile.y) + 0.5} * tile_size);
  }
  return crowd;
}

}  // namespace

std::vector<Vec2> Figure::corners() const {
  if (form == Form::kCircle) return {};
  if (form == Form::kBox) {
    const double half = radius / std::numbers::sqrt2;
    return {{half, half}, {-half, half}, {-half, -half}, {half, -half}};
  }
  const Vec2 slant{radius / 2, radius * std::numbers::sqrt3 / 2};
  return {{radius, 0}, slant, {-slant.x, slant.y}, {-radius, 0}, -slant, {slant.x, -slant.y}};
}

double Figure::area() const {
  if (form == Form::kCircle) return std::numbers::pi * radius * radius;
  return (form == Form::kBox ? 2 : 1.5 * std::numbers::sqrt3) * radius * radius;
}

Crowd gas(const Recipe& recipe) {
  Crowd crowd = resting_discs(recipe, 0.3, 60);
  crowd.restitution = 1;
  Random random(recipe.seed, kHeadings);
  for (Vec2& velocity : crowd.start.velocities) velocity = random.direction() * 5;
  return crowd;
}

Crowd horde(const Recipe& recipe) {
  const double tiles_across = std::round(std::sqrt(static_cast<double>(recipe.bodies) / 1000));
  return gathering(recipe, std::max(1.0, tiles_across), 240);
}

Crowd crush(const Recipe& recipe) { return gathering(recipe, 1, 540); }

Crowd medley(const Recipe& recipe) {
  Crowd crowd = horde(recipe);
  Random random(recipe.seed, kSizes);
  for (std::size_t i = 0; i < crowd.figures.size(); ++i)
    crowd.figures[i] = {static_cast<Form>(i % 3), random.uniform(0.3, 0.5)};
  return crowd;
}

Crowd barrage(const Recipe& recipe) {
  Crowd crowd = horde(recipe);
  Random random(recipe.seed, kBullets);
  for (std::size_t i = 0; i < (recipe.bodies + 9) / 10; ++i) {
    crowd.bullets.positions.push_back(random.point_in(expanded(crowd.walls, -kBulletRadius)));
    crowd.bullets.velocities.push_back(random.direction() * 120);
  }
  return crowd;
}

void steer(std::span<const Vec2> goals, Motion& motion) {
  constexpr double kMaxChange = 10 * kStep;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    const Vec2 change = normalized(goals[i] - motion.positions[i]) * 3 - motion.velocities[i];
    const double size = length(change);
    motion.velocities[i] += size > kMaxChange ? change * (kMaxChange / size) : change;
  }
}

}  // namespace jostle::workloads
