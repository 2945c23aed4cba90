#include "arrays.hpp"
#include "threads.hpp"

#include <unordered_map>

namespace jostle::python {
namespace {

/// Which entities exist, those that have been removed but not yet destroyed included.
struct Census {
  std::unordered_map<std::uint64_t, Entity*> entities;
  std::vector<BodyId> departed;
};

/// Lists an entity for as long as it exists, which in a manager may be longer than its `PythonScene`.
class Registration final : public Behavior {
 public:
  Registration(std::shared_ptr<Census> census, Entity& entity)
      : census_(std::move(census)), id_(entity.id()) {
    census_->entities[id_.bits()] = &entity;
  }
  ~Registration() override {
    census_->entities.erase(id_.bits());
    census_->departed.push_back(id_);
  }

 private:
  std::shared_ptr<Census> census_;
  BodyId id_;
};

/// A scene whose entities are named by ids, and whose hooks by numbers. It holds no Python object between
/// calls, so the collector sees every cycle, and no Python object points into it, so none can dangle.
class PythonScene {
 public:
  explicit PythonScene(std::shared_ptr<Scene> scene) : scene_(std::move(scene)) {}
  PythonScene(const PythonScene&) = delete;
  PythonScene& operator=(const PythonScene&) = delete;
  ~PythonScene() = default;

  [[nodiscard]] Scene& scene() const { return *scene_; }
  [[nodiscard]] bool has(BodyId id) const { return census_->entities.contains(id.bits()); }

  [[nodiscard]] Entity& entity(BodyId id) const {
    if (!has(id)) throw Error("entity " + std::to_string(id.bits()) + " has been removed");
    return *census_->entities.at(id.bits());
  }

  BodyId enlist(Entity& added) {
    added.add_behavior<Registration>(census_, added);
    return added.id();
  }

  void attach(BodyId id, const std::string& hook, std::uint64_t key) {
    Entity& owner = entity(id);
    const auto on_collision = [this, key](const Collision& collision) { call(key, collision.event); };
    if (hook == "on_update") {
      hooks_[key] = &owner.on_update([this, key](Entity& /*self*/, double dt) { call(key, dt); });
    } else if (hook == "on_collision_begin") {
      hooks_[key] = &owner.on_collision_begin(on_collision);
    } else if (hook == "on_collision_end") {
      hooks_[key] = &owner.on_collision_end(on_collision);
    } else {
      hooks_[key] = &owner.on_collision(on_collision);
    }
  }

  void detach(BodyId id, std::uint64_t key) {
    const auto hook = hooks_.extract(key);
    if (hook && has(id)) entity(id).remove_behavior(*hook.mapped());
  }

  /// Does work that steps the scene. Hooks become calls of `dispatch(key, argument)`.
  template <class Work>
  auto run(nb::handle dispatch, const Work& work) {
    // Each hook must win the GIL back, which is slow beside a busy thread. So it is released only if the step
    // is long for the number of hooks.
    constexpr std::size_t kBodiesOfLongStep = 2048;
    const Dispatching dispatching{dispatch_, std::exchange(dispatch_, dispatch)};
    std::optional<ReleasedGil> released;
    if (scene_->world().size() >= kBodiesOfLongStep * (1 + hooks_.size())) released.emplace();
    return work();
  }

  /// The entities that have been destroyed since the last call.
  nb::list take_departed() { return to_list(std::exchange(census_->departed, {})); }

 private:
  /// Puts back the outer function, as a hook may try to run the scene again.
  struct Dispatching {
    ~Dispatching() { current = outer; }

    nb::handle& current;
    nb::handle outer;
  };

  template <class Argument>
  void call(std::uint64_t key, const Argument& argument) const {
    const HeldGil gil;
    dispatch_(key, argument);
  }

