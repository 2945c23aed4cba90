#pragma once

#include <jostle/core/function_ref.hpp>

#include "core/buffer.hpp"
#include "geometry/hull_pair.hpp"
#include "world/bodies/body_store.hpp"
#include "world/bodies/rule_table.hpp"
#include "world/terrain/obstacle.hpp"
#include "world/terrain/terrain.hpp"

#include <optional>
#include <span>

namespace jostle::detail {

/// A move also undoes an overlap with walls, if that takes no more than this many tolerances. In a corner, an
/// overlap of one tolerance takes more than one. A deeper one is left to `way_out`.
inline constexpr double kMostLift = 2;

/// When a mover meets a one-way obstacle.
enum class OneWays : std::uint8_t { kFromOpenSide, kAlways, kNever };

/// A body as the terrain sees it.
struct Mover {
  const BodyTraits* traits = nullptr;
  Parts parts;
  double width = 0;
  LayerBits layers = 0;  ///< Of the terrain that counts.
  OneWays one_ways = OneWays::kFromOpenSide;
  std::span<const BodyId> passed;  ///< What a character's filter lets it through.
  /// The mover passes a corner that reaches no further than this into its path. A corner can stick out of a
  /// face by a mere rounding, and would still deflect a round mover sharply.
  double graze = 0;

  [[nodiscard]] bool passes(const BodyStore& bodies, const BodyTraits& owner) const {
    return bodies.ignore_each_other(*traits, owner) ||
           (!passed.empty() &&
            std::find(passed.begin(), passed.end(), bodies.id(owner.handle)) != passed.end());
  }
};

/// A body against the terrain that is solid to its layer.
[[nodiscard]] inline Mover solid_mover(const BodyStore& bodies, const RuleTable& layers,
                                       const BodyTraits& body) {
  return {&body, bodies.parts(body), bodies.width(body), layers.solid(body.layer)};
}

/// An obstacle, and a plane between it and a mover. A displacement d is safe from the obstacle if
/// `dot(normal, d) <= gap`.
struct Wall : Approach {
  Obstacle obstacle;
  std::uint32_t mover_part = 0;
};

/// How one part of a mover at `from` meets one obstacle. It slides past a corner that it catches only by a
/// rounding.
[[nodiscard]] Wall wall_of(const Mover& mover, std::uint32_t part, Vec2 from, Vec2 displacement,
                           const Obstacle& obstacle);

/// Where a mover meets a wall, from the mover's origin before the motion.
[[nodiscard]] Vec2 wall_point(const Parts& mover, const Wall& wall, Vec2 displacement);

/// The displacement nearest to `wanted` that crosses none of the planes. It also undoes an overlap, if that
/// takes no more than `most_lift`.
[[nodiscard]] Vec2 clip_to_walls(Vec2 wanted, std::span<const Wall> walls, double most_lift);
/// The displacement nearest to `wanted` that ends on the free side of every plane, if there is one.
[[nodiscard]] std::optional<Vec2> lift_from_walls(Vec2 wanted, std::span<const Wall> walls);

/// Finds the walls around a moving body. Their planes enclose a convex room that holds the body and no
/// obstacle, which is why a move clipped to them can neither enter nor pass through anything. One set serves
/// one thread, and keeps its memory.
class WallSet {
 public:
  /// Points the set at the terrain to search. Call it before any other member.
  WallSet& bind(const Terrain& terrain) {
    terrain_ = &terrain;
    bodies_ = &terrain.bodies();
    return *this;
  }
  [[nodiscard]] const Terrain& terrain() const { return *terrain_; }

  /// The margin of a body at rest, in radii. A crowd seldom pushes a body further in one step.
  static constexpr double kMarginAtRest = 0.2;

  /// How far a body may be pushed off a planned motion before its walls must be found again.
  [[nodiscard]] static double margin(double radius, double distance) {
    return kMarginAtRest * radius + std::min(distance, radius);
  }

  /// The walls within `margin` of the motion, in the order met, without the faces that adjoining solids
  /// share. `others` are obstacles to count besides the terrain.
  std::span<const Wall> gather(const Mover& mover, Vec2 from, Vec2 displacement, double margin,
                               std::span<const Obstacle> others = {});
  /// The same with every obstacle kept, as the motion itself meets it.
  std::span<const Wall> gather_all(const Mover& mover, Vec2 from, Vec2 displacement, double margin,
                                   std::span<const Obstacle> others = {});

  /// As much of `displacement` as the walls allow, sliding along them. `walls()` then holds those walls.
  Vec2 slide(const Mover& mover, Vec2 from, Vec2 displacement);

  [[nodiscard]] std::span<const Wall> walls() const { return walls_; }

 private:
  struct WallQuery {
    const Mover& mover;
    Vec2 from;
    Vec2 displacement;
    double margin = 0;
  };

  void find_walls(const WallQuery& query, std::span<const Obstacle> others, bool may_screen);
  void add_walls(const WallQuery& query, const Obstacle& obstacle);
  void screen_segments(const WallQuery& query);
  void aim_along_touching_walls(const Mover& mover, Vec2 from, Vec2 displacement);
  void drop_unmet_one_ways(const Mover& mover, Vec2 from, Vec2 displacement);
  void drop_hidden(const Mover& mover, Vec2 from);

  const Terrain* terrain_ = nullptr;
  const BodyStore* bodies_ = nullptr;
  Buffer<Wall> walls_;
  Buffer<Wall> spare_;
  Buffer<Obstacle> segments_;  // Those whose walls are yet to be found.
  Buffer<Wall> screens_;       // The walls that have hidden segments before those had walls.
  Buffer<std::uint8_t> maybe_hidden_;
};

}  // namespace jostle::detail
