// Threads share the rigid bodies in bands, and the contacts of one colour in runs. Both need a large world.

#include "support/machines.hpp"
#include "world/history.hpp"
#include "world/rigid/playground.hpp"

namespace jostle {
namespace {

/// A packed heap of every kind of body, whose handles are in no order of place.
World large_heap(std::shared_ptr<Executor> executor) {
  constexpr int kColumns = 100;
  constexpr int kBodies = 3000;
  constexpr int kStride = 1237;  // It has no factor in common with the count, so it reaches every place.
  Random random(5);
  World world({.gravity = {0, 10},
               .bounds = Aabb{{-1, -40}, {kColumns * 0.8, 0.5}},
               .executor = std::move(executor)});
  world.set_rule(0, 1, kSensor);
  std::vector<BodyId> by_place(kBodies);
  for (int i = 0; i < kBodies; ++i) {
    const int place = i * kStride % kBodies;
    const std::div_t cell = std::div(place, kColumns);
    by_place[static_cast<std::size_t>(place)] =
        world.add({.type = i % 97 == 0 ? PhysicsType::kKinematic : PhysicsType::kDynamic,
                   .shape = i % 4 == 0 ? random_rigid_shape(random, 0.5) : Circle{0.41},
                   .position = Vec2{cell.rem * 0.8, cell.quot * -0.8},
                   .velocity = random.direction() * (i % 50 == 1 ? 30 : 0.2),
                   .material = {.restitution = i % 9 == 0 ? 0.5 : 0, .friction = 0.4},
                   .layer = i % 31 == 0 ? 1 : 0,
                   .push_priority = i % 41 == 0 ? 1 : 0,
                   .bullet = i % 200 == 1,
                   .rotates = i % 10 != 3});
  }
  for (std::size_t place = 0; place + 1 < by_place.size(); place += 37) {
    const BodyId a = by_place[place];
    const BodyId b = by_place[place + 1];
    if (world.type(a) == PhysicsType::kDynamic && world.type(b) == PhysicsType::kDynamic)
      world.add_joint(random_joint(random, a, b, world.position(a), world.position(b)));
  }
  // These are all alike, so that one colour has enough of them for several threads.
  for (std::size_t place = 10; place + 1 < by_place.size(); place += 4) {
    const BodyId id = by_place[place];
    if (world.type(id) == PhysicsType::kDynamic)
      world.add_joint(
          RevoluteJoint{.b = id, .anchor = world.position(id) - Vec2{0, 0.3}, .limits = Limits{-0.1, 0.1}});
  }
  return world;
}

TEST(RigidBands, AnyNumberOfThreadsGivesTheSameBits) {
  const auto played = [](int threads) {
    World world = large_heap(std::make_shared<ThreadExecutor>(threads));
    History history;
    for (int frame = 0; frame < 4; ++frame) history.step(world);
    EXPECT_GT(world.events().size(), 4000U);
    return std::pair(history.result(world), world.snapshot());
  };
  const auto alone = played(1);
  for (const int threads : {2, 5}) EXPECT_TRUE(played(threads) == alone) << threads;
}

}  // namespace
}  // namespace jostle
