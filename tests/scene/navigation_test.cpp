// A scene steers its navigator, and saves it with everything else.

#include <jostle/core/error.hpp>
#include <jostle/scene/scene.hpp>

#include <gtest/gtest.h>

namespace jostle {
namespace {

constexpr Vec2 kBeyondTheWall{12, 0};

/// Adds a wall, and a few walkers before it.
std::vector<BodyId> add_walkers(World& world) {
  world.add({.type = PhysicsType::kStatic, .shape = Box{1, 6}, .position = {6, 0}});
  const std::vector<Vec2> places{{0, 0}, {0, 1.5}, {1.5, 0.2}, {1.5, 1.7}, {0, -1.5}};
  return world.add_many(places, {.shape = Circle{0.5}});
}

std::uint64_t hash_after(Scene& scene, int steps) {
  for (int step = 0; step < steps; ++step) scene.step();
  return scene.world().hash();
}

TEST(SceneNavigator, IsMadeOnceFromTheScenesSettings) {
  Scene scene({.navigation = NavigatorConfig::weidmann()});
  const Navigator* first = &scene.navigator();
  EXPECT_EQ(first->config(), NavigatorConfig::weidmann());
  scene.step();
  EXPECT_EQ(&scene.navigator(), first);
}

TEST(SceneNavigator, BadSettingsAreRefusedWithTheScene) {
  EXPECT_THROW(Scene({.navigation = {.headway = -1}}), Error);
}

TEST(SceneNavigator, MovesBodiesAsALoopOfSteerAndStepDoes) {
  Scene scene({.time_step = 0.05});
  const std::vector<BodyId> walkers = add_walkers(scene.world());
  scene.navigator().send(walkers, kBeyondTheWall, 3);
  World world;
  Navigator navigator(world);
  navigator.send(add_walkers(world), kBeyondTheWall, 3);
  for (int step = 0; step < 300; ++step) {
    navigator.steer(0.05);
    world.step(0.05);
  }
  EXPECT_EQ(hash_after(scene, 300), world.hash());
  for (const BodyId id : walkers) EXPECT_GT(scene.world().position(id).x, 7);
}

TEST(SceneNavigator, AnOrderFromAHookMovesTheBodyInThatStepEvenIfTheHookThrows) {
  Scene scene;
  Entity& unit = scene.add("unit");
  unit.on_update([](Entity& self, double) {
    self.scene().navigator().send(self.id(), Vec2{10, 0}, 3);
    throw Error("after the order");
  });
  EXPECT_THROW(scene.step(), Error);
  EXPECT_GT(unit.position().x, 0);
}

TEST(SceneNavigator, AnInactiveEntityWaitsAndARemovedOneDropsOut) {
  Scene scene;
  Entity& sleeper = scene.add("sleeper");
  Entity& doomed = scene.add("doomed", {.position = {0, 5}});
  const std::vector ids{sleeper.id(), doomed.id()};
  scene.navigator().send(ids, Vec2{10, 0}, 3);
  sleeper.set_active(false);
  doomed.remove();
  hash_after(scene, 30);
  EXPECT_EQ(sleeper.position(), Vec2{});
  EXPECT_EQ(scene.navigator().status(ids[1]), NavigationStatus::kNone);
  sleeper.set_active(true);
  hash_after(scene, 30);
  EXPECT_GT(sleeper.position().x, 0.5);
}

TEST(SceneNavigator, IsRolledBackAndForward) {
  Scene scene;
  const std::vector<BodyId> walkers = add_walkers(scene.world());
  Navigator& navigator = scene.navigator();
  navigator.send(walkers, kBeyondTheWall, 3);
  hash_after(scene, 20);
  const SceneSave early = scene.save();
  const std::uint64_t middle = hash_after(scene, 60);
  const SceneSave late = scene.save();
  const std::uint64_t end = hash_after(scene, 60);
  navigator.send(walkers, Vec2{-20, 0}, 5);
  scene.rollback(early);
  EXPECT_EQ(hash_after(scene, 60), middle);
  navigator.release(walkers);
  scene.rollback(early);
  scene.rollback(late);
  EXPECT_EQ(hash_after(scene, 60), end);
}

TEST(SceneNavigator, AReferenceReplaysFromASaveThatIsOlderThanTheNavigator) {
  Scene scene({.navigation = {.headway = 0.2}});
  const std::vector<BodyId> walkers = add_walkers(scene.world());
  const SceneSave save = scene.save();
  hash_after(scene, 7);
  Navigator& navigator = scene.navigator();
  const std::vector<std::byte> untouched = navigator.snapshot();
  navigator.send(walkers, kBeyondTheWall, 3);
  const std::uint64_t end = hash_after(scene, 90);
  const std::vector<std::byte> orders = navigator.snapshot();

  scene.rollback(save);
  EXPECT_TRUE(navigator.snapshot() == untouched);
  EXPECT_NE(hash_after(scene, 7), end);
  navigator.send(walkers, kBeyondTheWall, 3);
  EXPECT_EQ(hash_after(scene, 90), end);
  EXPECT_TRUE(navigator.snapshot() == orders);
  EXPECT_EQ(&scene.navigator(), &navigator);
}

TEST(SceneNavigator, GoesOnInASceneThatIsLoadedFromSnapshots) {
  Scene scene;
  scene.navigator().send(add_walkers(scene.world()), kBeyondTheWall, 3);
  hash_after(scene, 25);
  Scene loaded({}, scene.world().snapshot());
  loaded.navigator().restore(scene.navigator().snapshot());
  EXPECT_EQ(hash_after(loaded, 90), hash_after(scene, 90));
}

}  // namespace
}  // namespace jostle
