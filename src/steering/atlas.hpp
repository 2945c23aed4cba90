#pragma once

#include "steering/orders.hpp"
#include "steering/routes/route_search.hpp"
#include "world/bodies/rule_table.hpp"

namespace jostle::detail {

/// A navigator's maps, and the searches of its routes. All of it follows from the world and the orders, so it
/// is never saved, and dropping any of it changes no result.
class Atlas {
 public:
  Atlas() = default;
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;
  ~Atlas() = default;

  /// Drops what the changes since the last call have made untrue. Call it before the other members, whenever
  /// the world may have changed. `doors` must be in order of handle.
  void follow(const Terrain& terrain, const Torus& torus, const RuleTable& rules, std::span<const Door> doors,
              const GroundCosts& costs);
  /// Call if a member has thrown, as it may have left a map or a search half made.
  void forget() noexcept;

  [[nodiscard]] NavMap& map_for(double radius, std::uint32_t layer);
  [[nodiscard]] RouteSearch& search_for(std::uint32_t number, const Route& route);
  /// The map of a route. It is quicker than `map_for`.
  [[nodiscard]] NavMap& map_of(std::uint32_t number, const Route& route) {
    const bool is_known = number < by_route_.size() && by_route_[number].question == route.question &&
                          by_route_[number].map != nullptr;
    return is_known ? *by_route_[number].map : *refresh(number, route).map;
  }
  /// Gives a route what is known of another. That is of use only if they have the same question.
  void share_search(std::uint32_t from, std::uint32_t to) {
    if (from >= by_route_.size()) return;
    by_route_.resize(std::max<std::size_t>(by_route_.size(), to + 1));
    by_route_[to] = by_route_[from];
  }
  void drop_route(std::uint32_t number) noexcept {
    if (number < by_route_.size()) by_route_[number] = {};
  }

 private:
  struct OfRoute {
    std::shared_ptr<const RouteQuestion> question;
    NavMap* map = nullptr;
    std::shared_ptr<RouteSearch> search;
    std::size_t last_size = 0;  ///< Of its last search. The next makes room for as much.

    void drop_search() {
      if (search) last_size = search->size();
      search.reset();
    }
  };

  OfRoute& refresh(std::uint32_t number, const Route& route);
  /// Returns whether it has listed them all.
  bool list_changes(const Terrain& terrain, std::span<const Door> doors);
  void measure_scenery();
  void repair(NavMap& map);

  Scenery scenery_;
  std::array<LayerBits, kLayerCount> walls_of_layer_{};
  std::vector<Door> doors_;
  TerrainJournal::Bookmark bookmark_;
  std::optional<Aabb> bounds_;
  MapKind tiles_;  // What the tile grids make of a map for a radius of 1.
  std::vector<std::unique_ptr<NavMap>> maps_;
  std::vector<OfRoute> by_route_;
  std::vector<Aabb> changes_;
  std::vector<BlockPlace> changed_blocks_;
};

}  // namespace jostle::detail
