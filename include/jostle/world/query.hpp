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
  LayerMask layers = LayerMask::all();
  BodyId ignore{};  ///< One thing to leave out, usually the body that asks. It may be stale.
};

/// One question of a batch of ray casts.
struct Ray {
  Vec2 start{};
  Vec2 end{};
};

/// One question of a batch of shape casts.
struct ShapeCast {
  Pose pose{};
  Vec2 displacement{};
};

/// A `Hit` on a body or on terrain.
struct CastHit : Hit {
  BodyId body{};
  std::uint64_t tag = 0;
  std::optional<Cell> cell{};  ///< The tile, if the terrain is a tile grid.
  int part = 0;                ///< The part that was hit, if the body is a `Compound`.
};

/// A body that `World::nearest` found.
struct Neighbor {
  BodyId body{};
  std::uint64_t tag = 0;
  double distance = 0;  ///< From the point asked about to the body's surface; 0 if the point is inside.
};

/// As a `max_distance`: no limit.
inline constexpr double kAnyDistance = (std::numeric_limits<double>::infinity)();

/// What `World::nearest` looks for.
struct NearestOptions {
  std::size_t count = 1;               ///< The most bodies to return.
  double max_distance = kAnyDistance;  ///< To the surface. A limit makes a search that finds nothing cheap.
  QueryFilter filter{};
};

/// A body as `World::moving_poses` gives it.
struct BodyPose {
  BodyId body{};
  Vec2 position{};
  double angle = 0;
  double radius = 0;  ///< Of the circle around its shape, about its position.
  int layer = 0;
};

/// The answers to a batch of queries: one list for each, in one array.
template <class Item>
struct Batch {
  std::vector<Item> items{};
  /// Query i's answers are `items[starts[i]]` up to `items[starts[i + 1]]`.
  std::vector<std::size_t> starts{0};

  /// The number of queries.
  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  /// The answers to one query, which must be below `size()`.
  [[nodiscard]] std::span<const Item> operator[](std::size_t query) const {
    return std::span(items).subspan(starts[query], starts[query + 1] - starts[query]);
  }
};

}  // namespace jostle
