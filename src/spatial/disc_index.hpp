#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/executor.hpp>
#include <jostle/core/function_ref.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include "spatial/pair_buffer.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace jostle::detail {

/// Callers pass circles that bound a shape and its motion, which can be several times the largest size.
inline constexpr double kMaxRadius = 8 * limits::kMaxCoordinate;

/// What makes two discs a pair.
struct Proximity {
  double within = 0;
  bool inclusive = false;

  /// Every index must give exactly this answer.
  [[nodiscard]] bool accepts(Vec2 offset, double radius_a, double radius_b) const {
    const double reach = (radius_a + radius_b) + within;
    return inclusive ? length_squared(offset) <= reach * reach : length_squared(offset) < reach * reach;
  }
};

/// A disc that moves in a straight line.
struct DiscPath {
  Vec2 start;
  Vec2 displacement;
  double radius = 0;  ///< It must allow for rounding.
  std::uint32_t label = 0;

  /// With a little more for rounding.
  [[nodiscard]] Aabb bounds() const {
    const Vec2 end = start + displacement;
    const double rounding =
        0x1p-48 * (std::abs(start.x) + std::abs(start.y) + std::abs(end.x) + std::abs(end.y) + radius);
    return expanded(merged({start, start}, {end, end}), radius + rounding);
  }
  /// Its dot product with an offset from the start is the share of the way.
  [[nodiscard]] Vec2 per_distance() const {
    return displacement * (1 / (length_squared(displacement) + 1e-300));
  }
  /// Every index must give exactly this answer.
  [[nodiscard]] bool touches(Vec2 center, double other_radius) const {
    const Vec2 offset = center - start;
    const double share = std::clamp(dot(offset, per_distance()), 0.0, 1.0);
    return Proximity{0, true}.accepts(offset - displacement * share, other_radius, radius);
  }
};

/// Many discs, indexed all at once. The index keeps its own copy of them, in an order of its choosing, and
/// speaks of them by their place in that order. No result depends on the executor.
class DiscIndex {
 public:
  virtual ~DiscIndex() = default;

  /// Replaces the contents, reusing the memory. Throws `Error` for a bad centre or radius.
  virtual void build(Circles discs, Proximity proximity, Executor& executor) = 0;

  /// For each place, the disc's position in the input.
  [[nodiscard]] virtual std::span<const std::uint32_t> order() const = 0;

  /// The search for pairs within the index is cut into tasks that can run at once.
  [[nodiscard]] virtual std::size_t task_count() const = 0;
  /// All the tasks together give each pair of places once, either way round.
  virtual void find_pairs(std::size_t task, PairBuffer& out) const = 0;

  /// Gives `Pair{label, place}` for each disc that makes a pair with the one described.
  virtual void probe(Vec2 center, double radius, std::uint32_t label, PairBuffer& out) const = 0;

  /// Gives `Pair{label, place}` for each path and each disc that it `touches`.
  virtual void probe_paths(std::span<const DiscPath> paths, PairBuffer& out) const = 0;

  /// Calls `visit` once with the place of each disc whose bounding box touches `box`, and perhaps of others.
  virtual void query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const = 0;
};

[[nodiscard]] std::unique_ptr<DiscIndex> make_disc_index(Index kind);

}  // namespace jostle::detail
