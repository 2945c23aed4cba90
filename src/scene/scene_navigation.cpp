#include "scene/scene_navigation.hpp"

#include "steering/orders.hpp"

#include <utility>

namespace jostle::detail {

SceneNavigation::SceneNavigation(World& world, NavigatorConfig config)
    : world_(&world), config_(std::move(config)) {
  check_navigator_config(config_);
}

Navigator& SceneNavigation::navigator() {
  return navigator_ ? *navigator_ : navigator_.emplace(*world_, config_);
}

void SceneNavigation::steer(double dt) {
  if (navigator_) navigator_->steer(dt);
}

NavigatorSave SceneNavigation::save() const { return navigator_ ? navigator_->save() : NavigatorSave(); }

void SceneNavigation::rollback(const NavigatorSave& save, FunctionRef<void()> rollback_world) {
  if (!navigator_) return rollback_world();
  navigator_->rollback_after(save ? save : Navigator(*world_, config_).save(), rollback_world);
}

}  // namespace jostle::detail
