#pragma once

#include <jostle/core/random.hpp>
#include <jostle/steering/flow_field.hpp>
#include <jostle/world/world.hpp>

#include "workloads/recipe.hpp"

namespace jostle::workloads {

/// The whole frame of a game, written as the manual shows and without a navigator. A horde follows a flow
/// field through a town to a player who walks round its middle. One tower for each hundred bodies picks the
/// nearest as its target, and every body is read for drawing.
class TowerGame {
 public:
  explicit TowerGame(const Recipe& recipe, const WorldConfig& config = {});

  /// All that the game does before a step, and all that it does after.
  void steer();
  void aim_and_draw();

  [[nodiscard]] std::size_t targets() const { return targets_.items.size(); }
  [[nodiscard]] std::span<const BodyPose> drawn() const { return poses_; }
  [[nodiscard]] Vec2 player() const;

  World world;

 private:
  TileGridDef town_;
  FlowField field_;
  std::vector<BodyId> horde_;
  std::vector<Vec2> towers_;
  std::vector<Vec2> positions_;
  std::vector<Vec2> wishes_;
  Batch<Neighbor> targets_;
  std::vector<BodyPose> poses_;
  int frames_ = 0;
};

}  // namespace jostle::workloads
