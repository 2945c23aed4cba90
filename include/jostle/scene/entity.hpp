#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/shape.hpp>
#include <jostle/scene/behavior.hpp>
#include <jostle/scene/collision.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/character.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace jostle {

class Scene;

namespace detail {
class Dispatcher;
class Roster;
}  // namespace detail

/// A named body with behaviours, made by `Scene::add` or `Scene::adopt`. A member with the same name as one
/// of `World` behaves and throws in the same way.
///
/// An entity's address never changes. After `remove`, it can still be read until the next step has delivered
/// its end events, and is then destroyed. So to remember an entity that may be removed, keep its `id()` and
/// look it up with `Scene::find`.
class Entity {
 public:
  Entity(const Entity&) = delete;
  Entity& operator=(const Entity&) = delete;
  ~Entity() = default;

  /// The scene that owns it.
  [[nodiscard]] Scene& scene() const { return *scene_; }
  /// The id of its body in `scene().world()`. Use that for the properties that an entity does not have.
  [[nodiscard]] BodyId id() const { return id_; }
  /// Names need not be unique.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Shape shape() const;
  [[nodiscard]] Vec2 position() const;
  [[nodiscard]] Vec2 velocity() const;
  [[nodiscard]] double angle() const;
  [[nodiscard]] double angular_velocity() const;
  /// The physics type. For an inactive entity, it is the type that it will have when it is activated.
  [[nodiscard]] PhysicsType type() const;

  void set_name(std::string name) { name_ = std::move(name); }
  void set_shape(const Shape& shape);
  void set_position(Vec2 position);
  void set_velocity(Vec2 velocity);
  void set_angle(double angle);
  void set_angular_velocity(double angular_velocity);
  /// Sets the physics type. For an inactive entity, it takes effect when the entity is activated.
  void set_type(PhysicsType type);
  void steer(Vec2 desired, double max_acceleration, double dt);

  // Characters. These work as in `World`, for a kinematic entity.

  MoveResult move_and_slide(Vec2 displacement, const MoveOptions& options = {});
  [[nodiscard]] MoveResult preview_move(Vec2 displacement, const MoveOptions& options = {}) const;
  [[nodiscard]] Footing footing() const;
  [[nodiscard]] bool try_resize(const Shape& shape, Side anchor = Side::kBottom);

  /// An inactive entity does not move, collide, appear in queries or get updates. Its contacts end.
  [[nodiscard]] bool is_active() const { return active_; }
  /// Activates or deactivates the entity. Throws `Error` if you activate one that has been removed.
  void set_active(bool active);
  /// Deactivates the entity permanently. Returns false if it was already removed. Its body stays in the
  /// world, with the type `kNone`, until the entity is destroyed.
  bool remove();
  [[nodiscard]] bool is_removed() const { return removed_; }

  /// Its contacts in the last step. Continuing contacts are included even if the rule's `stay` is off.
  /// Contacts with inactive entities are left out.
  [[nodiscard]] std::vector<Collision> collisions() const;

  // Behaviours. They are called in the order in which they were added.

  /// Constructs a behaviour of the class `Kind` from the arguments, and returns it. The entity owns it. Any
  /// exception from the constructor is passed on.
  template <std::derived_from<Behavior> Kind, class... Arguments>
  Kind& add_behavior(Arguments&&... arguments) {
    return static_cast<Kind&>(
        attach({std::make_unique<Kind>(std::forward<Arguments>(arguments)...), detail::CanBeSaved<Kind>},
               {!detail::IgnoresUpdates<Kind>, !detail::IgnoresCollisions<Kind>}));
  }
  /// The first behaviour that is a `Kind`, or null.
  template <std::derived_from<Behavior> Kind>
  [[nodiscard]] Kind* behavior() const {
    for (const detail::Attached& candidate : behaviors_) {
      if (auto* const found = dynamic_cast<Kind*>(candidate.behavior.get())) return found;
    }
    return nullptr;
  }
  /// Stops calling `behavior`, and destroys it once no hook is running. Returns false if it is not here.
  bool remove_behavior(const Behavior& behavior);

  // Each of these adds a behaviour with one hook, and returns it for `remove_behavior`. They throw `Error`
  // for an empty function.

  Behavior& on_update(std::function<void(Entity& self, double dt)> hook);
  Behavior& on_collision_begin(std::function<void(const Collision&)> hook);
  Behavior& on_collision(std::function<void(const Collision&)> hook);
  Behavior& on_collision_end(std::function<void(const Collision&)> hook);

 private:
  friend class detail::Dispatcher;
  friend class detail::Roster;

  Entity(Scene& scene, BodyId id, std::string name) : scene_(&scene), id_(id), name_(std::move(name)) {}
  Behavior& attach(detail::Attached behavior, detail::Hooks hooks);

  Scene* scene_;
  BodyId id_;
  std::string name_;
  std::vector<detail::Attached> behaviors_;
  PhysicsType type_when_active_ = PhysicsType::kNone;
  bool active_ = true;
  bool removed_ = false;
};

}  // namespace jostle
