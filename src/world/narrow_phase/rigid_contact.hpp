#pragma once

#include <jostle/world/terrain.hpp>

#include "core/buffer.hpp"
#include "world/bodies/body_traits.hpp"

#include <array>
#include <optional>

// Rigid contacts are in floats, and measure from the bodies' centres of mass, so their values are small at
// any distance from the origin. Their fields come in fours, which the kernels load at once.

namespace jostle::detail {

struct FloatVec2 {
  float x = 0;
  float y = 0;

  [[nodiscard]] static FloatVec2 of(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
  [[nodiscard]] Vec2 widened() const { return {x, y}; }
};

/// The impulses that a contact gave `b` in one substep, over the pair's reduced mass. They are velocities.
struct ContactImpulses {
  std::array<float, 2> normal{};
  float tangent = 0;
  float rolling = 0;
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
static_assert(sizeof(CachedRigidContact) == 40);

/// What the last step's rigid contacts leave to the next, for warm starting.
using RigidContactCache = Buffer<CachedRigidContact>;

/// The levers of a direction d at a point: r × d, for the arm r from each body's centre of mass.
struct Levers {
  float a = 0;
  float b = 0;
};

struct alignas(16) RigidPoint {
  /// The gap of a point that a manifold does not have.
  static constexpr float kAbsent = 1e25F;

  Levers levers;        ///< Of the normal.
  float gap = kAbsent;  ///< At the start of the step, or extended back to then.

  [[nodiscard]] bool is_present() const { return gap < kAbsent; }
};

/// A manifold as the solver uses it.
struct RigidManifold {
  FloatVec2 normal;       ///< From `a` to `b`.
  Levers tangent_levers;  ///< Of `perpendicular(normal)`, halfway between the points.
  std::array<RigidPoint, 2> points{};

  [[nodiscard]] std::size_t count() const { return points[1].is_present() ? 2 : 1; }
};

/// The materials of two surfaces, mixed.
struct ContactMaterial {
  float friction = 0;
  float surface_speed = 0;  ///< The sliding velocity at which the two surfaces move together.
  float restitution = 0;
  float rolling_arm = 0;  ///< The rolling resistance times the radius.
};

struct alignas(64) RigidContact {
  RigidManifold manifold;
  ContactMaterial material;
};

/// Two bodies, by their numbers in `RigidBodies`, and the rule between them. Only `a` can be the ground.
struct RigidPair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  bool is_solid = true;
  bool reports = false;
};

/// What the events need of a contact that reports, and the solver does not.
struct RigidContactSource {
  std::size_t contact = 0;  ///< Its place among all the contacts.
  const BodyTraits* a = nullptr;
  const BodyTraits* b = nullptr;
  int part_a = 0;
  int part_b = 0;
  Vec2 normal;
  Vec2 point;       ///< In the world.
  double time = 0;  ///< When the manifold was taken.
  double tolerance = 0;
  std::optional<Cell> cell;
};

/// The rigid narrow phase's result. The contacts between bodies come first, and then those with the ground,
/// which must have the last word.
struct RigidContacts {
  Buffer<RigidContact> contacts;
  Buffer<RigidPair> pairs;   ///< By contact.
  RigidContactCache states;  ///< By contact. The solver brings their impulses up to date.
  std::size_t first_on_ground = 0;
  Buffer<RigidContactSource> reporting;
  /// By number. As the step starts, no solid terrain is nearer to the body than this. It is −∞ if unknown.
  Buffer<double> wall_gaps;

  /// Leaves the contacts unset.
  void resize(std::size_t count, std::size_t reporting_count) {
    contacts.resize_for_overwrite(count);
    pairs.resize_for_overwrite(count);
    states.resize_for_overwrite(count);
    reporting.resize_for_overwrite(reporting_count);
  }
};

}  // namespace jostle::detail
