#include "c/twins.hpp"

#include <array>
#include <tuple>

namespace jostle::c_tests {
namespace {

using CBodies = Twins;

TEST_F(CBodies, DefaultsAreThoseOfCpp) {
  const auto def = initialised(jostle_body_def_init);
  twin.add({});
  EXPECT_TRUE(agree(jostle_body_add(world, &def, nullptr)));
  twin.add({});
  EXPECT_TRUE(agree(jostle_body_add(world, nullptr, nullptr)));

  const auto config = initialised(jostle_world_config_init);
  twin = World();
  for (const jostle_world_config* given : {&config, static_cast<const jostle_world_config*>(nullptr)}) {
    jostle_world_destroy(world);
    EXPECT_TRUE(agree(jostle_world_create(given, &world)));
  }
}

TEST_F(CBodies, EverySettingOfAWorldArrives) {
  jostle_world_destroy(world);
  const jostle_world_config config{
      sizeof config,   1,    {1, 2}, {0, 1}, {{3, 4}, {50, 60}}, JOSTLE_EDGES_WRAP, JOSTLE_EDGES_OPEN,
      JOSTLE_QUADTREE, true, false};
  twin =
      World({{1, 2}, {0, 1}, Aabb{{3, 4}, {50, 60}}, EdgeMode::kWrap, EdgeMode::kOpen, Index::kQuadtree, 1});
  EXPECT_TRUE(agree(jostle_world_create(&config, &world)));
  twin.set_gravity({5, 6});
  EXPECT_TRUE(agree(jostle_world_set_gravity(world, 5, 6)));
  twin.set_rule(1, 2, {.solid = false, .stay = false});
  EXPECT_TRUE(agree(jostle_world_set_rule(world, 1, 2, JOSTLE_REPORT)));
  twin.set_rules(3, {0, 4}, {.report = false});
  EXPECT_TRUE(agree(jostle_world_set_rules(world, 3, 0b10001, JOSTLE_SOLID | JOSTLE_REPORT_STAY)));
  jostle_rule rule = 0;
  EXPECT_OK(jostle_world_rule(world, 4, 3, &rule));
  EXPECT_EQ(rule, 5U);
  jostle_vec2 gravity{};
  EXPECT_OK(jostle_world_gravity(world, &gravity));
  EXPECT_EQ(vec(gravity), (Vec2{5, 6}));
}

TEST_F(CBodies, EveryFieldOfADefinitionGoesBothWays) {
  const BodyId other = add({9, 9});
  jostle_body_def def{sizeof def,
                      JOSTLE_KINEMATIC,
                      0.7,
                      {1, 2},
                      3,
                      {4, 5},
                      6,
                      7,
                      {0.1, 0.2, 0.3, 0.4},
                      8,
                      9,
                      10,
                      11,
                      {0.5, 0.6},
                      12,
                      other.bits(),
                      13,
                      14,
                      JOSTLE_LEFT,
                      true,
                      false,
                      true,
                      nullptr};
  const BodyDef same{PhysicsType::kKinematic,
                     Circle{0.7},
                     {1, 2},
                     3,
                     {4, 5},
                     7,
                     {0.1, 0.2, 0.3, 0.4},
                     13,
                     12,
                     8,
                     9,
                     14,
                     true,
                     other,
                     Side::kLeft,
                     false,
                     6,
                     10,
                     11,
                     Vec2{0.5, 0.6}};
  jostle_body id = 0;
  twin.add(same);
  EXPECT_TRUE(agree(jostle_body_add(world, &def, &id)));
  def = {};
  EXPECT_OK(jostle_body_definition(world, id, &def, sizeof def));
  twin.add(same);
  EXPECT_TRUE(agree(jostle_body_add(world, &def, nullptr)));
}

TEST_F(CBodies, MakesEveryShape) {
  const BodyId id = add({0, 0});
  const std::vector<jostle_vec2> points{{0, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}};
  std::array<OwnedShape, 7> shapes;
  EXPECT_OK(jostle_shape_circle(2, &shapes[0].handle));
  EXPECT_OK(jostle_shape_box(1, 2, &shapes[1].handle));
  EXPECT_OK(jostle_shape_capsule(1, 2, 3, 4, 0.5, &shapes[2].handle));
  EXPECT_OK(jostle_shape_convex_polygon(points.data(), 3, &shapes[3].handle));
  EXPECT_OK(jostle_shape_compound_from_outline(points.data(), 5, &shapes[4].handle));
  const std::array<const jostle_shape*, 2> parts{shapes[0].handle, shapes[1].handle};
  const std::array<jostle_pose, 2> poses{{{{1, 2}, 3}, {{4, 5}, 6}}};
  EXPECT_OK(jostle_shape_compound(parts.data(), poses.data(), 2, &shapes[5].handle));
  EXPECT_OK(jostle_body_shape(world, id.bits(), &shapes[6].handle));
  const std::vector<Shape> same{Circle{2},
                                Box{1, 2},
                                Capsule{{1, 2}, {3, 4}, 0.5},
                                ConvexPolygon({{0, 0}, {2, 0}, {2, 2}}),
                                Compound::from_outline({{0, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}}),
                                Compound({{Circle{2}, {{1, 2}, 3}}, {Box{1, 2}, {{4, 5}, 6}}}),
                                Circle{0.5}};
  for (std::size_t i = 0; i < same.size(); ++i) {
    twin.set_shape(id, same[i]);
    EXPECT_TRUE(agree(jostle_body_set_shape(world, id.bits(), shapes[i].handle)));
    auto def = initialised(jostle_body_def_init);
    def.shape = shapes[i].handle;
    twin.add({.shape = same[i]});
    EXPECT_TRUE(agree(jostle_body_add(world, &def, nullptr)));
  }
}

TEST_F(CBodies, EachSetterSetsItsProperty) {
  const BodyId id = add({0, 0});
  const BodyId other = add({5, 0});
  const jostle_body c = id.bits();
  const jostle_material material{0.1, 0.2, 0.3, 0.4};
  const jostle_vec2 point{0.1, 0.2};
  twin.set_layer(id, 3);
  EXPECT_TRUE(agree(jostle_body_set_layer(world, c, 3)));
  twin.set_tag(id, ~0ULL);
  EXPECT_TRUE(agree(jostle_body_set_tag(world, c, ~0ULL)));
  twin.set_material(id, {0.1, 0.2, 0.3, 0.4});
  EXPECT_TRUE(agree(jostle_body_set_material(world, c, &material)));
  twin.set_one_way(id, Side::kRight);
  EXPECT_TRUE(agree(jostle_body_set_one_way(world, c, JOSTLE_RIGHT)));
  twin.set_one_way(id, {});
  EXPECT_TRUE(agree(jostle_body_set_one_way(world, c, JOSTLE_NO_SIDE)));
  twin.set_position(id, {1, 2});
  EXPECT_TRUE(agree(jostle_body_set_position(world, c, 1, 2)));
  twin.set_velocity(id, {3, 4});
  EXPECT_TRUE(agree(jostle_body_set_velocity(world, c, 3, 4)));
  twin.set_angle(id, 5);
  EXPECT_TRUE(agree(jostle_body_set_angle(world, c, 5)));
  twin.set_angular_velocity(id, 6);
  EXPECT_TRUE(agree(jostle_body_set_angular_velocity(world, c, 6)));
  twin.set_mass(id, 7);
  EXPECT_TRUE(agree(jostle_body_set_mass(world, c, 7)));
  twin.set_inertia(id, 8);
  EXPECT_TRUE(agree(jostle_body_set_inertia(world, c, 8)));
  twin.set_inertia(id, {});
  EXPECT_TRUE(agree(jostle_body_set_inertia(world, c, 0)));
  twin.set_local_center_of_mass(id, vec(point));
  EXPECT_TRUE(agree(jostle_body_set_local_center_of_mass(world, c, &point)));
  twin.set_local_center_of_mass(id, {});
  EXPECT_TRUE(agree(jostle_body_set_local_center_of_mass(world, c, nullptr)));
  twin.set_gravity_scale(id, 9);
  EXPECT_TRUE(agree(jostle_body_set_gravity_scale(world, c, 9)));
  twin.set_damping(id, 10);
  EXPECT_TRUE(agree(jostle_body_set_damping(world, c, 10)));
  twin.set_angular_damping(id, 11);
  EXPECT_TRUE(agree(jostle_body_set_angular_damping(world, c, 11)));
  twin.set_push_priority(id, 12);
  EXPECT_TRUE(agree(jostle_body_set_push_priority(world, c, 12)));
  twin.set_bullet(id, true);
  EXPECT_TRUE(agree(jostle_body_set_bullet(world, c, true)));
  twin.set_rotates(id, false);
  EXPECT_TRUE(agree(jostle_body_set_rotates(world, c, false)));
  twin.set_ignore(id, other);
  EXPECT_TRUE(agree(jostle_body_set_ignore(world, c, other.bits())));
  twin.set_type(id, PhysicsType::kKinematic);
  EXPECT_TRUE(agree(jostle_body_set_type(world, c, JOSTLE_KINEMATIC)));
  twin.follow(id, other, {1, 2});
  EXPECT_TRUE(agree(jostle_body_follow(world, c, other.bits(), 1, 2)));
  twin.unfollow(id);
  EXPECT_TRUE(agree(jostle_body_unfollow(world, c)));
  twin.remove(id);
  EXPECT_TRUE(agree(jostle_body_remove(world, c)));
  EXPECT_FALSE(jostle_world_contains(world, c));
  EXPECT_TRUE(jostle_world_contains(world, other.bits()));
  EXPECT_EQ(jostle_world_size(world), 1U);
}

TEST_F(CBodies, PushesAndReadsABody) {
  const BodyId id = add({0, 0}, PhysicsType::kDynamic, 2);
  const jostle_body c = id.bits();
  const jostle_vec2 point{0.1, 0.2};
  twin.apply_impulse(id, {1, 2});
  EXPECT_TRUE(agree(jostle_body_apply_impulse(world, c, 1, 2, nullptr)));
  twin.apply_impulse(id, {1, 3}, vec(point));
  EXPECT_TRUE(agree(jostle_body_apply_impulse(world, c, 1, 3, &point)));
  twin.apply_force(id, {1, 2});
  EXPECT_TRUE(agree(jostle_body_apply_force(world, c, 1, 2, nullptr)));
  twin.apply_force(id, {1, 3}, vec(point));
  EXPECT_TRUE(agree(jostle_body_apply_force(world, c, 1, 3, &point)));
  twin.apply_angular_impulse(id, 2);
  EXPECT_TRUE(agree(jostle_body_apply_angular_impulse(world, c, 2)));
  twin.apply_torque(id, 3);
  EXPECT_TRUE(agree(jostle_body_apply_torque(world, c, 3)));
  twin.apply_blast({{1, 2}, 5, 6, {2}});
  EXPECT_TRUE(agree(jostle_world_apply_blast(world, 1, 2, 5, 6, 0b100)));
  step(3);
  twin.wake(id);
  EXPECT_TRUE(agree(jostle_body_wake(world, c)));

  jostle_body_state state{};
  EXPECT_OK(jostle_body_get_state(world, c, &state, sizeof state));
  EXPECT_EQ(std::tuple(vec(state.position), state.angle, vec(state.velocity), state.angular_velocity,
                       vec(state.center_of_mass), state.inertia),
            std::tuple(twin.position(id), twin.angle(id), twin.velocity(id), twin.angular_velocity(id),
                       twin.center_of_mass(id), twin.inertia(id)));
  std::int32_t layer = 0;
  std::uint64_t tag = 0;
  state = {};
  EXPECT_OK(jostle_body_position(world, c, &state.position));
  EXPECT_OK(jostle_body_velocity(world, c, &state.velocity));
  EXPECT_OK(jostle_body_angle(world, c, &state.angle));
  EXPECT_OK(jostle_body_layer(world, c, &layer));
  EXPECT_OK(jostle_body_tag(world, c, &tag));
  EXPECT_EQ(std::tuple(vec(state.position), vec(state.velocity), state.angle, layer, tag),
            std::tuple(twin.position(id), twin.velocity(id), twin.angle(id), 2, twin.tag(id)));
}

TEST_F(CBodies, ReadsTheSurfaceOfBodiesAndOfTerrain) {
  const jostle_body ball = add({1, 2}).bits();
  const jostle_body floor = add_floor().bits();
  const jostle_material rough{.friction = 0.9};
  const jostle_material ice{.friction = 0.1};
  EXPECT_OK(jostle_body_set_material(world, floor, &rough));
  EXPECT_OK(jostle_tiles_set_material(world, floor, 1, 0, &ice));
  EXPECT_OK(jostle_body_set_one_way(world, floor, JOSTLE_LEFT));
  const auto surface = [&](jostle_body id) {
    jostle_material material{};
    jostle_side one_way = 0;
    jostle_physics_type type = 0;
    bool is_terrain = false;
    EXPECT_OK(jostle_body_material(world, id, &material));
    EXPECT_OK(jostle_body_one_way(world, id, &one_way));
    EXPECT_OK(jostle_body_type(world, id, &type));
    EXPECT_OK(jostle_body_is_terrain(world, id, &is_terrain));
    return std::tuple(material.friction, one_way, type, is_terrain);
  };
  EXPECT_EQ(surface(ball), std::tuple(0.0, JOSTLE_NO_SIDE, JOSTLE_DYNAMIC, false));
  EXPECT_EQ(surface(floor), std::tuple(0.9, JOSTLE_LEFT, JOSTLE_STATIC, true));
  jostle_material of_tile{};
  EXPECT_OK(jostle_tiles_material(world, floor, 1, 0, &of_tile));
  EXPECT_EQ(of_tile.friction, 0.1);

  jostle_vec2 velocity{};
  EXPECT_OK(jostle_body_set_angular_velocity(world, ball, 3));
  EXPECT_OK(jostle_body_velocity_at(world, ball, 3, 2, &velocity));
  EXPECT_EQ(vec(velocity), (Vec2{0, 6}));
}

TEST_F(CBodies, WritesInBulk) {
  const std::vector<jostle_vec2> given{{1, 2}, {3, 4}};
  const std::vector<Vec2> same{{1, 2}, {3, 4}};
  const std::vector<double> numbers{5, 6};
  auto def = initialised(jostle_body_def_init);
  def.rotates = true;
  std::vector<jostle_body> c(2);
  auto ids = twin.add_many(same, {.rotates = true});
  EXPECT_TRUE(agree(jostle_bodies_add(world, &def, given.data(), 2, c.data())));
  EXPECT_EQ(c, bits(ids));
  EXPECT_EQ(c, listed<jostle_body>([&](auto... list) { return jostle_world_bodies(world, list...); }));
  std::swap(c[0], c[1]);
  std::swap(ids[0], ids[1]);
  twin.set_positions(ids, same);
  EXPECT_TRUE(agree(jostle_bodies_set_positions(world, c.data(), 2, given.data())));
  twin.steer(ids, same, 7, 0.1);
  EXPECT_TRUE(agree(jostle_bodies_steer(world, c.data(), 2, given.data(), 7, 0.1)));
  twin.set_velocities(ids, same);
  EXPECT_TRUE(agree(jostle_bodies_set_velocities(world, c.data(), 2, given.data())));
  twin.set_angular_velocities(ids, numbers);
  EXPECT_TRUE(agree(jostle_bodies_set_angular_velocities(world, c.data(), 2, numbers.data())));
  twin.apply_forces(ids, same);
  EXPECT_TRUE(agree(jostle_bodies_apply_forces(world, c.data(), 2, given.data())));
  twin.apply_torques(ids, numbers);
  EXPECT_TRUE(agree(jostle_bodies_apply_torques(world, c.data(), 2, numbers.data())));
  twin.remove_many(ids);
  EXPECT_TRUE(agree(jostle_bodies_remove(world, c.data(), 2)));
  EXPECT_OK(jostle_bodies_remove(world, nullptr, 0));
}

TEST_F(CBodies, ReadsInBulk) {
  add({0, 0});
  const BodyId id = add({3, 0}, PhysicsType::kDynamic, 4);
  const jostle_body c = id.bits();
  twin.set_angular_velocity(id, 2);
  EXPECT_TRUE(agree(jostle_body_set_angular_velocity(world, c, 2)));
  step(2);
  jostle_body_state read{};
  std::uint64_t tag = 0;
  EXPECT_OK(jostle_bodies_positions(world, &c, 1, &read.position));
  EXPECT_OK(jostle_bodies_velocities(world, &c, 1, &read.velocity));
  EXPECT_OK(jostle_bodies_angles(world, &c, 1, &read.angle));
  EXPECT_OK(jostle_bodies_angular_velocities(world, &c, 1, &read.angular_velocity));
  EXPECT_OK(jostle_bodies_tags(world, &c, 1, &tag));
  EXPECT_EQ(std::tuple(vec(read.position), vec(read.velocity), read.angle, read.angular_velocity, tag),
            std::tuple(twin.position(id), twin.velocity(id), twin.angle(id), 2.0, twin.tag(id)));
  const auto poses = listed<jostle_body_pose>([&](auto* out, auto... list) {
    return jostle_world_moving_poses(world, 1U << 4U, out, sizeof *out, list...);
  });
  ASSERT_EQ(poses.size(), 1U);
  EXPECT_EQ(
      std::tuple(poses[0].body, vec(poses[0].position), poses[0].angle, poses[0].radius, poses[0].layer),
      std::tuple(c, twin.position(id), twin.angle(id), 0.5, 4));
}

TEST_F(CBodies, MakesAndChangesTerrain) {
  const jostle_body grid = add_floor().bits();
  const jostle_material ice{0.1, 0.2, 0.3, 0.4};
  twin.set_tile(BodyId::from_bits(grid), {2, 0}, false);
  EXPECT_TRUE(agree(jostle_tiles_set(world, grid, 2, 0, false)));
  twin.set_tile_material(BodyId::from_bits(grid), {1, 0}, Material{0.1, 0.2, 0.3, 0.4});
  EXPECT_TRUE(agree(jostle_tiles_set_material(world, grid, 1, 0, &ice)));
  bool solid = false;
  EXPECT_OK(jostle_tiles_get(world, grid, 3, 0, &solid));
  EXPECT_TRUE(solid);
  const jostle_tile_grid_def tiles{sizeof tiles, 2, 3, 4, {5, 6}, {7, 8}, ice, 9, JOSTLE_TOP};
  twin.add_tiles({2, 3, {}, {5, 6}, {7, 8}, {0.1, 0.2, 0.3, 0.4}, 4, 9, Side::kTop});
  EXPECT_TRUE(agree(jostle_tiles_add(world, &tiles, nullptr, 0, nullptr)));

  const std::vector<jostle_vec2> points{{0, 0}, {2, 0}, {2, 2}};
  const std::vector<Vec2> same{{0, 0}, {2, 0}, {2, 2}};
  auto outline = initialised(jostle_outline_def_init);
  twin.add_outline({same});
  EXPECT_TRUE(agree(jostle_outline_add(world, &outline, points.data(), 3, nullptr)));
  twin.add_outline({same});
  EXPECT_TRUE(agree(jostle_outline_add(world, nullptr, points.data(), 3, nullptr)));
  outline = {sizeof outline, 4, ice, 9, JOSTLE_BOTTOM, false};
  twin.add_outline({same, false, {0.1, 0.2, 0.3, 0.4}, 4, 9, Side::kBottom});
  EXPECT_TRUE(agree(jostle_outline_add(world, &outline, points.data(), 3, nullptr)));
  EXPECT_EQ(listed<jostle_body>([&](auto... list) { return jostle_world_terrain(world, list...); }),
            bits(twin.terrain()));
  EXPECT_EQ(jostle_world_edges(world), twin.edges().bits());
}

TEST_F(CBodies, RestoresAndRollsBack) {
  add({0, 0});
  const auto bytes = twin.snapshot();
  jostle_world_save* save = nullptr;
  EXPECT_OK(jostle_world_save_create(world, &save));
  step(5);
  twin.restore(bytes);
  EXPECT_TRUE(agree(jostle_world_rollback(world, save)));
  jostle_world_save_destroy(save);
  step(5);
  twin.restore(bytes);
  EXPECT_TRUE(agree(jostle_world_restore(world, bytes.data(), bytes.size())));
  std::uint64_t hash = 0;
  EXPECT_OK(jostle_world_hash(world, &hash));
  EXPECT_EQ(hash, twin.hash());
}

}  // namespace
}  // namespace jostle::c_tests
