#pragma once

#include <jostle/scene/entity.hpp>
#include <jostle/steering/navigator.hpp>
#include <jostle/world/world.hpp>

#include <any>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace jostle::detail {

/// What can change about an entity, apart from its body.
struct EntityFields {
  std::string name;
  std::vector<Attached> behaviors;
  PhysicsType type_when_active = PhysicsType::kNone;
  bool active = true;
  bool removed = false;
};

/// A scene's entities as they were, by the index of their ids. It shares in owning the entities and their
/// behaviours, so that a rollback brings back the same objects at the same addresses.
struct SavedRoster {
  std::vector<std::shared_ptr<Entity>> entities;
  std::vector<EntityFields> fields;
  std::vector<Hooks> hooks;
  std::vector<BodyId> orphans;
  std::size_t size = 0;
};

struct SavedBehavior {
  Behavior* behavior = nullptr;
  std::any state;
};

struct SavedScene {
  const Scene* scene = nullptr;  ///< Null once that has been destroyed.
  WorldSave world;
  SavedRoster roster;
  std::vector<SavedBehavior> behaviors;  ///< Those that have a state.
  std::uint64_t steps = 0;
  NavigatorSave navigation;
};

}  // namespace jostle::detail
