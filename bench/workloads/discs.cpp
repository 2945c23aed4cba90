#include "workloads/discs.hpp"

#include <jostle/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace jostle::workloads {
namespace {

constexpr double kCoverage = 0.4;

/// Uniform in (0, 1].
double positive_uniform(Random& random) { return 1 - random.uniform(); }

std::vector<Vec2> uniform_points(std::size_t count, const Aabb& box, Random& random) {
  std::vector<Vec2> points(count);
  for (Vec2& point : points) point = random.point_in(box);
  return points;
}

/// Its last bits depend on the platform's logarithm, so pin no hash to it.
Vec2 gaussian(Random& random) {
  const double distance = std::sqrt(-2 * std::log(positive_uniform(random)));
  return random.direction() * distance;
}

double scatter_area(const Recipe& recipe) {
  return static_cast<double>(recipe.bodies) * kDiscArea / kCoverage;
}

}  // namespace

Discs scatter(const Recipe& recipe) {
  Random random(recipe.seed);
  return {uniform_points(recipe.bodies, square_of(scatter_area(recipe), recipe), random),
          std::vector<double>(recipe.bodies, kRadius)};
}

Discs clusters(const Recipe& recipe) {
  constexpr double kSigma = 15;
  Random random(recipe.seed);
  const auto blob_count = static_cast<std::uint32_t>(std::max<std::size_t>(1, recipe.bodies / 1000));
  const std::vector<Vec2> blobs =
      uniform_points(blob_count, square_of(30 * 30 * scatter_area(recipe), recipe), random);
  Discs discs{std::vector<Vec2>(recipe.bodies), std::vector<double>(recipe.bodies, kRadius)};
  for (Vec2& center : discs.centers) {
    const Vec2 blob = blobs[random.below(blob_count)];
    center = blob + gaussian(random) * kSigma;
  }
  return discs;
}

Discs mixed(const Recipe& recipe) {
  Random random(recipe.seed);
  Discs discs{{}, std::vector<double>(recipe.bodies)};
  double area = 0;
  for (double& radius : discs.radii) {
    radius = std::min(50.0, kRadius / std::sqrt(positive_uniform(random)));
    area += std::numbers::pi * radius * radius;
  }
  discs.centers = uniform_points(recipe.bodies, square_of(area / kCoverage, recipe), random);
  return discs;
}

std::uint64_t checksum(std::span<const Pair> pairs) {
  std::uint64_t sum = 0;
  for (const auto [a, b] : pairs)
    sum += jostle::detail::mix_bits((std::uint64_t{std::min(a, b)} << 32U) | std::max(a, b));
  return sum;
}

}  // namespace jostle::workloads
