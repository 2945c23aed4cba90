#pragma once

#include <jostle/core/function_ref.hpp>
#include <jostle/world/config.hpp>

#include "core/buffer.hpp"
#include "spatial/box_index.hpp"
#include "spatial/torus.hpp"
#include "world/body_store.hpp"
#include "world/region.hpp"
#include "world/terrain/obstacle.hpp"
#include "world/terrain/outline.hpp"
#include "world/terrain/tile_grid.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace jostle::detail {

/// All static geometry, in an index of its own that steps do not rebuild: the solid edges, tile grids,
/// outlines and static bodies. Each is known by the handle of its entry in the body store.
class Terrain {
 public:
  Terrain(BodyStore& bodies, const WorldConfig& config, const Torus& torus);

  void add_tiles(std::uint32_t owner, TileGrid grid);
  void add_outline(std::uint32_t owner, Outline outline);
  /// Adds a static body, or takes note of its new place.
  void place_body(std::uint32_t owner, const Aabb& box);
  /// Does nothing if `owner` is not here.
  void remove(std::uint32_t owner);
  void set_tile(std::uint32_t owner, Cell cell, bool solid);

  /// Null if `owner` is something else.
  [[nodiscard]] const TileGrid* tiles(std::uint32_t owner) const;
  [[nodiscard]] const Outline* outline(std::uint32_t owner) const;
  /// The handle of the solid edges, or `kNothing`.
  [[nodiscard]] std::uint32_t edges() const { return edges_; }
  /// What the solid edges enclose. It is infinite along an axis without them.
  [[nodiscard]] const Aabb& room() const { return room_; }
  [[nodiscard]] Vec2 up() const { return up_; }
  [[nodiscard]] double typical_size() const;
  /// Every layer that static geometry is on, and perhaps some that it has left.
  [[nodiscard]] LayerBits layers() const { return layers_; }
  void note_layer(int layer) { layers_ |= bit_of(layer); }
  [[nodiscard]] bool has_enclosures() const { return enclosure_count_ > 0; }

  /// Visits the obstacles that may touch the region, in no set order.
  void for_each_obstacle(const Region& region, FunctionRef<void(const Obstacle&)> visit) const;
  /// The same for static bodies alone.
  void for_each_body(const Region& region, FunctionRef<void(const Obstacle&)> visit) const;
  /// Visits the closed outlines that have `point` inside, with the image of the point that they hold.
  void for_each_enclosure(Vec2 point, LayerBits layers,
                          FunctionRef<void(const Traits&, const Outline&, Vec2)> visit) const;
  /// A distance from `point` within which there is no obstacle. It may look no further than `horizon`.
  [[nodiscard]] double clearance(Vec2 point, double horizon, LayerBits layers) const;

  /// Where geometry has appeared, or begun to matter, since the last `forget_changes`.
  [[nodiscard]] std::span<const Aabb> changes() const { return changes_; }
  void note_change(const Aabb& box);
  void note_change_everywhere();
  void forget_changes() { changes_.clear(); }

 private:
  struct Piece {
    enum class Kind : std::uint8_t { kBody, kTiles, kSegment, kEnclosure };
    Kind kind = Kind::kBody;
    std::int16_t size_exponent = 0;
    std::uint32_t owner = 0;
    std::uint32_t segment = 0;
    const TileGrid* grid = nullptr;
    const Outline* outline = nullptr;
  };
  struct OutlineEntry {
    Outline outline;
    std::vector<std::uint32_t> pieces;
  };

  std::uint32_t add_piece(Piece piece, const Aabb& box);
  void remove_piece(std::uint32_t number);
  void visit_edges(const Region& region, FunctionRef<void(const Obstacle&)> visit) const;
  void visit_piece(const Piece& piece, const Region& region, FunctionRef<void(const Obstacle&)> visit) const;

  BodyStore& bodies_;
  Torus torus_;
  Vec2 up_;
  Aabb room_;
  std::uint32_t edges_ = kNothing;
  std::unique_ptr<BoxIndex> index_;
  Buffer<Piece> pieces_;
  Buffer<std::uint32_t> free_pieces_;
  std::int64_t size_exponents_ = 0;  // Summed over the pieces.
  std::unordered_map<std::uint32_t, TileGrid> grids_;
  std::unordered_map<std::uint32_t, OutlineEntry> outlines_;
  std::size_t enclosure_count_ = 0;
  LayerBits layers_ = 0;
  Buffer<Aabb> changes_;
};

}  // namespace jostle::detail
