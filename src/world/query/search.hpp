#pragma once

#include <jostle/world/query.hpp>

#include "world/query/world_view.hpp"
#include "world/terrain/obstacle.hpp"

#include <vector>

// The queries, on input that has been checked. Lists are appended to `out`.

namespace jostle::detail {

/// Visits everything that may touch the region and passes the filter, moving bodies too, as obstacles.
void for_each_candidate(const WorldView& world, Region region, const QueryFilter& filter,
                        FunctionRef<void(const Obstacle&)> visit);

/// The gap within which a hull at `position` counts as touching an obstacle that was found from there.
[[nodiscard]] double query_noise(const Hull& hull, Vec2 position, const Obstacle& obstacle);
/// Whether a point that a closed outline holds is further in than rounding could have put it.
[[nodiscard]] bool is_well_inside(const Outline& outline, Vec2 point);

/// `touching` says whether a gap of exactly 0 counts.
void find_overlaps(const WorldView& world, const Parts& shape, Vec2 position, bool touching,
                   const QueryFilter& filter, std::vector<BodyId>& out);

/// A ray, or a shape in motion.
struct Cast {
  const Hull* hull = nullptr;  ///< Null for a ray.
  Vec2 from;
  Vec2 displacement;
};

[[nodiscard]] std::optional<CastHit> find_first_hit(const WorldView& world, const Cast& cast,
                                                    const QueryFilter& filter);
[[nodiscard]] std::optional<CastHit> find_first_hit(const WorldView& world, const Parts& shape, Vec2 from,
                                                    Vec2 displacement, const QueryFilter& filter);
void find_all_hits(const WorldView& world, const Cast& cast, const QueryFilter& filter,
                   std::vector<CastHit>& out);

void find_nearest(const WorldView& world, Vec2 point, const NearestOptions& options,
                  std::vector<Neighbor>& out);

}  // namespace jostle::detail
