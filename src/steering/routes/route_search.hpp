#pragma once

#include "steering/map/nav_map.hpp"
#include "steering/routes/route_question.hpp"

#include <queue>

namespace jostle::detail {

/// A body passes a gap that is narrower than itself by this share, as the world's tolerance lets it.
inline constexpr double kSqueeze = 0.99;

/// The best way from one node.
struct NodeRoute {
  NodeId node;
  Vec2 point;
  double cost = HUGE_VAL;
  std::uint32_t next = kNothing;  ///< The node after it, or `kNothing` if the way ends here.
  std::uint32_t link = 0;         ///< Among the links of `next`, the one that leads here.
  std::uint32_t corner =
      kNothing;  ///< The furthest node of the way that is in sight, or `kNothing` for its end.
  std::uint32_t target = 0;
  float weight = 0;  ///< What a length counts for here, or 0 until that is known.
  bool is_settled = false;
  bool reaches = true;  ///< If not, the way ends at the node that is nearest to the target.
};

/// Searches a map outwards from the targets, and only as far as it is asked. All the bodies of a route share
/// it.
///
/// It is Lazy Theta* (Nash, Koenig and Tovey, 2010): a node takes over the corner of the node before it if
/// that is in sight, so costs are those of straight lines at any angle. Nodes are settled in an order that
/// does not depend on what is asked.
class RouteSearch {
 public:
  RouteSearch(NavMap& map, std::shared_ptr<const RouteQuestion> question, const Torus& torus);

  [[nodiscard]] NavMap& map() const { return map_; }
  [[nodiscard]] const std::shared_ptr<const RouteQuestion>& question() const { return question_; }
  /// In cells, and a little less than the body's.
  [[nodiscard]] double radius() const { return radius_; }

  /// The number of a node's route, or `kNothing` if it has none or that costs more than `most`.
  [[nodiscard]] std::uint32_t settle(NodeId node, double most = HUGE_VAL);
  [[nodiscard]] const NodeRoute& operator[](std::uint32_t number) const { return routes_[number]; }
  [[nodiscard]] Vec2 point_of(std::uint32_t number) const { return routes_[number].point; }
  /// The point of a route's corner or, if it has none, where it meets its target as seen from `from`.
  [[nodiscard]] Vec2 corner_of(const NodeRoute& route, Vec2 from) const {
    return route.corner != kNothing ? point_of(route.corner) : targets_[route.target].nearest_to(from);
  }
  /// The place of a route's target among those of the question.
  [[nodiscard]] std::size_t source_of(const NodeRoute& route) const { return route.target / images_; }
  /// Whether a change in that block could have changed the search so far.
  [[nodiscard]] bool depends_on(BlockPlace place) const;

 private:
  /// Ties go by the order of arrival, as the numbers of blocks depend on the map's past.
  struct Waiting {
    double priority = 0;
    std::uint32_t arrival = 0;
    std::uint32_t number = 0;

    friend bool operator<(const Waiting& a, const Waiting& b) {
      return a.priority != b.priority ? a.priority > b.priority : a.arrival > b.arrival;
    }
  };
  static constexpr std::uint32_t kPageSize = 64;
  using Page = std::array<std::uint32_t, kPageSize>;

  [[nodiscard]] std::uint32_t first_number_in(std::uint32_t block) const;
  /// It makes the routes of the node's block if there are none yet.
  std::uint32_t number_of(NodeId node);
  void seed(std::uint32_t target);
  void seed_at(std::uint32_t target, NodeId node);
  void enqueue(std::uint32_t number);
  [[nodiscard]] bool sees_corner(const NodeRoute& route);
  void settle_next();
  void offer(std::uint32_t from, const Link& link, std::uint32_t link_number);
  /// Seeds the unsettled node that is nearest to the targets. Returns false if none is left.
  bool seed_stranded();
  void enqueue_ring();
  /// If the node can reach only a few others, this seeds the nearest of those, which saves trying all that
  /// are nearer still. Returns whether it did.
  bool seed_yard(NodeId node);
  /// Returns false if every target is lost.
  bool choose_stranded_target();
  [[nodiscard]] double stranded_distance(Vec2 point) const;
  void seed_stranded_at(std::uint32_t number);

  NavMap& map_;
  std::shared_ptr<const RouteQuestion> question_;
  double radius_;
  Aabb focus_;
  std::size_t images_ = 1;
  std::vector<Target> targets_;  // In cells. In a wrapping world, each comes with its images.
  std::vector<NodeRoute> routes_;
  std::vector<std::unique_ptr<Page>> first_numbers_;  // By block.
  std::priority_queue<Waiting> open_;
  std::uint32_t arrivals_ = 0;
  bool depends_on_all_ = false;
  // Once no way leads any further, the nodes left are taken in order of their distance from one target.
  std::uint32_t stranded_target_ = kNothing;
  std::int64_t rings_ = 0;
  std::priority_queue<Waiting> stranded_;
};

/// The nearest place to `point`, within about a radius of it, where a circle has room.
[[nodiscard]] Vec2 place_with_room(NavMap& map, Vec2 point, double radius);

}  // namespace jostle::detail
