// Writes to the objects around a world, when memory runs out and stays out.

#include "faults/allocator.hpp"
#include "faults/busy_world.hpp"

namespace jostle::faults {
namespace {

const SceneConfig kOneThread{.world = {.threads = 1}};

std::size_t starve(FunctionRef<void()> call, FunctionRef<void()> check) {
  return fail_each_allocation(call, check, Shortage::kLasting);
}

/// A name that is too long to be stored in place.
std::string long_name(std::size_t length = 40) { return std::string(length, 'n'); }

TEST(OutOfMemory, AssigningAFlowFieldChangesNothing) {
  FlowField field(TileGridDef{.columns = 3, .rows = 1, .solid = {0, 0, 0}});
  field.set_goals({{0, 0}});
  FlowField larger(TileGridDef{.columns = 50, .rows = 50});
  larger.set_tile({1, 0}, true);
  larger.set_goals({{40, 40}});
  const auto expect_unchanged = [&] {
    ASSERT_FALSE(field.tile({1, 0}));
    ASSERT_EQ(field.distance({45, 40}), 2);
  };
  EXPECT_GT(starve([&] { field = larger; }, expect_unchanged), 2U);
  EXPECT_EQ(field.distance({45, 40}), 5);
}

TEST(OutOfMemory, AssigningAShapeChangesNothing) {
  const Shape square = ConvexPolygon({{0, 0}, {1, 0}, {1, 1}, {0, 1}});
  for (const Shape& before : {Shape(Circle{1}), Shape(ConvexPolygon({{0, 0}, {1, 0}, {0, 1}}))}) {
    Shape shape = before;
    EXPECT_EQ(starve([&] { shape = square; }, [&] { ASSERT_TRUE(shape == before); }), 1U);
    EXPECT_TRUE(shape == square);
  }
}

template <class Index>
void expect_clear_needs_no_memory() {
  Index index;
  Random random(6);
  for (int i = 0; i < 300; ++i)
    index.insert(random_shape(random, i % 50 == 0 ? 20 : 1), {random.point_in(kYard)});
  const auto clear = [&] { index.clear(); };
  EXPECT_FALSE(attempt(0, clear, Shortage::kLasting).reached);
  const IndexItemId id = index.insert(Circle{1}, {});
  EXPECT_EQ(index.overlapping(Circle{200}, {}), std::vector{id});
}

TEST(OutOfMemory, ClearingAnIndexNeedsNone) {
  expect_clear_needs_no_memory<HashGrid>();
  expect_clear_needs_no_memory<Quadtree>();
}

TEST(OutOfMemory, AFailedWorldRefusesEmptyBulkCalls) {
  World world({.threads = 1});
  fill(world, 10);
  ASSERT_TRUE(attempt(20, [&] { world.step(kDt); }).threw);
  const std::vector<std::function<void()>> calls{
      [&] { world.tags({}, {}); },           [&] { world.positions({}, {}); },
      [&] { world.velocities({}, {}); },     [&] { world.set_positions({}, {}); },
      [&] { world.set_velocities({}, {}); }, [&] { world.add_many(std::span<const BodyDef>{}); },
      [&] { world.remove_many({}); }};
  for (const auto& call : calls) EXPECT_TRUE(fails_with("until it is restored", call));
}

TEST(OutOfMemory, AddingASceneToAManagerChangesNothing) {
  World world({.threads = 1});
  fill(world, 5);
  const std::vector<std::byte> snapshot = world.snapshot();
  const std::string first = long_name(40);
  const std::string second = long_name(90);
  SceneManager scenes;
  const auto expect_empty = [&] { ASSERT_TRUE(!scenes.find(first) && scenes.current_name().empty()); };
  EXPECT_GT(starve([&] { scenes.add(first, kOneThread); }, expect_empty), 3U);
  const auto expect_one = [&] { ASSERT_TRUE(!scenes.find(second) && scenes.current_name() == first); };
  EXPECT_GT(starve([&] { scenes.add(second, kOneThread, snapshot); }, expect_one), 10U);
  EXPECT_TRUE(scenes.find(second)->world().snapshot() == snapshot);
}

TEST(OutOfMemory, SwitchingOrRemovingASceneChangesNothing) {
  const std::string second = long_name();
  SceneManager scenes;
  const Scene* current = &scenes.add("first", kOneThread);
  scenes.add(second, kOneThread);
  const auto expect_unchanged = [&] { ASSERT_EQ(scenes.current(), current); };
  starve([&] { scenes.switch_to(second); }, expect_unchanged);
  current = scenes.find(second);
  expect_unchanged();
  EXPECT_GT(starve([&] { scenes.remove(second); }, expect_unchanged), 0U);
  EXPECT_TRUE(scenes.find(second) == nullptr && scenes.current_name().empty());
}

TEST(OutOfMemory, AdoptingABodyChangesNothing) {
  Scene scene(kOneThread);
  fill(scene.world(), 5);
  const auto before = observe(scene.world());
  const std::string name = long_name();
  std::size_t adopted = 0;
  for (const BodyId id : scene.world().bodies()) {
    const auto expect_unchanged = [&] { ASSERT_TRUE(scene.find(id) == nullptr && scene.size() == adopted); };
    EXPECT_GT(starve([&] { scene.adopt(name, id); }, expect_unchanged), 1U);
    EXPECT_EQ(scene.size(), ++adopted);
  }
  EXPECT_TRUE(observe(scene.world()) == before);
}

TEST(OutOfMemory, RollingBackASceneWithANavigatorChangesNothing) {
  Scene scene(kOneThread);
  const BodyId unit = scene.add("unit").id();
  const SceneSave before_any = scene.save();
  Navigator& navigator = scene.navigator();
  navigator.send(unit, Vec2{9, 0}, 3);
  const SceneSave on_its_way = scene.save();
  for (const SceneSave& save : {on_its_way, before_any}) {
    navigator.send(unit, Vec2{0, 9}, 3);
    scene.step();
    const std::pair before{scene.world().hash(), navigator.snapshot()};
    const auto is_unchanged = [&] { return std::pair{scene.world().hash(), navigator.snapshot()} == before; };
    EXPECT_GT(starve([&] { scene.rollback(save); }, [&] { ASSERT_TRUE(is_unchanged()); }), 3U);
    EXPECT_FALSE(is_unchanged());
  }
}

TEST(OutOfMemory, RemovingABehaviorChangesNothing) {
  Scene scene(kOneThread);
  Entity& entity = scene.add("counter", {});
  int calls = 0;
  const Behavior& counter = entity.on_update([&](Entity&, double) { ++calls; });
  const auto step = [&] { scene.step(); };
  EXPECT_EQ(starve([&] { entity.remove_behavior(counter); }, step), 1U);
  EXPECT_EQ(calls, 1);  // It was still there after the failure.
  step();
  EXPECT_EQ(calls, 1);
}

TEST(OutOfMemory, SettingAnEntitysTypeChangesNothing) {
  std::size_t failures = 0;
  for (const PhysicsType from : {PhysicsType::kNone, PhysicsType::kStatic, PhysicsType::kDynamic}) {
    for (const PhysicsType to : {PhysicsType::kNone, PhysicsType::kStatic, PhysicsType::kKinematic}) {
      Scene scene(kOneThread);
      Entity& entity = scene.add("crate", {.type = from, .shape = Box{1, 1}});
      const auto before = observe(scene.world());
      const auto expect_unchanged = [&] {
        ASSERT_TRUE(entity.type() == from && observe(scene.world()) == before);
      };
      failures += starve([&] { entity.set_type(to); }, expect_unchanged);
      EXPECT_EQ(scene.world().type(entity.id()), to);
    }
  }
  EXPECT_GT(failures, 5U);
}

}  // namespace
}  // namespace jostle::faults
