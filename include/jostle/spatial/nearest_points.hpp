#pragma once

#include <jostle/core/executor.hpp>
#include <jostle/core/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

// These functions find the nearest neighbours among arrays of points, with no world. Both throw `Error` for a
// point that is not finite or is past a limit, for a negative distance, or if there could be more than
// `limits::kMaxPairs` results.

namespace jostle {

/// A point `a` and one of its nearest neighbours, `b`. Both are indexes into the input.
struct NearPoint {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  double distance = 0;

  friend bool operator==(const NearPoint&, const NearPoint&) = default;
};

/// The settings of a search for the nearest points.
struct NearestPointOptions {
  std::size_t count = 1;  ///< The most neighbours to find for each point.
  double max_distance = std::numeric_limits<double>::infinity();
  int threads = 0;                       ///< 0 means one for each core.
  std::shared_ptr<Executor> executor{};  ///< Your own job system, used instead of `threads`.
};

/// Finds the nearest other points to each point. The results are sorted by `a`, then by distance, then by
/// `b`.
[[nodiscard]] std::vector<NearPoint> nearest_points(std::span<const Vec2> points,
                                                    const NearestPointOptions& options = {});
/// Finds the points of `second` that are nearest to each point of `first`. In a result, `a` is in the first
/// set and `b` in the second.
[[nodiscard]] std::vector<NearPoint> nearest_points_between(std::span<const Vec2> first,
                                                            std::span<const Vec2> second,
                                                            const NearestPointOptions& options = {});

}  // namespace jostle
