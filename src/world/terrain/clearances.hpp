#pragma once

#include "world/bodies/body_store.hpp"
#include "world/bodies/rule_table.hpp"
#include "world/terrain/terrain.hpp"

#include <algorithm>

namespace jostle::detail {

/// Remembers how far each moving body is from terrain, so that most bodies skip the search for walls.
///
/// A body's *clearance* is a distance from the circle around its shape within which there is no terrain. Each
/// move uses some of it up, and the terrain is searched again only when too little is left. A clearance only
/// saves work and must never change a result, so it always errs short. This class is a view. Threads may use
/// it at once on different slots.
class Clearances {
 public:
  /// A clearance is multiplied by this whenever it is stored again, so that rounding to a float cannot raise
  /// it.
  static constexpr double kFloatSafety = 0.9999;

  Clearances(BodyStore& bodies, const Terrain& terrain, const RuleTable& layers)
      : values_(bodies.moving.clearances.data()),
        traits_(bodies.moving.traits.data()),
        terrain_(terrain),
        layers_(layers) {}

  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  /// By slot.
  [[nodiscard]] float* values() { return values_; }

  /// Whether a body at `position` can go `distance` in any direction and meet no terrain. It may say no when
  /// it does not know.
  [[nodiscard]] bool is_in_the_open(std::uint32_t slot, Vec2 position, double distance) {
    float& clearance = values_[slot];
    if (clearance <= distance && clearance != kAtWall) clearance = measure(traits_[slot], position, distance);
    return clearance > distance;
  }

  /// Call whenever a body moves.
  void spend(std::uint32_t slot, Vec2 position, Vec2 displacement) {
    const double spent = taxicab_length(displacement) + coordinate_noise(position);
    if (values_[slot] > 0)
      values_[slot] = static_cast<float>(std::max(0.0, values_[slot] * kFloatSafety - spent));
  }

  /// Call with the result of a search for a body's walls.
  void note_walls(std::uint32_t slot, bool found_any) {
    values_[slot] = found_any ? kAtWall : std::max(values_[slot], 0.0F);
  }

 private:
  /// Stands in for a clearance while a body has walls near it, when measuring one would be wasted.
  static constexpr float kAtWall = -1;

  [[nodiscard]] float measure(const BodyTraits& body, Vec2 position, double distance) const {
    // It looks far enough ahead to last a few steps, but a fast body must not cover too many obstacles.
    constexpr double kRadiiAhead = 3;
    constexpr double kStepsAhead = 4;
    constexpr double kMostObstaclesAhead = 8;
    // These leave room for the skin that a thin body is given.
    constexpr double kShortened = 0.999;
    constexpr double kWidened = 1.001;
    const double horizon = body.radius + std::min(kRadiiAhead * body.radius + kStepsAhead * distance,
                                                  kMostObstaclesAhead * terrain_.typical_size());
    const LayerBits layers = layers_.solid(body.layer) | layers_.report(body.layer);
    const double free = terrain_.clearance(position, horizon, layers) - kWidened * body.radius;
    return static_cast<float>(std::max(0.0, kShortened * free));
  }

  float* values_;
  const BodyTraits* traits_;
  const Terrain& terrain_;
  const RuleTable& layers_;
};

}  // namespace jostle::detail
