#pragma once

#include <jostle/core/random.hpp>

#include "workloads/journeys.hpp"
#include "workloads/recipe.hpp"

namespace jostle::workloads {

/// Bodies of three sizes, from all over a city, follow a quarry that runs from place to place. Ten tiles
/// change in each second.
class Siege : public Journey {
 public:
  Siege(const TileGridDef& city, const Recipe& recipe, const WorldConfig& config = {});

  /// Changes tiles and gives the quarry its orders. Call it before each step.
  void disturb();
  [[nodiscard]] BodyId quarry() const { return quarry_; }
  /// The mean speed of the bodies, as a share of the speed that they were sent at.
  [[nodiscard]] double pace() const;

 private:
  [[nodiscard]] Vec2 free_place(double radius);

  TileGridDef city_;
  Random random_;
  BodyId tiles_;
  BodyId quarry_;
  int frames_ = 0;
};

}  // namespace jostle::workloads
