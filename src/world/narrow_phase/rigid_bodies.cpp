#include "world/narrow_phase/rigid_bodies.hpp"

#include "world/bodies/impulses.hpp"

namespace jostle::detail {
namespace {

/// A thinner body is given a skin, up to this share of its radius. It needs a width to turn in while it
/// touches.
constexpr double kLeastWidthInRadii = 0.02;

void describe_shape(const SweptBodies& bodies, RigidBody& body) {
  const BodyStore& store = bodies.store();
  const BodyTraits& traits = bodies[body.slot];
  const double own_width = store.width(traits);
  body.id = store.id(traits.handle);
  body.origin = bodies.start(body.slot).position;
  body.angle = store.details(traits).geometry.angle;
  body.width = std::max({own_width, kLeastWidthInRadii * traits.radius, 8 * coordinate_noise(body.origin)});
  body.skin = (body.width - own_width) / 2;
  body.hull = body.with_skin(store.parts(traits).first());
  body.surface = surface_of(store, traits);
}

void describe_motion(const SweptBodies& bodies, RigidBody& body) {
  const BodyTraits& traits = bodies[body.slot];
  body.gain = bodies.gravity_gain(traits);
  body.velocity = bodies.start(body.slot).velocity - body.gain * kGravityInMean;
  body.inverse_mass = traits.is(flag::kUnpushed) ? 0 : traits.inverse_mass;
  body.swing.center = {};
  body.inverse_inertia = body.spin = body.spin_gain = 0;
  if (!traits.is(flag::kRigid) || !traits.is(flag::kHasRigidState)) return;
  const RigidState& state = bodies.store().rigid_state(traits);
  body.swing.center = bodies.store().center_offset(traits);
  body.inverse_inertia = inverse_inertia(bodies.store(), traits);
  body.spin =
      state.angular_velocity / (traits.is(flag::kUnpushed) ? 1 : 1 + state.angular_damping * bodies.dt());
  body.spin_gain = within_limits(state.torque * body.inverse_inertia * bodies.dt());
}

void predict_swing(double dt, RigidBody& body) {
  body.swing.travel = (body.velocity + body.gain * kGainInFineMean) * dt;
  body.swing.turn = (body.spin + body.spin_gain * kGainInFineMean) * dt;
  body.distance = length(body.swing.travel);
  body.arc = body.swing.arc_of(body.hull);
}

}  // namespace

void RigidBodies::gather(const SweptBodies& bodies, std::span<const std::uint32_t> rigid_slots,
                         std::span<const Passenger> passengers) {
  bodies_.assign(1, {.width = HUGE_VAL});
  numbers_.assign(rigid_slots.empty() ? 0 : bodies.size(), kNothing);
  for (std::size_t i = 0; i < rigid_slots.size(); ++i) {
    if (i + kBodiesAhead < rigid_slots.size()) {
      const BodyTraits& coming = bodies[rigid_slots[i + kBodiesAhead]];
      bodies.store().prefetch_details(coming);
      bodies.store().prefetch_identity(coming.handle);
    }
    add(bodies, rigid_slots[i]);
  }
  first_guest_ = size();
  passengers_ = passengers;
  for (const Passenger& passenger : passengers) {
    RigidBody& floor = bodies_[numbers_[bodies.store().slot(passenger.floor)]];
    const Vec2 impulse = passenger.weight * bodies.dt();
    floor.gain = within_limits(floor.gain + impulse * floor.inverse_mass);
    floor.spin_gain = within_limits(floor.spin_gain + cross(passenger.foot - floor.swing.center, impulse) *
                                                          floor.inverse_inertia);
    predict_swing(bodies.dt(), floor);
  }
}

void RigidBodies::add(const SweptBodies& bodies, std::uint32_t slot) {
  numbers_[slot] = size();
  bodies_.resize(size() + 1);  // The calls below set every field, and clearing them first would take as long.
  RigidBody& body = bodies_.back();
  body.slot = slot;
  describe_shape(bodies, body);
  describe_motion(bodies, body);
  predict_swing(bodies.dt(), body);
}

bool RigidBodies::rides(std::uint32_t handle, std::uint32_t floor) const {
  return std::ranges::count(std::ranges::equal_range(passengers_, handle, {}, &Passenger::handle), floor,
                            &Passenger::floor) > 0;
}

}  // namespace jostle::detail
