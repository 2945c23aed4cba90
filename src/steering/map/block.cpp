#include "steering/map/block.hpp"

#include "spatial/cell_table.hpp"

#include <numeric>
#include <tuple>

namespace jostle::detail {
namespace {

/// No body on a map is this narrow, so a cell with less clearance is of no use.
constexpr double kLeastClearance = 0.2;
constexpr Vec2 kBlockMiddle{kBlockSide / 2.0, kBlockSide / 2.0};

MapCell place_cell(const BlockSurvey& block, std::size_t index) {
  const Vec2 center = center_of_cell(index);
  MapCell best{.region = MapCell::kNoRegion, .room = 0};
  for (std::size_t probe = 0; probe < kProbes.size(); ++probe) {
    if (!block.free_probes.empty() && ((block.free_probes[index] >> probe) & 1U) == 0) continue;
    const Vec2 moved = moved_clear(block.walls, center + kProbes[probe], 0.5 - magnitude(kProbes[probe]));
    const auto rounded = [](double offset) {
      return static_cast<std::int8_t>(std::lround(std::clamp(offset, -0.5, 0.5) / MapCell::kOffsetUnit));
    };
    MapCell cell{MapCell::kNoRegion, rounded(moved.x - center.x), rounded(moved.y - center.y)};
    const Vec2 point =
        center + Vec2{cell.offset_x * MapCell::kOffsetUnit, cell.offset_y * MapCell::kOffsetUnit};
    const double clearance = std::max(0.0, nearness_of_point(block.walls, point).clearance);
    cell.room = static_cast<std::uint8_t>(std::lround(clearance / MapCell::kClearanceUnit));
    if (cell.room > best.room) best = cell;
    if (probe == 0 && best.clearance() >= kLeastClearance) break;
  }
  return best;
}

/// The cells from the best node to the worst: those with most room first, and of those the most central.
std::array<std::uint8_t, kBlockCells> rank_cells(const Block& block) {
  Vec2 sum;
  double weight = 0;
  for (std::size_t i = 0; i < kBlockCells; ++i) {
    sum += center_of_cell(i) * block.cells[i].room;
    weight += block.cells[i].room;
  }
  const Vec2 middle = weight > 0 ? sum / weight : kBlockMiddle;
  std::array<std::uint8_t, kBlockCells> order{};
  std::iota(order.begin(), order.end(), std::uint8_t{0});
  std::ranges::sort(order, {}, [&](std::uint8_t i) {
    return std::tuple(-block.cells[i].room, length_squared(center_of_cell(i) - middle), i);
  });
  return order;
}

/// Gives a new region to each cell left from which any body that fits there can walk straight to `seed`.
void grow_region(std::size_t seed, Block& block) {
  const Vec2 point = block.point_of_cell(seed);
  for (std::size_t i = 0; i < kBlockCells; ++i) {
    MapCell& cell = block.cells[i];
    if (cell.region != MapCell::kNoRegion || cell.clearance() < kLeastClearance ||
        block.cost_of_cell(i) != block.cost_of_cell(seed))
      continue;
    const double needed = cell.clearance() - MapCell::kClearanceUnit;
    if (i == seed || nearness_of_line(block.walls, block.point_of_cell(i), point, needed).clearance >= needed)
      cell.region = static_cast<std::uint8_t>(block.nodes.size());
  }
  block.nodes.push_back({block.place.corner() + point, static_cast<float>(block.cells[seed].clearance()),
                         block.cost_of_cell(seed)});
}

}  // namespace

void find_regions(Block& block) {
  block.cells.clear();
  block.nodes.clear();
  const bool has_one_cost = std::ranges::adjacent_find(block.costs, std::not_equal_to()) == block.costs.end();
  if (block.walls.empty() && has_one_cost) {
    if (!block.is_solid)
      block.nodes.push_back({block.place.corner() + kBlockMiddle, kAmpleClearance, block.cost_of_cell(0)});
  } else if (!block.is_solid) {
    block.cells.resize(kBlockCells);
    for (std::size_t i = 0; i < kBlockCells; ++i) block.cells[i] = place_cell(block, i);
    for (const std::size_t seed : rank_cells(block)) {
      const MapCell cell = block.cells[seed];
      if (cell.region == MapCell::kNoRegion && cell.clearance() >= kLeastClearance) grow_region(seed, block);
    }
  }
  block.has_regions.store(true, std::memory_order_release);
}

}  // namespace jostle::detail
