#include "world/narrow_phase/rigid_bodies.hpp"

#include "world/bodies/impulses.hpp"

namespace jostle::detail {
namespace {

/// A thinner body is given a skin, up to this share of its radius. It needs a width to turn in while it
/// touches.
constexpr double kLeastWidthInRadii = 0.02;

RigidBody rigid_body_at(const SweptBodies& bodies, std::uint32_t slot) {
  const BodyTraits& traits = bodies[slot];
  const Motion& start = bodies.start(slot);
  const Vec2 gain = bodies.gravity_gain(traits);
  const double width = std::max(
      {bodies.width(slot), kLeastWidthInRadii * traits.radius, 8 * coordinate_noise(start.position)});
  RigidBody body{.slot = slot,
                 .origin = start.position,
                 .velocity = start.velocity - gain * kGravityInMean,
                 .gain = gain,
                 .inverse_mass = traits.is(flag::kUnpushed) ? 0 : traits.inverse_mass,
                 .width = width,
                 .skin = (width - bodies.width(slot)) / 2};
  if (!traits.is(flag::kRigid) || !traits.is(flag::kHasRigidState)) return body;
  const RigidState& state = bodies.store().rigid_state(traits);
  body.center = bodies.store().center_offset(traits);
  body.inverse_inertia = inverse_inertia(bodies.store(), traits);
  body.spin =
      state.angular_velocity / (traits.is(flag::kUnpushed) ? 1 : 1 + state.angular_damping * bodies.dt());
  body.spin_gain = within_limits(state.torque * body.inverse_inertia * bodies.dt());
  return body;
}

}  // namespace

void RigidBodies::gather(const SweptBodies& bodies, std::span<const std::uint32_t> rigid_slots,
                         std::span<const Passenger> passengers) {
  bodies_.assign(1, {.width = HUGE_VAL});
  numbers_.assign(rigid_slots.empty() ? 0 : bodies.size(), kNothing);
  for (const std::uint32_t slot : rigid_slots) admit(bodies, slot);
  first_guest_ = size();
  passengers_ = passengers;
  for (const Passenger& passenger : passengers) {
    RigidBody& floor = bodies_[numbers_[bodies.store().slot(passenger.floor)]];
    const Vec2 impulse = passenger.weight * bodies.dt();
    floor.gain = within_limits(floor.gain + impulse * floor.inverse_mass);
    floor.spin_gain = within_limits(floor.spin_gain +
                                    cross(passenger.foot - floor.center, impulse) * floor.inverse_inertia);
  }
}

std::uint32_t RigidBodies::admit(const SweptBodies& bodies, std::uint32_t slot) {
  if (numbers_[slot] == kNothing) {
    numbers_[slot] = size();
    bodies_.push_back(rigid_body_at(bodies, slot));
  }
  return numbers_[slot];
}

bool RigidBodies::rides(std::uint32_t handle, std::uint32_t floor) const {
  const auto found = std::ranges::lower_bound(passengers_, handle, {}, &Passenger::handle);
  return found != passengers_.end() && found->handle == handle && found->floor == floor;
}

}  // namespace jostle::detail
