#include "arrays.hpp"
#include "threads.hpp"

#include <limits>

// A batch's answers are one table, whose `query` column says which query each row answers.

namespace jostle::python {
namespace {

template <class Item>
struct Answer {
  std::int64_t query = 0;
  Item item;
};

template <class Column>
void describe(Column& column, BodyId id) {
  column("body", with_sign(id.bits()));
}

template <class Column>
void describe(Column& column, const Neighbor& neighbor) {
  describe(column, neighbor.body);
  column("tag", with_sign(neighbor.tag));
  column("distance", neighbor.distance);
}

template <class Column>
void describe(Column& column, const BodyPose& pose) {
  describe(column, pose.body);
  column("x", pose.position.x);
  column("y", pose.position.y);
  column("angle", pose.angle);
  column("radius", pose.radius);
  column("layer", pose.layer);
}

template <class Column>
void describe(Column& column, const CastHit& hit) {
  const Cell cell = hit.cell.value_or(Cell{-1, -1});
  describe(column, hit.body);
  column("tag", with_sign(hit.tag));
  column("t", hit.t);
  column("point_x", hit.point.x);
  column("point_y", hit.point.y);
  column("normal_x", hit.normal.x);
  column("normal_y", hit.normal.y);
  column("column", cell.column);
  column("row", cell.row);
  column("started_inside", hit.started_inside);
  column("part", hit.part);
}

template <class Column>
void describe(Column& column, const std::optional<CastHit>& hit) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  constexpr CastHit kMiss{{std::numeric_limits<double>::infinity(), {kNan, kNan}, {kNan, kNan}}};
  column("hit", hit.has_value());
  describe(column, hit.value_or(kMiss));
}

template <class Item>
nb::object to_item_table(const std::vector<Item>& items) {
  return to_table<Item>(items, [](auto& column, const Item& item) { describe(column, item); });
}

template <class Item>
nb::object to_answer_table(const std::vector<Answer<Item>>& answers) {
  return to_table<Answer<Item>>(answers, [](auto& column, const Answer<Item>& answer) {
    column("query", answer.query);
    describe(column, answer.item);
  });
}

template <class Item>
std::vector<Answer<Item>> answers_of(const Batch<Item>& batch) {
  std::vector<Answer<Item>> answers;
  answers.reserve(batch.items.size());
  for (std::size_t query = 0; query < batch.size(); ++query) {
    for (const Item& item : batch[query]) answers.push_back({with_sign(query), item});
  }
  return answers;
}

std::vector<Answer<std::optional<CastHit>>> answers_of(const std::vector<std::optional<CastHit>>& hits) {
  std::vector<Answer<std::optional<CastHit>>> answers;
  answers.reserve(hits.size());
  for (const std::optional<CastHit>& hit : hits) answers.push_back({with_sign(answers.size()), hit});
  return answers;
}

template <class Queries>
nb::object run(const Queries& queries) {
  return to_answer_table(without_gil([&] { return answers_of(queries()); }));
}

void bind_batches(nb::class_<World>& type) {
  type.def("query_point_batch",
           [](const World& world, Points points, const QueryFilter& filter) {
             return run([&] { return world.query_point_batch(points, filter); });
           })
      .def("query_box_batch",
           [](const World& world, std::span<const Aabb> boxes, const QueryFilter& filter) {
             return run([&] { return world.query_box_batch(boxes, filter); });
           })
      .def(
          "query_shape_batch",
          [](const World& world, const Shape& shape, std::span<const Pose> poses, const QueryFilter& filter) {
            return run([&] { return world.query_shape_batch(shape, poses, filter); });
          })
      .def("raycast_batch",
           [](const World& world, std::span<const Ray> rays, const QueryFilter& filter) {
             return run([&] { return world.raycast_batch(rays, filter); });
           })
      .def("raycast_all_batch",
           [](const World& world, std::span<const Ray> rays, const QueryFilter& filter) {
             return run([&] { return world.raycast_all_batch(rays, filter); });
           })
      .def("shape_cast_batch",
           [](const World& world, const Shape& shape, std::span<const ShapeCast> casts,
              const QueryFilter& filter) {
             return run([&] { return world.shape_cast_batch(shape, casts, filter); });
           })
      .def("nearest_batch", [](const World& world, Points points, std::size_t count,
                               const QueryFilter& filter, double max_distance) {
        return run([&] { return world.nearest_batch(points, {count, max_distance, filter}); });
      });
}

}  // namespace

void bind_queries(nb::class_<World>& world) {
  world
      .def("query_point", [](const World& self, Vec2 point,
                             const QueryFilter& filter) { return to_array(self.query_point(point, filter)); })
      .def("query_box", [](const World& self, const Aabb& box,
                           const QueryFilter& filter) { return to_array(self.query_box(box, filter)); })
      .def("query_shape",
           [](const World& self, const Shape& shape, const Pose& pose, const QueryFilter& filter) {
             return to_array(self.query_shape(shape, pose, filter));
           })
      .def("raycast", &World::raycast)
      .def("raycast_all",
           [](const World& self, Vec2 from, Vec2 to, const QueryFilter& filter) {
             return to_item_table(self.raycast_all(from, to, filter));
           })
      .def("shape_cast", &World::shape_cast)
      .def("nearest",
           [](const World& self, Vec2 point, std::size_t count, const QueryFilter& filter,
              double max_distance) {
             return to_item_table(self.nearest(point, {count, max_distance, filter}));
           })
      .def(
          "nearest_visible",
          [](const World& self, Vec2 point, const QueryFilter& blockers, std::size_t count,
             const QueryFilter& filter, double max_distance) {
            return to_item_table(self.nearest_visible(point, blockers.layers, {count, max_distance, filter}));
          })
      .def("moving_poses", [](const World& self, const QueryFilter& filter) {
        std::vector<BodyPose> poses;
        self.moving_poses(poses, filter.layers);
        return to_item_table(poses);
      });
  bind_batches(world);
}

}  // namespace jostle::python
