#pragma once

#include "steering/routes/route_tree.hpp"

#include <queue>

namespace jostle::detail {

/// Searches a map outwards from the targets, and only as far as it is asked. All the bodies of a route share
/// it.
///
/// It is Lazy Theta* (Nash, Koenig and Tovey, 2010): a node takes over the corner of the node before it if
/// that is in sight, so costs are those of straight lines at any angle. Nodes are settled in an order that
/// does not depend on what is asked.
class RouteSearch {
 public:
  RouteSearch(NavMap& map, std::shared_ptr<const RouteQuestion> question, const Torus& torus,
              std::size_t expected_size = 0);

  [[nodiscard]] NavMap& map() const { return map_; }
  [[nodiscard]] const std::shared_ptr<const RouteQuestion>& question() const { return question_; }
  /// How many nodes it has come to.
  [[nodiscard]] std::size_t size() const { return tree_.nodes.size(); }
  /// Only the routes of the nodes that are settled are final.
  [[nodiscard]] const RouteTree& tree() const { return tree_; }
  [[nodiscard]] double radius() const { return tree_.radius; }

  /// The number of a node's route, or `kNothing` if it has none or that costs more than `most`.
  [[nodiscard]] std::uint32_t settle(NodeId node, double most = HUGE_VAL);
  /// Goes on until this many nodes are settled, or no other can reach a target.
  void settle_first(std::uint32_t count);
  /// How many nodes were settled before one, or `kNothing` if it is not settled.
  [[nodiscard]] std::uint32_t rank_of(std::uint32_t number) const { return progress_[number].rank; }
  /// The last node of the way from one, or `kNothing` if it is not settled.
  [[nodiscard]] std::uint32_t root_of(std::uint32_t number) const { return progress_[number].root; }
  /// Whether a change in that block could have changed the search so far.
  [[nodiscard]] bool depends_on(BlockPlace place) const;

 private:
  /// What the search knows of a node, besides its route.
  struct Progress {
    NodeId node;
    std::uint32_t link =
        kNothing;      ///< Among the links of the next node, the one that leads here, if it bends.
    float weight = 1;  ///< What a length counts for here.
    std::uint32_t rank = kNothing;
    std::uint32_t root = kNothing;
    std::uint32_t yard = kNothing;  ///< The node from which `seed_yard` last came here.
  };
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
  /// Moves a point to where a body has room, and seeds its node. Returns false if there is no such place.
  bool seed_foothold(std::uint32_t target);
  /// Seeds the nodes of a block that see a target.
  void seed_block(std::uint32_t target, BlockPlace place, bool is_on_rim);
  void seed_at(std::uint32_t target, NodeId node);
  void enqueue(std::uint32_t number);
  [[nodiscard]] bool is_settled(std::uint32_t number) const { return progress_[number].rank != kNothing; }
  [[nodiscard]] Vec2 point_of(std::uint32_t number) const { return tree_[number].point; }
  [[nodiscard]] bool sees_corner(std::uint32_t number);
  void keep_bends(std::uint32_t number);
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
  Aabb focus_;
  RouteTree tree_;
  std::vector<Progress> progress_;
  std::vector<std::unique_ptr<Page>> first_numbers_;  // By block.
  std::priority_queue<Waiting> open_;
  std::uint32_t arrivals_ = 0;
  std::uint32_t settled_count_ = 0;
  bool depends_on_all_ = false;
  // Once no way leads any further, the nodes left are taken in order of their distance from one target.
  std::uint32_t stranded_target_ = kNothing;
  std::int64_t rings_ = 0;
  std::priority_queue<Waiting> stranded_;
};

/// The nearest place to `point`, within about a radius of it, where a circle has room.
[[nodiscard]] Vec2 place_with_room(NavMap& map, Vec2 point, double radius);

}  // namespace jostle::detail
