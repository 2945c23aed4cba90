#include <jostle/core/random.hpp>

#include "scene/scene_state.hpp"
#include "scene/stage.hpp"
#include "support/expect.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace jostle {
namespace {

std::uint64_t state_at_step_120(double frames_a_second) {
  Scene scene({.world = {.gravity = {0, 10}, .bounds = Aabb{{0, 0}, {20, 20}}}});
  Random random(1);
  for (int i = 0; i < 50; ++i) {
    Entity& ball = scene.add("ball", {.position = random.point_in({{1, 1}, {19, 19}})});
    ball.on_update(
        [&](Entity& self, double dt) { self.set_velocity(self.velocity() + random.direction() * dt); });
    ball.on_collision_begin([](const Collision& hit) { hit.src->set_velocity(hit.normal * -3); });
  }
  for (int frame = 0; frame < 2 * frames_a_second; ++frame) scene.update(1 / frames_a_second);
  EXPECT_EQ(scene.steps(), 120U);
  return scene.world().hash();
}

TEST(Scene, TheFrameRateDoesNotChangeTheState) {
  const std::uint64_t expected = state_at_step_120(60);
  EXPECT_EQ(state_at_step_120(30), expected);
  EXPECT_EQ(state_at_step_120(144), expected);
}

TEST(Scene, UpdateRunsWholeStepsAndGivesTheRest) {
  Scene scene({.time_step = 0.25});
  const Entity& runner = scene.add("runner", {.velocity = {4, 0}});
  EXPECT_EQ(scene.update(0.125), 0.5);
  EXPECT_EQ(scene.steps(), 0U);
  EXPECT_EQ(scene.update(0.4375), 0.25);
  EXPECT_EQ(scene.interpolation(), 0.25);
  EXPECT_EQ(scene.steps(), 2U);
  EXPECT_TRUE(is_near(runner.position(), {2, 0}));
}

TEST(Scene, CatchingUpIsCapped) {
  Scene scene({.time_step = 0.25, .max_steps_per_update = 3});
  EXPECT_EQ(scene.update(100.125), 0.5);
  EXPECT_EQ(scene.steps(), 3U);
  EXPECT_EQ(scene.dropped_time(), 99.25);
  scene.update(0);
  EXPECT_EQ(scene.steps(), 3U);
}

TEST(Scene, AnInterruptionForgetsTheStepsThatWereDue) {
  Scene scene({.time_step = 1});
  scene.add("pause").on_update(
      [](Entity& self, double) { detail::SceneState::of(self.scene()).interrupt(); });
  scene.update(5);
  scene.update(0);
  EXPECT_EQ(scene.steps(), 1U);
}

TEST(Scene, RejectsBadTimes) {
  EXPECT_TRUE(fails_with("time_step is 0", [] { const Scene scene({.time_step = 0}); }));
  EXPECT_TRUE(
      fails_with("max_steps_per_update is 0", [] { const Scene scene({.max_steps_per_update = 0}); }));
  Scene scene({.time_step = 1});
  EXPECT_TRUE(fails_with("elapsed is -1", [&] { scene.update(-1); }));
  EXPECT_TRUE(fails_with("elapsed is NaN", [&] { scene.update(std::nan("")); }));
  EXPECT_EQ(scene.update(1.5), 0.5);
  EXPECT_EQ(scene.steps(), 1U);
}

TEST(Scene, CountsTheWorkOfEachStep) {
  Stage stage;
  stage.disc("a", 0);
  Entity& b = stage.disc("b", 1.5);
  stage.disc("c", 3);
  for (int i = 1; i <= 20; ++i) stage.disc("far", 100 * i);
  for (int i = 0; i < 2; ++i) {
    stage.step();
    EXPECT_EQ(stage.scene.stats().collisions, 2U);
    EXPECT_GE(stage.scene.stats().candidates, 2U);
    EXPECT_LE(stage.scene.stats().candidates, 3U);
  }
  b.remove();
  stage.step();
  EXPECT_EQ(stage.scene.stats().collisions, 0U);
}

TEST(Scene, AQueryLeadsToTheEntity) {
  Scene scene;
  const Entity& target = scene.add("target", {.position = {5, 0}});
  const BodyId bare = scene.world().add({.position = {5, 9}});
  const std::optional<CastHit> hit = scene.world().raycast({0, 0}, {9, 0});
  ASSERT_TRUE(hit);
  EXPECT_EQ(scene.find(hit->body), &target);
  EXPECT_EQ(scene.find(bare), nullptr);
  EXPECT_EQ(scene.find(BodyId{}), nullptr);
}

TEST(Scene, OwnsItsEntities) {
  bool destroyed = false;
  {
    Scene scene;
    scene.add("e").add_behavior<Sentinel>(destroyed);
    scene.step();
    EXPECT_FALSE(destroyed);
  }
  EXPECT_TRUE(destroyed);
}

TEST(Scene, KeepsItsWorld) {
  Stage stage;
  stage.disc("a", 0);
  stage.disc("b", 1);
  World& world = stage.scene.world();
  const std::uint64_t before = world.hash();
  World other;
  EXPECT_TRUE(fails_with("belongs to a scene, so it cannot be stepped", [&] { world.step(1); }));
  EXPECT_TRUE(fails_with("cannot be restored", [&] { world.restore(other.snapshot()); }));
  EXPECT_TRUE(fails_with("cannot be assigned to", [&] { world = World(); }));
  EXPECT_TRUE(fails_with("cannot be moved", [&] { other = std::move(stage.scene.world()); }));
  EXPECT_TRUE(fails_with("cannot be moved", [&] { return World(std::move(stage.scene.world())); }));
  EXPECT_EQ(world.hash(), before);
  EXPECT_EQ(other.size(), 0U);
  EXPECT_EQ(stage.step(), (Lines{"a begin b", "a touch b", "b begin a", "b touch a"}));
  EXPECT_TRUE(fails_with("cannot be stepped", [&] { world.step(1); }));
}

TEST(Scene, GoesOnFromASnapshot) {
  Scene original({.world = {.gravity = {0, 10}, .bounds = Aabb{{0, 0}, {4, 9}}}});
  for (int i = 0; i < 6; ++i) original.add("ball", {.position = {1 + 0.3 * i, 8.0 - i}});
  for (int i = 0; i < 30; ++i) original.step();

  Scene loaded({}, original.world().snapshot());
  EXPECT_EQ(loaded.size(), 0U);
  Lines original_log;
  Lines loaded_log;
  for (Entity* const entity : original.entities()) {
    entity->add_behavior<Recorder>(original_log);
    loaded.adopt("ball", entity->id()).add_behavior<Recorder>(loaded_log);
  }
  for (int i = 0; i < 60; ++i) {
    original.step();
    loaded.step();
  }
  EXPECT_EQ(loaded.world().hash(), original.world().hash());
  EXPECT_FALSE(loaded_log.empty());
  EXPECT_EQ(loaded_log, original_log);
  EXPECT_TRUE(fails_with("cut off", [] { const Scene scene({}, {}); }));
}

TEST(Scene, AdoptsOnlyBodiesThatHaveNoEntity) {
  Scene scene({.world = {.bounds = Aabb{{-9, -9}, {9, 9}}}});
  const BodyId id = scene.world().add({});
  const Entity& adopted = scene.adopt("a", id);
  EXPECT_EQ(scene.find(id), &adopted);
  EXPECT_TRUE(fails_with("has no entity", [&] { scene.adopt("b", id); }));
  EXPECT_TRUE(fails_with("not terrain", [&] { scene.adopt("b", scene.world().edges()); }));
  EXPECT_TRUE(fails_with("stale", [&] { scene.adopt("b", {}); }));
  EXPECT_EQ(scene.size(), 1U);
}

}  // namespace
}  // namespace jostle
