#pragma once

#include "world/solver/rigid_batch.hpp"

namespace jostle::detail {

/// A batch of the rigid bodies' solid contacts. rigid_contact_kernels.cpp has the formulas. What a pass over
/// contacts of one point reads comes first.
struct RigidContactBatch {
  /// The gap of the second point of a contact that has only one.
  static constexpr double kNoPoint = 1e100;

  struct Point {
    LeverLanes levers;
    DoubleLanes gap;
    DoubleLanes impulse;
    DoubleLanes response;  ///< Its part of the diagonal of K.
    DoubleLanes mass;
  };

  std::size_t count;
  bool has_second_points;
  bool resists_rolling;
  bool bounces;
  bool is_on_ground;
  EndLanes a;
  EndLanes b;
  Vec2Lanes normal;
  LeverLanes tangent_levers;
  DoubleLanes tangent_mass;
  DoubleLanes tangent_impulse;
  DoubleLanes friction;
  DoubleLanes surface_speed;
  DoubleLanes total;  ///< The normal impulse of the step so far.
  std::array<Point, 2> points;
  DoubleLanes coupling;  ///< The rest of K.
  DoubleLanes inverse_determinant;
  DoubleLanes rolling_arm;
  DoubleLanes rolling_mass;
  DoubleLanes rolling_impulse;
  DoubleLanes restitution;
  DoubleLanes least_bounce;
};

struct RigidContactSettings {
  double substep = 0;       ///< Its duration.
  double step_ratio = 1;    ///< This step's duration over that of the longest recent one.
  double least_bounce = 0;  ///< Slower impacts do not bounce, so that piles can rest.
};

enum class RigidContactPass : std::uint8_t {
  kWarmStart,  ///< Derives the masses, and applies the accumulated impulses.
  kBounce,     ///< Bounces the contacts that would close in the next substep.
  kSolve,
  /// Solves once more without the springs, and pushes out the overlap that the load does not account for.
  kRelax,
};

/// Makes one pass over `batches`. Returns whether any contact bounced.
bool solve_rigid_contacts(RigidContactPass pass, const RigidContactSettings& settings,
                          std::span<RigidContactBatch> batches, RigidMotion* motions);

}  // namespace jostle::detail
