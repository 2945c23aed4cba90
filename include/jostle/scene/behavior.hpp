#pragma once

#include <jostle/scene/collision.hpp>

#include <any>
#include <concepts>
#include <memory>

namespace jostle {

/// A set of callbacks, called hooks, that an entity runs. Derive from it, and override the hooks that you
/// need. They run outside the world's step, on the thread that updates the scene, so they may add, change and
/// remove anything.
class Behavior {
 public:
  virtual ~Behavior() = default;

  /// Called before each step of the world.
  virtual void on_update(Entity& /*self*/, double /*dt*/) {}
  /// Called after the first step of a contact, before `on_collision`.
  virtual void on_collision_begin(const Collision& /*collision*/) {}
  /// Called after every step of a contact, or only after the first if the layers' rule has `stay` off.
  virtual void on_collision(const Collision& /*collision*/) {}
  /// Called once for each contact that began, even if either entity has since been deactivated or removed.
  virtual void on_collision_end(const Collision& /*collision*/) {}

  /// Returns the state of this behaviour for `Scene::save` to keep. It may return an empty `std::any` if no
  /// data member ever changes.
  ///
  /// A behaviour that has data members must override this, or its scene cannot be saved. The easiest way to
  /// override it is to derive from `CopiedBehavior`.
  [[nodiscard]] virtual std::any save_for_rollback() const { return {}; }
  /// Restores a state that `save_for_rollback` returned. It is called after the scene has been rolled back.
  virtual void roll_back_to(const std::any& /*state*/) {}
};

/// A base for a behaviour that a rollback saves and restores by copying it whole:
/// `struct Health : CopiedBehavior<Health> { int points = 100; };`
template <class Kind>
class CopiedBehavior : public Behavior {
 public:
  [[nodiscard]] std::any save_for_rollback() const override { return static_cast<const Kind&>(*this); }
  void roll_back_to(const std::any& state) override {
    static_cast<Kind&>(*this) = std::any_cast<const Kind&>(state);
  }
};

namespace detail {

/// Which hooks are worth calling. A scene does no work for an entity that overrides none.
struct Hooks {
  bool update = false;
  bool collision = false;
};

/// A behaviour of an entity. Saves share in owning it.
struct Attached {
  std::shared_ptr<Behavior> behavior;  ///< Null if it has just been removed.
  bool can_be_saved = false;
};

/// Whether the hook that saves a `Kind` would leave a part of it out. `Behavior`'s saves nothing, and a
/// `CopiedBehavior`'s saves only the class that it names.
template <class Kind, class Saver>
inline constexpr bool kMissesMembers = false;
template <class Kind>
inline constexpr bool kMissesMembers<Kind, std::any (Behavior::*)() const> = sizeof(Kind) != sizeof(Behavior);
template <class Kind, class Copied>
inline constexpr bool kMissesMembers<Kind, std::any (CopiedBehavior<Copied>::*)() const> =
    !std::same_as<Kind, Copied>;

template <class Kind>
concept CanBeSaved = !kMissesMembers<Kind, decltype(&Kind::save_for_rollback)>;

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
