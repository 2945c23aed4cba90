#include "steering/wayfinder.hpp"

namespace jostle::detail {
namespace {

// Work is counted in the nodes of a search, and not in time, so that every machine does the same.

/// The mean work of a step is at most this, or one node for so many agents if that is more.
constexpr double kLeastWorkPerStep = 400;
constexpr double kAgentsPerWork = 256;
/// A step starts no further search once it has done this much.
constexpr double kMostWorkInStep = 4096;
/// To find the members of a route among this many agents takes as long as a node.
constexpr double kAgentsScannedPerWork = 64;
/// A table lasts at least the time that its quickest body takes for this many radii.
constexpr double kTableLifeInRadii = 2;

/// The node of a point's own cell, which is quicker to find than its foothold, and nearly always the same.
std::optional<NodeId> node_at(NavMap& map, Vec2 point, double radius) {
  const BlockPlace place = BlockPlace::of(point);
  const Block& block = map.divided(place);
  const MapCell cell = block.cell(cell_holding(point - place.corner()));
  if (cell.region != MapCell::kNoRegion && cell.clearance() >= radius)
    return NodeId{block.number, cell.region};
  const std::optional<Foothold> foothold = map.foothold(point, radius);
  return foothold ? std::optional(foothold->node) : std::nullopt;
}

}  // namespace

Wayfinder::Wayfinder(Atlas& atlas, const BodyStore& bodies, const Orders& orders, const AgentCensus& census,
                     RouteEdits& edits)
    : atlas_(atlas), bodies_(bodies), orders_(orders), census_(census), edits_(edits) {
  for (const Route& route : orders.routes) steps_per_round_ += route.table ? work_for(route) : 0;
  steps_per_round_ /= std::max(kLeastWorkPerStep, static_cast<double>(census.agent_count()) / kAgentsPerWork);
}

bool Wayfinder::is_of_crowd(std::uint32_t route) const {
  return route < census_.tallies().size() && census_.tallies()[route].count >= kLeastTabledCrowd;
}

double Wayfinder::work_for(const Route& route) const {
  return static_cast<double>(route.table->tree.nodes.size()) +
         static_cast<double>(census_.agent_count()) / kAgentsScannedPerWork;
}

bool Wayfinder::has_table(std::uint32_t route) const {
  const Route& own = orders_.routes[route];
  return own.table && own.table->kind == atlas_.map_of(route, own).kind();
}

bool Wayfinder::is_settled(std::uint32_t route) const {
  return is_of_crowd(route) && has_table(route) && (work_done_ >= kMostWorkInStep || !is_due(route));
}

bool Wayfinder::is_due(std::uint32_t route) const {
  const Route& own = orders_.routes[route];
  const auto age = static_cast<double>(orders_.steps - own.tabled_at);
  return age >= steps_per_round_ &&
         age * census_.dt() * census_.tallies()[route].top_speed >= kTableLifeInRadii * own.question->radius;
}

std::vector<NodeId> Wayfinder::list_starts(std::uint32_t route, RouteSearch& search) const {
  std::vector<Vec2> places;
  places.reserve(census_.tallies()[route].count);
  for_each_moving_body(bodies_, orders_, [&](const BodyTraits& body, const Motion& motion, std::uint32_t) {
    const Agent* agent = agent_of(bodies_, orders_, body);
    if (agent != nullptr && agent->route == route) places.push_back(motion.position);
  });
  NavMap& map = search.map();
  std::vector<NodeId> starts;
  for (const Vec2 place : places) {
    const std::optional node = node_at(map, map.into_domain(map.kind().to_map(place)), search.radius());
    if (node && (starts.empty() || starts.back() != *node)) starts.push_back(*node);
  }
  return starts;
}

void Wayfinder::renew_table(std::uint32_t route) {
  Route renewed = orders_.routes[route];
  RouteSearch& search = atlas_.search_for(route, renewed);
  renewed.table = std::make_shared<const RouteTable>(make_table(search, list_starts(route, search)));
  renewed.tabled_at = orders_.steps;
  work_done_ += work_for(renewed);
  edits_.replace(route, std::move(renewed));
}

std::optional<WayStart> Wayfinder::join(std::uint32_t route, Vec2 from, const Foothold& foothold,
                                        double room) {
  const Route& own = orders_.routes[route];
  if (!is_of_crowd(route)) {
    RouteSearch& search = atlas_.search_for(route, own);
    const std::uint32_t number = search.settle(foothold.node);
    return number != kNothing ? std::optional(WayStart{&search.tree(), number, foothold.point})
                              : std::nullopt;
  }
  if (work_done_ < kMostWorkInStep && (!has_table(route) || is_due(route))) renew_table(route);
  return has_table(route) ? own.table->join(atlas_.map_of(route, own), from, foothold, room) : std::nullopt;
}

}  // namespace jostle::detail
