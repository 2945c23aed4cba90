#pragma once

#include <jostle/core/executor.hpp>
#include <jostle/core/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

// The nearest neighbours among many points, straight from arrays. Both functions throw `Error` for a point
// that is not finite or is past a limit, for a negative distance, and if the result could have more than
// `limits::kMaxPairs` rows.

namespace jostle {

/// `b` is one of the points that are nearest to `a`. Both are positions in the input.
struct NearPoint {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  double distance = 0;

  friend bool operator==(const NearPoint&, const NearPoint&) = default;
};

/// The settings of a search for nearest points.
struct NearestPointOptions {
  std::size_t count = 1;  ///< The most neighbours of each point.
  double max_distance = std::numeric_limits<double>::infinity();
  int threads = 0;                       ///< 0: one for each core.
  std::shared_ptr<Executor> executor{};  ///< Your own job system, used instead of `threads`.
};

/// The nearest others of each point, in order of `a`, then of distance, and then of `b`.
[[nodiscard]] std::vector<NearPoint> nearest_points(std::span<const Vec2> points,
                                                    const NearestPointOptions& options = {});
/// The same, with `a` among the first points and `b` among the second.
[[nodiscard]] std::vector<NearPoint> nearest_points_between(std::span<const Vec2> first,
                                                            std::span<const Vec2> second,
                                                            const NearestPointOptions& options = {});

}  // namespace jostle
