#pragma once

#include "world/character/character.hpp"
#include "world/character/risers.hpp"
#include "world/character/surroundings.hpp"

#include <functional>
#include <optional>

namespace jostle::detail {

enum class Surface : std::uint8_t { kFloor, kWall, kCeiling };

/// A solid thing, as a character takes it.
struct Encounter {
  MoveHit hit;  ///< Its `t` is of the motion that was tried.
  Surface surface = Surface::kWall;
  double depth = 0;
  int own_part = 0;  ///< Of the character, if it is a compound.
};

/// Tells a character what is around it: floor, wall or ceiling, and what its filter makes of that.
class Senses {
 public:
  using Filter = std::function<MoveResponse(const MoveHit&)>;

  /// `filter` may be empty.
  Senses(Surroundings& around, const Stance& stance, const Filter& filter);

  [[nodiscard]] Vec2 up() const { return up_; }
  /// How far above the character's lowest point `point` is.
  [[nodiscard]] double height_of(Vec2 point, Vec2 position) const;
  /// The `height_of` the foot of the riser that was hit, if that is a step and not a wall.
  [[nodiscard]] std::optional<double> foot_of_step(const MoveHit& hit, Vec2 position) const;

  /// What stops a motion first.
  std::optional<Encounter> cast(Vec2 from, Vec2 displacement);
  std::vector<Encounter> touching(Vec2 position);
  /// The most level floor that the character touches.
  std::optional<Encounter> floor_at(Vec2 position);
  Footing footing_at(Vec2 position);
  /// Asks the filter about all that the character is inside, so that what it may pass does not throw it out.
  void ask_about_overlaps(Vec2 position);

  /// A wall that was found from `from` for a motion by `displacement`, without asking the filter.
  [[nodiscard]] Encounter describe(const Wall& wall, Vec2 from, Vec2 displacement) const;
  /// The same for each closed outline on `layers` that the character is inside.
  [[nodiscard]] std::vector<Encounter> enclosures_at(Vec2 position, LayerBits layers) const;

 private:
  [[nodiscard]] MoveHit hit_on(const BodyTraits& owner, Vec2 normal, Vec2 point) const;
  [[nodiscard]] Surface surface_of(const MoveHit& hit, Vec2 position) const;
  [[nodiscard]] RiserProbe probe_at(const MoveHit& hit, Vec2 position) const;
  [[nodiscard]] bool is_on_a_step(const MoveHit& hit, Vec2 position) const;
  /// Fills in the response, and returns whether the thing is still there.
  bool ask(Encounter& encounter);
  [[nodiscard]] std::optional<Encounter> floor_among(const std::vector<Encounter>& touched) const;

  Surroundings& around_;
  const CharacterWorld& world_;
  Stance stance_;
  const Filter& filter_;
  Vec2 up_;
};

/// Whether a body is one that pushes characters: kinematic, and not a character itself.
[[nodiscard]] inline bool pushes_characters(const CharacterWorld& world, const BodyTraits& body) {
  return body.is(flag::kKinematic) && !world.characters.contains(body.handle);
}

/// The velocity of the surface that was hit, relative to its body.
[[nodiscard]] Vec2 belt_velocity(const CharacterWorld& world, const MoveHit& hit);

/// What a body stands on, by the options of its last move.
[[nodiscard]] std::optional<Encounter> floor_of(const CharacterWorld& world, std::uint32_t handle);
/// A body's footing where it is, by the options of its last move.
[[nodiscard]] Footing footing_of(const CharacterWorld& world, std::uint32_t handle);

}  // namespace jostle::detail
