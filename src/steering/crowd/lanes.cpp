#include "steering/crowd/lanes.hpp"

namespace jostle::detail {
namespace {

/// A crowd ends where there is nobody within this many radii.
constexpr double kCrowdGapInRadii = 4;
/// A crowd that is wider than this many half cells of the `HeadingMap` counts as that wide.
constexpr int kMostCellsAcross = 256;
/// An agent turns at most 45° off its shortest way.
constexpr double kMostSine = 0.7;

/// How far to one side the agents with the same goal reach, to the centre of the last.
double crowd_width(const AgentCensus& census, const AgentView& view, Vec2 side) {
  const double gap = kCrowdGapInRadii * view.radius;
  double width = 0;
  for (const double distance : {gap, 3 * gap}) {
    bool goes_on = false;
    census.grid().for_each_near(
        view.position, view.position + side * distance, gap, [&](const Bystander& one, Vec2 offset) {
          if (one.group != view.route->group || length_squared(offset - side * distance) > gap * gap)
            return true;
          width = std::max(width, dot(offset, side));
          goes_on |= dot(offset, side) > distance - gap / 2;
          return true;
        });
    if (!goes_on) return width;
  }
  // Beyond the agent's sight, any others will do, and it is enough to know the width roughly.
  const double cell = census.headings().cell_size();
  double distance = width;
  for (int cells = 0; cells < kMostCellsAcross; ++cells, distance += cell / 2) {
    if (census.headings().at(view.position + side * (distance + cell)) == 0) break;
  }
  return distance;
}

}  // namespace

Vec2 in_lane(NavMap& map, const AgentCensus& census, const AgentView& view, const Waypoint& waypoint,
             double room) {
  const Vec2 from = map.kind().to_map(view.position);
  if (waypoint.bend_side == 0 || waypoint.bend_distance <= 0) return waypoint.point;
  const Vec2 ahead = normalized(waypoint.point - from);
  const Vec2 inwards = perpendicular(ahead) * waypoint.bend_side;
  double offset = crowd_width(census, view, inwards) / map.kind().cell;
  if (offset < room) return waypoint.point;
  const Vec2 corner = from + ahead * waypoint.bend_distance;
  const double whole = offset + crowd_width(census, view, -inwards) / map.kind().cell;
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
