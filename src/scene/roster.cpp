#include "scene/roster.hpp"

#include "core/buffer.hpp"

#include <jostle/core/error.hpp>

#include <algorithm>
#include <utility>

namespace jostle::detail {
namespace {

/// Destroys the items one by one, each after it has left the list, as a destructor may add to the list.
void drain(std::vector<Attached>& items) {
  while (!items.empty()) {
    const Attached last = std::move(items.back());
    items.pop_back();
  }
}

}  // namespace

Roster::Roster(World world) : WorldOwner(std::move(world)) {
  SceneBacklog& put_off = backlog();
  // The snapshot's world may have been changed apart from any scene.
  for (std::vector<BodyId>* ids : {&put_off.removed, &put_off.departing}) {
    std::erase_if(*ids, [&](BodyId id) {
      return !this->world().contains(id) || this->world().is_terrain(id) ||
             this->world().type(id) != PhysicsType::kNone;
    });
  }
  destroy_departed();  // It was taken by a collision hook, and that step is over.
  orphans_ = put_off.removed;
  std::ranges::sort(orphans_);
}

bool Roster::is_orphan(BodyId id) const { return std::ranges::binary_search(orphans_, id); }

void Roster::reprieve(BodyId id) {
  if (!is_orphan(id)) return;
  for (std::vector<BodyId>* ids : {&orphans_, &backlog().removed, &backlog().departing}) std::erase(*ids, id);
}

void Roster::reserve_removals(std::size_t count) {
  reserve_more(backlog().removed, count);
  reserve_deactivations(count);
}

std::optional<bool> Roster::take_over_removal(BodyId id) {
  Entity* const entity = find(id);
  if (entity != nullptr) return entity->remove();
  return is_orphan(id) ? std::optional(true) : std::nullopt;
}

bool Roster::take_over_set_type(BodyId id, PhysicsType type) {
  Entity* const entity = find(id);
  if (entity != nullptr) {
    entity->set_type(type);
  } else if (is_orphan(id)) {
    set_body_type(id, type);
    reprieve(id);
  } else {
    return false;
  }
  return true;
}

Entity& Roster::add(Scene& scene, std::string name, FunctionRef<BodyId()> get_body) {
  std::shared_ptr<Entity> entity(new Entity(scene, {}, std::move(name)));
  const std::size_t most_new = index_limit() + 1 - entities_.size();
  reserve_more(entities_, most_new);
  reserve_more(hooks_, most_new);
  const BodyId id = entity->id_ = get_body();
  if (id.index >= entities_.size()) {
    entities_.resize(std::size_t{id.index} + 1);
    hooks_.resize(entities_.size());
  }
  hooks_[id.index] = {};
  reprieve(id);
  ++size_;
  return *(entities_[id.index] = std::move(entity));
}

Entity* Roster::find(BodyId id) const {
  Entity* const entity = id.index < entities_.size() ? entities_[id.index].get() : nullptr;
  return entity != nullptr && entity->id() == id ? entity : nullptr;
}

void Roster::add_hooks(BodyId id, Hooks hooks) {
  hooks_[id.index].update |= hooks.update;
  hooks_[id.index].collision |= hooks.collision;
}

void Roster::list_updated(std::vector<Entity*>& list) const {
  list.clear();
  for (std::size_t i = 0; i < hooks_.size(); ++i) {
    if (hooks_[i].update) list.push_back(entities_[i].get());
  }
}

void Roster::note_removal(Entity& entity) {
  backlog().removed.push_back(entity.id());
  --size_;
}

void Roster::see_off_removed() {
  SceneBacklog& put_off = backlog();
  put_off.departing.insert(put_off.departing.end(), put_off.removed.begin(), put_off.removed.end());
  put_off.removed.clear();
}

void Roster::destroy_departed() {
  drain(discarded_);
  orphans_.clear();
  for (const BodyId id : backlog().departing) {
    if (Entity* const entity = find(id)) {
      drain(entity->behaviors_);
      hooks_[id.index] = {};
      entities_[id.index].reset();
    }
    world().remove(id);
  }
  backlog().departing.clear();
}

void Roster::destroy_behaviors() {
  // NOLINTNEXTLINE(modernize-loop-convert): a destructor may add entities
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    if (entities_[i]) drain(entities_[i]->behaviors_);
  }
  drain(discarded_);
}

SavedRoster Roster::save() const {
  SavedRoster saved{entities_, std::vector<EntityFields>(entities_.size()), hooks_, orphans_, size_};
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    const Entity* const entity = entities_[i].get();
    if (entity == nullptr) continue;
    if (std::ranges::any_of(entity->behaviors_,
                            [](const Attached& one) { return one.behavior && !one.can_be_saved; })) {
      throw Error("entity \"" + entity->name_ +
                  "\" has a behaviour with members that a rollback would miss: derive it from a "
                  "CopiedBehavior of its own type, or "
                  "override save_for_rollback");
    }
    saved.fields[i] = {entity->name_, entity->behaviors_, entity->type_when_active_, entity->active_,
                       entity->removed_};
  }
  return saved;
}

void Roster::exchange_with(SavedRoster& saved) {
  for (const std::shared_ptr<Entity>& entity : entities_) {
    if (!entity) continue;
    entity->active_ = false;  // A later save may keep it alive, and it must then read as gone.
    entity->removed_ = true;
  }
  entities_.swap(saved.entities);
  hooks_.swap(saved.hooks);
  orphans_.swap(saved.orphans);
  size_ = saved.size;
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    Entity* const entity = entities_[i].get();
    if (entity == nullptr) continue;
    EntityFields& fields = saved.fields[i];
    entity->name_.swap(fields.name);
    entity->behaviors_.swap(fields.behaviors);
    entity->type_when_active_ = fields.type_when_active;
    entity->active_ = fields.active;
    entity->removed_ = fields.removed;
  }
}

}  // namespace jostle::detail
