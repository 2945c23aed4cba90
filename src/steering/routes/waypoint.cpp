#include "steering/routes/waypoint.hpp"

namespace jostle::detail {
namespace {

/// A body looks this far along its way.
constexpr double kLookAhead = 3.0 * kBlockSide;
/// The line that just clears a corner is found by this many halvings.
constexpr int kHalvings = 4;

/// A point of the way from node to node.
struct Station {
  Vec2 point;
  float cost = 1;                    ///< A short cut to it may cross ground of this cost.
  const NodeRoute* after = nullptr;  ///< The last node before it, or at it.
};

/// From a place beside a wall, the place along that wall which is nearest to `end`.
Vec2 along_wall_towards(NavMap& map, Vec2 from, Vec2 end, double radius) {
  // The line along the wall must not count as touching it.
  constexpr double kSlack = 0.98;
  const Nearness near = map.nearness(from);
  if (near.clearance > 2 * radius) return from;
  const Vec2 along = perpendicular(normalized(from - near.on_wall));
  return furthest_towards(map, from, from + along * dot(along, end - from), kSlack * radius);
}

/// Calls `add(Station)` for the points from a node up to the next, or up to the end of the way.
template <class Add>
void add_stations(NavMap& map, const RouteTree& tree, const NodeRoute& route, const Add& add) {
  add({route.point, route.ground_cost});
  if (route.next == kNothing) {
    const Vec2 end = tree.corner_of(route, route.point);
    if (route.reaches == 0) {
      const Vec2 at_wall = furthest_towards(map, route.point, end, tree.radius);
      add({at_wall, route.ground_cost});
      const Vec2 nearest = along_wall_towards(map, at_wall, end, tree.radius);
      if (nearest != at_wall) add({nearest, route.ground_cost});
      return;
    }
    if (const std::optional foothold = map.sees(route.point, end, tree.radius)
                                           ? std::nullopt
                                           : map.foothold(map.into_domain(end), tree.radius))
      add({foothold->point, route.ground_cost});
    return add({end, HUGE_VALF});
  }
  if (route.bends == kNothing) return;
  for (const Vec2 bend : tree.bends[route.bends])
    add({bend, std::max(route.ground_cost, tree[route.next].ground_cost)});
}

/// Tests lines from one point, as far as `reach`.
struct Eye {
  NavMap& map;
  Vec2 from;
  double radius;
  float cost;
  double reach = HUGE_VAL;

  [[nodiscard]] std::optional<Obstruction> look_at(const Station& station) const {
    const double distance = length(station.point - from);
    const Vec2 end = distance > reach ? from + (station.point - from) * (reach / distance) : station.point;
    return map.trace(from, end, radius, std::max(cost, station.cost));
  }

  /// A way may lead off to a node and then come back past the eye. This is the point at which a stretch
  /// passes, if that is near and in sight.
  [[nodiscard]] std::optional<Station> passing_point(const Station& start, const Station& end) const {
    constexpr double kNear = 2;
    const Station nearest{nearest_on_segment(start.point, end.point, from), std::min(start.cost, end.cost)};
    const bool passes =
        nearest.point != start.point && nearest.point != end.point && length(nearest.point - from) < kNear;
    return passes && !look_at(nearest) ? std::optional(nearest) : std::nullopt;
  }

  /// Moves `seen` towards `hidden` for as long as it stays in sight. `obstruction` hides the latter.
  [[nodiscard]] Waypoint round_corner(Station seen, Station hidden, Obstruction obstruction) const {
    const int side = cross(seen.point - from, hidden.point - from) > 0 ? 1 : -1;
    for (int halving = 0; halving < kHalvings; ++halving) {
      const Station middle{(seen.point + hidden.point) / 2, std::min(seen.cost, hidden.cost)};
      const std::optional found = look_at(middle);
      (found ? hidden : seen) = middle;
      obstruction = found.value_or(obstruction);
    }
    return {seen.point, std::min(obstruction.distance, length(seen.point - from)), side};
  }

