#pragma once

#include "steering/map/nav_map.hpp"

namespace jostle::detail {

/// Names, in one byte, the node whose way an agent follows.
///
/// The way from one node may cross the region of another, whose own way leads back across the first. An agent
/// that always went by the region it stood in would then go to and fro. So it keeps to a node until it finds
/// a better one.
struct Lead {
  static constexpr std::uint8_t kNone = 0;
  /// The node is in one of the nine blocks around the agent's aim, and among the first so many of its
  /// regions.
  static constexpr std::uint32_t kMostRegions = 28;

  std::uint8_t code = kNone;

  [[nodiscard]] static Lead at(NavMap& map, Vec2 point, Vec2 aim) {
    const BlockPlace place = BlockPlace::of(point);
    const BlockRange near = BlockRange::around(BlockPlace::of(aim), 1);
    if (!near.contains(place)) return {};
    const std::uint32_t region = map.divided(place).cell(cell_holding(point - place.corner())).region;
    const std::int64_t block = (place.row - near.first.row) * 3 + place.column - near.first.column;
    return region < kMostRegions ? Lead{static_cast<std::uint8_t>(1 + block * kMostRegions + region)}
                                 : Lead{};
  }

  /// Joins `from` to the node. Nothing if there is none, or the map has changed so that it has gone.
  [[nodiscard]] std::optional<Foothold> foothold(NavMap& map, Vec2 from, Vec2 aim, double radius) const {
    if (code == kNone) return std::nullopt;
    const std::int64_t number = (code - 1U) / kMostRegions;
    const std::uint32_t region = (code - 1U) % kMostRegions;
    const BlockPlace place = BlockPlace::of(aim) + BlockPlace{number % 3 - 1, number / 3 - 1};
    if (!map.domain().contains(place)) return std::nullopt;
    const Block& block = map.divided(place);
    if (region >= block.nodes.size() || block.nodes[region].clearance < radius) return std::nullopt;
    return Foothold{{block.number, region}, block.nodes[region].point, from};
  }
};

}  // namespace jostle::detail
