#pragma once

#include "support/machines.hpp"
#include "support/pin.hpp"
#include "world/characters.hpp"

#include <functional>
#include <set>
#include <string_view>

namespace jostle::pinned {

/// How a scene is run. None of this may change a bit of its result.
struct Machine {
  WorldConfig config{.threads = 1};
  bool restores = false;  ///< Whether the world is remade from its snapshot every few steps.
};

/// A character with the velocity and options that a game would keep for it.
struct Player {
  BodyId id;
  MoveOptions options{};
  double fall_speed = 0;
};

// The small scenes are in pixels.
inline constexpr double kGravity = 900;
inline constexpr int kPlayerLayer = 1;
inline constexpr Material kRough{.friction = 0.6};

/// A world, and the record of all that happens in it.
class Recording {
 public:
  Recording(const Machine& machine, const std::function<void(WorldConfig&)>& configure)
      : world(configured(machine.config, configure)), restores_(machine.restores) {}

  /// A side view with gravity, in which players pass through each other.
  explicit Recording(const Machine& machine)
      : Recording(machine, [](WorldConfig& config) {
          config.gravity = {0, kGravity};
        }) {
    world.set_rule(kPlayerLayer, kPlayerLayer, Rule::none());
  }

  /// Adds a player whose lowest point is at `feet`.
  Player add_player(const Shape& shape, Vec2 feet, const MoveOptions& options = {}) {
    const Vec2 position = feet - Vec2{0, bounding_box(shape, {}).max.y};
    return {world.add({.type = PhysicsType::kKinematic,
                       .shape = shape,
                       .position = position,
                       .layer = kPlayerLayer,
                       .tag = 100 + world.size()}),
            options};
  }

  MoveResult move(const Player& player, Vec2 displacement) {
    MoveResult result = world.move_and_slide(player.id, displacement, player.options);
    recorder_.record_answer(result);
    return result;
  }

  /// One frame of walking at `speed`, under gravity.
  MoveResult walk(Player& player, double speed) {
    MoveResult result = move(player, Vec2{speed, player.fall_speed + kGravity * kDt} * kDt);
    player.fall_speed = result.on_floor ? 0 : result.onward.y / kDt;
    return result;
  }

  Footing footing(const Player& player) {
    const Footing result = world.footing(player.id);
    recorder_.record_answer(result);
    return result;
  }

  [[nodiscard]] Vec2 feet(BodyId id) const {
    return {world.position(id).x, bounding_box(world.shape(id), world.pose(id)).max.y};
  }

  void step(double dt = kDt) {
    // A prime, so that the restores do not keep time with anything that a scene does.
    constexpr int kStepsBetweenRestores = 7;
    if (restores_ && ++steps_ % kStepsBetweenRestores == 0) world.restore(world.snapshot());
    world.step(dt);
    recorder_.record_step(world);
  }

  /// How many of the last step's events pass `test`.
  [[nodiscard]] std::ptrdiff_t count(const std::function<bool(const CollisionEvent&)>& test) const {
    return std::ranges::count_if(world.events(), test);
  }

  [[nodiscard]] Pin pin() const { return recorder_.finish(world); }

  World world;

 private:
  static WorldConfig configured(WorldConfig config, const std::function<void(WorldConfig&)>& configure) {
    configure(config);
    return config;
  }

  PinRecorder recorder_;
  bool restores_;
  int steps_ = 0;
};

inline BodyDef rough(BodyDef def) {
  def.material = kRough;
  return def;
}

Pin slopes(const Machine& machine);
Pin steps(const Machine& machine);
Pin pushing_crates(const Machine& machine);
Pin riding_platforms(const Machine& machine);
Pin being_pushed(const Machine& machine);
Pin resizing(const Machine& machine);
Pin top_down_with_filters(const Machine& machine);
Pin one_way_tiles(const Machine& machine);
Pin one_way_chain(const Machine& machine);
Pin one_way_static_body(const Machine& machine);
Pin one_way_kinematic_body(const Machine& machine);
Pin one_way_on_every_side(const Machine& machine);
Pin followers(const Machine& machine);
Pin mixed(const Machine& machine);
Pin rigid_bodies(const Machine& machine);

}  // namespace jostle::pinned