  /// The furthest point of a way that is in sight. `obstruction` hides the last station, and the first counts
  /// as seen.
  [[nodiscard]] Waypoint furthest_of(std::span<const Station> stations, Obstruction obstruction) const {
    constexpr double kLeastStride = 0.25;
    for (std::size_t i = stations.size() - 2;; --i) {
      const std::optional here = i > 0 ? look_at(stations[i]) : std::nullopt;
      const Station& hidden = stations[i + 1];
      if (const std::optional seen = here ? passing_point(stations[i], hidden) : stations[i]) {
        Waypoint found = round_corner(*seen, hidden, obstruction);
        // A body that has come as far as it sees slides on along the wall.
        if (length(found.point - from) < kLeastStride) found.point += normalized(hidden.point - found.point);
        if (stations[i].after != nullptr) found.lead = stations[i].after->point;
        return found;
      }
      obstruction = here.value_or(obstruction);
    }
  }
};

/// The last station may cross costly ground only from nearby, so it takes the cost of the one before it.
template <class Stations>
void limit_last_cost(NavMap& map, Stations& stations) {
  Station& last = stations.back();
  if (last.cost < HUGE_VALF) return;
  const BlockPlace place = BlockPlace::of(map.into_domain(last.point));
  last.cost = map.surveyed(place).cost_of_cell(cell_holding(last.point - place.corner()));
}

/// The waypoint at a corner in sight. Nodes lie a little off the walls, so the side is told from well beyond
/// it.
Waypoint bend_at(const RouteTree& tree, Vec2 from, std::uint32_t corner) {
  constexpr int kMostCorners = 8;
  const Vec2 point = tree[corner].point;
  const double distance = length(point - from);
  const NodeRoute* beyond = &tree[corner];
  for (int corners = 0; corners < kMostCorners && beyond->corner != kNothing &&
                        length(tree[beyond->corner].point - point) < distance / 2;
       ++corners)
    beyond = &tree[beyond->corner];
  return {point, distance, cross(point - from, tree.corner_of(*beyond, point) - point) > 0 ? 1 : -1,
          beyond->reaches != 0};
}

/// The nearest node of the domain may be far off the way of a body outside it. So that body heads for the
/// furthest corner of the node's way that it sees.
Waypoint way_in(NavMap& map, Vec2 from, const WayStart& start, double radius) {
  constexpr int kMostCorners = 256;
  const RouteTree& tree = *start.tree;
  std::uint32_t number = start.node;
  for (int corners = 0; corners < kMostCorners && tree[number].corner != kNothing &&
                        map.sees(from, tree[tree[number].corner].point, radius, 1);
       ++corners)
    number = tree[number].corner;
  return bend_at(tree, from, number);
}

}  // namespace

Vec2 furthest_towards(NavMap& map, Vec2 from, Vec2 to, double radius) {
  constexpr int kFineHalvings = 8;
  constexpr double kFurthest = 2.0 * kBlockSide;
  if (const double distance = length(to - from); distance > kFurthest)
    to = from + (to - from) * (kFurthest / distance);
  if (map.sees(from, to, radius)) return to;
  Vec2 seen = from;
  for (int halving = 0; halving < kFineHalvings; ++halving) {
    const Vec2 middle = (seen + to) / 2;
    (map.sees(from, middle, radius) ? seen : to) = middle;
  }
  return seen;
}

Waypoint next_waypoint(NavMap& map, Vec2 from, const WayStart& start, double radius) {
  constexpr std::size_t kMostStations = 24;
  constexpr std::size_t kMostForOneNode = 6;
  const RouteTree& tree = *start.tree;
  const NodeRoute& first = start.route();
  if (map.into_domain(from) != from) return way_in(map, from, start, radius);
  std::array<Station, kMostStations> room;
  room[0] = {start.step, first.ground_cost};
  std::size_t count = 1;
  const NodeRoute* last = &first;
  const auto add = [&](const Station& station) { room[count++] = {station.point, station.cost, last}; };
  for (std::uint32_t at = start.node; at != kNothing && count + kMostForOneNode < kMostStations;
       at = last->next) {
    last = &tree[at];
    add_stations(map, tree, *last, add);
    if (length_squared(last->point - from) > kLookAhead * kLookAhead) break;
  }
  const bool ends = last->next == kNothing;
  // Beyond the nodes comes the last one's corner. If the first has the same, the way there is known to be
  // clear.
  const bool is_straight = last->corner == first.corner && last->end == first.end;
  if (!ends && last->corner != last->next) add({tree.corner_of(*last, from), last->ground_cost});
  std::span stations = std::span(room).first(count);
  limit_last_cost(map, stations);

  const Eye eye{map, from, radius, stations[0].cost, is_straight ? 2 * kLookAhead : HUGE_VAL};
  Waypoint found{stations.back().point, length(stations.back().point - from)};
  if (const std::optional obstruction = eye.look_at(stations.back())) {
    found = eye.furthest_of(stations, *obstruction);
  } else if (!ends && last->corner != kNothing) {
    found = bend_at(tree, from, last->corner);
  }
  found.reaches = first.reaches != 0;
  return found;
}

std::vector<Vec2> whole_way(NavMap& map, Vec2 from, const WayStart& start) {
  const RouteTree& tree = *start.tree;
  std::vector<Station> stations{{start.step, start.route().ground_cost}};
  for (std::uint32_t at = start.node; at != kNothing; at = tree[at].next)
    add_stations(map, tree, tree[at], [&](const Station& station) { stations.push_back(station); });
  limit_last_cost(map, stations);
  std::vector<Vec2> way{from};
  // A line of sight takes as long to test as it is, so ever more stations are skipped while they are in
  // sight.
  for (std::size_t seen = 0; seen + 1 < stations.size();) {
    const double radius = std::min(tree.radius, kSqueeze * map.nearness(way.back()).clearance);
    const Eye eye{map, way.back(), radius, stations[seen].cost};
    for (std::size_t stride = 1; stride > 0;) {
      const bool goes_on = seen + stride < stations.size() && !eye.look_at(stations[seen + stride]);
      seen += goes_on ? stride : 0;
      stride = goes_on ? 2 * stride : stride / 2;
    }
    if (seen + 1 == stations.size()) break;
    const Station& hidden = stations[++seen];
    const Waypoint bend =
        eye.round_corner(stations[seen - 1], hidden, eye.look_at(hidden).value_or(Obstruction{}));
    // The way turns as soon after the corner as the next station comes in sight.
    const Vec2 ahead = normalized(bend.point - eye.from);
    const double furthest = length(bend.point - eye.from);
    double distance = bend.bend_distance;
    for (double more = radius / 4; distance < furthest && !map.sees(eye.from + ahead * distance, hidden.point,
                                                                    radius, std::max(eye.cost, hidden.cost));
         more *= 2)
      distance += std::max(more, MapCell::kOffsetUnit);
    way.push_back(distance < furthest ? eye.from + ahead * distance : bend.point);
  }
  way.push_back(stations.back().point);
  return way;
}

}  // namespace jostle::detail
