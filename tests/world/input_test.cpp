#include "world/fixtures.hpp"

#include <functional>

namespace jostle {
namespace {

TEST(WorldInput, IsRefusedByNameAndChangesNothing) {
  World world({.bounds = Aabb{{-9, -9}, {9, 9}}});
  const BodyId id = world.add({});
  const BodyId grid = world.add_tiles(tiles({"#."}, 1, {5, 5}));
  const BodyId stale = world.add({});
  world.remove(stale);
  const std::vector ids{id, stale};
  std::vector<Vec2> two(2, {1, 1});
  const std::vector<std::pair<const char*, std::function<void()>>> calls{
      {"position is (NaN, 0)",
       [&] {
         world.add({.position = {NAN, 0}});
       }},
      {"position is (1e+30, 0)",
       [&] {
         world.set_position(id, {1e30, 0});
       }},
      {"velocity is (0, inf)",
       [&] {
         world.set_velocity(id, {0, INFINITY});
       }},
      {"radius is -1", [&] { world.add({.shape = Circle{-1}}); }},
      {"mass is 0", [&] { world.set_mass(id, 0); }},
      {"restitution is 1.5", [&] { world.set_material(id, {1.5}); }},
      {"friction is -1",
       [&] {
         world.add({.material = {0, -1}});
       }},
      {"layer is 32", [&] { world.set_layer(id, 32); }},
      {"layer_b is -1", [&] { world.set_rule(0, -1, {}); }},
      {"damping is -1", [&] { world.set_damping(id, -1); }},
      {"push_priority is 101", [&] { world.set_push_priority(id, 101); }},
      {"angle is NaN", [&] { world.set_angle(id, NAN); }},
      {"dt is 0", [&] { world.step(0); }},
      {"dt is NaN", [&] { world.step(NAN); }},
      {"stale", [&] { world.set_velocity(stale, {}); }},
      {"stale",
       [&] {
         world.set_tag({12345, 1}, 0);
       }},
      {"ignore is", [&] { world.add({.ignore = stale}); }},
      {"not terrain", [&] { world.set_position(grid, {}); }},
      {"edges",
       [&] {
         world.remove_many(std::vector{id, world.edges()});
       }},
      {"leader", [&] { world.follow(id, id); }},
      {"ids[1]", [&] { world.set_velocities(ids, two); }},
      {"ids[1]", [&] { world.steer(ids, two, 1, 1); }},
      {"out has 2 elements",
       [&] {
         world.positions({&id, 1}, two);
       }},
      {"defs[1]: mass is -2",
       [&] {
         world.add_many(std::vector<BodyDef>{{}, {.mass = -2}});
       }},
      {"positions[1]",
       [&] {
         world.add_many(std::vector<Vec2>{{}, {NAN, 0}});
       }},
      {"cell.column is 2",
       [&] {
         world.set_tile(grid, {2, 0}, true);
       }},
      {"tile grid", [&] { world.set_tile(id, {}, true); }},
      {"solid has 1 elements",
       [&] {
         world.add_tiles({2, 2, {1}});
       }},
      {"columns * rows",
       [&] {
         world.add_tiles({100'000, 100'000});
       }},
      {"columns * rows is 4294967296",
       [&] {
         world.add_tiles({65'536, 65'536});  // In 32 bits, that is 0.
       }},
      {"cell_size",
       [&] {
         world.add_tiles({1, 1, {}, {0, 1}});
       }},
      {"crosses itself",
       [&] {
         world.add_outline({.points = {{0, 0}, {2, 2}, {2, 0}, {0, 2}}});
       }},
      {"distinct points is 2",
       [&] {
         world.add_outline({.points = {{0, 0}, {2, 2}, {2, 2}}});
       }},
      {"up is (0, 0)", [] { const World bad({.up = {}}); }},
      {"bounds",
       [] {
         const World bad({.bounds = Aabb{{1, 0}, {0, 1}}});
       }},
      {"bounds", [] { const World bad({.edges_x = EdgeMode::kWrap}); }},
  };
  const std::uint64_t before = world.hash();
  for (const auto& [words, call] : calls) {
    EXPECT_TRUE(fails_with(words, call)) << words;
    EXPECT_EQ(world.hash(), before) << words;
  }
  EXPECT_FALSE(world.contains({}));
  EXPECT_FALSE(world.contains({12345, 1}));
}

TEST(WorldInput, ReadsBackExactly) {
  World world;
  const BodyId other = world.add({});
  const BodyDef def{PhysicsType::kKinematic,
                    Capsule{{0, 1}, {2, 3}, 0.1},
                    {4, 5},
                    0.3,
                    {6, 7},
                    0.7,
                    {0.1, 0.3},
                    9,
                    1ULL << 60U,
                    -2,
                    0.1,
                    4,
                    true,
                    other};
  const BodyDef back = world.definition(world.add(def));
  const auto fields = [](const BodyDef& d) {
    return std::tie(d.type, d.shape, d.position, d.angle, d.velocity, d.mass, d.material, d.layer, d.tag,
                    d.gravity_scale, d.damping, d.push_priority, d.bullet, d.ignore);
  };
  EXPECT_TRUE(fields(back) == fields(def));
}

TEST(WorldInput, SteeringIsLimitedByTheAcceleration) {
  World world;
  const std::vector<BodyId> ids = world.add_many(std::vector<Vec2>{{0, 0}, {5, 0}}, {.velocity = {1, 1}});
  world.steer(ids, std::vector<Vec2>{{31, 41}, {2, 1}}, 10, 0.5);
  std::vector<Vec2> velocities(2);
  world.velocities(ids, velocities);
  EXPECT_TRUE(is_near(velocities[0], {4, 5}));
  EXPECT_EQ(velocities[1], (Vec2{2, 1}));
}

TEST(WorldInput, AtTheLimitsStaysFinite) {
  Random random(5);
  const auto extreme = [&] { return std::array{0.0, 1e-15, 1.0, 1e15}[random.below(4)]; };
  const auto vector = [&] { return Vec2{extreme(), -extreme()}; };
  for (int round = 0; round < 200; ++round) {
    World world({.gravity = vector(), .threads = 1});
    for (int i = 0; i < 8; ++i) {
      world.add({.type = static_cast<PhysicsType>(1 + random.below(3)),
                 .shape = i % 2 == 0 ? Shape(Circle{extreme()}) : Box{extreme(), extreme()},
                 .position = vector(),
                 .velocity = vector(),
                 .mass = std::max(1e-15, extreme()),
                 .material = {i % 3 * 0.5, extreme()},
                 .bullet = i % 4 == 0});
    }
    for (const double dt : {1e-9, 1e9, 1.0, 1e-9}) world.step(dt);
    for (const BodyId id : world.bodies()) {
      ASSERT_TRUE(std::isfinite(length(world.position(id)) + length(world.velocity(id)))) << round;
    }
  }
}

}  // namespace
}  // namespace jostle
