#include "arrays.hpp"
#include "threads.hpp"

#include <unordered_map>

namespace jostle::python {
namespace {

/// Makes an entry for `map` ahead of time, with room for it there, so that inserting it cannot fail.
template <class Map>
typename Map::node_type spare_entry(Map& map) {
  constexpr std::uint64_t kUnusedKey =
      ~std::uint64_t{0};  // No id has this index, and no count gets this far.
  return map.extract(map.try_emplace(kUnusedKey).first);
}

using Entities = std::unordered_map<std::uint64_t, Entity*>;  // By the bits of their ids.
using Hooks = std::unordered_map<std::uint64_t, Behavior*>;   // By their keys.

/// The save keeps alive what the two tables point to.
struct PythonSceneSave {
  SceneSave scene;
  Entities entities;
  Hooks hooks;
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
  void set_scene(std::shared_ptr<Scene> scene) { scene_ = std::move(scene); }

  /// Whether the entity exists, which it does after its removal too, until its body leaves the world.
  [[nodiscard]] bool has(BodyId id) const {
    return entities_.contains(id.bits()) && scene_->world().contains(id);
  }

  [[nodiscard]] Entity& entity(BodyId id) const {
    if (!has(id)) throw Error("entity " + std::to_string(id.bits()) + " has been removed");
    // This throws if a step has failed, which may have destroyed an entity and left its body.
    static_cast<void>(scene_->world().stats());
    return *entities_.at(id.bits());
  }

  /// Lists the entity that `make_entity()` adds to the scene.
  BodyId enlist(FunctionRef<Entity&()> make_entity) {
    auto entry = spare_entry(entities_);
    Entity& added = make_entity();
    entry.key() = added.id().bits();
    entry.mapped() = &added;
    entities_.insert(std::move(entry));
    return added.id();
  }

  void attach(BodyId id, const std::string& hook, std::uint64_t key) {
    auto entry = spare_entry(hooks_);
    entry.key() = key;
    entry.mapped() = &add_hook(entity(id), hook, key);
    hooks_.insert(std::move(entry));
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

  [[nodiscard]] PythonSceneSave save() const { return {scene_->save(), entities_, hooks_}; }

  void rollback(PythonSceneSave save) {
    scene_->rollback(save.scene);
    entities_.swap(save.entities);
    hooks_.swap(save.hooks);
  }

  /// The entities that have been destroyed since the last call.
  nb::list take_departed() {
    if (entities_.size() == scene_->size()) return {};
    std::vector<BodyId> departed;
    for (const auto& [bits, unused] : entities_) {
      if (const BodyId id = BodyId::from_bits(bits); !scene_->world().contains(id)) departed.push_back(id);
    }
    nb::list ids = to_list(departed);
    for (const BodyId id : departed) entities_.erase(id.bits());
    return ids;
  }

 private:
  /// Puts back the outer function, as a hook may try to run the scene again.
  struct Dispatching {
    ~Dispatching() { current = outer; }

    nb::handle& current;
    nb::handle outer;
  };

  Behavior& add_hook(Entity& owner, const std::string& hook, std::uint64_t key) {
    if (hook == "on_update")
      return owner.on_update([this, key](Entity& /*self*/, double dt) { call(key, dt); });
    const auto on_collision = [this, key](const Collision& collision) { call(key, collision.event); };
    if (hook == "on_collision_begin") return owner.on_collision_begin(on_collision);
    if (hook == "on_collision_end") return owner.on_collision_end(on_collision);
    return owner.on_collision(on_collision);
  }

  template <class Argument>
  void call(std::uint64_t key, const Argument& argument) const {
    const HeldGil gil;
    dispatch_(key, argument);
  }

  Entities entities_;  // Ask `has` before using one.
  Hooks hooks_;
  nb::handle dispatch_;
  std::shared_ptr<Scene> scene_;
};

/// The scenes share in it, as it owns them. The Python side stops using one that it removes.
struct PythonSceneManager {
  std::shared_ptr<SceneManager> scenes = std::make_shared<SceneManager>();
};

SceneConfig scene_config(WorldConfig world, double time_step, int max_steps,
                         const NavigatorConfig& navigation) {
  world.executor = make_fork_safe_executor(world.threads);
  return {std::move(world), time_step, max_steps, navigation};
}

BodyId id_of(const Entity* entity) { return entity != nullptr ? entity->id() : BodyId{}; }

void bind_entities(nb::class_<PythonScene>& type) {
  using Self = PythonScene&;
  type.def("add",
           [](Self self, const std::string& name, const BodyDef& def) {
             return self.enlist([&]() -> Entity& { return self.scene().add(name, def); });
           })
      .def("adopt",
           [](Self self, const std::string& name, BodyId id) {
             return self.enlist([&]() -> Entity& { return self.scene().adopt(name, id); });
           })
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
             const NavigatorConfig& navigation, nb::handle snapshot) {
            const SceneConfig config = scene_config(world, time_step, max_steps, navigation);
            auto wrapper = std::make_unique<PythonScene>(nullptr);
            Scene& added = snapshot.is_none()
                               ? self.scenes->add(name, config)
                               : self.scenes->add(name, config, Buffer(snapshot).as<const std::byte>());
            wrapper->set_scene({self.scenes, &added});
            return wrapper.release();
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
          nb::rv_policy::take_ownership)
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
  const nb::class_<PythonSceneSave> save(module, "SceneSave");
  nb::class_<PythonScene> type(module, "Scene");
  type.def(
          "__init__",
          [](PythonScene* place, const WorldConfig& world, double time_step, int max_steps,
             const NavigatorConfig& navigation, nb::handle snapshot) {
            const SceneConfig config = scene_config(world, time_step, max_steps, navigation);
            new (place) PythonScene(
                snapshot.is_none() ? std::make_shared<Scene>(config)
                                   : std::make_shared<Scene>(config, Buffer(snapshot).as<const std::byte>()));
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def(
          "world", [](Self self) { return &self.scene().world(); }, nb::rv_policy::reference_internal)
      .def(
          "navigator", [](Self self) { return &self.scene().navigator(); }, nb::rv_policy::reference_internal)
      .def("update",
           [](Self self, double elapsed, nb::handle dispatch) {
             return self.run(dispatch, [&] { return self.scene().update(elapsed); });
           })
      .def("step", [](Self self, nb::handle dispatch) { self.run(dispatch, [&] { self.scene().step(); }); })
      .def("save", &PythonScene::save)
      .def("rollback", &PythonScene::rollback)
      .def("interpolation", [](Self self) { return self.scene().interpolation(); })
      .def("time_step", [](Self self) { return self.scene().time_step(); })
      .def("steps", [](Self self) { return self.scene().steps(); })
      .def("dropped_time", [](Self self) { return self.scene().dropped_time(); });
  bind_entities(type);
  bind_manager(module);
}

}  // namespace jostle::python
