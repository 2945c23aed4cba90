#include "world/fixtures.hpp"

namespace jostle {
namespace {

double random_angle(Random& random) { return random.below(2) == 0 ? 0 : random.uniform(0, 6); }

Vec2 random_vector(Random& random, double shortest, double longest) {
  const double size = random.uniform(shortest, longest);
  return random.direction() * size;
}

/// The step has short ways for circles and small polygons. `shape_cast` has none, and says what they should
/// give.
TEST(Planes, StopAPairWhereItsSweepHitsAndLeaveAMissAlone) {
  Random random(21);
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 6000; ++round) {
    const BodyDef target{
        .type = PhysicsType::kKinematic, .shape = random_shape(random, 1), .angle = random_angle(random)};
    const BodyDef mover{.shape = random_shape(random, 1),
                        .position = random_vector(random, 1, 2),
                        .angle = random_angle(random),
                        .velocity = random_vector(random, 0, 0.4 / kDt),
                        .material = {.restitution = round % 2 * 1.0}};
    const Pose start{mover.position, mover.angle};
    if (distance(mover.shape, start, target.shape, {{}, target.angle}).gap < 0.01) continue;
    World world({.threads = 1});
    const std::vector<BodyId> ids = world.add_many(std::array{mover, target});
    world.step(kDt);
    const std::optional<Hit> hit =
        shape_cast(mover.shape, start, mover.velocity * kDt, target.shape, {{}, target.angle});
    const Vec2 change = world.velocity(ids[0]) - mover.velocity;
    ++outcomes[hit ? 1 : 0];
    if (!hit) {
      ASSERT_EQ(change, Vec2{}) << round;
    } else if (length(change) > 0.01) {
      ASSERT_TRUE(is_near(normalized(change), hit->normal, 0.02)) << round;
    }
    ASSERT_GT(
        distance(mover.shape, {world.position(ids[0]), mover.angle}, target.shape, {{}, target.angle}).gap,
        -0.03 * length(mover.velocity) * kDt / 2 - 1e-4)
        << round;
  }
  EXPECT_GT(outcomes[0], 1000);
  EXPECT_GT(outcomes[1], 200);
}

}  // namespace
}  // namespace jostle
