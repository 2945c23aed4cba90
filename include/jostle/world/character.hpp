#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/side.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/terrain.hpp>

#include <cstdint>
#include <functional>
#include <limits>
#include <numbers>
#include <optional>
#include <string_view>
#include <vector>

namespace jostle {

/// What a character does at a hit.
enum class MoveResponse : std::uint8_t {
  kSlide,   ///< Goes on along the surface.
  kStop,    ///< Ends the move there.
  kBounce,  ///< Goes on in the mirrored direction.
  kPass,    ///< Goes through. This holds for all of that body or terrain, until the character's next move.
};

/// "slide", "stop", "bounce" or "pass".
[[nodiscard]] constexpr std::string_view to_string(MoveResponse response) {
  if (response == MoveResponse::kSlide) return "slide";
  if (response == MoveResponse::kStop) return "stop";
  return response == MoveResponse::kBounce ? "bounce" : "pass";
}

/// Something that a character met in a move.
struct MoveHit {
  BodyId body{};
  std::uint64_t tag = 0;
  int layer = 0;
  std::optional<Cell> cell{};  ///< The tile, if the terrain is a tile grid.
  Vec2 normal{};  ///< Unit vector from the character to what it hit, as in an event; a cast's is reversed.
  Side side = Side::kTop;                        ///< The face of the character that was hit.
  Vec2 point{};                                  ///< Where they met.
  double t = 0;                                  ///< The fraction of the move that was done by then.
  MoveResponse response = MoveResponse::kSlide;  ///< `kPass` for a sensor.
  int part = 0;                                  ///< The part that was hit, if the body is a `Compound`.
};

/// The settings of one move. Those that a call leaves out have these defaults, and not the last move's
/// values.
struct MoveOptions {
  /// In radians from level, below a quarter turn. Anything steeper is a wall.
  double max_slope = 50 * std::numbers::pi / 180;
  double step_height = 0;  ///< The highest ledge to walk up.
  /// How far down a walking character follows the ground. By default, as far as slopes and steps require.
  std::optional<double> snap_distance{};
  bool drop_through = false;  ///< Lets go of the one-way platform underfoot.
  bool top_down = false;      ///< There is no floor or ceiling: all is wall, and is slid along alike.
  /// The most mass of dynamic bodies to push in a row. Heavier ones are walls.
  double max_push_mass = std::numeric_limits<double>::infinity();
  /// Chooses the response to each solid thing; without it, all is `kSlide`. It may be asked about things that
  /// are only tried or touched, and more than once. It may read the world; a write throws `Error`.
  std::function<MoveResponse(const MoveHit&)> filter{};
  /// Until its next move, the character's mass bears down on a dynamic body that it stands on. It always
  /// does on one that has a joint, such as a seesaw.
  bool bears_weight = false;
};

/// What solid things a body touches.
struct Footing {
  bool on_floor = false;
  bool on_wall = false;
  bool on_ceiling = false;
  bool crushed = false;   ///< A kinematic body has squeezed it against something else, and overlaps it.
  BodyId floor{};         ///< What it stands on, or a default id.
  Vec2 floor_normal{};    ///< Unit vector out of the floor, which is `up` on level ground. Zero in the air.
  Vec2 floor_velocity{};  ///< Add this to a jump, to keep a moving platform's momentum.
  Vec2 wall_normal{};     ///< Unit vector out of the wall, for jumping off it. Zero if there is none.
};

/// A move, and the character's footing at its end.
struct MoveResult : Footing {
  Vec2 position{};  ///< Where it ended.
  /// The displacement that was asked for, less what led into floors, walls and ceilings, and mirrored by
  /// bounces. Divide it by the time step to get the velocity to go on with.
  Vec2 onward{};
  std::vector<MoveHit> hits{};  ///< In the order met. A surface that is slid along is listed once.
};

}  // namespace jostle
