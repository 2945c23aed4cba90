#pragma once

#include <jostle/scene/scene.hpp>

#include "play/game/level.hpp"

namespace jostle::cli {

inline constexpr int kHeroLayer = 0;

/// Adds a level's terrain, and the rules of its layers.
void add_terrain(Scene& scene, const Level& level);

/// Adds a prop as an entity that moves as its kind does. Its name is "coin", "crate", "enemy", "spikes",
/// "platform", "checkpoint" or "exit". A seesaw is a "pivot" and a "plank", a rope bridge is a chain of
/// planks, and a start adds nothing. `level` must outlive the scene.
void add_prop(Scene& scene, const Prop& prop, const Level& level);

/// Throws coins into the air, to bounce about.
void add_fountain(Scene& scene, Vec2 source, int coins);

/// Whether `entity` has dropped out of the bottom of `level`.
[[nodiscard]] bool has_fallen_out(const Entity& entity, const Level& level);

}  // namespace jostle::cli
