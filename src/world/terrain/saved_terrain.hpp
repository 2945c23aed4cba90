#pragma once

#include "core/shared_pages.hpp"
#include "world/terrain/terrain.hpp"

#include <map>
#include <memory>
#include <vector>

namespace jostle::detail {

/// A `Terrain` as it was. It shares all that is unchanged with the save before.
///
/// A rollback takes over the pieces and the index of the terrain that it replaces, and changes only those
/// that differ. Revisions tell which those are, so terrain that nobody has touched costs nothing.
class SavedTerrain {
 public:
  /// What a rollback adds, with its memory allocated.
  struct Patch {
    Terrain::Grids grids;
    Terrain::Outlines outlines;
  };

  SavedTerrain() = default;
  SavedTerrain(const Terrain& terrain, const SavedTerrain& earlier);

  /// `donor` only gains room. `handle_count` is that of the saved bodies.
  [[nodiscard]] Patch prepare_rollback(Terrain& donor, std::uint32_t handle_count) const;
  /// The bodies of `terrain` must have been rolled back. It allocates nothing.
  void finish_rollback(Terrain& terrain, Terrain& donor, Patch patch) const;

 private:
  struct Grid {
    TileGridDef layout;  // Without its tiles.
    SharedPages<std::uint8_t> tiles;
    TileMaterials materials;
    std::uint64_t revision = 0;

    [[nodiscard]] bool is_laid_out_like(const TileGrid& grid) const;
  };
  struct StaticBody {
    std::uint32_t owner = 0;
    std::uint32_t placing = 0;
    Aabb box;
  };
  using Grids = std::map<std::uint32_t, std::shared_ptr<const Grid>>;
  using Outlines = std::map<std::uint32_t, std::shared_ptr<const Outline>>;

  [[nodiscard]] static bool are_unchanged(const Terrain& terrain, const Grids& earlier);
  [[nodiscard]] static Grids save_grids(const Terrain& terrain, const Grids& earlier);
  [[nodiscard]] static std::vector<StaticBody> list_bodies(const Terrain& terrain);
  [[nodiscard]] static bool holds(const Terrain& terrain, const StaticBody& body);
  void remove_what_differs(Terrain& terrain) const;
  void add_what_is_missing(Terrain& terrain, Patch& patch) const;

  std::shared_ptr<const Grids> grids_ = std::make_shared<const Grids>();
  std::shared_ptr<const Outlines> outlines_;
  std::shared_ptr<const std::vector<StaticBody>> bodies_;  // In order of owner.
  std::uint64_t layers_revision_ = 0;
  std::uint64_t outlines_revision_ = 0;
  std::uint64_t bodies_revision_ = 0;
  std::vector<Aabb> changes_;
  LayerBits layers_ = 0;
  bool has_restitution_ = false;
};

}  // namespace jostle::detail