  std::shared_ptr<Census> census_ = std::make_shared<Census>();
  std::unordered_map<std::uint64_t, Behavior*> hooks_;
  nb::handle dispatch_;
  std::shared_ptr<Scene> scene_;
};

/// The scenes share in it, as it owns them. The Python side stops using one that it removes.
struct PythonSceneManager {
  std::shared_ptr<SceneManager> scenes = std::make_shared<SceneManager>();
};

SceneConfig scene_config(WorldConfig world, double time_step, int max_steps) {
  world.executor = make_fork_safe_executor(world.threads);
  return {std::move(world), time_step, max_steps};
}

BodyId id_of(const Entity* entity) { return entity != nullptr ? entity->id() : BodyId{}; }

void bind_entities(nb::class_<PythonScene>& type) {
  using Self = PythonScene&;
  type.def("add", [](Self self, const std::string& name,
                     const BodyDef& def) { return self.enlist(self.scene().add(name, def)); })
      .def("adopt", [](Self self, const std::string& name,
                       BodyId id) { return self.enlist(self.scene().adopt(name, id)); })
      .def("find_name", [](Self self, const std::string& name) { return id_of(self.scene().find(name)); })
      .def("find_id", [](Self self, BodyId id) { return id_of(self.scene().find(id)); })
      .def("entities",
           [](Self self) {
             nb::list ids;
             for (const Entity* entity : self.scene().entities()) ids.append(entity->id());
             return ids;
           })
      .def("attach", &PythonScene::attach)
      .def("detach", &PythonScene::detach)
      .def("take_departed", &PythonScene::take_departed)
      .def("size", [](Self self) { return self.scene().size(); })
      .def("set_name", [](Self self, BodyId id, const std::string& name) { self.entity(id).set_name(name); })
      .def("type", [](Self self, BodyId id) { return self.entity(id).type(); })
      .def("is_active", [](Self self, BodyId id) { return self.entity(id).is_active(); })
      .def("set_active", [](Self self, BodyId id, bool active) { self.entity(id).set_active(active); })
      .def("collisions", [](Self self, BodyId id) {
        nb::list events;
        if (!self.has(id)) return events;
        for (const Collision& collision : self.entity(id).collisions()) events.append(collision.event);
        return events;
      });
}

void bind_manager(nb::module_& module) {
  using Self = PythonSceneManager&;
  nb::class_<PythonSceneManager>(module, "SceneManager")
      .def(nb::init<>())
      .def(
          "add",
          [](Self self, const std::string& name, const WorldConfig& world, double time_step, int max_steps,
             nb::handle snapshot) {
            const SceneConfig config = scene_config(world, time_step, max_steps);
            Scene& added = snapshot.is_none()
                               ? self.scenes->add(name, config)
                               : self.scenes->add(name, config, Buffer(snapshot).as<const std::byte>());
            return new PythonScene({self.scenes, &added});
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::rv_policy::take_ownership)
      .def("remove", [](Self self, const std::string& name) { return self.scenes->remove(name); })
      .def("switch_to", [](Self self, const std::string& name) { self.scenes->switch_to(name); })
      .def("current_name", [](Self self) { return self.scenes->current_name(); })
      .def("update", [](Self self, PythonScene& current, double elapsed, nb::handle dispatch) {
        return current.run(dispatch, [&] { return self.scenes->update(elapsed); });
      });
}

}  // namespace

void bind_scene(nb::module_& module) {
  using Self = PythonScene&;
  nb::class_<PythonScene> type(module, "Scene");
  type.def(
          "__init__",
          [](PythonScene* place, const WorldConfig& world, double time_step, int max_steps,
             nb::handle snapshot) {
            const SceneConfig config = scene_config(world, time_step, max_steps);
            new (place) PythonScene(
                snapshot.is_none() ? std::make_shared<Scene>(config)
                                   : std::make_shared<Scene>(config, Buffer(snapshot).as<const std::byte>()));
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def(
          "world", [](Self self) { return &self.scene().world(); }, nb::rv_policy::reference_internal)
      .def("update",
           [](Self self, double elapsed, nb::handle dispatch) {
             return self.run(dispatch, [&] { return self.scene().update(elapsed); });
           })
      .def("step", [](Self self, nb::handle dispatch) { self.run(dispatch, [&] { self.scene().step(); }); })
      .def("interpolation", [](Self self) { return self.scene().interpolation(); })
      .def("time_step", [](Self self) { return self.scene().time_step(); })
      .def("steps", [](Self self) { return self.scene().steps(); })
      .def("dropped_time", [](Self self) { return self.scene().dropped_time(); });
  bind_entities(type);
  bind_manager(module);
}

}  // namespace jostle::python
