#pragma once

#include <jostle/core/function_ref.hpp>
#include <jostle/world/config.hpp>

#include "core/buffer.hpp"
#include "core/shared_pages.hpp"
#include "spatial/deferred_box_index.hpp"
#include "spatial/torus.hpp"
#include "world/bodies/body_store.hpp"
#include "world/bodies/region.hpp"
#include "world/terrain/obstacle.hpp"
#include "world/terrain/outline.hpp"
#include "world/terrain/terrain_journal.hpp"
#include "world/terrain/tile_grid.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace jostle::detail {

/// All static geometry, in an index of its own that steps do not rebuild: the solid edges, tile grids,
/// outlines and static bodies. Each is known by its *owner*, the handle of its entry in the body store. The
/// index holds *pieces*: a static body, a whole tile grid, one segment of an outline, or the inside of one.
///
/// A member that runs out of memory changes nothing, and `remove` allocates nothing.
class Terrain {
 public:
  /// Adds the owner of the solid edges to `bodies`, if there are any.
  Terrain(BodyStore& bodies, const WorldConfig& config, const Torus& torus);

  void add_tiles(std::uint32_t owner, TileGrid grid);
  void add_outline(std::uint32_t owner, Outline outline);
  /// Makes room, so that `pieces` calls of `place_body` and any number of `note_` calls allocate nothing.
  void reserve(std::size_t pieces);
  /// Adds a static body, or takes note of its new place.
  void place_body(std::uint32_t owner, const Aabb& box);
  /// Does nothing if `owner` is not here.
  void remove(std::uint32_t owner);
  void set_tile(std::uint32_t owner, Cell cell, bool solid);
  void set_tile_material(std::uint32_t owner, Cell cell, const std::optional<Material>& material);
  /// For a snapshot, which has a grid's materials in a section of their own.
  void restore_tile_materials(std::uint32_t owner, TileMaterials materials);
  /// The box around all of a static body or of terrain. It is infinite for the edges.
  [[nodiscard]] Aabb bounds_of(std::uint32_t owner) const;

  [[nodiscard]] const BodyStore& bodies() const { return bodies_; }
  /// Null if `owner` is something else.
  [[nodiscard]] const TileGrid* tiles(std::uint32_t owner) const;
  [[nodiscard]] const Outline* outline(std::uint32_t owner) const;
  /// The handle of the solid edges, or `kNothing`.
  [[nodiscard]] std::uint32_t edges() const { return edges_; }
  /// What the solid edges enclose. It is infinite along an axis without them.
  [[nodiscard]] const Aabb& room() const { return room_; }
  [[nodiscard]] Vec2 up() const { return up_; }
  /// The geometric mean of the pieces' sizes, to a power of two. It is infinite if there are none.
  [[nodiscard]] double typical_size() const;
  /// Every layer that static geometry is on, and perhaps some that it has left.
  [[nodiscard]] LayerBits layers() const { return layers_; }
  /// Whether any static geometry has restitution, or has ever had it.
  [[nodiscard]] bool has_restitution() const { return has_restitution_; }
  /// Call when an owner's layer or material has changed.
  void note_properties(const BodyTraits& owner) {
    layers_ |= bit_of(owner.layer);
    has_restitution_ |= owner.restitution > 0;
  }
  [[nodiscard]] bool has_enclosures() const { return enclosure_count_ > 0; }

  /// Visits the obstacles that may touch the region, in no set order.
  void for_each_obstacle(const Region& region, FunctionRef<void(const Obstacle&)> visit) const;
  /// The same for whole static bodies, each with its position from the region's origin.
  void for_each_body(const Region& region, FunctionRef<void(const BodyTraits&, Vec2)> visit) const;
  /// Visits the closed outlines that have `point` inside, in order of id, with the image of the point that
  /// they hold.
  void for_each_enclosure(Vec2 point, LayerBits layers,
                          FunctionRef<void(const BodyTraits&, const Outline&, Vec2)> visit) const;
  /// A distance from `point` within which there is no obstacle. It may look no further than `horizon`.
  [[nodiscard]] double clearance(Vec2 point, double horizon, LayerBits layers) const;

