#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/broad_phase/candidate_pairs.hpp"
#include "world/narrow_phase/swing.hpp"
#include "world/terrain/surface.hpp"

namespace jostle::detail {

/// As `kGravityInMean`, for the fine substeps.
inline constexpr double kGainInFineMean = gravity_in_mean(kFineSubsteps);

/// Details are not in the order of the slots, so a loop over bodies starts loading them this far ahead.
inline constexpr std::size_t kBodiesAhead = 8;

/// A body as the rigid-body stages see it when the step starts.
struct RigidBody {
  std::uint32_t slot = kNothing;
  BodyId id;
  Vec2 origin;
  double angle = 0;
  Swing swing;          ///< Its motion if it touches nothing.
  double distance = 0;  ///< The length of that motion's travel.
  double arc = 0;       ///< Of `hull` in that motion.
  Hull hull;            ///< Its first part, with the skin.
  double width = 0;     ///< With the skin.
  double skin = 0;      ///< What its hulls are thickened by, so that a contact can tell its two sides apart.
  SurfaceMaterial surface;
  Vec2 velocity;  ///< Of the centre of mass, once it has been damped.
  double spin = 0;
  Vec2 gain;  ///< The velocity that gravity and forces add in the whole step.
  double spin_gain = 0;
  double inverse_mass = 0;
  double inverse_inertia = 0;

  [[nodiscard]] Hull with_skin(Hull part) const {
    part.radius += skin;
    return part;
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
  std::uint32_t admit(const SweptBodies& bodies, std::uint32_t slot) {
    if (numbers_[slot] == kNothing) add(bodies, slot);
    return numbers_[slot];
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bodies_.size()); }
  [[nodiscard]] std::uint32_t first_guest() const { return first_guest_; }
  [[nodiscard]] bool empty() const { return first_guest_ == kGround + 1; }
  [[nodiscard]] const RigidBody& operator[](std::uint32_t number) const { return bodies_[number]; }
  [[nodiscard]] std::uint32_t number_of(std::uint32_t slot) const { return numbers_[slot]; }
  /// Whether one of two bodies, by their handles, is a passenger of the other.
  [[nodiscard]] bool either_rides(std::uint32_t a, std::uint32_t b) const {
    return !passengers_.empty() && (rides(a, b) || rides(b, a));
  }

 private:
  void add(const SweptBodies& bodies, std::uint32_t slot);
  [[nodiscard]] bool rides(std::uint32_t handle, std::uint32_t floor) const;

  Buffer<RigidBody> bodies_;
  Buffer<std::uint32_t> numbers_;  // By slot. It is `kNothing` for the bodies that have none.
  std::span<const Passenger> passengers_;
  std::uint32_t first_guest_ = kGround + 1;
};

}  // namespace jostle::detail
