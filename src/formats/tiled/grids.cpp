#include "formats/tiled/grids.hpp"

#include <jostle/core/limits.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace jostle::detail::tiled {
namespace {

/// Cells from `min` up to, but not including, `max`. Doubles hold any column, and any area nearly.
Aabb extent_of(const Block& block) {
  const Vec2 first{static_cast<double>(block.first.column), static_cast<double>(block.first.row)};
  return {first, first + Vec2{static_cast<double>(block.columns), static_cast<double>(block.rows)}};
}

struct Joiner {
  const TileGridDef& model;
  Allowance& result;
  std::vector<TileGridDef> grids;

  void add_grid(std::span<Patch> patches, const Aabb& extent) {
    TileGridDef grid = model;
    grid.columns = static_cast<int>(extent.size().x);
    grid.rows = static_cast<int>(extent.size().y);
    grid.origin += Vec2{extent.min.x * grid.cell_size.x, extent.min.y * grid.cell_size.y};
    if (patches.size() == 1) {
      grid.solid = std::move(patches[0].solid);
    } else {
      const std::size_t area = Block{{}, grid.columns, grid.rows}.area();
      result.spend(area);
      grid.solid.resize(area);
      for (const Patch& patch : patches) paste(patch, extent_of(patch.block).min - extent.min, grid);
    }
    grids.push_back(std::move(grid));
  }

  static void paste(const Patch& patch, Vec2 at, TileGridDef& grid) {
    auto from = patch.solid.begin();
    for (std::ptrdiff_t row = 0; row < patch.block.rows; ++row) {
      auto to = grid.solid.begin() + (static_cast<std::ptrdiff_t>(at.y) + row) * grid.columns +
                static_cast<std::ptrdiff_t>(at.x);
      for (int column = 0; column < patch.block.columns; ++column) *to++ |= *from++;
    }
  }

  /// Cuts the patches' extent in two, across its longer side, until it is not mostly empty.
  void join(std::span<Patch> patches) {
    constexpr double kMostWaste = 16;
    Aabb extent = extent_of(patches[0].block);
    double filled = 0;
    for (const Patch& patch : patches) {
      extent = merged(extent, extent_of(patch.block));
      filled += static_cast<double>(patch.block.area());
    }
    const Vec2 size = extent.size();
    if (size.x * size.y <= std::min(kMostWaste * filled, double{limits::kMaxTiledLayerCells})) {
      return add_grid(patches, extent);
    }
    const Vec2 axis = size.x > size.y ? Vec2{1, 0} : Vec2{0, 1};
    const auto cut = std::stable_partition(patches.begin(), patches.end(), [&](const Patch& patch) {
      return dot(extent_of(patch.block).center() - extent.center(), axis) < 0;
    });
    auto count = static_cast<std::size_t>(cut - patches.begin());
    if (count == 0 || count == patches.size()) count = patches.size() / 2;  // Chunks that overlap.
    join(patches.first(count));
    join(patches.subspan(count));
  }
};

}  // namespace

std::vector<TileGridDef> join_patches(std::vector<Patch> patches, const TileGridDef& model,
                                      Allowance& result) {
  Joiner joiner{model, result};
  if (!patches.empty()) joiner.join(patches);
  return std::move(joiner.grids);
}

}  // namespace jostle::detail::tiled
