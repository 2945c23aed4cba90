#include "workloads/tower_game.hpp"

#include "workloads/crowd.hpp"

#include <gtest/gtest.h>

namespace jostle::workloads {
namespace {

TEST(TowerGame, TheHordeClosesInAndIsAimedAtAndDrawn) {
  TowerGame game({1000}, {.threads = 1});
  const auto mean_distance = [&] {
    game.aim_and_draw();
    double sum = 0;
    for (const BodyPose& pose : game.drawn()) sum += length(pose.position - game.player());
    return sum / static_cast<double>(game.drawn().size());
  };
  const double before = mean_distance();
  for (int frame = 0; frame < 180; ++frame) {
    game.steer();
    game.world.step(kStep);
  }
  EXPECT_LT(mean_distance(), before - 3);
  EXPECT_EQ(game.drawn().size(), 1000U);
  EXPECT_EQ(game.targets(), 10U);
}

}  // namespace
}  // namespace jostle::workloads
