#pragma once

#include <jostle/world/event.hpp>

#include "world/bodies/collision_filter.hpp"
#include "world/bodies/step_context.hpp"
#include "world/narrow_phase/contact_point.hpp"
#include "world/terrain/wall_set.hpp"

#include <hwy/base.h>

// Any stage that finds a reporting pair in contact lists it as a `TouchingPair`. The event stage then works
// out which of those begin and which stay.

namespace jostle::detail {

/// A body has one contact with solid terrain on each of its sides, and the side is that contact's *feature*.
/// Every other pair has one contact in all, with this feature.
inline constexpr std::uint8_t kWholePair = 4;

struct TouchingPair {
  CollisionEvent event;           ///< As a begin event.
  std::uint32_t pair = kNothing;  ///< Its index among the candidate pairs, if that is known.
  std::uint8_t feature = kWholePair;
  /// It was within the tolerance only at the start. That is enough to keep a contact, but not to begin one.
  bool passing = false;
};

using TouchingPairs = Buffer<TouchingPair>;

/// What an event says of a body.
struct Identity {
  BodyId id;
  std::uint64_t tag = 0;
};

[[nodiscard]] inline Identity identity_of(const BodyStore& bodies, const BodyTraits& body) {
  return {bodies.id(body.handle), bodies.record(body.handle).tag};
}

/// Whether `a` is the `src` of two moving bodies. That must not change while they touch, so it goes by their
/// handles and not their slots.
[[nodiscard]] inline bool is_source(const BodyTraits& a, const BodyTraits& b) {
  return a.is(flag::kBullet) != b.is(flag::kBullet) ? a.is(flag::kBullet) : a.handle < b.handle;
}

/// Describes contacts as events and touching pairs. It is a view.
struct ContactDescriber {
  const CollisionFilter& filter;
  const StepContext& context;

  /// The begin event of a contact, with `a` as `src`.
  [[nodiscard]] HWY_INLINE CollisionEvent event(const BodyTraits& a, Identity who_a, const BodyTraits& b,
                                                Identity who_b, ContactPoint contact) const {
    if (context.torus.wraps()) contact.point = context.torus.folded(contact.point);
    if (context.accelerates()) {
      // The mean velocities hold gravity that had not acted yet at the time of the contact.
      const Vec2 gain = context.gravity_gain(filter.bodies, a) - context.gravity_gain(filter.bodies, b);
      contact.approach_speed -= dot(gain, contact.normal) * (kGravityInMean - contact.time);
    }
    return {.src = who_a.id,
            .dst = who_b.id,
            .src_tag = who_a.tag,
            .dst_tag = who_b.tag,
            .normal = contact.normal + Vec2{},  // Turns -0 into 0.
            .point = contact.point,
            .depth = contact.depth,
            .time = contact.time,
            .approach_speed = std::max(0.0, contact.approach_speed),
            .impulse = contact.impulse,
            .src_layer = static_cast<int>(a.layer),
            .dst_layer = static_cast<int>(b.layer),
            .side = side_of(contact.normal, context.up),
            .src_part = contact.part,
            .dst_part = contact.other_part};
  }
  [[nodiscard]] HWY_INLINE CollisionEvent event(const BodyTraits& a, const BodyTraits& b,
                                                const ContactPoint& contact) const {
    return event(a, identity_of(filter.bodies, a), b, identity_of(filter.bodies, b), contact);
  }

  /// Two moving bodies, in either order.
  [[nodiscard]] TouchingPair of_pair(const BodyTraits& a, const BodyTraits& b, ContactPoint contact) const;
  /// A body and a static body or terrain.
  [[nodiscard]] TouchingPair of_static(const BodyTraits& body, const BodyTraits& owner, ContactPoint contact,
                                       std::optional<Cell> cell) const;
  /// A body and a wall that was found from `from` for a motion by `displacement`. The point and the normal of
  /// `contact` are taken from the wall.
  [[nodiscard]] TouchingPair of_wall(const BodyTraits& body, const Wall& wall, Vec2 from, Vec2 displacement,
                                     ContactPoint contact) const;
  /// The feature of a body's contact with a static body or terrain.
  [[nodiscard]] std::uint8_t feature_of(const BodyTraits& body, const BodyTraits& owner, Side side) const;

  [[nodiscard]] bool reports(const BodyTraits& body, const Wall& wall) const {
    return (filter.layers.report(body.layer) & bit_of(wall.obstacle.owner->layer)) != 0;
  }
};

}  // namespace jostle::detail
