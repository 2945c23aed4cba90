#include <jostle/core/error.hpp>
#include <jostle/scene/scene.hpp>

#include "scene/scene_state.hpp"
#include "world/bodies/checks.hpp"

#include <exception>
#include <utility>

namespace jostle {
namespace {

/// Marks a scene as running for as long as it lives.
class Running {
 public:
  Running(bool& flag, const std::string& caller) : flag_(flag) {
    if (flag) throw Error(caller + " was called from one of the scene's own hooks");
    flag = true;
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() { flag_ = false; }

 private:
  bool& flag_;
};

/// Runs some of the scene's own work in a step. Hooks' exceptions do not come this far, so one that does has
/// left the step half done, just as if the world's own step had failed.
template <class Work>
void as_part_of_step(detail::SceneState& state, const Work& work) {
  try {
    work();
  } catch (...) {
    state.roster.mark_failed();
    throw;
  }
}

void run_step(detail::SceneState& state) {
  static_cast<void>(state.roster.world().stats());  // It throws if an earlier step has failed.
  as_part_of_step(state, [&] { state.dispatcher.update(state.clock.step()); });
  // Taken now, so that it cannot surface in a later step if the world's step throws too.
  const std::exception_ptr update_failure = state.dispatcher.take_failure();
  as_part_of_step(state, [&] {
    state.navigation.steer(state.clock.step());
    state.roster.see_off_removed();
  });
  state.roster.step_world(state.clock.step());
  ++state.steps;
  as_part_of_step(state, [&] {
    state.dispatcher.deliver(state.roster.world().events());
    state.roster.destroy_departed();
  });
  const std::exception_ptr collision_failure = state.dispatcher.take_failure();
  if (update_failure) std::rethrow_exception(update_failure);
  if (collision_failure) std::rethrow_exception(collision_failure);
}

std::vector<detail::SavedBehavior> save_behaviors(const detail::SavedRoster& roster) {
  std::vector<detail::SavedBehavior> saved;
  for (const detail::EntityFields& entity : roster.fields) {
    for (const detail::Attached& one : entity.behaviors) {
      std::any state = one.behavior ? one.behavior->save_for_rollback() : std::any();
      if (state.has_value()) saved.push_back({one.behavior.get(), std::move(state)});
    }
  }
  return saved;
}

World restored(const WorldConfig& config, std::span<const std::byte> snapshot) {
  World world({.index = config.index, .threads = config.threads, .executor = config.executor});
  world.restore(snapshot);
  return world;
}

}  // namespace

Scene::Scene(const SceneConfig& config)
    : state_(std::make_unique<detail::SceneState>(config, World(config.world))) {}

Scene::Scene(const SceneConfig& config, std::span<const std::byte> snapshot)
    : state_(std::make_unique<detail::SceneState>(config, restored(config.world, snapshot))) {}

Scene::~Scene() {
  for (const std::weak_ptr<detail::SavedScene>& save : std::exchange(state_->saves, {})) {
    if (const std::shared_ptr<detail::SavedScene> saved = save.lock()) std::exchange(*saved, {});
  }
  state_->roster.destroy_behaviors();
}

Entity& Scene::add(std::string name, const BodyDef& def) {
  return state_->roster.add(*this, std::move(name), [&] { return world().add(def); });
}

Entity& Scene::adopt(std::string name, BodyId id) {
  if (world().is_terrain(id)) detail::reject_id("id", id, "name a body, not terrain");
  if (state_->roster.find(id) != nullptr) detail::reject_id("id", id, "name a body that has no entity");
  return state_->roster.add(*this, std::move(name), [id] { return id; });
}

Entity* Scene::find(BodyId id) const {
  Entity* const entity = state_->roster.find(id);
  return entity != nullptr && !entity->is_removed() ? entity : nullptr;
}

Entity* Scene::find(std::string_view name) const {
  Entity* found = nullptr;
  state_->roster.for_each([&](Entity& entity) {
    if (entity.name() == name) found = &entity;
    return found == nullptr;
  });
  return found;
}

std::vector<Entity*> Scene::entities() const {
  std::vector<Entity*> list;
  list.reserve(size());
  state_->roster.for_each([&](Entity& entity) {
    list.push_back(&entity);
    return true;
  });
  return list;
}

std::size_t Scene::size() const { return state_->roster.size(); }
World& Scene::world() { return state_->roster.world(); }
const World& Scene::world() const { return state_->roster.world(); }
Navigator& Scene::navigator() { return state_->navigation.navigator(); }

double Scene::update(double elapsed) {
  const Running running(state_->running, "Scene::update");
  static_cast<void>(stats());  // It throws if an earlier step has failed.
  state_->clock.advance(elapsed);
  while (state_->clock.take_step()) run_step(*state_);
  return interpolation();
}

void Scene::step() {
  const Running running(state_->running, "Scene::step");
  run_step(*state_);
}

SceneSave Scene::save() {
  const Running running(state_->running, "Scene::save");
  const auto saved = std::make_shared<detail::SavedScene>(
      detail::SavedScene{this, {}, state_->roster.save(), {}, state_->steps, {}});
  saved->behaviors = save_behaviors(saved->roster);
  saved->navigation = state_->navigation.save();
  // Dropped saves are weeded out only when the list is full, so that keeping many costs no more than keeping
  // few.
  auto& saves = state_->saves;
  if (saves.size() == saves.capacity()) {
    std::erase_if(saves, [](const auto& one) { return one.expired(); });
    saves.reserve(2 * saves.size() + 1);
  }
  saved->world = world().save();  // Nothing can fail after this.
  saves.push_back(saved);
  SceneSave save;
  save.saved_ = saved;
  return save;
}

void Scene::rollback(const SceneSave& save) {
  const Running running(state_->running, "Scene::rollback");
  const std::shared_ptr<const detail::SavedScene> saved = save.saved_;  // A behaviour may own `save`.
  if (!saved || saved->scene != this)
    detail::reject("save", saved ? "of another scene" : "empty", "come from this scene");
  detail::SavedRoster roster = saved->roster;
  state_->navigation.rollback(saved->navigation, [&] { state_->roster.rollback_world(saved->world); });
  state_->roster.exchange_with(roster);
  state_->steps = saved->steps;
  // A behaviour that cannot take its state back leaves the scene between two times.
  as_part_of_step(*state_, [&] {
    for (const auto& [behavior, state] : saved->behaviors) behavior->roll_back_to(state);
  });
}

double Scene::interpolation() const { return state_->clock.fraction(); }
double Scene::time_step() const { return state_->clock.step(); }
std::uint64_t Scene::steps() const { return state_->steps; }
double Scene::dropped_time() const { return state_->clock.dropped_time(); }
StepStats Scene::stats() const { return state_->roster.world().stats(); }

}  // namespace jostle