  /// Where geometry has appeared, or begun to matter, since the last `forget_changes`.
  [[nodiscard]] std::span<const Aabb> changes() const { return changes_; }
  void note_change(const Aabb& box);
  void note_change_everywhere();
  void forget_changes() { changes_.clear(); }
  /// It changes whenever a static body does.
  [[nodiscard]] std::uint64_t bodies_revision() const { return bodies_revision_; }
  [[nodiscard]] const TerrainJournal& journal() const { return journal_; }
  /// Call when the layer of terrain, and not of a static body, has changed.
  void note_new_layer() {
    layers_revision_ = new_revision();
    journal_.note_everywhere();
  }
  /// The box around all but the edges, or nothing if there is no more. It looks at every piece.
  [[nodiscard]] std::optional<Aabb> bounds() const;
  /// The tile grid with the least handle, or null.
  [[nodiscard]] const TileGrid* first_tiles() const;

 private:
  friend class SavedTerrain;

  struct Piece {
    enum class Kind : std::uint8_t { kBody, kTiles, kSegments, kEnclosure };
    Kind kind = Kind::kBody;
    std::uint8_t segment_count = 0;  ///< Of the run that starts at `segment`.
    std::int16_t size_exponent = 0;
    std::uint32_t owner = 0;
    std::uint32_t segment = 0;
    std::uint32_t placing = 0;  ///< It tells a static body from another that has had the same box.
    const TileGrid* grid = nullptr;
    const Outline* outline = nullptr;
    Aabb box;
  };
  struct GridEntry {
    TileGrid grid;
    std::uint64_t revision = new_revision();
  };
  struct OutlineEntry {
    std::shared_ptr<const Outline> outline;  ///< Saves share it.
    std::vector<std::uint32_t> pieces;
  };
  using Grids = std::unordered_map<std::uint32_t, GridEntry>;
  using Outlines = std::unordered_map<std::uint32_t, OutlineEntry>;

  /// It has room for the outline's pieces.
  [[nodiscard]] static OutlineEntry entry_for(std::shared_ptr<const Outline> outline);
  // These two add the pieces of a new entry.
  void file(Grids::value_type& grid);
  void file(Outlines::value_type& outline);
  /// Null unless `owner` is a static body.
  [[nodiscard]] const Piece* body_piece(std::uint32_t owner) const;
  void swap_pieces(Terrain& other);

  [[nodiscard]] std::size_t piece_count() const { return pieces_.size() - free_pieces_.size(); }
  void set_piece_of(std::uint32_t owner, std::uint32_t piece);
  std::uint32_t add_piece(Piece piece, const Aabb& box);
  void remove_piece(std::uint32_t number);
  void visit_edges(const Region& region, FunctionRef<void(const Obstacle&)> visit) const;
  void visit_piece(const Piece& piece, const Region& region, FunctionRef<void(const Obstacle&)> visit) const;

  const BodyStore& bodies_;
  Torus torus_;
  Vec2 up_;
  Aabb room_;
  std::uint32_t edges_ = kNothing;
  DeferredBoxIndex index_;
  Buffer<Piece> pieces_;
  Buffer<std::uint32_t> free_pieces_;     // It has room for all of them.
  Buffer<std::uint32_t> piece_of_owner_;  // For static bodies and tile grids, and otherwise `kNothing`.
  std::int64_t size_exponents_ = 0;       // Summed over the pieces.
  Grids grids_;
  Outlines outlines_;
  std::uint64_t layers_revision_ = 0;  // Of the layers of grids and outlines.
  std::uint64_t outlines_revision_ = new_revision();
  std::uint64_t bodies_revision_ = new_revision();  // Of the static bodies' boxes.
  std::size_t enclosure_count_ = 0;
  std::size_t stray_count_ = 0;  // The pieces that reach far outside a wrapping world.
  LayerBits layers_ = 0;
  bool has_restitution_ = false;
  Buffer<Aabb> changes_;
  TerrainJournal journal_;
};

}  // namespace jostle::detail
