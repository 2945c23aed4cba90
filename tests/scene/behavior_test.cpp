#include "scene/stage.hpp"
#include "support/expect.hpp"

#include <gtest/gtest.h>

namespace jostle {
namespace {

class PrivateHook final : public Behavior {
 public:
  int calls = 0;

 private:
  void on_update(Entity& /*self*/, double /*dt*/) override { ++calls; }
};

static_assert(detail::IgnoresUpdates<Recorder> && !detail::IgnoresCollisions<Recorder>);
static_assert(!detail::IgnoresUpdates<PrivateHook> && detail::IgnoresCollisions<PrivateHook>);

/// Takes another entity with it.
class Owner final : public Behavior {
 public:
  explicit Owner(const Entity& owned) : scene_(owned.scene()), owned_(owned.id()) {}
  ~Owner() override {
    if (Entity* const owned = scene_.find(owned_)) owned->remove();
  }

 private:
  Scene& scene_;
  BodyId owned_;
};

void expect_each_told_once(bool left_first) {
  Scene scene;
  Entity& first = scene.add("first", {.shape = Circle{1}, .position = {left_first ? 0 : 1.5, 0}});
  Entity& second = scene.add("second", {.shape = Circle{1}, .position = {left_first ? 1.5 : 0, 0}});
  Entity& left = left_first ? first : second;
  Entity& right = left_first ? second : first;
  std::vector<Collision> seen_left;
  std::vector<Collision> seen_right;
  left.on_collision([&](const Collision& collision) { seen_left.push_back(collision); });
  right.on_collision([&](const Collision& collision) { seen_right.push_back(collision); });
  scene.step();

  ASSERT_EQ(seen_left.size(), 1U);
  ASSERT_EQ(seen_right.size(), 1U);
  EXPECT_EQ(seen_left[0].src, &left);
  EXPECT_EQ(seen_left[0].dst, &right);
  EXPECT_TRUE(is_near(seen_left[0].normal, {1, 0}, 1e-6));
  EXPECT_NEAR(seen_left[0].depth, 0.5, 1e-6);
  EXPECT_EQ(seen_left[0].side, Side::kRight);
  EXPECT_EQ(seen_right[0].src, &right);
  EXPECT_EQ(seen_right[0].event.src, right.id());
  EXPECT_EQ(seen_right[0].normal, -seen_left[0].normal);
  EXPECT_EQ(seen_right[0].side, Side::kLeft);
}

TEST(Behavior, BothEntitiesAreToldOnceEachAsSrc) {
  expect_each_told_once(true);
  expect_each_told_once(false);
}

TEST(Behavior, HooksComeInOrderAndDoNothingByDefault) {
  Stage stage;
  Entity& a = stage.disc("a", 0);
  a.add_behavior<Behavior>();
  a.on_update([&](Entity& self, double dt) {
    EXPECT_EQ(dt, 1.0 / 60);
    stage.log.push_back(self.name() + " update");
  });
  Entity& b = stage.scene.add("b", {.shape = Circle{1}, .position = {1.5, 0}});
  stage.scene.step();
  stage.scene.step();
  b.set_position({9, 0});
  stage.scene.step();
  EXPECT_EQ(stage.log,
            (Lines{"a update", "a begin b", "a touch b", "a update", "a touch b", "a update", "a end b"}));
}

TEST(Behavior, ARestingVisitorOfASensorBeginsOnceAndEndsOnce) {
  Stage stage;
  Entity& sensor = stage.scene.add("sensor", {.type = PhysicsType::kStatic, .shape = Box{9, 9}});
  Entity& visitor = stage.scene.add("visitor");
  int begins = 0;
  int touches = 0;
  int ends = 0;
  sensor.on_collision_begin([&](const Collision&) { ++begins; });
  sensor.on_collision([&](const Collision&) { ++touches; });
  sensor.on_collision_end([&](const Collision& collision) { ends += collision.is_with("visitor") ? 1 : 9; });
  for (int i = 0; i < 1000; ++i) stage.step();
  visitor.remove();
  for (int i = 0; i < 3; ++i) stage.step();
  EXPECT_EQ(begins, 1);
  EXPECT_EQ(touches, 1000);
  EXPECT_EQ(ends, 1);
}

TEST(Behavior, CollisionsAreListedWhereTheRuleHasNoStay) {
  Scene scene;
  scene.world().set_rule(0, 0, {.solid = false, .stay = false});
  const Entity& visitor = scene.add("visitor");
  const Entity& zone = scene.add("zone", {.position = {0.5, 0}});
  for (int frame = 0; frame < 5; ++frame) scene.update(1.0 / 60);
  ASSERT_EQ(visitor.collisions().size(), 1U);
  EXPECT_EQ(visitor.collisions()[0].dst, &zone);
}

TEST(Behavior, TerrainIsANullDst) {
  Scene scene;
  const BodyId grid = scene.world().add_tiles({.columns = 2, .rows = 1, .solid = {0, 1}, .tag = 7});
  Entity& ball = scene.add("ball", {.shape = Circle{0.25}, .position = {0.5, 0.5}, .velocity = {30, 0}});
  std::vector<Collision> seen;
  ball.on_collision_begin([&](const Collision& collision) { seen.push_back(collision); });
  scene.step();
  ASSERT_EQ(seen.size(), 1U);
  EXPECT_EQ(seen[0].dst, nullptr);
  EXPECT_FALSE(seen[0].is_with(""));
  EXPECT_EQ(seen[0].event.dst, grid);
  EXPECT_EQ(seen[0].event.dst_tag, 7U);
  EXPECT_EQ(seen[0].event.cell, (Cell{1, 0}));
  ASSERT_EQ(ball.collisions().size(), 1U);
  EXPECT_EQ(ball.collisions()[0].dst, nullptr);
}

TEST(Behavior, IsFoundByItsTypeAndCanBeRemoved) {
  Stage stage;
  Entity& entity = stage.disc("e", 0);
  EXPECT_EQ(entity.behavior<PrivateHook>(), nullptr);
  const auto& hook = entity.add_behavior<PrivateHook>();
  EXPECT_EQ(entity.behavior<PrivateHook>(), &hook);
  stage.step();
  EXPECT_EQ(hook.calls, 1);
  EXPECT_TRUE(entity.remove_behavior(hook));
  EXPECT_FALSE(entity.remove_behavior(hook));
  EXPECT_EQ(entity.behavior<PrivateHook>(), nullptr);
}

TEST(Behavior, MayReplaceItselfFromItsOwnHook) {
  Stage stage;
  Entity& entity = stage.disc("e", 0);
  const Behavior* first = nullptr;
  first = &entity.on_update([&, word = std::string(40, 'x')](Entity& self, double) {
    self.remove_behavior(*first);
    for (int i = 0; i < 2; ++i) self.on_update([&](Entity&, double) { stage.log.emplace_back("heir"); });
    stage.log.push_back(word.substr(39));
  });
  EXPECT_EQ(stage.step(), Lines{"x"});
  EXPECT_EQ(stage.step(), (Lines{"heir", "heir"}));
}

TEST(Behavior, ItsDestructorMayUseTheScene) {
  Scene scene;
  Entity& sword = scene.add("sword", {.position = {9, 0}});
  Entity& knight = scene.add("knight");
  knight.add_behavior<Owner>(sword);
  knight.remove();
  scene.step();
  EXPECT_EQ(scene.size(), 0U);
  scene.add("lasts until the scene goes").add_behavior<Owner>(scene.add("shield"));
}

}  // namespace
}  // namespace jostle
