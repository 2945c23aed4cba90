#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/broad_phase/candidate_pairs.hpp"
#include "world/narrow_phase/swing.hpp"

namespace jostle::detail {

/// As `kGravityInMean`, for the fine substeps.
inline constexpr double kGainInFineMean = (kFineSubsteps + 1) / (2.0 * kFineSubsteps);

/// A body as the rigid-body stages see it when the step starts.
struct RigidBody {
  std::uint32_t slot = kNothing;
  Vec2 origin;
  Vec2 center;    ///< Of mass, from the origin.
  Vec2 velocity;  ///< Of the centre of mass, once it has been damped.
  double spin = 0;
  Vec2 gain;  ///< The velocity that gravity and forces add in the whole step.
  double spin_gain = 0;
  double inverse_mass = 0;
  double inverse_inertia = 0;
  double width = 0;  ///< With the skin.
  double skin = 0;   ///< What its hulls are thickened by, so that a contact can tell its two sides apart.

  /// Its motion if it touches nothing.
  [[nodiscard]] Swing free_swing(double dt) const {
    return {center, (velocity + gain * kGainInFineMean) * dt, (spin + spin_gain * kGainInFineMean) * dt};
  }
  [[nodiscard]] Hull with_skin(Hull hull) const {
    hull.radius += skin;
    return hull;
  }
};

/// A character that stands on a rigid body. It is carried afterwards, so it must not hold that body back.
struct Passenger {
  std::uint32_t handle = 0;
  std::uint32_t floor = 0;
  Vec2 foot;    ///< From the floor's origin.
  Vec2 weight;  ///< The force that it puts on the floor.
};

/// The bodies that the rigid-body stages work on, each known by its *number*. The first is the ground, which
/// stands for all static geometry. Then come the rigid bodies. Last come the *guests*: the bodies of the
/// crowd that a rigid body may touch or is joined to.
class RigidBodies {
 public:
  static constexpr std::uint32_t kGround = 0;

  /// Takes the rigid bodies, and no guests yet. `passengers` are in order of handle.
  void gather(const SweptBodies& bodies, std::span<const std::uint32_t> rigid_slots,
              std::span<const Passenger> passengers);
  /// The number of a moving body. It becomes a guest if it has none yet.
  std::uint32_t admit(const SweptBodies& bodies, std::uint32_t slot);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bodies_.size()); }
  [[nodiscard]] std::uint32_t first_guest() const { return first_guest_; }
  [[nodiscard]] bool empty() const { return first_guest_ == kGround + 1; }
  [[nodiscard]] const RigidBody& operator[](std::uint32_t number) const { return bodies_[number]; }
  [[nodiscard]] std::uint32_t number_of(std::uint32_t slot) const { return numbers_[slot]; }
  [[nodiscard]] bool rides(std::uint32_t handle, std::uint32_t floor) const;

 private:
  Buffer<RigidBody> bodies_;
  Buffer<std::uint32_t> numbers_;  // By slot. It is `kNothing` for the bodies that have none.
  std::span<const Passenger> passengers_;
  std::uint32_t first_guest_ = kGround + 1;
};

}  // namespace jostle::detail
