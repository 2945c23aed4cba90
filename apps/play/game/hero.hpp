#pragma once

#include <jostle/scene/entity.hpp>

namespace jostle::cli {

/// In tiles per second squared.
inline constexpr double kGravity = 55;

/// What the player is holding down.
struct Controls {
  int run = 0;  ///< -1 for left, 1 for right.
  bool jump = false;
  bool duck = false;  ///< Crouches, and drops through one-way platforms.
};

/// Runs, jumps and crouches by the controls.
class Hero : public Behavior {
 public:
  /// `controls` must outlive this. `home` is where its feet go when it is hurt.
  Hero(const Controls& controls, double tile, Vec2 home) : controls_(&controls), tile_(tile), home_(home) {}

  void on_update(Entity& self, double dt) override;

  /// -1 or 1.
  [[nodiscard]] int facing() const { return facing_; }
  void set_home(Vec2 home) { home_ = home; }
  /// Stands it at its home, at rest.
  void send_home(Entity& self);
  /// Springs off an enemy.
  void rebound();

 private:
  void crouch(Entity& self);
  void run(double dt);
  void jump(const Entity& self, double dt);
  [[nodiscard]] Box box(bool crouched) const;

  const Controls* controls_;
  double tile_;
  Vec2 home_;
  Vec2 velocity_;  // In tiles per second.
  int facing_ = 1;
  bool crouched_ = false;
  bool was_jump_held_ = false;
  double time_in_air_ = 0;
  double jump_wish_ = 0;  // How much longer a press of the key will wait for a floor.
};

}  // namespace jostle::cli
