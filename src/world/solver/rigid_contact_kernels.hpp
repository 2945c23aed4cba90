#pragma once

#include "world/solver/constraint_coloring.hpp"

namespace jostle::detail {

/// A batch of the rigid bodies' solid contacts. rigid_contact_kernels.cpp has the formulas. What a pass over
/// contacts of one point reads comes first.
///
/// Each contact measures masses by the reduced mass of its two bodies. Its impulses are then velocities, and
/// floats hold them for any mass.
struct RigidContactBatch {
  struct Point {
    LeverLanes<float> levers;
    FloatLanes gap;
    FloatLanes impulse;
    FloatLanes response;  ///< Its part of the diagonal of K.
    FloatLanes mass;
  };

  std::uint32_t count;
  bool has_second_points;
  bool resists_rolling;
  bool bounces;
  bool is_on_ground;
  const std::uint32_t* places;  ///< Of each lane, among all the contacts.
  EndLanes<float> a;
  EndLanes<float> b;
  Vec2Lanes<float> normal;
  LeverLanes<float> tangent_levers;
  FloatLanes tangent_mass;
  FloatLanes tangent_impulse;
  FloatLanes friction;
  FloatLanes surface_speed;
  FloatLanes total;  ///< The normal impulse of the step so far.
  std::array<Point, 2> points;
  FloatLanes coupling;  ///< The rest of K.
  FloatLanes inverse_determinant;
  FloatLanes reduced_mass;
  FloatLanes rolling_arm;
  FloatLanes rolling_mass;
  FloatLanes rolling_impulse;
  FloatLanes restitution;
  FloatLanes least_bounce;
};

struct RigidContactSettings {
  double substep = 0;       ///< Its duration.
  double step_ratio = 1;    ///< This step's duration over that of the longest recent one.
  double least_bounce = 0;  ///< Slower impacts do not bounce, so that piles can rest.
};

/// Fills in the batches, which are those of `coloring` from `first_batch` on, and applies their impulses.
/// Returns whether any contact has restitution.
bool warm_start_rigid_contacts(const RigidContactSettings& settings, const RigidContacts& contacts,
                               const ConstraintColoring& coloring, std::size_t first_batch,
                               std::span<RigidContactBatch> batches, const RigidSolverBodies& bodies);
/// Bounces the contacts that would close in the next substep, and returns whether there were any.
bool bounce_rigid_contacts(const RigidContactSettings& settings, std::span<RigidContactBatch> batches,
                           RigidMotions motions);
void solve_rigid_contacts(const RigidContactSettings& settings, std::span<RigidContactBatch> batches,
                          RigidMotions motions);
/// Solves once more without the springs, and pushes out the overlap that the load does not account for. By
/// contact, it writes the last impulses to `states`, and the normal impulse of the whole step to `totals`.
void relax_rigid_contacts(const RigidContactSettings& settings, std::span<RigidContactBatch> batches,
                          RigidMotions motions, CachedRigidContact* states, float* totals);

}  // namespace jostle::detail
