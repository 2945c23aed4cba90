#pragma once

#include "steering/atlas.hpp"
#include "steering/route_book.hpp"

namespace jostle::detail {

/// The bodies of a route count as a crowd from this many on.
inline constexpr std::uint32_t kLeastTabledCrowd = 64;

/// Joins agents to the ways of their routes, during one `steer`. A few bodies follow a search of the walls as
/// they are. A crowd follows a `RouteTable`, which this renews no faster than a budget allows.
class Wayfinder {
 public:
  Wayfinder(Atlas& atlas, const BodyStore& bodies, const Orders& orders, const AgentCensus& census,
            RouteEdits& edits);

  [[nodiscard]] bool is_of_crowd(std::uint32_t route) const;
  /// Whether a route has a table that will last through this step. Threads may then `join` it at once.
  [[nodiscard]] bool is_settled(std::uint32_t route) const;
  /// Nothing if no way is known. For a crowd, one may be known a few steps later.
  [[nodiscard]] std::optional<WayStart> join(std::uint32_t route, Vec2 from, const Foothold& foothold,
                                             double room);

 private:
  [[nodiscard]] double work_for(const Route& route) const;
  [[nodiscard]] bool has_table(std::uint32_t route) const;
  [[nodiscard]] bool is_due(std::uint32_t route) const;
  [[nodiscard]] std::vector<NodeId> list_starts(std::uint32_t route, RouteSearch& search) const;
  void renew_table(std::uint32_t route);

  Atlas& atlas_;
  const BodyStore& bodies_;
  const Orders& orders_;
  const AgentCensus& census_;
  RouteEdits& edits_;
  double steps_per_round_ = 0;  // The budget allows one renewal of every table in so many steps.
  double work_done_ = 0;
};

}  // namespace jostle::detail
