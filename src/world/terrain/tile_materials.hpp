#pragma once

#include <jostle/world/terrain.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace jostle::detail {

/// The materials of those tiles of a grid that have their own. Copies share their memory until one is
/// written, so saves are cheap. Tiles are known by their place in the grid, row after row.
class TileMaterials {
 public:
  TileMaterials() = default;
  /// Takes them from `def`, whose grid has `tile_count` tiles. Throws `Error` for a bad material or number.
  TileMaterials(const TileGridDef& def, std::size_t tile_count);

  [[nodiscard]] bool empty() const { return table_ == nullptr; }
  /// Null if the tile has the grid's material.
  [[nodiscard]] const Material* of(std::size_t tile) const {
    return empty() || table_->numbers[tile] == 0 ? nullptr : &table_->materials[table_->numbers[tile] - 1];
  }
  [[nodiscard]] bool any_bounces() const;
  /// Throws `Error` if the tiles would have too many different materials.
  void set(std::size_t tile, std::size_t tile_count, const std::optional<Material>& material);
  void describe_in(TileGridDef& def) const;

 private:
  struct Table {
    std::vector<Material> materials;
    std::vector<std::uint8_t> numbers;
  };

  /// The number for a material. It is one past the last if the material is new and there is room.
  [[nodiscard]] std::size_t number_for(const Material& material, std::size_t tile) const;

  std::shared_ptr<Table> table_;
};

}  // namespace jostle::detail
