// A scene goes on exactly as it would have, whether it is loaded by the manual's recipe or rolled back.

#include "world/fixtures.hpp"

#include <map>
#include <memory>

namespace jostle {
namespace {

/// The recipe of docs/scenes.md, as release 0.1 gave it.
std::unique_ptr<Scene> save_and_load(const Scene& scene, const std::function<void(Entity&)>& equip = {}) {
  auto loaded =
      std::make_unique<Scene>(SceneConfig{.time_step = scene.time_step()}, scene.world().snapshot());
  for (const Entity* saved : scene.entities()) {
    Entity& entity = loaded->adopt(saved->name(), saved->id());
    if (!saved->is_active()) {
      entity.set_active(false);
      entity.set_type(saved->type());
    }
    if (equip) equip(entity);
  }
  for (const BodyId id : loaded->world().bodies()) {
    if (loaded->find(id) == nullptr && loaded->world().type(id) == PhysicsType::kNone)
      loaded->world().remove(id);
  }
  return loaded;
}

TEST(SavingAScene, JustAfterARemovalKeepsIdsAndHashes) {
  Scene scene;
  for (const double x : {0, 2, 4}) scene.add("ball", ball({x, 0}, 0.5));
  scene.step();
  scene.entities()[1]->remove();
  const std::unique_ptr<Scene> loaded = save_and_load(scene);
  for (int round = 0; round < 3; ++round) {
    EXPECT_EQ(loaded->add("new").id(), scene.add("new").id());
    scene.step();
    loaded->step();
    EXPECT_EQ(loaded->world().hash(), scene.world().hash());
  }
}

TEST(SavingAScene, ABodyThatWasToGoCanBeKept) {
  Scene scene;
  const std::array ids{scene.add("a").id(), scene.add("b").id(), scene.add("c").id()};
  scene.world().remove_many(ids);
  Scene loaded({}, scene.world().snapshot());
  loaded.adopt("a", ids[0]);
  loaded.world().set_type(ids[1], PhysicsType::kDynamic);
  loaded.step();
  EXPECT_EQ(loaded.world().bodies(), (std::vector{ids[0], ids[1]}));
}

/// Some entities vanish at their first contact, and some sleep. It notes every hook that is called.
struct Game {
  void equip(Entity& entity) {
    entity.on_collision_begin([this](const Collision& hit) {
      calls.push_back(hit.event.src.bits() * 2);
      if (hit.src->name() == "bubble") hit.src->remove();
      if (hit.src->name() == "sleeper") hit.src->set_active(false);
    });
    entity.on_collision_end([this](const Collision& hit) { calls.push_back(hit.event.src.bits() * 2 + 1); });
  }

  void play(Scene& scene, std::uint64_t frame) {
    Random random(frame);
    for (int i = 0; i < 3; ++i) {
      equip(scene.add(std::array{"bubble", "sleeper", "ball"}.at(random.below(3)),
                      ball(random.point_in({{0, 0}, {5, 5}}), 0.5, random.direction())));
    }
    scene.step();
    for (Entity* entity : scene.entities()) {
      const std::uint32_t choice = random.below(12);
      if (choice == 0) entity->remove();
      if (choice > 8) entity->set_active(true);
    }
  }

