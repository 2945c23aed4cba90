#pragma once

#include <jostle/core/function_ref.hpp>
#include <jostle/steering/navigator.hpp>

#include <optional>

namespace jostle::detail {

/// A scene's navigator, which is made on first use and then stays at its address.
class SceneNavigation {
 public:
  /// Throws `Error` for a bad setting.
  SceneNavigation(World& world, NavigatorConfig config);

  [[nodiscard]] Navigator& navigator();
  void steer(double dt);

  /// It is empty if there is no navigator yet.
  [[nodiscard]] NavigatorSave save() const;
  /// Rolls back the navigator together with the world. If either throws, neither has changed.
  void rollback(const NavigatorSave& save, FunctionRef<void()> rollback_world);

 private:
  World* world_;
  NavigatorConfig config_;
  std::optional<Navigator> navigator_;
};

}  // namespace jostle::detail
