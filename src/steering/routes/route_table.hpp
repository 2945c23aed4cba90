#pragma once

#include "steering/routes/route_search.hpp"

namespace jostle::detail {

/// The result of a search, kept for a crowd. It stays in use for a while after the walls or the targets have
/// changed, since to search again after every change would cost more than all the rest of a frame. Each body
/// still tests the next stretch of its way against the walls as they are. A table cannot be made again once
/// they have changed, so saves hold it.
struct RouteTable {
  MapKind kind;
  RouteTree tree;  ///< Its nodes are in order of row of blocks, and then of x.

  /// Nothing if the table does not reach so far. `room` is what a body at `from` needs to go straight.
  [[nodiscard]] std::optional<WayStart> join(NavMap& map, Vec2 from, const Foothold& foothold,
                                             double room) const;
  [[nodiscard]] bool is_in_order() const;
};

/// Searches as far as `starts` and somewhat further, and keeps that. The result does not depend on how far
/// the search had got before.
[[nodiscard]] RouteTable make_table(RouteSearch& search, std::span<const NodeId> starts);

}  // namespace jostle::detail
