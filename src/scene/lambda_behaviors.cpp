#include <jostle/scene/entity.hpp>

#include "core/check.hpp"

#include <utility>

namespace jostle {
namespace {

using UpdateHook = std::function<void(Entity&, double)>;
using CollisionHook = std::function<void(const Collision&)>;

template <class Hook>
struct Lambda : Behavior {
  explicit Lambda(Hook function) : hook(std::move(function)) {
    if (!hook) detail::reject("hook", "empty", "be a function");
  }

  // A lambda is copied whole, with what it has captured by value.
  [[nodiscard]] std::any save_for_rollback() const override { return hook; }
  void roll_back_to(const std::any& state) override { hook = std::any_cast<const Hook&>(state); }

  Hook hook;
};

struct OnUpdate final : Lambda<UpdateHook> {
  using Lambda::Lambda;
  void on_update(Entity& self, double dt) override { hook(self, dt); }
};

struct OnBegin final : Lambda<CollisionHook> {
  using Lambda::Lambda;
  void on_collision_begin(const Collision& collision) override { hook(collision); }
};

struct OnCollision final : Lambda<CollisionHook> {
  using Lambda::Lambda;
  void on_collision(const Collision& collision) override { hook(collision); }
};

struct OnEnd final : Lambda<CollisionHook> {
  using Lambda::Lambda;
  void on_collision_end(const Collision& collision) override { hook(collision); }
};

}  // namespace

Behavior& Entity::on_update(UpdateHook hook) { return add_behavior<OnUpdate>(std::move(hook)); }
Behavior& Entity::on_collision_begin(CollisionHook hook) { return add_behavior<OnBegin>(std::move(hook)); }
Behavior& Entity::on_collision(CollisionHook hook) { return add_behavior<OnCollision>(std::move(hook)); }
Behavior& Entity::on_collision_end(CollisionHook hook) { return add_behavior<OnEnd>(std::move(hook)); }

}  // namespace jostle