  std::vector<std::uint64_t> calls;
};

TEST(SavingAScene, AtAnyFrameGoesOnWithTheSameHooksAndIds) {
  Scene scene;
  Game game;
  for (std::uint64_t frame = 0; frame < 120; frame += 2) {
    Game other;
    const std::unique_ptr<Scene> loaded = save_and_load(scene, [&](Entity& entity) { other.equip(entity); });
    ASSERT_EQ(loaded->world().snapshot(), scene.world().snapshot()) << frame;
    const std::vector<BodyId> bodies = scene.world().bodies();
    std::vector<BodyId> leaving;
    std::ranges::copy_if(bodies, std::back_inserter(leaving),
                         [&](BodyId id) { return scene.find(id) == nullptr; });
    game.calls.clear();
    for (const std::uint64_t next : {frame, frame + 1}) {
      game.play(scene, next);
      other.play(*loaded, next);
      ASSERT_EQ(loaded->world().hash(), scene.world().hash()) << frame;
    }
    // The recipe does not save the behaviours of entities that have been removed, so they hear no last end.
    for (const BodyId id : leaving) std::erase(game.calls, id.bits() * 2 + 1);
    ASSERT_EQ(other.calls, game.calls) << frame;
  }
}

TEST(SceneRollback, ReplaysWithTheSameEntitiesHooksAndIds) {
  Scene scene;
  Game game;
  for (std::uint64_t frame = 0; frame < 60; ++frame) {
    const SceneSave save = scene.save();
    const std::vector<Entity*> entities = scene.entities();
    std::array<std::pair<std::vector<std::byte>, std::vector<std::uint64_t>>, 2> results;
    for (auto& result : results) {
      for (std::uint64_t next = frame; next < frame + 4; ++next) game.play(scene, next);
      result = {scene.world().snapshot(), std::exchange(game.calls, {})};
      scene.rollback(save);
      ASSERT_EQ(scene.entities(), entities);
      ASSERT_EQ(scene.size(), entities.size());
      ASSERT_EQ(scene.steps(), frame);
    }
    ASSERT_EQ(results[0], results[1]) << frame;
    game.play(scene, frame);
    game.calls.clear();
  }
}

struct Ageing : CopiedBehavior<Ageing> {
  void on_update(Entity& /*self*/, double /*dt*/) override { ++age; }
  int age = 0;
};

TEST(SceneRollback, BringsBackBehavioursAndTheirState) {
  Scene scene;
  Entity& entity = scene.add("first");
  const Ageing& ageing = entity.add_behavior<Ageing>();
  entity.on_update([count = 0](Entity& self, double) mutable { self.set_name(std::to_string(++count)); });
  scene.step();
  const SceneSave early = scene.save();
  scene.step();
  const SceneSave late = scene.save();
  entity.remove_behavior(ageing);
  entity.remove();
  for (int i = 0; i < 2; ++i) scene.step();

  scene.rollback(early);
  EXPECT_EQ(scene.find("1"), &entity);
  EXPECT_EQ(entity.behavior<Ageing>(), &ageing);
  EXPECT_EQ(ageing.age, 1);
  scene.rollback(late);
  scene.step();
  EXPECT_EQ(std::pair(entity.name(), ageing.age), std::pair(std::string("3"), 3));
}

TEST(SceneRollback, DestroysWhatNoSaveHoldsAndOutlivesNoScene) {
  const auto token = std::make_shared<int>();
  SceneSave with_it;
  {
    Scene scene;
    const SceneSave without = scene.save();
    scene.add("holder").on_update([token](Entity&, double) {});
    scene.rollback(without);
    EXPECT_EQ(token.use_count(), 1);
    scene.add("holder").on_update([token](Entity&, double) {});
    with_it = scene.save();
    scene.rollback(without);
    EXPECT_GT(token.use_count(), 1);
  }
  EXPECT_EQ(token.use_count(), 1);
}

TEST(SceneRollback, RefusesWhatItCouldNotDoWhole) {
  struct Forgetful : Behavior {
    int points = 0;
  };
  Scene scene;
  Scene other;
  EXPECT_TRUE(fails_with("this scene", [&] { scene.rollback(other.save()); }));
  EXPECT_TRUE(fails_with("empty", [&] { scene.rollback({}); }));
  EXPECT_TRUE(fails_with("belongs to a scene", [&] { scene.world().rollback(scene.world().save()); }));
  scene.add("saver").on_update([](Entity& self, double) { static_cast<void>(self.scene().save()); });
  EXPECT_TRUE(fails_with("hooks", [&] { scene.step(); }));
  scene.add("hero").add_behavior<Forgetful>();
  EXPECT_TRUE(fails_with("\"hero\"", [&] { return scene.save(); }));
}

TEST(SceneRollback, RefusesABehaviourThatWouldBeCopiedOnlyInPart) {
  struct Health : CopiedBehavior<Health> {
    int points = 0;
  };
  struct Armoured : Health {
    int armour = 0;
  };
  Scene scene;
  scene.add("knight").add_behavior<Armoured>();
  EXPECT_THROW(static_cast<void>(scene.save()), Error);
  Scene other;
  other.add("squire").add_behavior<Health>();
  EXPECT_NO_THROW(static_cast<void>(other.save()));
}

}  // namespace
}  // namespace jostle
