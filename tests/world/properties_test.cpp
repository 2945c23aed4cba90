#include "world/fixtures.hpp"

#include <type_traits>

namespace jostle {
namespace {

static_assert(!std::is_constructible_v<LayerMask, int> && !std::is_default_constructible_v<LayerMask>);
static_assert(LayerMask{3}.bits() == 8 && LayerMask{0, 31} == LayerMask::from_bits(0x80000001U));

TEST(LayerMask, IsASetOfLayers) {
  LayerMask mask(std::vector{0, 3});
  EXPECT_TRUE(mask.contains(3));
  EXPECT_FALSE(mask.contains(1) || mask.contains(32) || mask.contains(-1));
  EXPECT_EQ((mask | LayerMask{1}).bits(), 11U);
  EXPECT_EQ((mask & ~LayerMask{0}).bits(), 8U);
  EXPECT_EQ(~LayerMask::all(), LayerMask::none());
  mask |= {5};
  mask &= {5, 6};
  EXPECT_EQ(mask, LayerMask{5});
  EXPECT_TRUE(fails_with("layer is 32", [] { return LayerMask{1, 32}; }));

  World world;
  world.add({.layer = 0});
  const BodyId third = world.add({.layer = 3});
  EXPECT_EQ(world.query_point({}, {.layers = {3}}), std::vector{third});
}

TEST(Rules, AreSetForManyLayersAtOnce) {
  World world;
  world.set_rules(4, LayerMask::all(), Rule::none());
  world.set_rules(4, {0, 31}, Rule::sensor());
  for (int layer = 0; layer < kLayerCount; ++layer) {
    EXPECT_FALSE(world.rule(layer, 4).solid);
    EXPECT_EQ(world.rule(layer, 4).report, layer == 0 || layer == 31);
  }
  EXPECT_EQ(world.rule(0, 31), Rule{});
  EXPECT_TRUE(fails_with("layer is -1", [&] { world.set_rules(-1, LayerMask::none(), {}); }));
}

TEST(Properties, ReadBackAsTheyWereSet) {
  World world;
  const BodyId id = world.add({.position = {1, 2}, .angle = 3});
  const BodyId other = world.add({});
  EXPECT_EQ(world.pose(id), (Pose{{1, 2}, 3}));
  EXPECT_FALSE(world.is_bullet(id) || world.ignore(id) || world.one_way(id) || world.leader(id));
  world.set_gravity({4, 5});
  world.set_gravity_scale(id, -0.3);
  world.set_damping(id, 0.7);
  world.set_push_priority(id, 9);
  world.set_bullet(id, true);
  world.set_ignore(id, other);
  world.set_one_way(id, Side::kLeft);
  world.follow(id, other);
  EXPECT_EQ(world.gravity(), (Vec2{4, 5}));
  EXPECT_EQ(world.gravity_scale(id), -0.3);
  EXPECT_EQ(world.damping(id), 0.7);
  EXPECT_EQ(world.push_priority(id), 9);
  EXPECT_TRUE(world.is_bullet(id));
  EXPECT_EQ(world.ignore(id), other);
  EXPECT_FALSE(world.ignore(other));
  EXPECT_EQ(world.one_way(id), Side::kLeft);
  EXPECT_EQ(world.leader(id), other);
  world.remove(other);
  EXPECT_FALSE(world.ignore(id) || world.leader(id));
}

TEST(Properties, OfManyBodiesChangeAllOrNone) {
  World world;
  const std::vector<BodyId> ids = world.add_many(std::vector<BodyDef>{{.tag = 7}, {.tag = 8}});
  world.set_positions(ids, std::vector<Vec2>{{5, 0}, {9, 0}});
  EXPECT_EQ(world.query_point({9, 0}), std::vector{ids[1]});
  EXPECT_TRUE(fails_with("positions[1]", [&] { world.set_positions(ids, std::vector<Vec2>{{}, {NAN, 0}}); }));
  EXPECT_EQ(world.position(ids[0]), (Vec2{5, 0}));

  std::vector<std::uint64_t> tags(2);
  world.tags(ids, tags);
  EXPECT_TRUE(fails_with("ids[1]", [&] { world.tags(std::vector{ids[1], BodyId{}}, tags); }));
  EXPECT_TRUE(fails_with("out has 0", [&] { world.tags(ids, {}); }));
  EXPECT_EQ(tags, (std::vector<std::uint64_t>{7, 8}));
}

TEST(Properties, OneBodyIsSteered) {
  World world;
  const BodyId id = world.add({.velocity = {1, 1}});
  world.steer(id, {31, 41}, 10, 0.5);
  EXPECT_TRUE(is_near(world.velocity(id), {4, 5}));
  EXPECT_TRUE(fails_with("desired is (NaN, 0)", [&] { world.steer(id, {NAN, 0}, 10, 0.5); }));
}

TEST(Properties, OfTerrainAreEnoughToBuildItAgain) {
  const WorldConfig config{.bounds = Aabb{{-50, -50}, {50, 50}}};
  World world(config);
  const BodyId grid = world.add_tiles(tiles({"#..", ".#."}, 0.3, {-7, 0.1}));
  const BodyId solid = world.add_outline({.points = {{0, 0}, {4, 0}, {4, 0}, {0, 3}}, .tag = 5});
  const BodyId chain = world.add_outline({.points = {{9, 9}, {12, 9}, {9, 12}, {9, 9}}, .closed = false});
  const BodyId body = world.add(block(20, 20, 21, 21));
  world.set_tile(grid, {2, 0}, true);
  world.set_layer(grid, 4);
  world.set_material(solid, {.friction = 0.5});
  world.set_one_way(chain, Side::kTop);
  EXPECT_EQ(world.terrain(), (std::vector{world.edges(), grid, solid, chain}));
  EXPECT_EQ(world.tile_grid(grid).value().solid, (std::vector<std::uint8_t>{1, 0, 1, 0, 1, 0}));
  EXPECT_EQ(world.outline(solid).value().points, (std::vector<Vec2>{{0, 0}, {4, 0}, {0, 3}}));
  EXPECT_FALSE(world.tile_grid(body) || world.outline(body));

  World copy(config);
  for (const BodyId id : world.terrain()) {
    if (const std::optional<TileGridDef> def = world.tile_grid(id)) copy.add_tiles(*def);
    if (const std::optional<OutlineDef> def = world.outline(id)) copy.add_outline(*def);
  }
  copy.add(world.definition(body));
  EXPECT_EQ(copy.hash(), world.hash());
  world.remove(grid);
  EXPECT_TRUE(fails_with("stale", [&] { return world.tile_grid(grid); }));
}

TEST(TileGridDef, LeadsFromPointsToCellsAndBack) {
  const TileGridDef grid{
      .columns = 3, .rows = 2, .solid = {0, 0, 0, 1, 0, 0}, .cell_size = {2, 4}, .origin = {-2, 10}};
  EXPECT_EQ(grid.bounds(), (Aabb{{-2, 10}, {4, 18}}));
  EXPECT_EQ(grid.cell_box({2, 1}), (Aabb{{2, 14}, {4, 18}}));
  EXPECT_EQ(grid.cell_at({0, 13.9}), (Cell{1, 0}));
  for (const Vec2 outside : {Vec2{-2.1, 11}, Vec2{4, 11}, Vec2{0, 1e300}, Vec2{NAN, 11}})
    EXPECT_FALSE(grid.cell_at(outside)) << outside;
  EXPECT_EQ(grid.nearest_cell({0, 13.9}), (Cell{1, 0}));
  EXPECT_EQ(grid.nearest_cell({-1e300, 1e300}), (Cell{0, 1}));
  EXPECT_TRUE(grid.tile({0, 1}));
  EXPECT_FALSE(grid.tile({3, 0}));
  EXPECT_FALSE((TileGridDef{.columns = 1, .rows = 1}.tile({})));
}

template <class Enum>
std::string names_up_to(Enum last) {
  std::string names;
  for (int i = 0; i <= static_cast<int>(last); ++i) names.append(to_string(static_cast<Enum>(i))).append(" ");
  return names;
}

TEST(Enumerations, HaveNames) {
  EXPECT_EQ(names_up_to(PhysicsType::kDynamic), "none static kinematic dynamic ");
  EXPECT_EQ(names_up_to(Phase::kEnd), "begin stay end ");
  EXPECT_EQ(names_up_to(EdgeMode::kWrap), "solid open wrap ");
  EXPECT_EQ(names_up_to(MoveResponse::kPass), "slide stop bounce pass ");
  EXPECT_EQ(names_up_to(Index::kQuadtree), "grid quadtree ");
}

}  // namespace
}  // namespace jostle
