#include "world/terrain/tile_materials.hpp"

#include "world/bodies/checks.hpp"

#include <algorithm>
#include <bitset>

namespace jostle::detail {

TileMaterials::TileMaterials(const TileGridDef& def, std::size_t tile_count) {
  check_count("the number of tile_materials", def.tile_materials.size(), limits::kMaxTileMaterials);
  for (const Material& material : def.tile_materials) check_material(material);
  if (!def.material_numbers.empty())
    check_same_length("material_numbers", def.material_numbers.size(), "the grid", tile_count);
  for (std::size_t i = 0; i < def.material_numbers.size(); ++i)
    check_range({"material_numbers", i}, def.material_numbers[i], 0,
                static_cast<double>(def.tile_materials.size()));
  if (def.tile_materials.empty()) return;
  table_ = std::make_shared<Table>(Table{def.tile_materials, def.material_numbers});
  table_->numbers.resize(tile_count);
}

bool TileMaterials::any_bounces() const {
  return !empty() &&
         std::ranges::any_of(table_->materials, [](const Material& one) { return one.restitution > 0; });
}

std::size_t TileMaterials::number_for(const Material& material, std::size_t tile) const {
  if (empty()) return 1;
  const std::vector<Material>& known = table_->materials;
  const auto number = static_cast<std::size_t>(std::ranges::find(known, material) - known.begin()) + 1;
  if (number <= limits::kMaxTileMaterials) return number;
  // The table is full, so the number of a material that no other tile has is used again.
  std::bitset<limits::kMaxTileMaterials + 2> used(1);
  for (std::size_t i = 0; i < table_->numbers.size(); ++i) used[i == tile ? 0 : table_->numbers[i]] = true;
  std::size_t unused = 1;
  while (used[unused]) ++unused;
  check_count("the number of a grid's tile materials", unused, limits::kMaxTileMaterials);
  return unused;
}

void TileMaterials::set(std::size_t tile, std::size_t tile_count, const std::optional<Material>& material) {
  if (!material && of(tile) == nullptr) return;
  const std::size_t number = material ? number_for(*material, tile) : 0;
  std::shared_ptr<Table> own;
  if (table_.use_count() != 1)
    own = std::make_shared<Table>(empty() ? Table{{}, std::vector<std::uint8_t>(tile_count)} : *table_);
  Table& table = own ? *own : *table_;
  table.materials.resize(std::max(table.materials.size(), number));
  if (material) table.materials[number - 1] = *material;
  table.numbers[tile] = static_cast<std::uint8_t>(number);
  if (own) table_ = std::move(own);
}

void TileMaterials::describe_in(TileGridDef& def) const {
  if (empty()) return;
  def.tile_materials = table_->materials;
  def.material_numbers = table_->numbers;
}

}  // namespace jostle::detail
