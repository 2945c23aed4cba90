// A small game whose every bit is pinned, with every call of its hooks in order. See world/pinned/.

#include <jostle/scene/scene.hpp>

#include "support/pin.hpp"

#include <map>
#include <string>

namespace jostle::pinned {
namespace {

enum GameLayer : std::uint8_t { kHero, kEnemies, kShots, kCoins };
constexpr Aabb kArena{{0, 0}, {30, 30}};

/// A hero circles an arena, shoots at the enemies that chase it, and picks up the coins that they drop.
class ArenaGame {
 public:
  explicit ArenaGame(const WorldConfig& config) : scene_({.world = config, .max_steps_per_update = 3}) {
    World& world = scene_.world();
    world.add_outline({.points = {{13, 13}, {17, 13}, {17, 17}, {15, 15}, {13, 17}}});
    world.set_rules(kShots, LayerMask::all(), Rule::none());
    world.set_rules(kShots, {kEnemies, kTerrainLayer}, Rule::sensor());
    world.set_rules(kCoins, LayerMask::all(), Rule::none());
    world.set_rule(kCoins, kHero, Rule::sensor());
    world.set_rule(kEnemies, kEnemies, {.stay = false});
    add_hero();
    for (int i = 0; i < 80; ++i) add_enemy();
  }

  Pin play() {
    for (int frame = 0; frame < 200; ++frame) {
      // Some frames are too short for a step, and some too long to catch up with.
      const double interpolation = scene_.update(random_.uniform(0, 0.06));
      recorder_.record_answer(interpolation, scene_.steps(), scene_.size());
      if (frame % 10 == 0) toggle_an_enemy();
    }
    recorder_.record_step(scene_.world());
    for (const Entity* entity : scene_.entities()) recorder_.record_answer(entity->id(), entity->name());
    EXPECT_GT(scene_.dropped_time(), 0);
    return recorder_.finish(scene_.world());
  }

  /// How often each thing has happened.
  std::map<std::string, int> tally;

 private:
  /// Adds an entity whose collision hooks are all recorded.
  Entity& add(const std::string& name, const BodyDef& def) {
    Entity& entity = scene_.add(name, def);
    entity.on_collision_begin([this](const Collision& collision) { record("begin", collision); });
    entity.on_collision([this](const Collision& collision) { record("touch", collision); });
    entity.on_collision_end([this](const Collision& collision) { record("end", collision); });
    return entity;
  }

  void record(const std::string& hook, const Collision& c) {
    recorder_.record_answer(hook, c.src->name(), c.dst != nullptr ? c.dst->id() : BodyId{}, c.normal, c.depth,
                            c.side, c.phase, c.point, c.event);
    ++tally[hook];
    if (c.dst == nullptr) ++tally["terrain"];
    if (c.src->is_removed()) ++tally["hook after removal"];
  }

  void add_hero() {
    hero_ = &add("hero", {.type = PhysicsType::kKinematic, .shape = Box{1, 1}, .position = {15, 8}});
    hero_->on_update([this](Entity& self, double dt) {
      // This is the first hook of each step, so it sees the world as the last step's hooks left it.
      recorder_.record_step(scene_.world());
      const Vec2 heading = direction(static_cast<double>(scene_.steps()) * dt);
      recorder_.record_answer(self.move_and_slide(heading * (7 * dt), {.top_down = true}));
      if (scene_.steps() % 4 == 0) shoot();
    });
  }

  void add_enemy() {
    Entity& enemy = add("enemy", {.shape = random_.below(3) == 0 ? Shape(Box{0.9, 0.7}) : Circle{0.5},
                                  .position = random_.point_in(kArena),
                                  .material = {0.1, 0.3},
                                  .layer = kEnemies,
                                  .tag = random_.next()});
    enemy.on_update([this](Entity& self, double dt) {
      self.steer(normalized(hero_->position() - self.position()) * 5, 30, dt);
    });
  }

  void shoot() {
    Entity& shot = add("shot", {.shape = Circle{0.1},
                                .position = hero_->position(),
                                .velocity = random_.direction() * 90,
                                .layer = kShots,
                                .bullet = true});
    shot.on_collision_begin([this](const Collision& collision) {
      collision.src->remove();
      if (!collision.is_with("enemy") || !collision.dst->remove()) return;
      ++tally["kill"];
      drop_coin(collision.point);
      add_enemy();
    });
  }

  void drop_coin(Vec2 position) {
    add("coin", {.type = PhysicsType::kStatic, .shape = Circle{1}, .position = position, .layer = kCoins})
        .on_collision_begin([this](const Collision& collision) {
          if (collision.src->remove()) ++tally["coin"];
        });
  }

  void toggle_an_enemy() {
    Entity& enemy = *scene_.find("enemy");
    enemy.set_active(!enemy.is_active());
    ++tally[enemy.is_active() ? "activation" : "deactivation"];
  }

  Scene scene_;
  Entity* hero_ = nullptr;
  Random random_{4};
  PinRecorder recorder_;
};

TEST(PinnedGame, HoldsForAnyThreadsAndIndex) {
  constexpr Pin kPin{4768200445357479824U, 14592451862137609503U, 8472990835856156240U, 2593265044839532684U};
  for (const WorldConfig& config : {WorldConfig{.bounds = kArena, .threads = 1},
                                    WorldConfig{.bounds = kArena, .index = Index::kQuadtree, .threads = 2}}) {
    ArenaGame game(config);
    EXPECT_TRUE(matches(game.play(), kPin));
    for (const char* happening : {"begin", "touch", "end", "terrain", "hook after removal", "kill", "coin",
                                  "activation", "deactivation"}) {
      EXPECT_GT(game.tally[happening], 0) << happening;
    }
  }
}

}  // namespace
}  // namespace jostle::pinned
