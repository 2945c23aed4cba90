#pragma once

#include <jostle/world/world.hpp>

#include "workloads/recipe.hpp"

#include <optional>
#include <vector>

// Scenes of piles, stacks and joints, as plain data that any engine can build. y points down.

namespace jostle::workloads {

/// A revolute joint between two of a scene's bodies, by their places.
struct Hinge {
  std::size_t a = 0;
  std::size_t b = 0;
  Vec2 anchor;
  std::optional<Limits> limits{};
};

struct RigidScene {
  std::vector<BodyDef> bodies{};
  std::vector<Hinge> hinges{};
  Vec2 gravity{0, 10};
  bool sleep = false;
  int warm_up_steps = 0;
  int steps = 0;
  double width = 1;                  ///< Of a typical body. The measures of quality are in this unit.
  std::optional<Aabb> room{};        ///< A dynamic body whose origin leaves it has gone through a wall.
  std::optional<std::size_t> top{};  ///< The body on top of a stack, which should stay where it is.
};

inline constexpr Material kRough{.friction = 0.6};

/// A rough body of density 1, which rotates.
[[nodiscard]] BodyDef solid(const Shape& shape, Vec2 position, double angle = 0);
/// A rough static box.
[[nodiscard]] BodyDef wall(const Aabb& box);

// Each scene has about `recipe.bodies` dynamic bodies, which rotate.

/// Unit boxes, one on another.
[[nodiscard]] RigidScene tower(const Recipe& recipe);
/// One pyramid of unit boxes.
[[nodiscard]] RigidScene pyramid(const Recipe& recipe);
/// Circles of radius 0.3 to 0.5, dropped into a bin from a lattice 40 high.
[[nodiscard]] RigidScene gravel(const Recipe& recipe);
/// The same with pentagons and boxes at random angles.
[[nodiscard]] RigidScene rubble(const Recipe& recipe);
/// Pyramids of base 10.
[[nodiscard]] RigidScene pyramids(const Recipe& recipe);
/// Small boxes in a square kinematic drum that turns.
[[nodiscard]] RigidScene tumbler(const Recipe& recipe);
/// A heavy box hits a sleeping block of small ones, without gravity.
[[nodiscard]] RigidScene smash(const Recipe& recipe);
/// Bodies of two triangles each, dropped into a bin.
[[nodiscard]] RigidScene compounds(const Recipe& recipe);
/// A square net of hinged circles, which hangs from the middle of its top row.
[[nodiscard]] RigidScene net(const Recipe& recipe);
/// Ragdolls of 11 capsules, dropped on uneven ground.
[[nodiscard]] RigidScene ragdolls(const Recipe& recipe);
/// Stacks of 5 boxes at rest, and elastic balls that bounce elsewhere.
[[nodiscard]] RigidScene idle(const Recipe& recipe);

/// Adds a ragdoll that is 2 high, with its feet at `feet`.
void add_ragdoll(Vec2 feet, RigidScene& scene);

/// Adds a scene's bodies and hinges to a world, and returns the bodies.
std::vector<BodyId> add_scene(const RigidScene& scene, World& world);

/// A scene inside Jostle, with no reports.
struct RigidWorld {
  explicit RigidWorld(const RigidScene& scene, WorldConfig config = {});

  World world;
  std::vector<BodyId> bodies;
};

}  // namespace jostle::workloads
