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
  std::uint32_t part_a = 0;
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
  std::size_t count = 0;
  Levers tangent_levers;  ///< Of `perpendicular(normal)`, halfway between the points.
  double friction = 0;
  double restitution = 0;
  double rolling_arm = 0;    ///< The rolling resistance times the radius.
  double surface_speed = 0;  ///< The sliding velocity at which the two surfaces move together.
  bool is_solid = false;     ///< Otherwise it only reports.
  bool moves_a = false;      ///< A body of a higher rank is not moved.
  bool moves_b = false;
  ContactImpulses impulses;
};

/// What the cache and the events need of a contact, and the solver does not.
struct RigidContactSource {
  const BodyTraits* a = nullptr;
  const BodyTraits* b = nullptr;
  std::uint32_t piece_of_a = 0;  ///< As `Obstacle::part`.
  int part_a = 0;
  std::uint32_t part_b = 0;
  Vec2 point;       ///< In the world.
  double time = 0;  ///< When the manifold was taken.
  double tolerance = 0;
  std::optional<Cell> cell;
  bool reports = false;
};

/// The rigid narrow phase's result. The contacts between bodies come first, and then those with the ground,
/// which must have the last word.
struct RigidContacts {
  Buffer<RigidContact> contacts;
  Buffer<RigidContactSource> sources;
};

}  // namespace jostle::detail
