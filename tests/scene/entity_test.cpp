#include "scene/stage.hpp"
#include "support/expect.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace jostle {
namespace {

TEST(Entity, HasThePropertiesOfItsBody) {
  Scene scene;
  Entity& crate = scene.add(
      "crate",
      {.type = PhysicsType::kKinematic, .shape = Box{2, 3}, .position = {1, 2}, .velocity = {60, 0}});
  EXPECT_EQ(crate.name(), "crate");
  EXPECT_EQ(crate.shape(), Shape(Box{2, 3}));
  EXPECT_EQ(crate.type(), PhysicsType::kKinematic);
  EXPECT_TRUE(crate.is_active());
  scene.step();
  EXPECT_TRUE(is_near(crate.position(), {2, 2}));

  crate.set_name("ball");
  crate.set_shape(Circle{4});
  crate.set_position({5, 6});
  crate.set_velocity({7, 8});
  crate.set_type(PhysicsType::kDynamic);
  const BodyDef body = scene.world().definition(crate.id());
  EXPECT_EQ(scene.find("ball"), &crate);
  EXPECT_EQ(body.shape, Shape(Circle{4}));
  EXPECT_EQ(body.position, (Vec2{5, 6}));
  EXPECT_EQ(crate.velocity(), (Vec2{7, 8}));
  EXPECT_EQ(body.type, PhysicsType::kDynamic);
}

TEST(Entity, BadInputChangesNothing) {
  Scene scene;
  EXPECT_TRUE(fails_with("position", [&] { scene.add("bad", {.position = {std::nan(""), 0}}); }));
  EXPECT_EQ(scene.size(), 0U);
  Entity& entity = scene.add("good");
  EXPECT_TRUE(fails_with("hook is empty", [&] { entity.on_collision(nullptr); }));
  EXPECT_EQ(entity.behavior<Behavior>(), nullptr);
  entity.set_active(false);
  EXPECT_TRUE(fails_with("type is 9", [&] { entity.set_type(static_cast<PhysicsType>(9)); }));
  entity.remove();
  EXPECT_TRUE(fails_with("\"good\" has been removed", [&] { entity.set_active(true); }));
}

TEST(Entity, ListsItsCurrentCollisionsWithoutAnyBehavior) {
  Stage stage;
  Entity& a = stage.scene.add("a", {.shape = Circle{1}});
  Entity& b = stage.scene.add("b", {.shape = Circle{1}, .position = {1.5, 0}});
  for (const Phase phase : {Phase::kBegin, Phase::kStay}) {
    stage.step();
    const std::vector<Collision> collisions = b.collisions();
    ASSERT_EQ(collisions.size(), 1U);
    EXPECT_EQ(collisions[0].src, &b);
    EXPECT_EQ(collisions[0].dst, &a);
    EXPECT_EQ(collisions[0].phase, phase);
    EXPECT_EQ(collisions[0].side, Side::kLeft);
  }
  a.set_position({-9, 0});
  stage.step();
  EXPECT_TRUE(b.collisions().empty());
}

TEST(Entity, DeactivationEndsItsContacts) {
  Stage stage;
  Entity& a = stage.disc("a", 0);
  const Entity& b = stage.disc("b", 1.5);
  stage.step();
  a.set_active(false);
  EXPECT_TRUE(b.collisions().empty());
  EXPECT_EQ(stage.step(), (Lines{"a end b", "b end a"}));
  EXPECT_TRUE(a.collisions().empty());
  EXPECT_EQ(stage.step(), Lines{});
  a.set_active(true);
  EXPECT_EQ(stage.step(), (Lines{"a begin b", "a touch b", "b begin a", "b touch a"}));
}

TEST(Entity, IsLeftOutWhileInactiveAndThenGoesOn) {
  Scene scene;
  Entity& entity = scene.add("e", {.velocity = {60, 0}});
  int updates = 0;
  entity.on_update([&](Entity&, double) { ++updates; });
  entity.set_active(false);
  EXPECT_EQ(entity.type(), PhysicsType::kDynamic);
  entity.set_type(PhysicsType::kKinematic);
  scene.step();
  EXPECT_EQ(updates, 0);
  EXPECT_EQ(entity.position(), Vec2{});
  EXPECT_TRUE(scene.world().query_point({}).empty());

  entity.set_active(true);
  scene.step();
  EXPECT_EQ(updates, 1);
  EXPECT_EQ(entity.type(), PhysicsType::kKinematic);
  EXPECT_TRUE(is_near(entity.position(), {1, 0}));
}

TEST(Entity, OutlivesTheDeliveryOfItsEndEvents) {
  bool destroyed = false;
  Stage stage;
  Entity& a = stage.disc("a", 0.25);
  a.add_behavior<Sentinel>(destroyed);
  Vec2 seen_at;
  stage.disc("b", 1.5).on_collision_end([&](const Collision& collision) {
    EXPECT_FALSE(destroyed);
    EXPECT_TRUE(collision.dst->is_removed());
    seen_at = collision.dst->position();
  });
  stage.step();

  const BodyId id = a.id();
  EXPECT_TRUE(a.remove());
  EXPECT_FALSE(a.remove());
  EXPECT_EQ(stage.scene.find(id), nullptr);
  EXPECT_EQ(stage.scene.find("a"), nullptr);
  stage.disc("newcomer", 50);
  EXPECT_EQ(stage.scene.entities().size(), 2U);
  EXPECT_EQ(stage.step(), (Lines{"a end b", "b end a"}));
  EXPECT_EQ(seen_at, (Vec2{0.25, 0}));
  EXPECT_TRUE(destroyed);
  EXPECT_EQ(stage.scene.world().size(), 2U);

  stage.disc("heir", 90);
  EXPECT_EQ(stage.scene.find(id), nullptr);
}

TEST(Entity, IsRemovedWithItsBody) {
  Stage stage;
  World& world = stage.scene.world();
  const Entity& a = stage.disc("a", 0);
  const BodyId id = a.id();
  stage.disc("b", 1);
  stage.step();
  EXPECT_TRUE(world.remove(id));
  EXPECT_FALSE(world.remove(id));
  EXPECT_TRUE(a.is_removed());
  EXPECT_EQ(a.position(), Vec2{});
  EXPECT_EQ(stage.scene.find(id), nullptr);
  EXPECT_EQ(stage.scene.size(), 1U);
  EXPECT_TRUE(world.query_point({-0.5, 0}).empty());
  EXPECT_EQ(stage.step(), (Lines{"a end b", "b end a"}));
  EXPECT_FALSE(world.contains(id));

  const BodyId plain = world.add({});
  EXPECT_EQ(world.remove_many(world.bodies()), 2U);
  EXPECT_FALSE(world.contains(plain));
  EXPECT_EQ(stage.scene.size(), 0U);
}

TEST(Entity, MayRemoveItsBodyInItsOwnHook) {
  Stage stage;
  stage.disc("a", 0).on_update([&](Entity& self, double) {
    EXPECT_TRUE(stage.scene.world().remove(self.id()));
    EXPECT_FALSE(self.remove());
    stage.disc("heir", 9);
    EXPECT_EQ(self.name(), "a");
  });
  stage.step();
  stage.step();
  ASSERT_EQ(stage.scene.size(), 1U);
  EXPECT_EQ(stage.scene.find("heir")->position(), (Vec2{9, 0}));
}

TEST(Entity, StaysInactiveWhenTheWorldSetsItsType) {
  Scene scene;
  Entity& entity = scene.add("a");
  entity.set_active(false);
  scene.world().set_type(entity.id(), PhysicsType::kKinematic);
  EXPECT_TRUE(scene.world().query_point({}).empty());
  entity.set_active(true);
  EXPECT_EQ(scene.world().type(entity.id()), PhysicsType::kKinematic);
}

TEST(Entity, SteersAndIsToldWhereItHit) {
  Scene scene({.time_step = 1});
  scene.add("wall", {.type = PhysicsType::kStatic, .shape = Box{2, 20}, .position = {3, 0}});
  Entity& ball = scene.add("ball", {.position = {0, 4}});
  ball.steer({9, 0}, 4, 0.5);
  EXPECT_EQ(ball.velocity(), (Vec2{2, 0}));
  Vec2 point;
  ball.on_collision_begin([&](const Collision& hit) { point = hit.point; });
  scene.step();
  EXPECT_TRUE(is_near(point, {2, 4}, 0.01));
}

}  // namespace
}  // namespace jostle
