#include "workloads/rigid_scene.hpp"
#include "world/pinned/scenes.hpp"
#include "world/rigid/playground.hpp"

namespace jostle::pinned {

/// It has enough contacts and hinges to fill the solver's batches, and a few joints of every other kind.
Pin rigid_bodies(const Machine& machine) {
  Recording run(machine, [](WorldConfig& config) {
    config.gravity = {0, 10};
    config.sleep = true;
  });
  World& world = run.world;
  workloads::add_scene(workloads::ragdolls({.bodies = 55}), world);
  world.add(rough(block(10, 0, 40, 1)));
  const BodyId sleeper = world.add(rough({.shape = Box{1, 1}, .position = {38, -0.5}, .rotates = true}));
  Random random(3);
  BodyId last;
  for (int i = 0; i < 120; ++i) {
    const int row = i / 10;
    const Vec2 place{15 + 0.9 * (i % 10), -0.5 - 0.9 * row};
    const BodyId id = world.add({.shape = random_rigid_shape(random, 0.45),
                                 .position = place,
                                 .material = {.restitution = i % 7 == 0 ? 0.6 : 0,
                                              .friction = 0.5,
                                              .rolling_resistance = i % 9 == 0 ? 0.1 : 0},
                                 .rotates = i % 6 != 0});
    if (i % 4 == 1) world.add_joint(random_joint(random, last, id, world.position(last), place));
    last = id;
  }
  for (int frame = 0; frame < 60; ++frame) run.step();
  EXPECT_TRUE(world.is_asleep(sleeper));
  EXPECT_GT(run.count([](const CollisionEvent& event) { return event.impulse > 0; }), 64);
  return run.pin();
}

}  // namespace jostle::pinned
