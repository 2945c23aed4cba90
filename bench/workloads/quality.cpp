#include "workloads/quality.hpp"

#include "workloads/point_grid.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace jostle::workloads {
namespace {

/// How far a figure reaches from its centre along a unit vector. Every figure reaches as far the other way.
double reach(const Figure& figure, std::span<const Vec2> corners, Vec2 axis) {
  double furthest = corners.empty() ? figure.radius : 0;
  for (const Vec2 corner : corners) furthest = std::max(furthest, dot(corner, axis));
  return furthest;
}

/// The directions in which a polygon at the origin might be nearest to parting from a figure at `other`.
void add_axes(std::span<const Vec2> corners, Vec2 other, std::vector<Vec2>& axes) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    axes.push_back(perpendicular(corners[(i + 1) % corners.size()] - corners[i]));
    axes.push_back(other - corners[i]);
  }
}

std::vector<double> overlap_shares(const Crowd& crowd, std::span<const Vec2> positions) {
  const PointGrid grid(crowd.walls, positions);
  std::vector<double> shares;
  for (std::uint32_t a = 0; a < positions.size(); ++a) {
    grid.for_each_near(expanded({positions[a], positions[a]}, 2 * kRadius), [&](std::uint32_t b) {
      if (b <= a) return;
      const double depth = overlap_depth(crowd.figures[a], crowd.figures[b], positions[b] - positions[a]);
      if (depth > 0) shares.push_back(depth / (crowd.figures[a].radius + crowd.figures[b].radius));
    });
  }
  return shares;
}

double root_mean_square(std::span<const Vec2> vectors) {
  double sum = 0;
  for (const Vec2 vector : vectors) sum += length_squared(vector);
  return std::sqrt(sum / static_cast<double>(vectors.size()));
}

}  // namespace

// The separating axis theorem: the depth is the least overlap of the figures' shadows.
double overlap_depth(const Figure& a, const Figure& b, Vec2 offset) {
  double depth = a.radius + b.radius - length(offset);
  if (!(depth > 0)) return 0;
  const std::vector<Vec2> corners_a = a.corners();
  const std::vector<Vec2> corners_b = b.corners();
  std::vector<Vec2> axes;
  add_axes(corners_a, offset, axes);
  add_axes(corners_b, -offset, axes);
  for (const Vec2 towards : axes) {
    if (towards == Vec2{}) continue;
    const Vec2 axis = normalized(towards);
    depth =
        std::min(depth, reach(a, corners_a, axis) + reach(b, corners_b, axis) - std::abs(dot(offset, axis)));
  }
  return depth;
}

std::size_t count_outside(const Crowd& crowd, const Motion& motion) {
  return static_cast<std::size_t>(std::ranges::count_if(
      motion.positions, [&](Vec2 position) { return !crowd.walls.contains(position); }));
}

Quality measure_quality(const Crowd& crowd, const Motion& motion) {
  Quality quality{.outside = count_outside(crowd, motion), .rms_speed = root_mean_square(motion.velocities)};
  std::vector<double> shares = overlap_shares(crowd, motion.positions);
  if (shares.empty()) return quality;
  std::ranges::sort(shares);
  quality.overlap_p99 = shares[(shares.size() * 99 + 99) / 100 - 1];
  quality.overlap_max = shares.back();
  return quality;
}

}  // namespace jostle::workloads
