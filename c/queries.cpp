// Overlaps, casts and the nearest bodies.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

#include <jostle/core/limits.hpp>

#include <string>

using namespace jostle;
using namespace jostle::c;

namespace {

QueryFilter read_filter(const jostle_query_filter* given) {
  if (given == nullptr) return {};
  const auto filter = read_struct("filter", given);
  return {LayerMask::from_bits(filter.layers), body(filter.ignore)};
}

jostle_cast_hit c_cast_hit(const std::optional<CastHit>& hit) {
  if (!hit) return {.cell = to_c(std::optional<Cell>{})};
  return {.body = hit->body.bits(),
          .tag = hit->tag,
          .t = hit->t,
          .point = to_c(hit->point),
          .normal = to_c(hit->normal),
          .cell = to_c(hit->cell),
          .part = hit->part,
          .started_inside = hit->started_inside};
}

jostle_nearest_options default_nearest_options() {
  const NearestOptions usual;
  return {.layers = usual.filter.layers.bits(),
          .max_distance = usual.max_distance,
          .count = static_cast<std::uint32_t>(usual.count)};
}

Batch<Neighbor> find_nearest(const World& world, std::span<const Vec2> points,
                             const jostle_nearest_options& given) {
  const NearestOptions options{
      given.count, given.max_distance, {LayerMask::from_bits(given.layers), body(given.ignore)}};
  if (given.blockers == 0) return world.nearest_batch(points, options);
  Batch<Neighbor> batch;
  for (const Vec2 point : points) {
    const auto found = world.nearest_visible(point, LayerMask::from_bits(given.blockers), options);
    batch.items.insert(batch.items.end(), found.begin(), found.end());
    batch.starts.push_back(batch.items.size());
  }
  return batch;
}

/// Writes `each` items for each point, of which those past its neighbours are empty.
void write_neighbors(const Batch<Neighbor>& batch, std::size_t each, const Output<jostle_neighbor>& out) {
  for (std::size_t point = 0; point < batch.size(); ++point) {
    const auto found = batch[point];
    for (std::size_t i = 0; i < each; ++i) {
      const Neighbor neighbor = i < found.size() ? found[i] : Neighbor{.distance = kAnyDistance};
      out.set(point * each + i, {neighbor.body.bits(), neighbor.tag, neighbor.distance});
    }
  }
}

std::size_t count_neighbors(std::size_t points, std::uint32_t each) {
  if (std::uint64_t{points} * each <= limits::kMaxItems) return points * each;
  throw Error(std::to_string(each) + " neighbours for each of " + std::to_string(points) +
              " points are more than the limit of " + std::to_string(limits::kMaxItems));
}

}  // namespace

jostle_status jostle_query_filter_init(jostle_query_filter* filter, size_t struct_size) {
  return guarded([&] { write_struct("filter", filter, struct_size, {.layers = LayerMask::all().bits()}); });
}

jostle_status jostle_nearest_options_init(jostle_nearest_options* options, size_t struct_size) {
  return guarded([&] { write_struct("options", options, struct_size, default_nearest_options()); });
}

jostle_status jostle_world_query_point(const jostle_world* world, double x, double y,
                                       const jostle_query_filter* filter, jostle_body* out, size_t capacity,
                                       size_t* count) {
  return guarded([&] {
    write_ids(open(world).query_point({x, y}, read_filter(filter)), {out, capacity, count});
  });
}

jostle_status jostle_world_query_box(const jostle_world* world, const jostle_aabb* box,
                                     const jostle_query_filter* filter, jostle_body* out, size_t capacity,
                                     size_t* count) {
  return guarded([&] {
    write_ids(open(world).query_box(from_c(required("box", box)), read_filter(filter)),
              {out, capacity, count});
  });
}

jostle_status jostle_world_query_shape(const jostle_world* world, const jostle_shape* shape,
                                       const jostle_pose* pose, const jostle_query_filter* filter,
                                       jostle_body* out, size_t capacity, size_t* count) {
  return guarded([&] {
    write_ids(open(world).query_shape(open(shape), from_c(required("pose", pose)), read_filter(filter)),
              {out, capacity, count});
  });
}

jostle_status jostle_world_raycast(const jostle_world* world, const jostle_ray* ray,
                                   const jostle_query_filter* filter, jostle_cast_hit* out, size_t out_size) {
  return guarded([&] {
    const auto [start, end] = required("ray", ray);
    const auto hit = open(world).raycast(from_c(start), from_c(end), read_filter(filter));
    write_struct("out", out, out_size, c_cast_hit(hit));
  });
}

jostle_status jostle_world_raycast_batch(const jostle_world* world, const jostle_ray* rays, size_t count,
                                         const jostle_query_filter* filter, jostle_cast_hit* out,
                                         size_t item_size) {
  return guarded([&] {
    const Output output("out", out, item_size, count);
    const auto hits = open(world).raycast_batch(array_of<Ray>("rays", rays, count), read_filter(filter));
    for (std::size_t i = 0; i < count; ++i) output.set(i, c_cast_hit(hits[i]));
  });
}

jostle_status jostle_world_raycast_all(const jostle_world* world, const jostle_ray* ray,
                                       const jostle_query_filter* filter, jostle_cast_hit* out,
                                       size_t item_size, size_t capacity, size_t* count) {
  return guarded([&] {
    const auto [start, end] = required("ray", ray);
    write_list(List{out, capacity, count, item_size},
               open(world).raycast_all(from_c(start), from_c(end), read_filter(filter)), c_cast_hit);
  });
}

jostle_status jostle_world_shape_cast(const jostle_world* world, const jostle_shape* shape,
                                      const jostle_pose* pose, double x, double y,
                                      const jostle_query_filter* filter, jostle_cast_hit* out,
                                      size_t out_size) {
  return guarded([&] {
    const auto hit =
        open(world).shape_cast(open(shape), from_c(required("pose", pose)), {x, y}, read_filter(filter));
    write_struct("out", out, out_size, c_cast_hit(hit));
  });
}

jostle_status jostle_world_nearest_batch(const jostle_world* world, const jostle_vec2* points, size_t count,
                                         const jostle_nearest_options* options, jostle_neighbor* out,
                                         size_t item_size) {
  return guarded([&] {
    const auto asked = array_of<Vec2>("points", points, count);
    const auto settings = options == nullptr ? default_nearest_options() : read_struct("options", options);
    const Output output("out", out, item_size, count_neighbors(count, settings.count));
    write_neighbors(find_nearest(open(world), asked, settings), settings.count, output);
  });
}
