#pragma once

#include "world/character/character_world.hpp"
#include "world/terrain/wall_set.hpp"

#include <optional>
#include <span>
#include <vector>

namespace jostle::detail {

/// Where a move puts a body. Until the move is made, the world still has it elsewhere.
struct Placing {
  std::uint32_t handle = 0;
  Vec2 position;
};

/// The wall that stops a motion, and the fraction of the motion that is free.
struct Block {
  Wall wall;
  double t = 0;
};

/// The first of the walls whose planes a motion crosses by more than `slack`.
[[nodiscard]] std::optional<Block> first_crossed(std::span<const Wall> walls, Vec2 motion, double slack);

/// Whether a body at `offset` is surely further than `distance` from the origin. The circle around a long
/// body holds much that is far from it, so this tries the planes of its faces.
[[nodiscard]] bool is_beyond(const BodyStore& bodies, const BodyTraits& body, Vec2 offset, double distance);

/// What is solid to one body, moving bodies included, for tries that change nothing.
class Surroundings {
 public:
  /// `shoved` overrides where the world has those bodies, and may grow while this lives.
  Surroundings(const CharacterWorld& world, std::uint32_t handle, const std::vector<Placing>& shoved);
  Surroundings(Surroundings&&) = default;
  /// As the body's last move left them: what that move passed is not there.
  Surroundings(const CharacterWorld& world, std::uint32_t handle);

  /// The same surroundings with memory of their own, as a circle of this radius finds them.
  [[nodiscard]] Surroundings for_probe(double radius) const;

  /// Passes what the body's last move passed.
  void recall_last_move();
  /// The stance of the body's last move, or the default one.
  [[nodiscard]] Stance last_stance() const;

  [[nodiscard]] const CharacterWorld& world() const { return world_; }
  [[nodiscard]] const BodyTraits& body() const { return *mover_.traits; }
  [[nodiscard]] Mover& mover() { return mover_; }
  [[nodiscard]] WallSet& wall_set() { return walls_; }
  [[nodiscard]] double tolerance_at(Vec2 position) const { return tolerance(mover_.width, position); }
  /// A depth that is only rounding.
  [[nodiscard]] double slack_at(Vec2 position) const {
    constexpr double kShareOfWidth = 1e-9;
    constexpr double kShareOfNoise = 1.0 / 8;  // Two ulps.
    return kShareOfWidth * mover_.width + kShareOfNoise * coordinate_noise(position);
  }

  /// From now on, `id` is not there.
  void pass(BodyId id);
  /// Only the first `count` of the bodies passed so far stay so.
  void keep_passing(std::size_t count);
  [[nodiscard]] const std::vector<BodyId>& passed() const { return passed_; }

  /// The moving bodies on the region's layers that may touch it.
  std::span<const Obstacle> bodies_in(const Region& region, bool solid_only);
  /// The walls within the tolerance of a motion, in the order met, without seams.
  std::span<const Wall> walls(Vec2 from, Vec2 displacement);
  /// The same, seams and all.
  std::span<const Wall> all_walls(Vec2 from, Vec2 displacement);
  [[nodiscard]] std::optional<Block> first_block(Vec2 from, Vec2 displacement);

 private:
  /// `is_near(body, its offset from the region's origin)` may rule bodies out.
  template <class Near>
  std::span<const Obstacle> list_bodies(const Region& region, bool solid_only, const Near& is_near);
  std::span<const Obstacle> solid_bodies_near(Vec2 from, Vec2 displacement);

  const CharacterWorld& world_;
  const std::vector<Placing>& shoved_;
  Mover mover_;
  WallSet walls_;
  std::vector<BodyId> passed_;
  std::vector<Obstacle> bodies_;
};

}  // namespace jostle::detail
