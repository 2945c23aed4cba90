// Fleeing. To go straight uphill from a threat leads into the nearest corner, so a body looks some way ahead.

#include "steering/routes/waypoint.hpp"

namespace jostle::detail {
namespace {

/// How many nodes a body considers.
constexpr std::size_t kMostConsidered = 48;
/// It will pass nodes that are nearer to the threat than itself, down to this share of its own distance.
constexpr double kBoldness = 0.6;
/// A refuge is the worse by this share of the way to it.
constexpr double kWayPenalty = 0.25;

struct Option {
  NodeId node;
  std::size_t before = 0;  ///< Its place among the options.
  Link link;
  double way = 0;
  double safety = 0;
};

/// The length of the way from a point by a node to the threat, up to `most`.
double safety_at(RouteSearch& search, NodeId node, Vec2 point, double most) {
  const std::uint32_t number = search.settle(node, most);
  if (number == kNothing) return most;
  const NodeRoute& route = search.tree()[number];
  return (route.corner == kNothing ? 0 : search.tree()[route.corner].cost) +
         length(search.tree().corner_of(route, point) - point);
}

std::vector<Option> list_options(RouteSearch& search, NodeId start, double least, double most) {
  NavMap& map = search.map();
  std::vector<Option> options{{.node = start, .safety = safety_at(search, start, map[start].point, most)}};
  for (std::size_t i = 0; i < options.size() && options.size() < kMostConsidered; ++i) {
    const Option from = options[i];
    for (const Link& link : map.links_of(from.node)) {
      const NodeId node{link.block, link.region};
      const auto is_same = [&](const Option& one) {
        return one.node.block == node.block && one.node.region == node.region;
      };
      const Link* passage = map.passage(from.node, link, search.radius());
      if (passage == nullptr || std::ranges::any_of(options, is_same)) continue;
      const double safety = safety_at(search, node, map[node].point, most);
      if (safety >= least)
        options.push_back(
            {node, i, *passage, from.way + length(map[node].point - map[from.node].point), safety});
    }
  }
  return options;
}

}  // namespace

std::optional<Vec2> refuge(RouteSearch& search, Vec2 from, const Foothold& foothold, double safe,
                           double radius) {
  constexpr double kOpenGround = 3.0 * kBlockSide;
  NavMap& map = search.map();
  const double most = safe + 2 * kOpenGround;
  const double own = safety_at(search, foothold.node, from, most);
  const std::uint32_t number = search.settle(foothold.node, most);
  if (own >= safe || number == kNothing) return std::nullopt;
  const Vec2 away =
      from + normalized(from - search.tree().corner_of(search.tree()[number], from)) * kOpenGround;
  if (away != from && search.question()->targets->size() == 1 && map.sees(from, away, radius)) return away;

  const std::vector options = list_options(search, foothold.node, kBoldness * own, most);
  const Option* option = &*std::ranges::max_element(
      options, {}, [](const Option& one) { return one.safety - kWayPenalty * one.way; });
  for (; !map.sees(from, map[option->node].point, radius); option = &options[option->before]) {
    if (option == options.data()) return foothold.point;
    if (option->link.straight_clearance >= search.radius()) continue;
    const Vec2 corner = map[options[option->before].node.block].place.corner();
    for (std::size_t i = option->link.bends.size(); i-- > 0;) {
      const Vec2 bend = corner + Vec2{option->link.bends[i][0], option->link.bends[i][1]};
      if (map.sees(from, bend, radius)) return bend;
    }
  }
  return map[option->node].point;
}

}  // namespace jostle::detail
