#include <jostle/core/error.hpp>
#include <jostle/scene/scene.hpp>

#include "scene/scene_state.hpp"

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

void run_step(detail::SceneState& state) {
  state.dispatcher.update(state.clock.step());
  // Taken now, so that it cannot surface in a later step if the world's step throws too.
  const std::exception_ptr update_failure = state.dispatcher.take_failure();
  state.roster.see_off_removed();
  state.world.step(state.clock.step());
  ++state.steps;
  state.dispatcher.deliver(state.world.events());
  const std::exception_ptr collision_failure = state.dispatcher.take_failure();
  state.roster.destroy_departed();
  if (update_failure) std::rethrow_exception(update_failure);
  if (collision_failure) std::rethrow_exception(collision_failure);
}

}  // namespace

Scene::Scene(const SceneConfig& config) : state_(std::make_unique<detail::SceneState>(config)) {}

Scene::~Scene() { state_->roster.destroy_behaviors(); }

Entity& Scene::add(std::string name, const BodyDef& def) {
  return state_->roster.add(*this, std::move(name), def);
}

Entity* Scene::find(BodyId id) const {
  Entity* const entity = state_->roster.find(id);
  return entity != nullptr && !entity->removed() ? entity : nullptr;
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
World& Scene::world() { return state_->world; }
const World& Scene::world() const { return state_->world; }

double Scene::update(double elapsed) {
  const Running running(state_->running, "Scene::update");
  state_->clock.advance(elapsed);
  while (state_->clock.take_step()) run_step(*state_);
  return interpolation();
}

void Scene::step() {
  const Running running(state_->running, "Scene::step");
  run_step(*state_);
}

void Scene::interrupt() { state_->clock.forget_due_steps(); }
bool Scene::running() const { return state_->running; }
double Scene::interpolation() const { return state_->clock.fraction(); }
double Scene::step_duration() const { return state_->clock.step(); }
std::uint64_t Scene::steps() const { return state_->steps; }
double Scene::dropped_time() const { return state_->clock.dropped_time(); }
StepStats Scene::stats() const { return state_->world.stats(); }

}  // namespace jostle
