#pragma once

#include <jostle/world/character.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace jostle::detail {

/// The options that tell floors from walls.
struct Stance {
  /// The least that the normal of a floor points up: the cosine of `max_slope`.
  double least_floor_rise = 0;
  double step_height = 0;
  bool top_down = false;
};

[[nodiscard]] inline Stance stance_of(const MoveOptions& options) {
  constexpr double kAllowance =
      1e-6;  // So that a slope of exactly `max_slope` is a floor in spite of rounding.
  return {direction(options.max_slope).x * (1 - kAllowance), options.step_height, options.top_down};
}

/// A hit, as the next step needs it to make an event.
struct Touch {
  BodyId other;
  Vec2 normal;
  Vec2 point;
  double depth = 0;
  double closing = 0;  ///< How far the move would have gone along the normal.
  std::optional<Cell> cell;
  int part = 0;  ///< Of the character, if it is a compound.
  int other_part = 0;
};

/// By the other's handle and the side, so that they stay few even if no step ever comes.
using Touches = std::map<std::pair<std::uint32_t, Side>, Touch>;

/// What is kept of a character's moves.
struct Character {
  Stance stance;
  std::vector<BodyId> passed;  ///< The solid things that the last move's filter let it through.
  Touches touches;             ///< Since the last step.
  bool bears_weight = false;
  /// How fast it was going along gravity after the last step, if it bore down on a body in that step.
  std::optional<double> sink_speed;
};

/// By handle.
using Characters = std::map<std::uint32_t, Character>;

}  // namespace jostle::detail
