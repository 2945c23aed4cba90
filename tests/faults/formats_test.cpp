// Adding a map to a world, or assigning a table, is done whole or not at all.

#ifdef JOSTLE_WITH_OUTBREAK

#include <jostle/formats/table.hpp>
#include <jostle/formats/tiled.hpp>

#include "faults/allocator.hpp"
#include "faults/busy_world.hpp"

namespace jostle::faults {
namespace {

using namespace formats;

TiledMap map_of_every_part() {
  TiledMap map;
  Random random(4);
  for (int i = 0; i < 12; ++i) {
    const Vec2 at = random.point_in(kYard);
    map.parts.push_back({tiles({"#.", "##"}, 1, at)});
    map.parts.push_back({OutlineDef{{at, at + Vec2{2, 0}, at + Vec2{1, 1}}}, TiledRole::kSensor});
    map.parts.push_back({any_body(random)});
  }
  return map;
}

/// It has a few ids to give out again, so a map takes both those and new ones, and a wall that no step has
/// seen.
World world_with_gaps(Index index) {
  World world({.bounds = kYard, .index = index, .threads = 1});
  fill(world, 20);
  world.step(kDt);
  const std::vector<BodyId> bodies = world.bodies();
  world.remove_many(std::span(bodies).first(5));
  world.add_tiles(tiles({"#"}, 1, {3, 3}));
  return world;
}

TEST(OutOfMemory, AddingAMapChangesNothing) {
  const TiledMap map = map_of_every_part();
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    World world = world_with_gaps(index);
    World twin = world_with_gaps(index);
    const auto before = observe(twin);
    std::vector<BodyId> ids;
    const auto add = [&] { ids = add_to_world(world, map); };
    const auto expect_unchanged = [&] { ASSERT_TRUE(observe(world) == before); };
    EXPECT_GT(fail_each_allocation(add, expect_unchanged, Shortage::kLasting), map.parts.size());
    EXPECT_EQ(ids, add_to_world(twin, map));
    for (World* one : {&world, &twin}) run(*one, 5);
    EXPECT_TRUE(observe(world) == observe(twin));
  }
}

TEST(RefusedMap, LeavesNoTraceInLaterStepsOrIds) {
  TiledMap map = map_of_every_part();
  map.parts.push_back({BodyDef{.damping = -1}});
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    World world = world_with_gaps(index);
    World twin = world_with_gaps(index);
    EXPECT_TRUE(fails_with("damping", [&] { add_to_world(world, map, {.material = {1, 1}}); }));
    for (World* one : {&world, &twin}) run(*one, 20);
    EXPECT_EQ(world.add({}), twin.add({}));
    EXPECT_TRUE(observe(world) == observe(twin));
  }
}

TEST(OutOfMemory, AssigningATableChangesNothing) {
  Table table = parse_table({"small", "x\n7\n"});
  const Table larger = parse_table({"larger", "first,second,third\n1,2,3\n4,5,6\n7,8,9\n"});
  const auto expect_unchanged = [&] {
    ASSERT_EQ(table.name(), "small");
    ASSERT_EQ(table.numbers(table.column("x")), std::vector{7.0});
  };
  EXPECT_GT(fail_each_allocation([&] { table = larger; }, expect_unchanged, Shortage::kLasting), 2U);
  EXPECT_EQ(table.text(2, 2), "9");
}

}  // namespace
}  // namespace jostle::faults

#endif
