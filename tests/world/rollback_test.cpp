// A save in memory does what a snapshot does, so each is tested against the other.

#include "world/fixtures.hpp"
#include "world/history.hpp"

namespace jostle {
namespace {

constexpr Aabb kField{{0, 0}, {30, 30}};

void edit_terrain(World& world, Random& random) {
  const Vec2 at = random.point_in(kField);
  const std::vector<BodyId> terrain = world.terrain();
  const BodyId piece = terrain[random.below(static_cast<std::uint32_t>(terrain.size()))];
  const std::uint32_t choice = random.below(5);
  if (choice == 0) world.add_tiles(tiles({"#.#", "###"}, 1, random.below(2) == 0 ? at : Vec2{9, 20}));
  if (choice == 1)
    world.add_outline({.points = {at, at + Vec2{3, 0}, at + Vec2{1, 2}}, .closed = random.below(2) == 0});
  if (choice == 2 && piece != world.edges()) world.remove(piece);
  if (choice > 2 && world.tile_grid(piece))
    world.set_tile(piece, {1, static_cast<int>(random.below(2))}, choice == 3);
}

void edit(World& world, Random& random) {
  const BodyDef def{.type = static_cast<PhysicsType>(std::min(3U, random.below(6))),
                    .shape = random_shape(random, 1),
                    .position = random.point_in(kField),
                    .velocity = random.direction(),
                    .material = {random.below(2) * 0.5, random.below(2) * 0.5}};
  const std::vector<BodyId> bodies = world.bodies();
  if (bodies.size() < 80) return static_cast<void>(world.add(def));
  const BodyId id = bodies[random.below(static_cast<std::uint32_t>(bodies.size()))];
  const std::uint32_t choice = random.below(10);
  if (choice == 0) world.remove(id);
  if (choice == 1) world.set_shape(id, def.shape);
  if (choice == 2) world.set_angle(id, def.position.x);
  if (choice == 3) world.set_type(id, def.type);
  if (choice == 4) world.set_position(id, def.position);
  if (choice == 5) world.set_material(id, def.material);
  if (choice == 6) world.set_gravity(def.velocity * 9);
  if (choice == 7) edit_terrain(world, random);
  if (world.contains(id) && world.type(id) == PhysicsType::kKinematic)
    world.move_and_slide(id, def.velocity, {.bears_weight = true});
}

void expect_same_world(World& world, const std::vector<std::byte>& snapshot, Random& random) {
  ASSERT_EQ(world.snapshot(), snapshot);
  World twin;
  twin.restore(snapshot);
  for (int i = 0; i < 10; ++i) {
    const Vec2 at = random.point_in(kField);
    ASSERT_EQ(world.query_box(expanded({at, at}, 5)), twin.query_box(expanded({at, at}, 5)));
  }
  std::array<History, 2> histories;
  for (int step = 0; step < 2; ++step) {
    histories[0].step(world);
    histories[1].step(twin);
  }
  ASSERT_EQ(histories[0].result(world), histories[1].result(twin));
}

TEST(Rollback, GoesToAnySaveAsARestoreWould) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    World world({.bounds = kField,
                 .edges_x = seed % 2 == 0 ? EdgeMode::kSolid : EdgeMode::kWrap,
                 .index = seed < 2 ? Index::kGrid : Index::kQuadtree});
    std::vector<std::pair<WorldSave, std::vector<std::byte>>> saves;
    for (int round = 0; round < 150; ++round) {
      SCOPED_TRACE("round " + std::to_string(round) + " of seed " + std::to_string(seed));
      for (std::uint32_t i = round == 0 ? 100 : random.below(25); i > 0; --i) edit(world, random);
      if (random.below(2) == 0) world.step(kDt);
      saves.emplace_back(world.save(), world.snapshot());
      if (random.below(2) == 0) continue;
      const auto& [save, snapshot] =
          saves[saves.size() - 1 - random.below(std::min(8U, static_cast<std::uint32_t>(saves.size())))];
      world.rollback(save);
      ASSERT_NO_FATAL_FAILURE(expect_same_world(world, snapshot, random));
    }
    World other({.bounds = Aabb{{-5, -5}, {5, 5}}});
    other.add_tiles(tiles({"##"}));
    other.rollback(saves[100].first);
    expect_same_world(other, saves[100].second, random);
  }
}

TEST(Rollback, RefusesAnEmptySave) {
  World world;
  EXPECT_TRUE(fails_with("empty", [&] { world.rollback({}); }));
}

}  // namespace
}  // namespace jostle
