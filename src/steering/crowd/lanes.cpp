#include "steering/crowd/lanes.hpp"

namespace jostle::detail {
namespace {

/// A crowd ends where there is nobody within this many radii.
constexpr double kCrowdGapInRadii = 4;
constexpr int kMostProbes = 12;
/// Each probe after the first few is this many times as far out.
constexpr double kProbeGrowth = 1.5;
/// An agent turns at most 45° off its shortest way.
constexpr double kMostSine = 0.7;

/// How far to one side the agents with the same goal reach, to the centre of the last.
double crowd_width(const NeighborGrid& grid, const AgentView& view, Vec2 side) {
  const double gap = kCrowdGapInRadii * view.radius;
  double width = 0;
  const auto probe = [&](double distance) {
    bool finds = false;
    grid.for_each_near(
        view.position, view.position + side * distance, gap, [&](const Bystander& one, Vec2 offset) {
          if (one.group != view.route->group || length_squared(offset - side * distance) > gap * gap)
            return true;
          width = std::max(width, dot(offset, side));
          finds |= dot(offset, side) > distance - gap / 2;
          return true;
        });
    return finds;
  };
  double inside = 0;
  double outside = gap;
  for (int probes = 0; probes < kMostProbes && probe(outside); ++probes) {
    inside = outside;
    outside = std::max(outside + 2 * gap, outside * kProbeGrowth);
  }
  while (outside - inside > 2 * gap) {
    const double middle = (inside + outside) / 2;
    (probe(middle) ? inside : outside) = middle;
  }
  return width;
}

}  // namespace

Vec2 in_lane(NavMap& map, const NeighborGrid& grid, const AgentView& view, const Waypoint& waypoint,
             double room) {
  const Vec2 from = map.kind().to_map(view.position);
  if (waypoint.bend_side == 0 || waypoint.bend_distance <= 0) return waypoint.point;
  const Vec2 ahead = normalized(waypoint.point - from);
  const Vec2 inwards = perpendicular(ahead) * waypoint.bend_side;
  double offset = crowd_width(grid, view, inwards) / map.kind().cell;
  if (offset < room) return waypoint.point;
  const Vec2 corner = from + ahead * waypoint.bend_distance;
  const double whole = offset + crowd_width(grid, view, -inwards) / map.kind().cell;
  if (const std::optional<Obstruction> wall = map.trace(corner, corner - inwards * whole, room / 2, 1))
    offset *= std::max(0.0, wall->distance - room) / whole;
  const double reach = std::min(waypoint.bend_distance, 2.0 * kBlockSide) + kBlockSide / 2.0;
  double sine = std::min(offset / waypoint.bend_distance, kMostSine);
  for (int tries = 0; tries < 2; ++tries, sine /= 2) {
    const Vec2 way = ahead * std::sqrt(1 - sine * sine) - inwards * sine;
    if (map.sees(from, from + way * reach, room, 1))
      return from + way * std::max(reach, waypoint.bend_distance);
  }
  return waypoint.point;
}

}  // namespace jostle::detail
