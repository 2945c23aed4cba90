#pragma once

#include <jostle/core/limits.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/world/layers.hpp>

#include "core/assert.hpp"
#include "world/bodies/layer_bits.hpp"
#include "world/bodies/tolerance.hpp"

#include <algorithm>
#include <cstdint>

// What a step reads of every body. Rarer properties are in `BodyDetails`.

namespace jostle::detail {

/// Stands for no slot, no handle and no index.
inline constexpr std::uint32_t kNothing = 0xffffffffU;

struct Motion {
  Vec2 position;
  Vec2 velocity;
};

/// The bits of `BodyTraits::flags`. Some mark a feature that the stages must look out for, and the rest
/// record what has happened to the body.
namespace flag {
inline constexpr unsigned kShaped = 1U << 0U;  ///< It is not a circle.
inline constexpr unsigned kBullet = 1U << 1U;
inline constexpr unsigned kSelective = 1U << 2U;  ///< It ignores a body, has a joint, or is one-way.
inline constexpr unsigned kFollower = 1U << 3U;
/// It has damping, a gravity scale or a force, or turns off centre.
inline constexpr unsigned kOwnForces = 1U << 4U;
inline constexpr unsigned kKinematic = 1U << 5U;
inline constexpr unsigned kInert = 1U << 6U;  ///< Its type is `kNone`.
inline constexpr unsigned kTerrain = 1U << 7U;
inline constexpr unsigned kRemoved = 1U << 8U;    ///< The slot is empty, and the next step drops it.
inline constexpr unsigned kPlaced = 1U << 9U;     ///< A write may have put it inside a wall.
inline constexpr unsigned kOverlaid = 1U << 10U;  ///< It was written after the step, so the overlay has it.
inline constexpr unsigned kEscaped = 1U << 11U;   ///< It left its swept bounds in this step.
/// It had an impact in this step, so `Paths` has its legs.
inline constexpr unsigned kDeflected = 1U << 12U;
inline constexpr unsigned kPinned = 1U << 13U;        ///< A wall pressed on it in this step.
inline constexpr unsigned kFixed = 1U << 14U;         ///< It is static, inert or terrain.
inline constexpr unsigned kSmallPolygon = 1U << 15U;  ///< It moves, and has a `SmallPolygon`.
/// It moves, and the rigid-body stages take it instead of the crowd's: it turns, is a compound, is dynamic
/// and has a joint, or has a moving surface.
inline constexpr unsigned kRigid = 1U << 16U;
inline constexpr unsigned kCompound = 1U << 17U;
inline constexpr unsigned kHasRigidState = 1U << 18U;
inline constexpr unsigned kAsleep = 1U << 19U;
/// How many bits there are.
inline constexpr unsigned kCount = 20;

/// Contacts do not move these bodies.
inline constexpr unsigned kUnpushed = kKinematic | kFollower;
/// These bodies do not simply fall with the world's gravity.
inline constexpr unsigned kOwnGravity = kUnpushed | kOwnForces;
/// The broad phase clears these at the start of each step.
inline constexpr unsigned kOfOneStep = kPlaced | kOverlaid | kEscaped | kDeflected | kPinned;
}  // namespace flag

/// The properties that the hot loops need, in half a cache line. `BodyRecord` and `BodyDetails` hold the
/// exact values of those that are floats here.
struct BodyTraits {
  static constexpr unsigned kLayerBits = 5;
  static constexpr unsigned kRankBits = 7;
  /// The rank of a body that nothing pushes. It is above every push priority.
  static constexpr unsigned kUnpushedRank = (1U << kRankBits) - 1;

  double radius = 0;  ///< Of the circle around the shape.
  float inverse_mass = 1;
  std::uint32_t layer : kLayerBits = 0;
  std::uint32_t rank : kRankBits = 0;  ///< A body is never pushed by one of a lower rank.
  std::uint32_t flags : flag::kCount = 0;
  float restitution = 0;
  float friction_root = 0;  ///< The square root of the friction, so that a pair's is a product.
  std::uint32_t handle = 0;
  std::uint32_t details = kNothing;  ///< The index of its `BodyDetails`, if it has any.

  /// Whether it has any of the flags.
  [[nodiscard]] bool is(unsigned any) const { return (flags & any) != 0; }
  void set(unsigned bits, bool on = true) { flags = on ? flags | bits : flags & ~bits; }
};
static_assert(sizeof(BodyTraits) == 32 && kLayerCount == 1 << BodyTraits::kLayerBits);

/// A *group* is a layer together with whether the body is a bullet. Those two decide what it can pair with.
inline constexpr std::size_t kGroupCount = 2 * kLayerCount;
/// A set of groups. The bullets' are in the upper half.
using GroupMask = std::uint64_t;

[[nodiscard]] inline unsigned group_of(const BodyTraits& body) {
  return body.layer + (body.is(flag::kBullet) ? unsigned{kLayerCount} : 0U);
}
[[nodiscard]] inline GroupMask group_bit(unsigned group) { return GroupMask{1} << group; }
[[nodiscard]] inline LayerBits bullet_layers_of(GroupMask groups) {
  return static_cast<LayerBits>(groups >> unsigned{kLayerCount});
}
[[nodiscard]] inline LayerBits layers_of(GroupMask groups) {
  return static_cast<LayerBits>(groups) | bullet_layers_of(groups);
}

/// The share that `a` takes of a change in the relative velocity of two bodies. One of them must be dynamic.
[[nodiscard]] inline double mass_share(const BodyTraits& a, const BodyTraits& b) {
  JOSTLE_ASSERT(!a.is(flag::kUnpushed) || !b.is(flag::kUnpushed));
  if (a.rank != b.rank) return a.rank < b.rank ? 1 : 0;
  return a.inverse_mass / (double{a.inverse_mass} + b.inverse_mass);
}

/// The mass that turns a change of relative velocity into an impulse: 1 / (1/mₐ + 1/m_b), where the body of
/// the higher rank counts as infinitely heavy.
[[nodiscard]] inline double effective_mass(const BodyTraits& a, const BodyTraits& b) {
  return 1 /
         ((a.rank <= b.rank ? double{a.inverse_mass} : 0) + (b.rank <= a.rank ? double{b.inverse_mass} : 0));
}

/// The geometric mean of the two frictions.
[[nodiscard]] inline float mixed_friction(const BodyTraits& a, const BodyTraits& b) {
  return a.friction_root * b.friction_root;
}

/// Whether a body goes further than its radius. One plane for each wall then no longer describes its step.
[[nodiscard]] inline bool is_fast(const BodyTraits& body, Vec2 displacement) {
  return length_squared(displacement) > body.radius * body.radius;
}

/// Clamps a position or a velocity, so that no step can make a state that a write would refuse.
[[nodiscard]] inline Vec2 within_limits(Vec2 v) {
  if (magnitude(v) <= limits::kMaxCoordinate) return v;
  return {std::clamp(v.x, -limits::kMaxCoordinate, limits::kMaxCoordinate),
          std::clamp(v.y, -limits::kMaxCoordinate, limits::kMaxCoordinate)};
}

}  // namespace jostle::detail
