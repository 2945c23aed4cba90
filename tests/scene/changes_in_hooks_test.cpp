#include <jostle/core/random.hpp>

#include "scene/stage.hpp"
#include "support/expect.hpp"

#include <gtest/gtest.h>

#include <map>
#include <stdexcept>

namespace jostle {
namespace {

TEST(ChangesInHooks, ARemovalMayCauseAnother) {
  Stage stage;
  Entity& one = stage.disc("1", 0);
  Entity& two = stage.disc("2", 1.5);
  stage.disc("3", 3);
  stage.step();
  one.on_collision([](const Collision& collision) { collision.src->remove(); });
  two.on_collision_end([](const Collision& collision) { collision.src->remove(); });
  for (int i = 0; i < 5; ++i) stage.scene.step();

  Lines ends = stage.take_log();
  std::erase_if(ends, [](const std::string& line) { return line.find("end") == std::string::npos; });
  EXPECT_EQ(ends, (Lines{"1 end 2", "2 end 1", "2 end 3", "3 end 2"}));
  EXPECT_EQ(stage.scene.size(), 1U);
  EXPECT_EQ(stage.scene.world().size(), 1U);
}

TEST(ChangesInHooks, BothAreToldEvenIfEachRemovesTheOther) {
  Stage stage;
  for (Entity* const entity : {&stage.disc("a", 0), &stage.disc("b", 1)})
    entity->on_collision_begin([](const Collision& collision) { collision.dst->remove(); });
  EXPECT_EQ(stage.step(), (Lines{"a begin b", "a touch b", "b begin a", "b touch a"}));
  EXPECT_EQ(stage.step(), (Lines{"a end b", "b end a"}));
  EXPECT_EQ(stage.scene.world().size(), 0U);
}

TEST(ChangesInHooks, ASpentBulletHitsOnlyTheFirstInItsWay) {
  for (const double way : {1.0, -1.0}) {
    Stage stage;
    stage.disc("far", 8 * way);
    stage.disc("near", 4 * way);
    stage.disc("furthest", 12 * way);
    stage.scene.add("bullet", {.shape = Circle{0.1}, .velocity = {1200 * way, 0}, .bullet = true})
        .on_collision_begin([](const Collision& collision) { collision.src->remove(); });
    EXPECT_EQ(stage.step(), (Lines{"near begin bullet", "near touch bullet"}));
    EXPECT_EQ(stage.step(), Lines{"near end bullet"});
  }
}

TEST(ChangesInHooks, AWithheldContactBeginsOnceBothAreActive) {
  Stage stage;
  stage.disc("left", -1.5);
  stage.disc("right", 1.5);
  Entity& shy = stage.scene.add("shy", {.shape = Circle{1}});
  const Behavior& hide =
      shy.on_collision([](const Collision& collision) { collision.src->set_active(false); });
  stage.scene.step();
  EXPECT_EQ(stage.log.size(), 2U);
  shy.remove_behavior(hide);
  shy.set_active(true);
  stage.scene.step();
  EXPECT_EQ(std::ranges::count(stage.log, "left begin shy"), 1);
  EXPECT_EQ(std::ranges::count(stage.log, "right begin shy"), 1);
}

TEST(ChangesInHooks, ANewEntityIsUpdatedFromTheNextStep) {
  Scene scene;
  int updates = 0;
  scene.add("spawner").on_update([&](Entity& self, double) {
    for (int i = 1; i <= 100; ++i)
      scene.add("child", {.position = {2.0 * i, 0}}).on_update([&](Entity&, double) { ++updates; });
    self.remove();
  });
  scene.step();
  EXPECT_EQ(updates, 0);
  scene.step();
  EXPECT_EQ(updates, 100);
}

TEST(ChangesInHooks, AThrowLeavesTheSceneUsable) {
  Stage stage;
  Entity& a = stage.disc("a", 0);
  Entity& b = stage.disc("b", 1);
  a.on_update([&](Entity&, double) {
    if (stage.scene.steps() == 0) throw std::logic_error("first");
  });
  for (Entity* const entity : {&a, &b})
    entity->on_collision_begin([](const Collision&) { throw std::runtime_error("later"); });
  EXPECT_THROW(stage.scene.update(2.0 / 60), std::logic_error);
  EXPECT_EQ(stage.take_log(), (Lines{"a begin b", "a touch b", "b begin a", "b touch a"}));

  stage.scene.update(0);
  EXPECT_EQ(stage.scene.steps(), 2U);
  EXPECT_EQ(stage.take_log(), (Lines{"a touch b", "b touch a"}));
  b.remove();
  EXPECT_EQ(stage.step(), (Lines{"a end b", "b end a"}));
}

TEST(ChangesInHooks, SteppingFromAHookIsRefused) {
  Scene scene;
  scene.add("e").on_update([&](Entity&, double) {
    EXPECT_TRUE(fails_with("Scene::step was called from", [&] { scene.step(); }));
    EXPECT_TRUE(fails_with("Scene::update was called from", [&] { scene.update(1); }));
  });
  scene.update(1.0 / 60);
  EXPECT_EQ(scene.steps(), 1U);
}

struct Ledger {
  Random random;
  std::map<std::pair<BodyId, BodyId>, int> open;
  int begins = 0;
  bool meddling = true;
};

/// Keeps account of its contacts, and does something at random in every hook.
class Meddler final : public Behavior {
 public:
  explicit Meddler(Ledger& ledger) : ledger_(ledger) {}

  static void spawn(Scene& scene, Ledger& ledger) {
    const BodyDef def{.position = ledger.random.point_in({{1, 1}, {11, 11}}),
                      .velocity = ledger.random.direction() * 5};
    scene.add("meddler", def).add_behavior<Meddler>(ledger);
  }

  void on_update(Entity& self, double /*dt*/) override {
    EXPECT_TRUE(self.is_active());
    meddle(self.scene());
  }
  void on_collision_begin(const Collision& collision) override {
    ++ledger_.begins;
    EXPECT_EQ(account(collision, 1), 1);
  }
  void on_collision(const Collision& collision) override { EXPECT_EQ(account(collision, 0), 1); }
  void on_collision_end(const Collision& collision) override { EXPECT_EQ(account(collision, -1), 0); }

 private:
  int account(const Collision& collision, int change) {
    meddle(collision.src->scene());
    return ledger_.open[{collision.src->id(), collision.dst->id()}] += change;
  }

  void meddle(Scene& scene) {
    if (!ledger_.meddling) return;
    const std::uint32_t choice = ledger_.random.below(100);
    if (choice >= 10) return;
    const std::vector<Entity*> all = scene.entities();
    Entity& victim = *all[ledger_.random.below(static_cast<std::uint32_t>(all.size()))];
    if (choice == 0) {
      victim.remove();
      spawn(scene, ledger_);
    } else {
      victim.set_active(choice > 2);
    }
  }

  Ledger& ledger_;
};

TEST(ChangesInHooks, BeginsAndEndsBalanceWhateverHooksDo) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Ledger ledger{Random(seed)};
    Scene scene;
    for (int i = 0; i < 60; ++i) Meddler::spawn(scene, ledger);
    for (int i = 0; i < 200; ++i) scene.step();
    ledger.meddling = false;
    for (Entity* const entity : scene.entities()) entity->remove();
    scene.step();

    EXPECT_GT(ledger.begins, 100);
    for (const auto& [pair, open] : ledger.open) EXPECT_EQ(open, 0);
    EXPECT_EQ(scene.world().size(), 0U);
  }
}

}  // namespace
}  // namespace jostle
