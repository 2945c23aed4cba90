#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/world/query.hpp>
#include <jostle/world/terrain.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace jostle {

/// Gives each cell of a tile grid its distance and direction to the nearest of many goals. It needs no world.
///
/// Paths run between cell centres in 8 directions. A diagonal step needs both cells beside it to be free. A
/// point outside the grid counts as being in the nearest cell.
///
/// A member throws `Error`, and changes nothing, for a value that is not finite or is past a limit. Any
/// number of threads may call const members at once, as long as no thread calls a non-const one.
class FlowField {
 public:
  /// A field with no goals yet. Only the grid's tiles, cell size and origin matter.
  explicit FlowField(const TileGridDef& grid);
  FlowField(const FlowField& other) = default;
  FlowField(FlowField&& other) noexcept = default;
  /// If memory runs out, this field is unchanged.
  FlowField& operator=(const FlowField& other) { return *this = FlowField(other); }
  FlowField& operator=(FlowField&& other) noexcept = default;
  ~FlowField() = default;

  /// Replaces the goals, and finds the paths to them from every cell within `max_distance` of one. If a goal
  /// is in a solid tile, the paths lead to the free cells beside it.
  void set_goals(std::span<const Vec2> goals, double max_distance = kAnyDistance);
  void set_goals(std::initializer_list<Vec2> goals, double max_distance = kAnyDistance);
  /// Whether a tile is solid, as last set. Cells outside the grid are not.
  [[nodiscard]] bool tile(Cell cell) const { return grid_.tile(cell); }
  /// Makes a tile solid or free. No path changes until the next `set_goals`. Throws if `cell` is outside the
  /// grid.
  void set_tile(Cell cell, bool solid);

  /// The length of the shortest path from the cell of `point`; infinity if there is none.
  [[nodiscard]] double distance(Vec2 point) const;
  /// The unit vector from `point` to the centre of the next cell on the shortest path. From a solid tile, it
  /// leads to the best free cell beside it. It is zero at the end of the path, and where there is no path.
  [[nodiscard]] Vec2 direction(Vec2 point) const;

  /// `distance` for many points. Throws if `out` is not as long as `points`.
  void distances(std::span<const Vec2> points, std::span<double> out) const;
  /// `direction` for many points. Throws if `out` is not as long as `points`.
  void directions(std::span<const Vec2> points, std::span<Vec2> out) const;

 private:
  [[nodiscard]] std::size_t index_of(Cell cell) const;
  [[nodiscard]] bool is_free(Cell cell) const;
  [[nodiscard]] std::size_t best_move_from(Cell cell) const;
  [[nodiscard]] Vec2 direction_from(Cell here, Vec2 point) const;
  void find_moves();
  void spread(std::vector<std::uint32_t>& frontier, std::vector<std::uint32_t>& next, double max_distance);

  TileGridDef grid_;
  std::vector<std::uint8_t> moves_;  // For each cell, a bit for each neighbour that it can step to.
  bool moves_are_stale_ = false;
  std::vector<double> distances_;
  std::vector<std::uint8_t> best_moves_;  // For each cell, the move that its path starts with.
};

}  // namespace jostle
