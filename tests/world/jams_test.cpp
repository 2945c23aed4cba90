// Bodies that are pressed by others do not rattle, and still bounce when they are really hit.

#include "world/fixtures.hpp"

namespace jostle {
namespace {

/// Two elastic boxes side by side, with no gravity. A second box presses on each, across the line between
/// them.
struct PressedPair {
  World world{{.threads = 1}};
  std::array<BodyId, 2> boxes;
  std::array<BodyId, 2> pressers;

  explicit PressedPair(bool presses_both) {
    world.add(block(-10, 0.5, 10, 2));
    for (std::size_t i = 0; i < 2; ++i) {
      const double x = i == 0 ? -0.501 : 0.501;
      boxes[i] = world.add({.shape = Box{1, 1}, .position = {x, 0}, .material = {.restitution = 1}});
      pressers[i] = world.add({.shape = Box{0.5, 1}, .position = {x, i == 0 || presses_both ? -0.999 : -50}});
    }
    for (int frame = 0; frame < 60; ++frame) step();
  }

  void step() {
    for (const BodyId id : pressers) world.apply_force(id, {0, world.position(id).y > -2 ? 20.0 : 0.0});
    world.step(kDt);
  }

  /// The speed at which they part, over that at which they were sent at each other.
  double rebound_from(double speed) {
    world.set_velocity(boxes[0], {speed, 0});
    step();
    return (world.velocity(boxes[1]).x - world.velocity(boxes[0]).x) / speed;
  }
};

/// The tolerance of these boxes is 0.005, which a speed of 0.3 covers in a step.
TEST(Jams, OnlyAnImpactThatIsSlowAndBetweenTwoPressedBodiesLosesItsBounce) {
  EXPECT_NEAR(PressedPair(true).rebound_from(0.25), 0, 0.05);
  EXPECT_NEAR(PressedPair(true).rebound_from(0.35), 1, 1e-4);
  EXPECT_NEAR(PressedPair(false).rebound_from(0.25), 1, 1e-4);
}

}  // namespace
}  // namespace jostle
