#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/collide.hpp>
#include <jostle/geometry/shape.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/layers.hpp>
#include <jostle/world/terrain.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace jostle {

/// What a query may find.
struct QueryFilter {
  LayerMask layers = kAllLayers;
  BodyId exclude;  ///< Usually the body that asks.
};

struct Ray {
  Vec2 from;
  Vec2 to;
};

struct ShapeCast {
  Pose pose;
  Vec2 displacement;
};

/// A `Hit` on a body or on terrain.
struct CastHit : Hit {
  BodyId body;
  std::uint64_t tag = 0;
  std::optional<Cell> cell;  ///< The tile, if the terrain is a tile grid.
};

struct Neighbor {
  BodyId body;
  std::uint64_t tag = 0;
  double distance = 0;  ///< From the point asked about to the body's surface; 0 if the point is inside.
};

inline constexpr double kAnyDistance = (std::numeric_limits<double>::infinity)();

/// The answers to a batch of queries: one list for each, in one array.
template <class Item>
struct Batch {
  std::vector<Item> items;
  std::vector<std::size_t> starts{
      0};  ///< Query i's answers are `items[starts[i]]` up to `items[starts[i + 1]]`.

  /// The number of queries.
  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  [[nodiscard]] std::span<const Item> operator[](std::size_t query) const {
    return std::span(items).subspan(starts[query], starts[query + 1] - starts[query]);
  }
};

}  // namespace jostle
