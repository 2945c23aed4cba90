#pragma once

#include <jostle/scene/collision.hpp>

#include <concepts>

namespace jostle {

/// Something that an entity does. Override the hooks that you need. They run outside the world's step, on
/// the thread that updates the scene, and may add, change and remove anything.
class Behavior {
 public:
  virtual ~Behavior() = default;

  /// Before each step of the world.
  virtual void on_update(Entity& /*self*/, double /*dt*/) {}
  /// After the first step of a contact, ahead of `on_collision`.
  virtual void on_collision_begin(const Collision& /*collision*/) {}
  /// After every step in contact; after the first alone, if the layers' rule has no `stay`.
  virtual void on_collision(const Collision& /*collision*/) {}
  /// Once for each begin, even if either entity has since been deactivated or removed.
  virtual void on_collision_end(const Collision& /*collision*/) {}
};

namespace detail {

/// Which hooks are worth calling. A scene does no work for an entity that overrides none.
struct Hooks {
  bool update = false;
  bool collision = false;
};

/// A hook that `Kind` inherits unchanged is still a member of `Behavior`.
template <class Kind>
concept IgnoresUpdates = std::same_as<decltype(&Kind::on_update), decltype(&Behavior::on_update)>;

template <class Kind>
concept IgnoresCollisions =
    std::same_as<decltype(&Kind::on_collision_begin), decltype(&Behavior::on_collision_begin)> &&
    std::same_as<decltype(&Kind::on_collision), decltype(&Behavior::on_collision)> &&
    std::same_as<decltype(&Kind::on_collision_end), decltype(&Behavior::on_collision_end)>;

}  // namespace detail
}  // namespace jostle
