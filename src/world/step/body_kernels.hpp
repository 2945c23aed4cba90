#pragma once

#include "core/buffer.hpp"
#include "core/parallel.hpp"
#include "world/body_store.hpp"
#include "world/step/contact_batch.hpp"

#include <cstdint>

// The vector loops over bodies. They serve the usual body, one in the open that nothing special happens to,
// and list the slots of the others for scalar code, which gives the same bits wherever both could be used.

namespace jostle::detail {

/// The arrays that these loops work on, by slot.
struct BodyColumns {
  const Traits* traits = nullptr;
  float* clearances = nullptr;
  Motion* motions = nullptr;
  const Motion* starts = nullptr;
  SolverBody* solved = nullptr;
  FreeVelocity* free = nullptr;
  double dt = 0;
  Vec2 gravity_gain;  ///< Of a dynamic body with no gravity scale.
};

/// Bodies with these flags do not get `gravity_gain`.
inline constexpr unsigned kOwnGravity = flag::kUnpushed | flag::kOwnForces;

/// What some bodies call for.
struct Census {
  std::uint64_t groups = 0;
  unsigned flags = 0;  ///< Of all the bodies together.
  std::uint64_t bouncing_groups = 0;
  std::uint64_t fast_groups = 0;
  bool rubs = false;
};

/// Discs are this much wider than their bodies, to take in the neighbours that a push may bring into contact.
inline constexpr double kPushMargin = 1.03;

/// Draws the disc around each body's path. Lists the bodies that are fast or have forces of their own.
Census predict_usual_bodies(const BodyColumns& bodies, Range slots, Vec2* centers, double* radii,
                            Buffer<std::uint32_t>& others);

/// Lists the bodies that may come near terrain, even if the solver pushes them a little.
void list_near_terrain(const BodyColumns& bodies, Range slots, Buffer<std::uint32_t>& near);

/// Gives the solver's bodies their velocities for the first substep, as if all had `gravity_gain`.
void start_solver_bodies(const BodyColumns& bodies, Range slots);
/// Moves the solver's bodies through a substep.
void advance_solver_bodies(const BodyColumns& bodies, Range slots);
/// Adds `gravity_gain`'s share, and the pushes of the substep that has ended. Their sum on a body is just how
/// far its velocity is from its free one, so this warm start needs no pass over the contacts.
void restart_solver_bodies(const BodyColumns& bodies, Range slots);

/// Moves the bodies that are slow, far from terrain, have none of `unusual_flags`, and were pushed no further
/// than `most_push` along an axis. Returns how far that was at most, and lists the others.
double move_usual_bodies(const BodyColumns& bodies, Range slots, unsigned unusual_flags, double most_push,
                         Buffer<std::uint32_t>& others);

}  // namespace jostle::detail
