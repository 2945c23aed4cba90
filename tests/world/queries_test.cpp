#include "support/machines.hpp"
#include "world/fixtures.hpp"

#include <map>
#include <tuple>

namespace jostle {
namespace {

/// A world in motion, and the same things as a plain list of shapes for brute force.
class Town {
 public:
  Town(std::uint64_t seed, Index index) : random(seed), world(config(seed, index)) {
    world.set_rule(1, 1, kIgnored);
    TileGridDef grid{12, 12, {}, {2, 2}, {4, 4}};
    for (int i = 0; i < 144; ++i) grid.solid.push_back(random.below(6) == 0 ? 1 : 0);
    const BodyId id = world.add_tiles(grid);
    for (int i = 0; i < 144; ++i) {
      if (grid.solid[i] == 0) continue;
      terrain_.push_back({id,
                          {.shape = Box{2, 2},
                           .position = {5.0 + i % 12 * 2, 5 + std::floor(i / 12.0) * 2},
                           .layer = kTerrainLayer}});
    }
    for (int i = 0; i < 300; ++i) add_body();
  }

  void change() {
    for (int i = 0; i < 10; ++i) {
      const std::vector<BodyId> ids = world.bodies();
      const auto any = [&] { return ids[random.below(static_cast<std::uint32_t>(ids.size()))]; };
      world.set_position(any(), place());
      world.set_shape(any(), random_shape(random, 1));
      world.set_layer(any(), i % 3);
      world.set_type(any(), static_cast<PhysicsType>(i % 4));
      world.remove(any());
      add_body();
    }
  }

  Vec2 place() { return random.point_in({{0, 0}, {60, 60}}); }

  /// Calls `visit(id, shape, pose)` for all that passes the filter, in each image of a wrapping world.
  template <class Visit>
  void for_each(QueryFilter filter, const Visit& visit) const {
    std::vector<std::pair<BodyId, BodyDef>> all = terrain_;
    for (const BodyId id : world.bodies()) all.emplace_back(id, world.definition(id));
    const int turns = world.config().bounds ? 1 : 0;
    for (const auto& [id, def] : all) {
      if (def.type == PhysicsType::kNone || id == filter.ignore || !filter.layers.contains(def.layer))
        continue;
      for (int x = -turns; x <= turns; ++x) {
        for (int y = -turns; y <= turns; ++y)
          visit(id, def.shape, Pose{def.position + Vec2{60.0 * x, 60.0 * y}, def.angle});
      }
    }
  }

  Random random;
  World world;

 private:
  static WorldConfig config(std::uint64_t seed, Index index) {
    if (seed % 2 == 0) return {.index = index};
    return {.bounds = Aabb{{0, 0}, {60, 60}},
            .edges_x = EdgeMode::kWrap,
            .edges_y = EdgeMode::kWrap,
            .index = index};
  }

  void add_body() {
    world.add({.type = static_cast<PhysicsType>(std::min(3U, random.below(8))),
               .shape = random_shape(random, random.below(30) == 0 ? 4 : 0.6),
               .position = place(),
               .angle = random.uniform(0, 6),
               .velocity = random.direction() * std::ldexp(1, static_cast<int>(random.below(10))),
               .material = {0.5},
               .layer = static_cast<int>(random.below(3))});
  }

