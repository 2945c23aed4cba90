#pragma once

#include <jostle/world/terrain.hpp>

#include "core/buffer.hpp"
#include "world/bodies/body_traits.hpp"

#include <array>
#include <optional>

namespace jostle::detail {

/// The impulses that a contact gave `b` in one substep.
struct ContactImpulses {
  std::array<double, 2> normal{};
  double tangent = 0;
  double rolling = 0;
};

/// What names a rigid contact from step to step, and its impulses. It has no padding, so snapshots write it
/// whole.
struct CachedRigidContact {
  BodyId a;
  BodyId b;
  std::uint32_t part_a = 0;  ///< As `Obstacle::part`.
  std::uint32_t part_b = 0;
  ContactImpulses impulses;
};
static_assert(sizeof(CachedRigidContact) == 56);

/// What the last step's rigid contacts leave to the next, for warm starting.
using RigidContactCache = Buffer<CachedRigidContact>;

/// The levers of a direction d at a point: r × d, for the arm r from each body's centre of mass.
struct Levers {
  double a = 0;
  double b = 0;
};

struct RigidPoint {
  Levers levers;   ///< Of the normal.
  double gap = 0;  ///< At the start of the step, or extended back to then.
};

/// A manifold as the solver uses it. `a` and `b` are numbers in `RigidBodies`, and only `a` can be the
/// ground.
struct RigidContact {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Vec2 normal;  ///< From `a` to `b`.
  std::array<RigidPoint, 2> points{};
  Levers tangent_levers;   ///< Of `perpendicular(normal)`, halfway between the points.
  double rolling_arm = 0;  ///< The rolling resistance times the radius.
  float friction = 0;
  float restitution = 0;
  float surface_speed = 0;  ///< The sliding velocity at which the two surfaces move together.
  std::uint8_t count = 0;
  bool is_solid = false;  ///< Otherwise it only reports.
  bool moves_a = false;   ///< A body of a higher rank is not moved.
  bool moves_b = false;
};

/// What the events need of a contact that reports, and the solver does not.
struct RigidContactSource {
  std::size_t contact = 0;  ///< Its place among all the contacts.
  const BodyTraits* a = nullptr;
  const BodyTraits* b = nullptr;
  int part_a = 0;
  int part_b = 0;
  Vec2 point;       ///< In the world.
  double time = 0;  ///< When the manifold was taken.
  double tolerance = 0;
  std::optional<Cell> cell;
};

/// The rigid narrow phase's result. The contacts between bodies come first, and then those with the ground,
/// which must have the last word.
struct RigidContacts {
  Buffer<RigidContact> contacts;
  std::size_t first_on_ground = 0;
  RigidContactCache states;  ///< By contact. The solver brings their impulses up to date.
  Buffer<RigidContactSource> reporting;
};

}  // namespace jostle::detail
