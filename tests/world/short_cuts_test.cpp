// The short cuts that keep features from being cliffs must lose no contact and no neighbour.

#include "geometry/climb.hpp"
#include "geometry/quick_separation.hpp"
#include "world/fixtures.hpp"
#include "world/narrow_phase/capsule_kernels.hpp"

#include <set>

namespace jostle {
namespace {

using Overlaps = std::set<std::pair<std::uint32_t, std::uint32_t>>;

Overlaps reported_by(const World& world) {
  Overlaps found;
  for (const CollisionEvent& event : world.events()) {
    if (event.phase != Phase::kEnd) found.insert(std::minmax(event.src.index, event.dst.index));
  }
  return found;
}

/// Takes a step. Each pair that overlapped before it must be reported if its rule says so, and not otherwise.
void expect_reports_of_all_overlaps(World& world, std::span<const BodyId> probes, std::size_t least) {
  std::vector<std::pair<BodyId, BodyId>> overlaps;
  for (const BodyId id : probes) {
    for (const BodyId other :
         world.query_shape(world.shape(id), {world.position(id), world.angle(id)}, {.ignore = id})) {
      if (world.type(other) == PhysicsType::kDynamic) overlaps.emplace_back(id, other);
    }
  }
  world.step(kDt);
  const Overlaps reported = reported_by(world);
  for (const auto& [a, b] : overlaps)
    ASSERT_EQ(reported.contains(std::minmax(a.index, b.index)),
              world.rule(world.layer(a), world.layer(b)).report);
  EXPECT_GT(overlaps.size(), least);
}

std::uint64_t hash_with_bars(Index index, PhysicsType type, int layer, bool wraps) {
  WorldConfig config{.index = index};
  if (wraps)
    config = {.bounds = Aabb{{0, 0}, {130, 130}},
              .edges_x = EdgeMode::kWrap,
              .edges_y = EdgeMode::kWrap,
              .index = index};
  World world(config);
  world.set_rule(0, 0, kIgnored);
  world.set_rule(layer, layer, kIgnored);
  world.set_rule(0, layer, kSensor);
  Random random(3);
  for (int i = 0; i < 3000; ++i)
    world.add({.shape = Circle{0.3},
               .position = random.point_in({{0, 0}, {70, 70}}),
               .velocity = random.direction() * 4});
  std::vector<BodyId> bars;
  for (int i = 0; i < 5; ++i) {
    bars.push_back(world.add({.type = type,
                              .shape = Box{50, 0.2},
                              .position = random.point_in({{0, 0}, {60, 60}}),
                              .angle = random.uniform(0, 3),
                              .layer = layer}));
    if (type == PhysicsType::kStatic) continue;
    world.set_velocity(bars.back(), random.direction() * 20 * i);
    world.set_angular_velocity(bars.back(), i % 2);
  }
  for (int step = 0; step < 5; ++step) expect_reports_of_all_overlaps(world, bars, 30);
  // The discs around the bars hold most of the crowd.
  if (layer != 0) {
    EXPECT_LT(world.stats().candidates, 2500U);
  }
  return world.hash();
}

TEST(ShortCuts, LongBarsMeetAllThatTheyCrossAndLittleElse) {
  for (const PhysicsType type : {PhysicsType::kStatic, PhysicsType::kKinematic}) {
    for (const int layer : {0, 1}) {
      for (const bool wraps : {false, true})
        EXPECT_EQ(hash_with_bars(Index::kGrid, type, layer, wraps),
                  hash_with_bars(Index::kQuadtree, type, layer, wraps));
    }
  }
}

TEST(ShortCuts, ManyLayersKeepTheirOwnRules) {
  std::vector<std::uint64_t> hashes;
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    World world({.index = index});
    Random random(5);
    for (int a = 0; a < 20; ++a) {
      for (int b = a; b < 20; ++b)
        world.set_rule(a, b, random.below(a < 3 ? 10 : 3) < (a < 3 ? 9U : 1U) ? kIgnored : kSensor);
    }
    for (int i = 0; i < 600; ++i)
      world.add(
          {.position = random.point_in({{0, 0}, {20, 20}}), .velocity = random.direction(), .layer = i % 20});
    expect_reports_of_all_overlaps(world, world.bodies(), 500);
    hashes.push_back(world.hash());
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

void add_anything(World& world, Random& random) {
  world.add({.type = static_cast<PhysicsType>(random.below(4)),
             .shape = random_shape(random, random.uniform(0.1, 1)),
             .position = random.point_in({{0, 0}, {30, 30}}),
             .layer = random.below(30) == 0 ? 1 : 0});
}

void change_anything(World& world, BodyId one, const WorldSave& start, Random& random) {
  const std::uint32_t choice = random.below(8);
  if (choice == 0) world.step(kDt);
  if (choice == 1) add_anything(world, random);
  if (choice == 2) world.remove(one);
  if (choice == 3) world.set_position(one, random.direction() * 200);
  if (choice == 4) world.set_layer(one, 1 - world.layer(one));
  if (choice == 5) world.set_type(one, static_cast<PhysicsType>(random.below(4)));
  if (choice == 6) world.set_shape(one, Circle{20});
  if (choice == 7) world.rollback(start);
}

/// A copy that is new has no trees, so it searches the grid.
TEST(ShortCuts, FarAndRareNeighboursAreTheSameFromATree) {
  World world({.sleep = true});
  Random random(7);
  for (int i = 0; i < 200; ++i) add_anything(world, random);
  const WorldSave start = world.save();
  for (int round = 0; round < 60; ++round) {
    const BodyId one = world.bodies()[random.below(150)];
    change_anything(world, one, start, random);
    World fresh;
    for (int query = 0; query < 16; ++query) {
      const Vec2 point = random.direction() * 300;
      const NearestOptions options{
          query % 4 == 0 ? 300U : 3U, query == 15 ? 290 : kAnyDistance, {{query % 2}, one}};
      if (query % 4 == 0) fresh.restore(world.snapshot());
      const std::vector found = world.nearest(point, options);
      const std::vector expected = fresh.nearest(point, options);
      ASSERT_TRUE(std::ranges::equal(
          found, expected,
          [](const Neighbor& a, const Neighbor& b) { return a.body == b.body && a.distance == b.distance; }))
          << round << ' ' << query;
    }
  }
}

TEST(ShortCuts, TheClosedFormForCapsulesAgreesWithTheGeneralTest) {
  Random random(9);
  int known = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const auto any_hull = [&](int kind) {
      const Shape shape =
          kind == 0 ? Shape(Circle{0.4}) : Shape(Capsule{{-random.uniform(0.1, 2), 0}, {1, 0}, 0.3});
      return detail::ShapeHull(shape, kind == 1 ? 0 : random.uniform(0, 7));
    };
    const detail::ShapeHull a = any_hull(trial % 3);
    const detail::ShapeHull b = any_hull(trial / 3 % 3);
    const Vec2 offset = random.point_in({{-3, -2}, {3, 2}});
    detail::CapsuleBlock block;
    block.set(0, a.view(), b.view(), offset, {});
    if ((collide_capsules(block, 1) & 1U) == 0) continue;
    const detail::Separation exact = separation(a.view(), b.view(), offset);
    ASSERT_NEAR(block.gaps[0], exact.gap, 1e-9);
    ASSERT_TRUE(is_near(block.normals[0], exact.normal, 1e-6));
    ++known;
  }
  EXPECT_GT(known, 2000);
}

/// An oval of so many corners, which are evenly spaced if `evenness` is 1.
ConvexPolygon oval(Random& random, std::uint32_t corners, double evenness, double height) {
  std::vector<Vec2> points;
  for (std::uint32_t i = 0; i < corners; ++i) {
    const Vec2 way = direction(2 * std::numbers::pi * (i + random.uniform(0, 1 - evenness)) / corners);
    points.push_back({0.5 * way.x, 0.5 * height * way.y});
  }
  return ConvexPolygon(points);
}

TEST(ShortCuts, AClimbFindsWhatTheWholeDifferenceDoes) {
  Random random(10);
  int compared = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const bool is_regular = trial % 4 == 0;
    const double height = is_regular ? 1 : random.uniform(0.3, 1);
    const auto any_hull = [&](std::uint32_t corners) {
      const Shape shape =
          corners < 3 ? Shape(Circle{0.3}) : Shape(oval(random, corners, is_regular ? 1 : 0.2, height));
      return detail::ShapeHull(shape, is_regular ? 0 : random.uniform(0, 7));
    };
    const detail::ShapeHull own_a = any_hull(is_regular ? 16 : 9 + random.below(56));
    const detail::ShapeHull own_b = any_hull(is_regular ? 32 : random.below(12));
    const auto [a, b] =
        trial % 2 == 0 ? std::pair(own_a.view(), own_b.view()) : std::pair(own_b.view(), own_a.view());
    const Vec2 offset =
        direction(is_regular ? random.below(64) * std::numbers::pi / 32 : random.uniform(0, 7)) *
        random.uniform(0.5, 1.3);
    const std::array corners{leading_corner(a, offset, guess_leading_corner(a, offset)),
                             leading_corner(b, -offset, 0)};
    ASSERT_NEAR(dot(a.points[corners[0]], offset), detail::extent({a.points}, offset), 1e-12);
    const std::optional quick = climb_to_nearest(a, b, offset, corners);
    if (!quick || quick->separation.gap < -0.1 * narrowest_width(a) ||
        quick->separation.gap < -0.1 * narrowest_width(b))
      continue;
    const detail::Separation exact = separation(a, b, offset);
    ASSERT_NEAR(quick->separation.gap, exact.gap, 1e-9) << trial;
    ++compared;
  }
  EXPECT_GT(compared, 2000);
}

TEST(ShortCuts, ALongBarThatSwingsAboutADistantPivotReportsWhatItReaches) {
  World world({.threads = 1});
  world.set_rule(0, 0, kIgnored);
  world.set_rule(0, 1, kSensor);
  const BodyId bar = world.add({.type = PhysicsType::kKinematic,
                                .shape = Box{0.2, 40},
                                .layer = 1,
                                .angular_velocity = 1,
                                .local_center_of_mass = Vec2{0, 150}});
  Random random(15);
  for (int i = 0; i < 1000; ++i) world.add(ball(random.point_in({{-5, -20}, {5, 20}}), 0.25));
  world.step(kDt);
  const Overlaps reported = reported_by(world);
  const std::vector reached = world.query_shape(Box{0.1, 39}, world.pose(bar), {.ignore = bar});
  EXPECT_GT(reached.size(), 30U);
  for (const BodyId id : reached) EXPECT_TRUE(reported.contains({bar.index, id.index}));
}

TEST(ShortCuts, AQuickSeparationIsTheExactOne) {
  Random random(13);
  int compared = 0;
  for (int trial = 0; trial < 6000; ++trial) {
    const auto any_hull = [&] {
      const Shape shape = random.below(4) == 0
                              ? oval(random, 3 + random.below(60), 0.2, random.uniform(0.1, 1))
                              : random_shape(random, 0.5);
      return detail::ShapeHull(shape, trial % 3 == 0 ? 0 : random.uniform(0, 7));
    };
    const detail::ShapeHull a = any_hull();
    const detail::ShapeHull b = any_hull();
    const Vec2 offset = (trial % 5 == 0 ? Vec2{0, 1} : random.direction()) * random.uniform(0, 1.5);
    const std::optional quick = quick_separation(a.view(), b.view(), offset);
    if (!quick) continue;
    const detail::Separation exact = separation(a.view(), b.view(), offset);
    ASSERT_NEAR(quick->gap, exact.gap, 1e-12) << trial;
    ASSERT_TRUE(is_near(quick->normal, exact.normal, 1e-9)) << trial;
    ++compared;
  }
  EXPECT_GT(compared, 2000);
}

/// Bodies of every kind of shape, which press towards the origin.
std::vector<BodyId> add_mixed_shapes(World& world, Random& random) {
  std::vector<BodyId> ids;
  for (int i = 0; i < 120; ++i) {
    const std::array<Shape, 5> shapes{Circle{0.4}, Box{0.8, 0.6}, Capsule{{-0.2, 0}, {0.2, 0}, 0.3},
                                      oval(random, 6, 0.5, 0.8), oval(random, 24, 0.5, 0.7)};
    const std::div_t place = std::div(i, 11);
    ids.push_back(world.add({.shape = shapes[random.below(5)],
                             .position = {place.quot - 5.0, place.rem - 5.0},
                             .angle = i % 2 == 0 ? 0 : random.uniform(0, 7)}));
  }
  return ids;
}

void press_together(World& world, std::span<const BodyId> ids) {
  for (const BodyId id : ids) world.steer(id, world.position(id) * -0.5, 10, 1.0 / 60);
}

/// A stay that began the step in overlap must describe that overlap. Returns whether it is such a stay.
bool expect_true_stay(const World& before, const CollisionEvent& event) {
  const Shape a = before.shape(event.src);
  const Shape b = before.shape(event.dst);
  const std::optional<Contact> exact = collide(a, before.pose(event.src), b, before.pose(event.dst));
  // Two shapes that only catch each other's corners get the plane along which they slide past.
  constexpr double kLeastDepth = 0.005;
  if (event.phase != Phase::kStay || !exact || exact->depth < kLeastDepth) return false;
  EXPECT_NEAR(event.depth, exact->depth, 1e-9);
  EXPECT_TRUE(is_near(event.normal, exact->normal, 1e-9));
  EXPECT_NEAR(length(event.normal), 1, 1e-12);
  EXPECT_TRUE(is_near(event.point, exact->point, 1e-9));
  return true;
}

TEST(ShortCuts, TheStaysOfShapesAreTheirExactContacts) {
  Random random(11);
  World world({.threads = 1});
  const std::vector<BodyId> ids = add_mixed_shapes(world, random);
  int compared = 0;
  for (int frame = 0; frame < 120; ++frame) {
    press_together(world, ids);
    if (frame % 10 != 9) {
      world.step(1.0 / 60);
      continue;
    }
    // They are squeezed a little, so that many overlap.
    for (const BodyId id : ids) world.set_position(id, world.position(id) * 0.98);
    World before({.threads = 1});
    before.restore(world.snapshot());
    expect_reports_of_all_overlaps(world, ids, 0);
    for (const CollisionEvent& event : world.events()) compared += expect_true_stay(before, event) ? 1 : 0;
  }
  EXPECT_GT(compared, 500);
}

/// Nothing pushes sensors, so a sweep of each pair tells whether it meets in a step.
void expect_reports_of_sweeps(const World& before, const World& after, std::span<const BodyId> ids) {
  constexpr double kWidestTolerance = 0.004;
  const Overlaps reported = reported_by(after);
  for (const BodyId a : ids) {
    for (const BodyId b : ids) {
      if (a.index >= b.index || length(before.position(a) - before.position(b)) > 1.2) continue;
      const bool is_reported = reported.contains({a.index, b.index});
      const Vec2 travel = (before.velocity(a) - before.velocity(b)) * kDt;
      if (shape_cast(before.shape(a), before.pose(a), travel, before.shape(b), before.pose(b)) ||
          collide(before.shape(a), before.pose(a), before.shape(b), before.pose(b))) {
        EXPECT_TRUE(is_reported) << a.index << " " << b.index;
      } else if (is_reported) {
        for (const World* world : {&before, &after})
          EXPECT_LT(distance(world->shape(a), world->pose(a), world->shape(b), world->pose(b)).gap,
                    kWidestTolerance);
      }
    }
  }
}

TEST(ShortCuts, SensorsOfEveryShapeReportWhatASweepFinds) {
  Random random(14);
  World world({.threads = 1});
  world.set_rule(0, 0, kSensor);
  const std::vector<BodyId> ids = add_mixed_shapes(world, random);
  for (const BodyId id : ids) {
    world.set_position(id, world.position(id) * 0.5);
    world.set_velocity(id, random.direction() * random.uniform(0, 3));
  }
  int compared = 0;
  for (int frame = 0; frame < 20; ++frame) {
    World before({.threads = 1});
    before.restore(world.snapshot());
    world.step(kDt);
    expect_reports_of_sweeps(before, world, ids);
    for (const CollisionEvent& event : world.events()) compared += expect_true_stay(before, event) ? 1 : 0;
  }
  EXPECT_GT(compared, 3000);
}

TEST(ShortCuts, TheStayOfFacesThatAreAlmostParallelHasItsExactDepth) {
  for (const double tilt : {-5e-7, 5e-7}) {
    World world({.threads = 1});
    const BodyId a = world.add({.shape = Box{1, 1}, .angle = 0.5});
    const BodyId b =
        world.add({.shape = Box{4, 1}, .position = rotated({0, 0.98}, 0.5), .angle = 0.5 + tilt});
    world.step(kDt);
    const double depth = -distance(world.shape(a), world.pose(a), world.shape(b), world.pose(b)).gap;
    world.step(kDt);
    ASSERT_EQ(world.events().size(), 1U);
    EXPECT_NEAR(world.events()[0].depth, depth, 1e-12);
  }
}

TEST(ShortCuts, BoxesThatRestCornerToCornerStayInContact) {
  World world({.threads = 1});
  const BodyId a = world.add({.shape = Box{1, 1}});
  const BodyId b = world.add({.shape = Box{2, 1}, .position = {1.5 + 0.003, -1 - 0.003}});
  const Tally tally = Tally().step(world, 3);
  EXPECT_EQ(tally.begins, 1);
  ASSERT_EQ(tally.stays, 2);
  EXPECT_EQ(world.events()[0].src, a);
  EXPECT_TRUE(is_near(world.events()[0].normal, normalized({1, -1}), 1e-9));
  EXPECT_TRUE(is_near(world.events()[0].point, {0.5015, -0.5015}, 1e-9));
  // Each axis is still within the tolerance of 0.005, but the corners are not.
  world.set_position(b, {1.5 + 0.004, -1 - 0.004});
  EXPECT_EQ(Tally().step(world).ends, 1);
}

TEST(ShortCuts, ABodyThatIsTurnedIntoAWallIsFreedAndFound) {
  World world({.threads = 1});
  world.add({.type = PhysicsType::kStatic, .shape = Box{20, 2}, .position = {0, 2}});
  const BodyId near = world.add({.shape = Box{3, 0.2}});
  const BodyId far = world.add({.shape = Box{3, 0.2}, .position = {0, -20}});
  world.step(1.0 / 60);
  for (const BodyId id : {near, far}) world.set_angle(id, std::numbers::pi / 2);
  EXPECT_EQ(world.query_point({0, -21.4}), std::vector{far});
  world.step(1.0 / 60);
  EXPECT_NEAR(world.position(near).y, -0.5, 0.01);
  // This one was known to be far from any wall, until it was moved.
  world.set_position(far, {5, 0});
  world.set_angle(far, -std::numbers::pi / 2);
  world.step(1.0 / 60);
  EXPECT_NEAR(world.position(far).y, -0.5, 0.01);
}

TEST(ShortCuts, AFinelyDrawnBowlHoldsEveryShape) {
  constexpr double kBowl = 7;
  Random random(12);
  World world({.gravity = {0, 10}, .threads = 1});
  std::vector<Vec2> rim;
  for (int i = 0; i <= 2000; ++i) rim.push_back(direction(2 * std::numbers::pi * i / 2000) * kBowl);
  world.add_outline({.points = rim, .closed = false});
  std::vector<BodyId> ids = add_mixed_shapes(world, random);
  world.remove_many(std::span(ids).subspan(60));
  ids.resize(60);
  std::erase_if(ids, [&](BodyId id) { return length(world.position(id)) > kBowl - 1 && world.remove(id); });
  double furthest = 0;
  for (int frame = 0; frame < 150; ++frame) {
    world.step(1.0 / 60);
    for (const BodyId id : ids) {
      const detail::ShapeHull own(world.shape(id), world.angle(id));
      for (const Vec2 corner : own.view().points)
        furthest = std::max(furthest, length(world.position(id) + corner) + own.view().radius);
    }
  }
  EXPECT_NEAR(furthest, kBowl, 0.005);
}

TEST(ShortCuts, ACharacterWadesThroughACrowdAndPushesNobodyIntoAWall) {
  World world({.bounds = Aabb{{0, 0}, {24, 12}}, .threads = 1});
  std::vector<BodyId> crowd;
  for (int row = 0; row < 11; ++row) {
    for (int column = 0; column < 20; ++column)
      crowd.push_back(world.add({.position = {3.5 + column + row % 2 * 0.5 - 0.01, 1.5 + 0.87 * row}}));
  }
  const BodyId hero = world.add({.type = PhysicsType::kKinematic, .position = {1, 6}});
  for (int frame = 0; frame < 400; ++frame) {
    world.move_and_slide(hero, {0.06, 0}, {.top_down = true});
    for (const BodyId id : crowd) ASSERT_LE(world.position(id).x, 23.505);
    world.step(1.0 / 60);
    for (const BodyId id : crowd) world.set_velocity(id, {});
  }
  EXPECT_GT(world.position(hero).x, 15);
}

}  // namespace
}  // namespace jostle
