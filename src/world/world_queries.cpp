#include <jostle/world/world.hpp>

#include "core/parallel.hpp"
#include "world/bodies/checks.hpp"
#include "world/query/search.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

namespace {

constexpr std::size_t kQueriesPerTask = 256;

void check_pose(Name name, const Pose& pose) {
  check_vector(name, pose.position);
  check_number(name, pose.angle);
}

void point_query(const WorldState& world, Name name, Vec2 point, const QueryFilter& filter,
                 std::vector<BodyId>& out) {
  check_vector(name, point);
  find_overlaps(world.view(), circle_hull(0), point, true, filter, out);
}

void box_query(const WorldState& world, Name name, const Aabb& box, const QueryFilter& filter,
               std::vector<BodyId>& out) {
  check_box(name, box);
  find_overlaps(world.view(), BoxHull({{}, box.size()}).view(), box.min, false, filter, out);
}

void shape_query(const WorldState& world, Name name, const Shape& shape, const Pose& pose,
                 const QueryFilter& filter, std::vector<BodyId>& out) {
  check_pose(name, pose);
  find_overlaps(world.view(), ShapeParts(shape, pose.angle).view(), pose.position, false, filter, out);
}

void nearest_query(const WorldState& world, Name name, Vec2 point, const NearestOptions& options,
                   std::vector<Neighbor>& out) {
  check_vector(name, point);
  check_range("max_distance", options.max_distance, 0, kAnyDistance);
  find_nearest(world.view(), point, options, out);
}

Cast checked_ray(Name start_name, Name end_name, Ray ray) {
  check_vector(start_name, ray.start);
  check_vector(end_name, ray.end);
  return {nullptr, ray.start, ray.end - ray.start};
}

std::optional<CastHit> cast_shape(const WorldState& world, Name pose_name, Name displacement_name,
                                  const Shape& shape, const ShapeCast& cast, const QueryFilter& filter) {
  check_pose(pose_name, cast.pose);
  check_vector(displacement_name, cast.displacement);
  return find_first_hit(world.view(), ShapeParts(shape, cast.pose.angle).view(), cast.pose.position,
                        cast.displacement, filter);
}

/// `query(i, out)` appends the answers to query i.
template <class Item, class Query>
Batch<Item> run_batch(const WorldState& world, std::size_t count, const Query& query) {
  check_count("the number of queries", count, limits::kMaxItems);
  std::vector<std::vector<Item>> parts(block_count(count, kQueriesPerTask));
  Batch<Item> batch;
  batch.starts.resize(count + 1);
  parallel_blocks(*world.executor, count, kQueriesPerTask, [&](std::size_t part, Range range) {
    std::vector<Item> items;
    for (std::uint32_t i = range.begin; i < range.end; ++i) {
      query(i, items);
      batch.starts[i + 1] = items.size();
    }
    parts[part] = std::move(items);
  });
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const Range range = block_range(part, count, kQueriesPerTask);
    for (std::uint32_t i = range.begin; i < range.end; ++i) batch.starts[i + 1] += batch.items.size();
    batch.items.insert(batch.items.end(), parts[part].begin(), parts[part].end());
  }
  return batch;
}

template <class Query>
std::vector<std::optional<CastHit>> run_casts(const WorldState& world, std::size_t count,
                                              const Query& query) {
  check_count("the number of queries", count, limits::kMaxItems);
  std::vector<std::optional<CastHit>> hits(count);
  parallel_blocks(*world.executor, count, kQueriesPerTask, [&](std::size_t, Range range) {
    for (std::uint32_t i = range.begin; i < range.end; ++i) hits[i] = query(i);
  });
  return hits;
}

}  // namespace

std::vector<BodyId> World::query_point(Vec2 point, const QueryFilter& filter) const {
  std::vector<BodyId> ids;
  point_query(state(), "point", point, filter, ids);
  return ids;
}

std::vector<BodyId> World::query_box(const Aabb& box, const QueryFilter& filter) const {
  std::vector<BodyId> ids;
  box_query(state(), "box", box, filter, ids);
  return ids;
}

std::vector<BodyId> World::query_shape(const Shape& shape, const Pose& pose,
                                       const QueryFilter& filter) const {
  std::vector<BodyId> ids;
  shape_query(state(), "pose", shape, pose, filter, ids);
  return ids;
}

std::optional<CastHit> World::raycast(Vec2 start, Vec2 end, const QueryFilter& filter) const {
  return find_first_hit(state().view(), checked_ray("start", "end", {start, end}), filter);
}

