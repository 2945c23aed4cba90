#include <jostle/core/error.hpp>
#include <jostle/scene/entity.hpp>

#include "scene/scene_state.hpp"
#include "world/bodies/checks.hpp"

#include <algorithm>

namespace jostle {

using detail::SceneState;

bool Collision::is_with(std::string_view name) const { return dst != nullptr && dst->name() == name; }

Shape Entity::shape() const { return scene_->world().shape(id_); }
Vec2 Entity::position() const { return scene_->world().position(id_); }
Vec2 Entity::velocity() const { return scene_->world().velocity(id_); }
double Entity::angle() const { return scene_->world().angle(id_); }
double Entity::angular_velocity() const { return scene_->world().angular_velocity(id_); }
PhysicsType Entity::type() const { return active_ ? scene_->world().type(id_) : type_when_active_; }

void Entity::set_shape(const Shape& shape) { scene_->world().set_shape(id_, shape); }
void Entity::set_position(Vec2 position) { scene_->world().set_position(id_, position); }
void Entity::set_velocity(Vec2 velocity) { scene_->world().set_velocity(id_, velocity); }
void Entity::set_angle(double angle) { scene_->world().set_angle(id_, angle); }
void Entity::set_angular_velocity(double angular_velocity) {
  scene_->world().set_angular_velocity(id_, angular_velocity);
}

void Entity::set_type(PhysicsType type) {
  detail::check_type(type);
  if (active_) SceneState::of(*scene_).roster.set_body_type(id_, type);
  type_when_active_ = type;
}

void Entity::steer(Vec2 desired, double max_acceleration, double dt) {
  scene_->world().steer(id_, desired, max_acceleration, dt);
}

MoveResult Entity::move_and_slide(Vec2 displacement, const MoveOptions& options) {
  return scene_->world().move_and_slide(id_, displacement, options);
}
MoveResult Entity::preview_move(Vec2 displacement, const MoveOptions& options) const {
  return scene_->world().preview_move(id_, displacement, options);
}
Footing Entity::footing() const { return scene_->world().footing(id_); }
bool Entity::try_resize(const Shape& shape, Side anchor) {
  return scene_->world().try_resize(id_, shape, anchor);
}

void Entity::set_active(bool active) {
  if (active == active_) return;
  if (removed_) throw Error("entity \"" + name_ + "\" has been removed, so it cannot be activated");
  type_when_active_ = type();
  SceneState::of(*scene_).roster.set_body_type(id_, active ? type_when_active_ : PhysicsType::kNone);
  active_ = active;
}

bool Entity::remove() {
  if (removed_) return false;
  SceneState::of(*scene_).roster.reserve_removals(1);
  set_active(false);
  removed_ = true;
  SceneState::of(*scene_).roster.note_removal(*this);
  return true;
}

std::vector<Collision> Entity::collisions() const {
  std::vector<Collision> list;
  if (!active_) return list;
  const detail::Roster& roster = SceneState::of(*scene_).roster;
  for (const CollisionEvent& event : scene_->world().contacts_of(id_)) {
    Entity* const other = roster.find(event.dst);
    if (other == nullptr || other->is_active())
      list.push_back(detail::make_collision(roster.find(id_), other, event));
  }
  return list;
}

Behavior& Entity::attach(detail::Attached behavior, detail::Hooks hooks) {
  behaviors_.push_back(std::move(behavior));
  SceneState::of(*scene_).roster.add_hooks(id_, hooks);
  return *behaviors_.back().behavior;
}

bool Entity::remove_behavior(const Behavior& behavior) {
  const auto place = std::ranges::find(behaviors_, &behavior,
                                       [](const detail::Attached& owner) { return owner.behavior.get(); });
  if (place == behaviors_.end()) return false;
  SceneState::of(*scene_).roster.discard(std::move(*place));
  // While a hook runs, the list is being walked, and the gap must wait.
  if (!SceneState::of(*scene_).running) behaviors_.erase(place);
  return true;
}

}  // namespace jostle
