#include <jostle/scene/scene_manager.hpp>

#include "scene/stage.hpp"
#include "support/expect.hpp"

#include <gtest/gtest.h>

namespace jostle {
namespace {

TEST(SceneManager, UpdatesOnlyTheCurrentScene) {
  SceneManager scenes;
  const Scene& menu = scenes.add("menu", {.time_step = 1});
  const Scene& level = scenes.add("level", {.time_step = 1});
  EXPECT_EQ(scenes.current(), &menu);
  EXPECT_EQ(scenes.update(2.5), 0.5);
  scenes.switch_to("level");
  EXPECT_EQ(scenes.current_name(), "level");
  scenes.update(3);
  EXPECT_EQ(menu.steps(), 2U);
  EXPECT_EQ(level.steps(), 3U);
}

TEST(SceneManager, AHookMaySwitch) {
  Lines log;
  SceneManager scenes;
  Scene& level = scenes.add("level", {.time_step = 1});
  const Scene& shop = scenes.add("shop", {.time_step = 1});
  for (const char* const name : {"door", "player"}) {
    Entity& entity = level.add(name);
    entity.on_collision_begin([&](const Collision&) { scenes.switch_to("shop"); });
    entity.add_behavior<Recorder>(log);
  }
  EXPECT_EQ(scenes.update(5.5), 0);
  EXPECT_EQ(scenes.current(), &shop);
  EXPECT_EQ(log.size(), 4U);
  EXPECT_EQ(level.steps(), 1U);
  EXPECT_EQ(shop.steps(), 0U);

  scenes.switch_to("level");
  scenes.update(0.5);
  EXPECT_EQ(level.steps(), 2U);
}

TEST(SceneManager, AHookMayReplaceItsOwnScene) {
  bool destroyed = false;
  SceneManager scenes;
  Entity& player = scenes.add("level", {.time_step = 1}).add("player");
  player.add_behavior<Sentinel>(destroyed);
  player.on_update([&](Entity& self, double) {
    EXPECT_TRUE(scenes.remove(scenes.current_name()));
    scenes.add("level").add("fresh");
    EXPECT_FALSE(destroyed);
    EXPECT_EQ(self.scene().find("player"), &self);
  });
  scenes.update(5);
  EXPECT_TRUE(destroyed);
  EXPECT_EQ(scenes.current_name(), "level");
  EXPECT_NE(scenes.current()->find("fresh"), nullptr);
}

TEST(SceneManager, RefusesAnUpdateFromAHook) {
  SceneManager scenes;
  scenes.add("a", {.time_step = 1}).add("e").on_update([&](Entity&, double) {
    scenes.switch_to("b");
    scenes.update(1);
  });
  const Scene& b = scenes.add("b", {.time_step = 1});
  EXPECT_TRUE(fails_with("called from a hook", [&] { scenes.update(1); }));
  scenes.update(1);
  EXPECT_EQ(b.steps(), 1U);
}

TEST(SceneManager, RejectsBadNames) {
  SceneManager scenes;
  EXPECT_TRUE(fails_with("no current scene", [&] { scenes.update(1); }));
  EXPECT_TRUE(fails_with("time_step is 0", [&] { scenes.add("a", {.time_step = 0}); }));
  scenes.add("a");
  EXPECT_TRUE(fails_with("name is \"a\"", [&] { scenes.add("a"); }));
  EXPECT_TRUE(fails_with("not be empty", [&] { scenes.add(""); }));
  EXPECT_TRUE(fails_with("name is \"b\"", [&] { scenes.switch_to("b"); }));
  EXPECT_EQ(scenes.current_name(), "a");
  EXPECT_TRUE(scenes.remove("a"));
  EXPECT_FALSE(scenes.remove("a"));
  EXPECT_EQ(scenes.current(), nullptr);
}

TEST(SceneManager, AddsASceneFromASnapshot) {
  World world;
  const BodyId id = world.add({.position = {3, 4}});
  SceneManager scenes;
  EXPECT_TRUE(fails_with("cut off", [&] { scenes.add("saved", {}, {}); }));
  EXPECT_EQ(scenes.current(), nullptr);
  EXPECT_EQ(scenes.add("saved", {}, world.snapshot()).adopt("a", id).position(), (Vec2{3, 4}));
  EXPECT_EQ(scenes.current_name(), "saved");
}

}  // namespace
}  // namespace jostle
