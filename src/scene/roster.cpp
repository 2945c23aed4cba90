#include "scene/roster.hpp"

#include "core/buffer.hpp"

#include <utility>

namespace jostle::detail {
namespace {

/// Destroys the items one by one, each after it has left the list, as a destructor may add to the list.
template <class Item>
void drain(std::vector<std::unique_ptr<Item>>& items) {
  while (!items.empty()) {
    const std::unique_ptr<Item> last = std::move(items.back());
    items.pop_back();
  }
}

}  // namespace

void Roster::reserve_removals(std::size_t count) {
  reserve_more(removed_, count);
  reserve_deactivations(count);
}

std::optional<bool> Roster::take_over_removal(BodyId id) {
  Entity* const entity = find(id);
  return entity != nullptr ? std::optional(entity->remove()) : std::nullopt;
}

bool Roster::take_over_set_type(BodyId id, PhysicsType type) {
  Entity* const entity = find(id);
  if (entity != nullptr) entity->set_type(type);
  return entity != nullptr;
}

Entity& Roster::add(Scene& scene, std::string name, FunctionRef<BodyId()> get_body) {
  std::unique_ptr<Entity> entity(new Entity(scene, {}, std::move(name)));
  const std::size_t most_new = index_limit() + 1 - entities_.size();
  reserve_more(entities_, most_new);
  reserve_more(hooks_, most_new);
  const BodyId id = entity->id_ = get_body();
  if (id.index >= entities_.size()) {
    entities_.resize(std::size_t{id.index} + 1);
    hooks_.resize(entities_.size());
  }
  hooks_[id.index] = {};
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
  removed_.push_back(entity.id());
  --size_;
}

void Roster::see_off_removed() {
  departing_.insert(departing_.end(), removed_.begin(), removed_.end());
  removed_.clear();
}

void Roster::destroy_departed() {
  drain(discarded_);
  for (const BodyId id : departing_) {
    drain(entities_[id.index]->behaviors_);
    hooks_[id.index] = {};
    entities_[id.index].reset();
    world().remove(id);
  }
  departing_.clear();
}

void Roster::destroy_behaviors() {
  // NOLINTNEXTLINE(modernize-loop-convert): a destructor may add entities
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    if (entities_[i]) drain(entities_[i]->behaviors_);
  }
  drain(discarded_);
}

}  // namespace jostle::detail
