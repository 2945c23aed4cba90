#pragma once

#include "steering/crowd/census.hpp"

namespace jostle::detail {

/// Changes to the list of routes, which are undone if a later part of the work fails.
class RouteEdits {
 public:
  explicit RouteEdits(std::vector<Route>& routes) : routes_(routes), old_size_(routes.size()) {}
  RouteEdits(const RouteEdits&) = delete;
  RouteEdits& operator=(const RouteEdits&) = delete;
  /// Unless `keep` has been called, the routes become what they were.
  ~RouteEdits();

  void keep() {
    undo_.clear();
    old_size_ = routes_.size();
  }
  void replace(std::uint32_t number, Route route);
  /// Takes a free number.
  std::uint32_t add(Route route);
  [[nodiscard]] std::span<const Route> routes() const { return routes_; }

 private:
  std::vector<Route>& routes_;
  std::size_t old_size_;
  std::uint32_t first_free_ = 0;  // No route before this is.
  std::vector<std::pair<std::uint32_t, Route>> undo_;
};

/// Finds or makes the routes that bodies need for one goal.
class RouteFinder {
 public:
  /// It shares the routes of an equal goal.
  RouteFinder(const Goal& goal, const Orders& orders, const BodyStore& bodies, RouteEdits& edits);

  /// Bodies share more routes if the larger come first. `focus` is where those of a new route are.
  [[nodiscard]] std::uint32_t route_for(const BodyTraits& body, const Aabb& focus);
  /// The route that takes over from a former one, with its search and its table, or `kNothing` if the goal is
  /// too unlike the former.
  [[nodiscard]] std::uint32_t successor_of(std::uint32_t former);

 private:
  std::uint32_t add(std::uint32_t layer, double radius, const Aabb& focus);

  const Orders& orders_;
  RouteEdits& edits_;
  std::shared_ptr<const Goal> goal_;
  std::shared_ptr<const std::vector<Target>> targets_;
  std::vector<std::uint32_t> numbers_;
};

/// Whether a goal is one point, a little way from that of a route. A game that sends its horde to the
/// player's position in every frame gives such goals. The route's ways serve for them too, until they are
/// renewed.
[[nodiscard]] bool is_nudge_of(const Route& route, const Goal& goal);

/// Counts where agents are held up, and blends that with the last count. It is null if nobody is.
[[nodiscard]] std::shared_ptr<const Crowding> count_crowding(const BodyStore& bodies, const Orders& orders,
                                                             double typical_radius);

/// Asks anew a few of the routes whose targets have moved, or whose crowding is old. The routes take turns,
/// so that their searches fall in different steps. Returns the number of the route whose turn is next.
[[nodiscard]] std::uint32_t renew_routes(const BodyStore& bodies, const Orders& orders,
                                         std::span<const Tally> tallies,
                                         const std::shared_ptr<const Crowding>& crowding, RouteEdits& edits);

}  // namespace jostle::detail
