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
  float cost = 1;  ///< A short cut to it may cross ground of this cost.
};

/// Calls `add(Station)` for the points from a node up to the next, or up to the end of the way.
template <class Add>
void add_stations(const RouteSearch& search, std::uint32_t number, double radius, const Add& add) {
  NavMap& map = search.map();
  const NodeRoute& route = search[number];
  const Node& node = map[route.node];
  add({node.point, node.cost});
  if (route.next == kNothing) {
    const Vec2 end = search.corner_of(route, node.point);
    if (!route.reaches) return add({furthest_towards(map, node.point, end, radius), node.cost});
    if (const std::optional foothold =
            map.sees(node.point, end, radius) ? std::nullopt : map.foothold(map.into_domain(end), radius))
      add({foothold->point, node.cost});
    return add({end, HUGE_VALF});
  }
  const NodeId next = search[route.next].node;
  const Link link = map.links_of(next)[route.link];
  if (link.straight_clearance >= search.radius()) return;
  for (std::size_t i = link.bends.size(); i-- > 0;)
    add({map[next.block].place.corner() + Vec2{link.bends[i][0], link.bends[i][1]},
         std::max(node.cost, map[next].cost)});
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
};

/// The last station may cross costly ground only from nearby, so it takes the cost of the one before it.
template <class Stations>
void limit_last_cost(NavMap& map, Stations& stations) {
  Station& last = stations.back();
  if (last.cost < HUGE_VALF) return;
  const BlockPlace place = BlockPlace::of(map.into_domain(last.point));
  last.cost = map.surveyed(place).cost_of_cell(cell_holding(last.point - place.corner()));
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

Waypoint next_waypoint(const RouteSearch& search, Vec2 from, const Foothold& foothold, std::uint32_t number,
                       double radius) {
  constexpr std::size_t kMostStations = 24;
  constexpr std::size_t kMostForOneNode = 6;
  NavMap& map = search.map();
  const NodeRoute& first = search[number];
  std::array<Station, kMostStations> room;
  std::size_t count = 0;
  const auto add = [&](const Station& station) { room[count++] = station; };
  add({foothold.point, map[first.node].cost});
  const NodeRoute* last = &first;
  for (std::uint32_t at = number; at != kNothing && count + kMostForOneNode < kMostStations;
       at = last->next) {
    last = &search[at];
    add_stations(search, at, search.radius(), add);
    if (length_squared(search.point_of(at) - from) > kLookAhead * kLookAhead) break;
  }
  const bool ends = last->next == kNothing;
  // Beyond the nodes comes the last one's corner. If the first has the same, the way there is known to be
  // clear.
  const bool is_straight = last->corner == first.corner && last->target == first.target;
  if (!ends && last->corner != last->next) add({search.corner_of(*last, from), map[last->node].cost});
  std::span stations = std::span(room).first(count);
  limit_last_cost(map, stations);

  const Eye eye{map, from, radius, stations[0].cost, is_straight ? 2 * kLookAhead : HUGE_VAL};
  std::optional<Obstruction> obstruction = eye.look_at(stations.back());
  Waypoint found{stations.back().point, length(stations.back().point - from)};
  if (!obstruction && !ends && last->corner != kNothing) {
    const Vec2 beyond = search.corner_of(search[last->corner], found.point);
    found.bend_side = cross(found.point - from, beyond - found.point) > 0 ? 1 : -1;
  }
  for (std::size_t i = count - 1; obstruction && i-- > 0;) {
    const std::optional here = i > 0 ? eye.look_at(stations[i]) : std::nullopt;
    if (!here) found = eye.round_corner(stations[i], stations[i + 1], *obstruction);
    obstruction = here;
  }
  found.reaches = first.reaches;
  return found;
}

std::vector<Vec2> whole_way(const RouteSearch& search, Vec2 from, const Foothold& foothold,
                            std::uint32_t number) {
  NavMap& map = search.map();
  std::vector<Station> stations{{foothold.point, map[search[number].node].cost}};
  for (std::uint32_t at = number; at != kNothing; at = search[at].next)
    add_stations(search, at, search.radius(), [&](const Station& station) { stations.push_back(station); });
  limit_last_cost(map, stations);
  std::vector<Vec2> way{from};
  // A line of sight takes as long to test as it is, so ever more stations are skipped while they are in
  // sight.
  for (std::size_t seen = 0; seen + 1 < stations.size();) {
    const double radius = std::min(search.radius(), kSqueeze * map.nearness(way.back()).clearance);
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
