#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/broad_phase/placement.hpp"
#include "world/character/character_world.hpp"
#include "world/narrow_phase/rigid_bodies.hpp"
#include "world/narrow_phase/touching_pair.hpp"

namespace jostle::detail {

/// A character during a step.
struct Rider {
  std::uint32_t handle = 0;
  std::uint32_t floor = kNothing;  ///< The handle of the moving body that it stands on.
  bool bears_down = false;         ///< Its floor has been lent its mass.
  Motion own;                      ///< From before the step.
  Vec2 foot;                       ///< Where it stands, from its floor's origin.
  double floor_angle = 0;          ///< From before the step.
  Vec2 belt;                       ///< The velocity of the floor's surface along the floor.
};

/// The characters' part in a step.
///
/// To the other stages a character is a kinematic body. So before them, each is lent the velocity that it is
/// expected to have: its own and its floor's, as far as walls allow. Other bodies respond to that. Afterwards
/// each is moved again, as its floor and its pushers really went, and gets its own velocity back.
class Riders {
 public:
  /// Lifts the characters out of walls, finds their floors, and lends them their velocities. A floor that
  /// bears a character's weight is lent its mass.
  void board(const CharacterWorld& world, const StepContext& context, const Placement& placement);
  /// Call once the bodies have moved. It returns the characters' contacts, with those of their moves since
  /// the last step, which it takes from `characters`.
  const TouchingPairs& carry(const CharacterWorld& world, const SweptBodies& bodies,
                             const Placement& placement, Characters& characters);
  /// Gives the characters their own velocities back, and their floors their own masses.
  void alight(const StepContext& context, BodyStore& bodies, Characters& characters) const;

  /// The characters that `board` found on rigid dynamic bodies, in order of handle.
  [[nodiscard]] std::span<const Passenger> passengers() const { return passengers_; }

 private:
  Buffer<Rider> riders_;
  Buffer<Passenger> passengers_;
  WallSet walls_;
  TouchingPairs touching_;
};

}  // namespace jostle::detail
