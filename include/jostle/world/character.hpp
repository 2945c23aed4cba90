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

/// What a character does when it hits something.
enum class MoveResponse : std::uint8_t {
  kSlide,   ///< Continues along the surface.
  kStop,    ///< Ends the move there.
  kBounce,  ///< Continues in the reflected direction.
  kPass,    ///< Passes through the whole of that body or terrain, until the character's next move.
};

/// "slide", "stop", "bounce" or "pass".
[[nodiscard]] constexpr std::string_view to_string(MoveResponse response) {
  if (response == MoveResponse::kSlide) return "slide";
  if (response == MoveResponse::kStop) return "stop";
  return response == MoveResponse::kBounce ? "bounce" : "pass";
}

/// Something that a character hit or passed through in a move.
struct MoveHit {
  BodyId body{};
  std::uint64_t tag = 0;
  int layer = 0;
  std::optional<Cell> cell{};  ///< The tile, if the terrain is a tile grid.
  /// The unit vector from the character to what it hit, as in an event. A cast's normal points the other way.
  Vec2 normal{};
  Side side = Side::kTop;                        ///< The face of the character that was hit.
  Vec2 point{};                                  ///< Where they met.
  double t = 0;                                  ///< The fraction of the move that was done by then.
  MoveResponse response = MoveResponse::kSlide;  ///< `kPass` for a sensor.
  int part = 0;                                  ///< The part that was hit, if the body is a `Compound`.
};

/// The settings of one move. They do not carry over: a setting that you leave out has its default, whatever
/// the last move used.
struct MoveOptions {
  /// The steepest slope that counts as a floor, in radians. It must be under a quarter turn. Anything steeper
  /// is a wall.
  double max_slope = 50 * std::numbers::pi / 180;
  double step_height = 0;  ///< The highest ledge to walk up.
  /// How far down a walking character snaps to stay on the ground. By default it snaps as far as walkable
  /// slopes and steps require.
  std::optional<double> snap_distance{};
  bool drop_through = false;  ///< Drops through the one-way platform that the character stands on.
  /// For a top-down game, with no floors or ceilings: the character slides along every surface alike.
  bool top_down = false;
  /// The largest total mass of a row of dynamic bodies that the character can push. A heavier row is a wall.
  double max_push_mass = std::numeric_limits<double>::infinity();
  /// Chooses the response to each solid thing that is hit. Without a filter, the character slides.
  ///
  /// It may be called more than once for one thing, and for things that the move tests but never hits. It may
  /// read the world, but a write throws `Error`.
  std::function<MoveResponse(const MoveHit&)> filter{};
  /// Makes the character's weight press on a dynamic body that it stands on, until its next move. A jointed
  /// body, such as a seesaw, bears the weight even without this.
  bool bears_weight = false;
};

/// Whether a body touches a floor, a wall or a ceiling.
struct Footing {
  bool on_floor = false;
  bool on_wall = false;
  bool on_ceiling = false;
  bool crushed = false;   ///< A kinematic body has squeezed it against something else, and overlaps it.
  BodyId floor{};         ///< What it stands on, or a default id.
  Vec2 floor_normal{};    ///< Unit vector out of the floor, which is `up` on level ground. Zero in the air.
  Vec2 floor_velocity{};  ///< Add this to a jump, to keep a moving platform's momentum.
  Vec2 wall_normal{};     ///< Unit vector out of the wall, for wall jumps. Zero if there is no wall.
};

/// The result of a move, with the character's footing at its end.
struct MoveResult : Footing {
  Vec2 position{};  ///< Where it ended.
  /// The displacement that you asked for, with the blocked part removed and any bounce applied. Divide it by
  /// the time step to get the next velocity.
  Vec2 onward{};
  std::vector<MoveHit> hits{};  ///< What it hit, in order. A surface that it slides along is listed once.
};

}  // namespace jostle
