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

/// Limits what a query can find.
struct QueryFilter {
  LayerMask layers = LayerMask::all();
  BodyId ignore{};  ///< One thing to leave out, usually the body that asks. It may be stale.
};

/// One ray of a batch.
struct Ray {
  Vec2 start{};
  Vec2 end{};
};

/// One cast of a batch: where the shape starts, and how far it moves.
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
  double distance = 0;  ///< From the query point to the body's surface; 0 if the point is inside.
};

/// A `max_distance` that sets no limit.
inline constexpr double kAnyDistance = (std::numeric_limits<double>::infinity)();

/// What `World::nearest` looks for.
struct NearestOptions {
  std::size_t count = 1;  ///< The most bodies to return.
  /// The greatest distance to a body's surface. Set it if the search may find nothing, because such a search
  /// is slow without a limit.
  double max_distance = kAnyDistance;
  QueryFilter filter{};
};

/// What `World::moving_poses` gives for each body.
struct BodyPose {
  BodyId body{};
  Vec2 position{};
  double angle = 0;
  double radius = 0;  ///< The radius of its bounding circle, which is centred on `position`.
  int layer = 0;
};

/// The results of a batch of queries. `batch[i]` is the list of results for query i.
template <class Item>
struct Batch {
  std::vector<Item> items{};  ///< The results of all the queries, one list after another.
  /// The results of query i run from `items[starts[i]]` to just before `items[starts[i + 1]]`.
  std::vector<std::size_t> starts{0};

  /// The number of queries.
  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  /// The results of one query. `query` must be below `size()`.
  [[nodiscard]] std::span<const Item> operator[](std::size_t query) const {
    return std::span(items).subspan(starts[query], starts[query + 1] - starts[query]);
  }
};

}  // namespace jostle
