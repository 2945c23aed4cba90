#pragma once

#include "steering/map/scenery.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

namespace jostle::detail {

struct NodeId {
  std::uint32_t block = 0;
  std::uint32_t region = 0;

  friend bool operator==(const NodeId&, const NodeId&) = default;
};

/// How a point joins the map.
struct Foothold {
  NodeId node;
  Vec2 node_point;
  Vec2 point;  ///< A body can walk to this, and from there straight to the node.
};

/// The first wall, or too costly ground, in the way of a line.
struct Obstruction {
  double distance = 0;  ///< From the line's start to where it comes nearest.
  Vec2 point;
};

/// The navigation map for bodies of about one size. All its lengths are in cells.
///
/// It makes each block when that is first asked for. So it holds only the ground that has been of use, and
/// every answer depends on the scenery alone.
///
/// Threads may call `surveyed`, `divided`, `trace`, `sees`, `nearness` and `foothold` at once. They take a
/// lock only to make something. The other members are for one thread at a time.
class NavMap {
 public:
  NavMap(const MapKind& kind, const Scenery& scenery) : kind_(kind), scenery_(scenery) {}

  [[nodiscard]] const MapKind& kind() const { return kind_; }
  /// The blocks that routes may use. They hold all the scenery, and a way round it.
  [[nodiscard]] const BlockRange& domain() const { return domain_; }
  /// The point of the domain that is nearest to `point`.
  [[nodiscard]] Vec2 into_domain(Vec2 point) const;
  [[nodiscard]] bool empty() const { return blocks_.empty(); }
  /// `bounds` holds the scenery, in the world.
  void set_bounds(const std::optional<Aabb>& bounds);

  /// Surveys again the blocks that depend on a box of the world, and lists those that have changed.
  void check(const Aabb& box, std::vector<BlockPlace>& changed);

  /// A block with its survey. References to blocks last as long as the map.
  [[nodiscard]] const Block& surveyed(BlockPlace place) { return block_at(place); }
  /// The same with its regions.
  [[nodiscard]] const Block& divided(BlockPlace place);
  /// Null if the block has not been made.
  [[nodiscard]] const Block* find(BlockPlace place) const;
  [[nodiscard]] const Block& operator[](std::uint32_t number) const { return *blocks_[number]; }
  [[nodiscard]] const Node& operator[](NodeId node) const { return blocks_[node.block]->nodes[node.region]; }
  [[nodiscard]] std::span<const Link> links_of(NodeId node);
  /// One of those links, with bends that leave room for a circle, or null if none do. The best bends take
  /// long to find, so they are sought only for a circle that needs them.
  [[nodiscard]] const Link* passage(NodeId node, const Link& link, double radius) {
    if (link.clearance >= radius || link.most_clearance < radius)
      return link.clearance >= radius ? &link : nullptr;
    const Link& best = eased(node, link);
    return best.clearance >= radius ? &best : nullptr;
  }

  /// What keeps a circle from going straight from one point to another, on ground up to `most_cost`.
  [[nodiscard]] std::optional<Obstruction> trace(Vec2 from, Vec2 to, double radius,
                                                 float most_cost = HUGE_VALF);
  [[nodiscard]] bool sees(Vec2 from, Vec2 to, double radius, float most_cost = HUGE_VALF) {
    return !trace(from, to, radius, most_cost);
  }
  /// How near a point is to the walls. The points of the result are in the map.
  [[nodiscard]] Nearness nearness(Vec2 point);
  /// Nothing if a circle has no room near the point, which must be in the domain.
  [[nodiscard]] std::optional<Foothold> foothold(Vec2 point, double radius);

 private:
  static constexpr unsigned kPageBits = 5;
  static constexpr std::int64_t kPageSide = std::int64_t{1} << kPageBits;
  /// The pages of a square this many wide can all be at hand at once.
  static constexpr std::int64_t kPagesAtHand = 16;

  struct Page {
    BlockPlace place;
    std::array<std::atomic<Block*>, kPageSide * kPageSide> blocks{};
  };

  [[nodiscard]] static BlockPlace page_of(BlockPlace place) {
    return {place.column >> kPageBits, place.row >> kPageBits};
  }
  [[nodiscard]] static std::size_t place_in_page(BlockPlace place) {
    return static_cast<std::size_t>((place.row & (kPageSide - 1)) * kPageSide +
                                    (place.column & (kPageSide - 1)));
  }
  [[nodiscard]] std::atomic<const Page*>& page_at_hand(BlockPlace page) {
    return at_hand_[static_cast<std::size_t>((page.row & (kPagesAtHand - 1)) * kPagesAtHand +
                                             (page.column & (kPagesAtHand - 1)))];
  }
  Block& block_at(BlockPlace place) {
    const Page* page = page_at_hand(page_of(place)).load(std::memory_order_acquire);
    Block* known = page != nullptr && page->place == page_of(place)
                       ? page->blocks[place_in_page(place)].load(std::memory_order_acquire)
                       : nullptr;
    return known != nullptr ? *known : find_or_make(place);
  }
  const Link& eased(NodeId node, const Link& link);
  Block& find_or_make(BlockPlace place);
  void check(Block& block, std::vector<BlockPlace>& changed);

  MapKind kind_;
  const Scenery& scenery_;
  BlockRange domain_;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::map<BlockPlace, Page> pages_;
  std::array<std::atomic<const Page*>, kPagesAtHand * kPagesAtHand> at_hand_{};
  std::mutex making_;
};

/// Finds the links of every node of a block.
void find_links(NavMap& map, Block& block);
/// Gives a link from a region of a block the bends that leave most room.
[[nodiscard]] Link ease_link(NavMap& map, const Block& block, std::uint32_t region, Link link);

}  // namespace jostle::detail