std::vector<CastHit> World::raycast_all(Vec2 start, Vec2 end, const QueryFilter& filter) const {
  std::vector<CastHit> hits;
  find_all_hits(state().view(), checked_ray("start", "end", {start, end}), filter, hits);
  return hits;
}

std::optional<CastHit> World::shape_cast(const Shape& shape, const Pose& pose, Vec2 displacement,
                                         const QueryFilter& filter) const {
  return cast_shape(state(), "pose", "displacement", shape, {pose, displacement}, filter);
}

std::vector<Neighbor> World::nearest(Vec2 point, const NearestOptions& options) const {
  std::vector<Neighbor> neighbors;
  nearest_query(state(), "point", point, options, neighbors);
  return neighbors;
}

std::vector<Neighbor> World::nearest_if(Vec2 point, FunctionRef<bool(const Neighbor&)> accepts,
                                        const NearestOptions& options) const {
  // Each round asks for this many times as many candidates, of which the first are those of the round before.
  constexpr std::size_t kGrowth = 4;
  std::vector<Neighbor> accepted;
  NearestOptions wider = options;
  for (std::size_t asked = 0;; asked = std::exchange(wider.count, wider.count * kGrowth)) {
    const std::vector candidates = nearest(point, wider);
    for (std::size_t i = asked; i < candidates.size() && accepted.size() < options.count; ++i) {
      if (accepts(candidates[i])) accepted.push_back(candidates[i]);
    }
    if (accepted.size() == options.count || candidates.size() < wider.count) return accepted;
  }
}

std::optional<CastHit> World::raycast_if(Vec2 start, Vec2 end, FunctionRef<bool(const CastHit&)> accepts,
                                         const QueryFilter& filter) const {
  const std::optional<CastHit> first = raycast(start, end, filter);
  if (!first || accepts(*first)) return first;
  for (const CastHit& hit : raycast_all(start, end, filter)) {
    if (hit.body != first->body && accepts(hit)) return hit;
  }
  return std::nullopt;
}

std::vector<Neighbor> World::nearest_visible(Vec2 point, LayerMask blockers,
                                             const NearestOptions& options) const {
  const auto is_visible = [&](const Neighbor& one) {
    const Vec2 end = within_limits(point + state().torus.reduced(position(one.body) - point));
    const std::optional<CastHit> hit = raycast(point, end, {blockers, options.filter.ignore});
    return !hit || hit->body == one.body;
  };
  return nearest_if(point, is_visible, options);
}

Batch<BodyId> World::query_point_batch(std::span<const Vec2> points, const QueryFilter& filter) const {
  return run_batch<BodyId>(state(), points.size(), [&](std::size_t i, auto& out) {
    point_query(state(), {"points", i}, points[i], filter, out);
  });
}

Batch<BodyId> World::query_box_batch(std::span<const Aabb> boxes, const QueryFilter& filter) const {
  return run_batch<BodyId>(state(), boxes.size(), [&](std::size_t i, auto& out) {
    box_query(state(), {"boxes", i}, boxes[i], filter, out);
  });
}

Batch<BodyId> World::query_shape_batch(const Shape& shape, std::span<const Pose> poses,
                                       const QueryFilter& filter) const {
  return run_batch<BodyId>(state(), poses.size(), [&](std::size_t i, auto& out) {
    shape_query(state(), {"poses", i}, shape, poses[i], filter, out);
  });
}

std::vector<std::optional<CastHit>> World::raycast_batch(std::span<const Ray> rays,
                                                         const QueryFilter& filter) const {
  return run_casts(state(), rays.size(), [&](std::size_t i) {
    return find_first_hit(state().view(), checked_ray({"rays", i}, {"rays", i}, rays[i]), filter);
  });
}

Batch<CastHit> World::raycast_all_batch(std::span<const Ray> rays, const QueryFilter& filter) const {
  return run_batch<CastHit>(state(), rays.size(), [&](std::size_t i, auto& out) {
    find_all_hits(state().view(), checked_ray({"rays", i}, {"rays", i}, rays[i]), filter, out);
  });
}

std::vector<std::optional<CastHit>> World::shape_cast_batch(const Shape& shape,
                                                            std::span<const ShapeCast> casts,
                                                            const QueryFilter& filter) const {
  return run_casts(state(), casts.size(), [&](std::size_t i) {
    return cast_shape(state(), {"casts", i}, {"casts", i}, shape, casts[i], filter);
  });
}

Batch<Neighbor> World::nearest_batch(std::span<const Vec2> points, const NearestOptions& options) const {
  return run_batch<Neighbor>(state(), points.size(), [&](std::size_t i, auto& out) {
    nearest_query(state(), {"points", i}, points[i], options, out);
  });
}

}  // namespace jostle
