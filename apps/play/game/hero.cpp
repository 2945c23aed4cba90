#include "play/game/hero.hpp"

#include "play/game/level.hpp"

#include <algorithm>
#include <utility>

namespace jostle::cli {
namespace {

// In tiles and seconds. A full jump clears three tiles up, or five across.
constexpr double kRunSpeed = 8;
constexpr double kCrawlSpeed = 3.5;
constexpr double kGroundGrip = 70;
constexpr double kAirGrip = 35;
constexpr double kJumpSpeed = 20;
constexpr double kReboundSpeed = 16;
constexpr double kFallSpeed = 30;
constexpr double kCrouchHeight = 0.45;
constexpr double kStepHeight = 0.3;
// A jump still counts if it is pressed this long before landing, or after leaving a ledge.
constexpr double kGrace = 0.1;

}  // namespace

void Hero::on_update(Entity& self, double dt) {
  crouch(self);
  run(dt);
  jump(self, dt);
  const MoveResult moved = self.move_and_slide(
      velocity_ * (tile_ * dt), {.step_height = kStepHeight * tile_, .drop_through = controls_->duck});
  velocity_ = moved.onward / (tile_ * dt);
  time_in_air_ = moved.on_floor ? 0 : time_in_air_ + dt;
}

void Hero::send_home(Entity& self) {
  crouched_ = false;
  velocity_ = {};
  self.set_shape(box(false));
  self.set_position(box_on(home_, kHeroSize * tile_).center());
}

void Hero::rebound() {
  velocity_.y = -kReboundSpeed;
  time_in_air_ = kGrace;
}

// Under a low ceiling it stays down.
void Hero::crouch(Entity& self) {
  if (controls_->duck != crouched_ && self.try_resize(box(controls_->duck))) crouched_ = controls_->duck;
}

void Hero::run(double dt) {
  if (controls_->run != 0) facing_ = controls_->run;
  const double wanted = controls_->run * (crouched_ ? kCrawlSpeed : kRunSpeed);
  const double grip = (time_in_air_ == 0 ? kGroundGrip : kAirGrip) * dt;
  velocity_.x += std::clamp(wanted - velocity_.x, -grip, grip);
}

void Hero::jump(const Entity& self, double dt) {
  const bool is_new_press = !std::exchange(was_jump_held_, controls_->jump) && controls_->jump;
  jump_wish_ = is_new_press ? kGrace : jump_wish_ - dt;
  if (jump_wish_ > 0 && time_in_air_ < kGrace) {
    const Vec2 carried = self.footing().floor_velocity / tile_;
    velocity_ = {velocity_.x + carried.x, std::min(carried.y, 0.0) - kJumpSpeed};
    jump_wish_ = 0;
    time_in_air_ = kGrace;
  }
  const bool is_cut_short = velocity_.y < 0 && !controls_->jump;
  velocity_.y = std::min(velocity_.y + (is_cut_short ? 2.5 : 1) * kGravity * dt, kFallSpeed);
}

Box Hero::box(bool crouched) const {
  return {kHeroSize.x * tile_, (crouched ? kCrouchHeight : kHeroSize.y) * tile_};
}

}  // namespace jostle::cli