  std::vector<std::pair<BodyId, BodyDef>> terrain_;
};

/// The least `measure` of each thing that has one, least first.
template <class Measure>
std::vector<std::pair<double, BodyId>> ranked(const Town& town, QueryFilter filter, const Measure& measure) {
  std::map<BodyId, double> least;
  town.for_each(filter, [&](BodyId id, const Shape& shape, const Pose& pose) {
    if (const std::optional<double> value = measure(id, shape, pose))
      least[id] = std::min(*value, least.try_emplace(id, *value).first->second);
  });
  std::vector<std::pair<double, BodyId>> list;
  for (const auto& [id, value] : least) list.emplace_back(value, id);
  std::sort(list.begin(), list.end());
  return list;
}

std::optional<double> time_of(const std::optional<Hit>& hit) {
  return hit ? std::optional(hit->t) : std::nullopt;
}

std::size_t check_overlaps(Town& town, QueryFilter filter) {
  const auto overlapping = [&](const Shape& probe, const Pose& at) {
    std::vector<BodyId> ids;
    for (const auto& found : ranked(town, filter, [&](BodyId, const Shape&shape, const Pose&pose) {
           return collide(probe, at, shape, pose) ? std::optional(0.0) : std::nullopt;
         })) {
      ids.push_back(found.second);
    }
    return ids;
  };
  const Pose pose{town.place(), town.random.uniform(0, 6)};
  const Shape shape = random_shape(town.random, 6);
  EXPECT_EQ(town.world.query_point(pose.position, filter), overlapping(Circle{0}, pose));
  EXPECT_EQ(town.world.query_box(expanded({pose.position, pose.position}, 4), filter),
            overlapping(Box{8, 8}, {pose.position}));
  EXPECT_EQ(town.world.query_shape(shape, pose, filter), overlapping(shape, pose));
  return town.world.query_shape(shape, pose, filter).size();
}

void check_casts(Town& town, QueryFilter filter) {
  const Vec2 from = town.place();
  const Vec2 way = town.random.direction() * town.random.uniform(0, 50);
  const auto rays = ranked(town, filter, [&](BodyId, const Shape& shape, const Pose& pose) {
    return time_of(raycast(from, from + way, shape, pose));
  });
  const std::vector<CastHit> all = town.world.raycast_all(from, from + way, filter);
  ASSERT_EQ(all.size(), rays.size());
  for (std::size_t i = 0; i < all.size(); ++i) EXPECT_NEAR(all[i].t, rays[i].first, 1e-9);
  EXPECT_EQ(town.world.raycast(from, from + way, filter).value_or(CastHit{}).body,
            all.empty() ? BodyId{} : all[0].body);

  const Shape probe = random_shape(town.random, 1);
  const auto sweeps = ranked(town, filter, [&](BodyId, const Shape& shape, const Pose& pose) {
    return time_of(shape_cast(probe, {from, 1}, way, shape, pose));
  });
  EXPECT_NEAR(time_of(town.world.shape_cast(probe, {from, 1}, way, filter)).value_or(2),
              sweeps.empty() ? 2 : sweeps[0].first, 1e-9);
}

void check_nearest(Town& town, QueryFilter filter) {
  const Vec2 point = town.place();
  const double limit = town.random.below(2) == 0 ? 3 : kAnyDistance;
  const std::size_t count = town.random.below(4) == 0 ? 1000 : 1 + town.random.below(9);
  const auto expected = ranked(town, filter, [&](BodyId id, const Shape& shape, const Pose& pose) {
    const double gap = std::max(0.0, distance(Circle{0}, {point}, shape, pose).gap);
    return gap <= limit && !town.world.is_terrain(id) ? std::optional(gap) : std::nullopt;
  });
  const std::vector<Neighbor> found = town.world.nearest(point, {count, limit, filter});
  ASSERT_EQ(found.size(), std::min(count, expected.size()));
  for (std::size_t i = 0; i < found.size(); ++i) EXPECT_NEAR(found[i].distance, expected[i].first, 1e-9);
}

class Queries : public testing::TestWithParam<Index> {};
INSTANTIATE_TEST_SUITE_P(, Queries, testing::Values(Index::kGrid, Index::kQuadtree));

TEST_P(Queries, AgreeWithBruteForceAfterStepsAndWrites) {
  std::size_t found = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Town town(seed, GetParam());
    for (int round = 0; round < 12; ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      for (const QueryFilter filter : {QueryFilter{}, QueryFilter{LayerMask{1, 2}, town.world.bodies()[5]}}) {
        found += check_overlaps(town, filter);
        check_casts(town, filter);
        check_nearest(town, filter);
      }
      round % 3 == 2 ? town.change() : town.world.step(kDt);
    }
  }
  EXPECT_GT(found, 300U);
}

TEST_P(Queries, FindEveryBodyWhereTheStepLeftIt) {
  Town town(1, GetParam());
  for (int step = 0; step < 20; ++step) {
    town.world.step(kDt);
    for (const BodyId id : town.world.bodies()) {
      const std::vector<BodyId> here = town.world.query_point(town.world.position(id));
      ASSERT_EQ(std::count(here.begin(), here.end(), id), town.world.type(id) == PhysicsType::kNone ? 0 : 1);
    }
  }
}

TEST_P(Queries, FromManyThreadsLeaveTheWorldUnchanged) {
  Town asked(2, GetParam());
  Town left_alone(2, GetParam());
  for (int step = 0; step < 10; ++step) {
    for (Town* town : {&asked, &left_alone}) {
      town->world.step(kDt);
      town->change();
    }
    const World& world = asked.world;
    ThreadExecutor(4).run(40, [&](std::size_t i) {
      const Vec2 point = Random(i).point_in({{0, 0}, {60, 60}});
      EXPECT_LE(world.query_point(point).size(), world.query_shape(Circle{3}, {point}).size());
      EXPECT_EQ(world.raycast(point, {}).has_value(), !world.raycast_all(point, {}).empty());
      EXPECT_LE(world.events_of(world.nearest(point, {.count = 3})[0].body).size() +
                    world.events_between(1, 1).size(),
                world.events().size());
    });
    ASSERT_EQ(world.hash(), left_alone.world.hash());
  }
}

TEST_P(Queries, InBatchesGiveTheAnswersOfSingleOnes) {
  Town town(4, GetParam());
  town.world.step(kDt);
  const World& world = town.world;
  std::vector<Vec2> points;
  std::vector<Aabb> boxes;
  std::vector<Pose> poses;
  std::vector<Ray> rays;
  std::vector<ShapeCast> casts;
  for (int i = 0; i < 700; ++i) {
    points.push_back(town.place());
    boxes.push_back(expanded({points.back(), points.back()}, 2));
    poses.push_back({points.back(), 1});
    rays.push_back({points.back(), town.place()});
    casts.push_back({poses.back(), {3, 4}});
  }
  const Shape shape = Box{1, 3};
  const auto list = [](auto span) { return std::vector(span.begin(), span.end()); };
  const auto [at_points, in_boxes, in_shapes] = std::tuple(
      world.query_point_batch(points), world.query_box_batch(boxes), world.query_shape_batch(shape, poses));
  const auto [first_hits, all_hits] = std::tuple(world.raycast_batch(rays), world.raycast_all_batch(rays));
  const auto [cast_hits, neighbors] =
      std::tuple(world.shape_cast_batch(shape, casts), world.nearest_batch(points, {.count = 2}));
  for (std::size_t i = 0; i < points.size(); ++i) {
    ASSERT_EQ(list(at_points[i]), world.query_point(points[i]));
    ASSERT_EQ(list(in_boxes[i]), world.query_box(boxes[i]));
    ASSERT_EQ(list(in_shapes[i]), world.query_shape(shape, poses[i]));
    ASSERT_EQ(time_of(first_hits[i]), time_of(world.raycast(rays[i].start, rays[i].end)));
    ASSERT_EQ(all_hits[i].size(), world.raycast_all(rays[i].start, rays[i].end).size());
    ASSERT_EQ(time_of(cast_hits[i]), time_of(world.shape_cast(shape, poses[i], {3, 4})));
    ASSERT_EQ(neighbors[i][1].body, world.nearest(points[i], {.count = 2})[1].body);
  }
  points[650].y = NAN;
  EXPECT_TRUE(fails_with("points[650]", [&] { return world.nearest_batch(points, {.count = 1}); }));
}

TEST_P(Queries, SeeAStaticBodyMoveWithoutAStep) {
  World world({.index = GetParam()});
  const BodyId id = world.add(block(0, 0, 2, 2));
  world.step(kDt);
  world.set_position(id, {11, 1});
  EXPECT_TRUE(world.query_point({1, 1}).empty());
  EXPECT_EQ(world.query_point({11, 1}), std::vector{id});
}

TEST_P(Queries, HitTilesOnTheirRealFacesAndAtSealedCorners) {
  World world({.bounds = Aabb{{-40, -40}, {100, 100}}, .index = GetParam()});
  world.add_tiles(tiles({"#..#", ".#.#"}, 16));
  EXPECT_EQ(time_of(world.raycast({24, 8}, {8, 24})), 0.5);
  const CastHit seam = world.raycast({40, 8}, {56, 24}).value_or(CastHit{});
  EXPECT_EQ(std::tuple(seam.t, seam.normal, seam.cell), std::tuple(0.5, Vec2{-1, 0}, Cell{3, 0}));
  const CastHit edge = world.raycast({70, 8}, {130, 8}).value_or(CastHit{});
  EXPECT_EQ(std::tuple(edge.body, edge.t, edge.point), std::tuple(world.edges(), 0.5, Vec2{100, 8}));
  EXPECT_EQ(time_of(world.shape_cast(Circle{0}, {{40, 16}}, {16, 0})), 0.5);
  EXPECT_EQ(world.query_box({{50, 16}, {60, 16}}).size(), 1U);
  EXPECT_EQ(world.query_box({{50, 32}, {60, 32}}).size(), 0U);
  EXPECT_EQ(world.query_point({500, 8}), std::vector{world.edges()});
}

}  // namespace
}  // namespace jostle
