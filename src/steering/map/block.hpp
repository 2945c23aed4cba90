#pragma once

#include "spatial/cell_layout.hpp"
#include "steering/map/wall.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <vector>

// The map is cut into square *blocks* of cells. Each cell has one point, as far from the walls as the cell
// allows. The cells of a block are grouped into *regions*, and a body can walk straight from each cell's
// point to its region's *node*. Routes lead from node to node, over the *links* between regions that adjoin.

namespace jostle::detail {

inline constexpr int kBlockSide = 8;
inline constexpr std::size_t kBlockCells = std::size_t{kBlockSide} * kBlockSide;
/// A block knows the walls within this distance of it.
inline constexpr double kWallReach = 1.5;

struct BlockPlace {
  std::int64_t column = 0;
  std::int64_t row = 0;

  [[nodiscard]] static BlockPlace of(Vec2 point) {
    // No world's coordinates can be told apart beyond this.
    static constexpr double kFurthest = 0x1p60;
    const auto along = [](double value) {
      return floor_to_integer(std::clamp(value * (1.0 / kBlockSide), -kFurthest, kFurthest));
    };
    return {along(point.x), along(point.y)};
  }
  [[nodiscard]] Vec2 corner() const {
    return {static_cast<double>(column) * kBlockSide, static_cast<double>(row) * kBlockSide};
  }
  friend BlockPlace operator+(BlockPlace a, BlockPlace b) { return {a.column + b.column, a.row + b.row}; }
  friend auto operator<=>(const BlockPlace&, const BlockPlace&) = default;
};

/// The blocks from `first` to `last`, both included.
struct BlockRange {
  BlockPlace first;
  BlockPlace last{-1, -1};

  [[nodiscard]] bool contains(BlockPlace place) const {
    return place.column >= first.column && place.column <= last.column && place.row >= first.row &&
           place.row <= last.row;
  }
  [[nodiscard]] double area() const {
    return std::max(0.0, static_cast<double>(last.column - first.column + 1)) *
           std::max(0.0, static_cast<double>(last.row - first.row + 1));
  }
  [[nodiscard]] BlockRange within(const BlockRange& other) const {
    return {{std::max(first.column, other.first.column), std::max(first.row, other.first.row)},
            {std::min(last.column, other.last.column), std::min(last.row, other.last.row)}};
  }
  [[nodiscard]] static BlockRange around(BlockPlace place, std::int64_t reach) {
    return {place + BlockPlace{-reach, -reach}, place + BlockPlace{reach, reach}};
  }
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::int64_t row = first.row; row <= last.row; ++row) {
      for (std::int64_t column = first.column; column <= last.column; ++column)
        visit(BlockPlace{column, row});
    }
  }
  friend bool operator==(const BlockRange&, const BlockRange&) = default;
};

struct MapCell {
  static constexpr std::uint8_t kNoRegion = 255;
  static constexpr double kOffsetUnit = 1.0 / 254;
  static constexpr double kClearanceUnit = kAmpleClearance / 254;

  std::uint8_t region = 0;
  std::int8_t offset_x = 0;  ///< Of its point, from its centre.
  std::int8_t offset_y = 0;
  std::uint8_t room = 254;  ///< The clearance of that point.

  [[nodiscard]] double clearance() const { return room * kClearanceUnit; }
};

/// A way from one node to another. Its points measure from the corner of the first one's block.
struct Link {
  std::uint32_t block = 0;  ///< The number in the map of the other node's block.
  std::uint32_t region = 0;
  float straight_clearance = 0;
  float clearance = 0;       ///< That of the way by the `bends`, if it is greater.
  float most_clearance = 0;  ///< No other bends could give it more.
  std::array<std::array<float, 2>, 4> bends{};
};

struct Node {
  Vec2 point;  ///< In the map.
  float clearance = 0;
  float cost = 1;  ///< Of the ground.
  std::uint32_t first_link = 0;
  std::uint32_t end_link = 0;
};

/// What the world has in and around a block. The rest of the block follows from it.
struct BlockSurvey {
  std::vector<WallLine> walls;  ///< They are sorted.
  /// For each cell, a bit for each of its `kProbes` that is in nothing solid. It is empty if all are alike.
  std::vector<std::uint8_t> free_probes;
  std::vector<float> costs;  ///< For each cell. It is empty if all are 1.
  bool is_solid = false;     ///< Whether the whole block is.

  friend bool operator==(const BlockSurvey&, const BlockSurvey&) = default;
};

/// Where a cell's point may start, from its centre. The others serve if the centre is in or on a wall.
inline constexpr std::array<Vec2, 5> kProbes{{{0, 0}, {-0.3, -0.3}, {0.3, -0.3}, {-0.3, 0.3}, {0.3, 0.3}}};

[[nodiscard]] inline Vec2 center_of_cell(std::size_t cell) {
  const std::size_t row = cell / kBlockSide;
  return {static_cast<double>(cell % kBlockSide) + 0.5, static_cast<double>(row) + 0.5};
}

/// The cell of a block that holds a point, which measures from the block's corner, or else the nearest.
[[nodiscard]] inline std::size_t cell_holding(Vec2 point) {
  const auto along = [](double value) {
    return static_cast<std::size_t>(std::clamp(value, 0.0, kBlockSide - 1.0));
  };
  return along(point.y) * kBlockSide + along(point.x);
}

struct Block : BlockSurvey {
  Block(BlockSurvey survey, BlockPlace at, std::uint32_t its_number)
      : BlockSurvey(std::move(survey)), place(at), number(its_number) {}

  BlockPlace place;
  std::uint32_t number =
      0;  ///< In its map. It depends on what was asked first, so no result may depend on it.
  std::vector<MapCell> cells;  ///< It is empty if the block is solid, or is one region without walls.
  std::vector<Node> nodes;     ///< By region.
  std::vector<Link> links;
  std::map<std::uint32_t, Link> eased_links;  ///< By their places in `links`. See `NavMap::passage`.
  std::atomic<bool> has_regions = false;
  bool has_links = false;

  [[nodiscard]] MapCell cell(std::size_t index) const {
    return cells.empty() ? MapCell{.region = is_solid ? MapCell::kNoRegion : std::uint8_t{0}} : cells[index];
  }
  /// It measures from the block's corner.
  [[nodiscard]] Vec2 point_of_cell(std::size_t index) const {
    const MapCell one = cell(index);
    return center_of_cell(index) +
           Vec2{one.offset_x * MapCell::kOffsetUnit, one.offset_y * MapCell::kOffsetUnit};
  }
  [[nodiscard]] float cost_of_cell(std::size_t index) const { return costs.empty() ? 1 : costs[index]; }
};

/// Fills in the cells and the nodes of a block that has been surveyed.
void find_regions(Block& block);

}  // namespace jostle::detail
