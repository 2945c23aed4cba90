#include "arrays.hpp"
#include "scene/scene_state.hpp"
#include "threads.hpp"

#include <unordered_map>

namespace jostle::python {
namespace {

/// A scene whose entities are named by ids, and whose hooks by numbers. It holds no Python object between
/// calls, so the collector sees every cycle, and no Python object points into it, so none can dangle.
class PythonScene {
 public:
  explicit PythonScene(const SceneConfig& config) : scene_(config) {}

  [[nodiscard]] Scene& scene() { return scene_; }
  [[nodiscard]] detail::SceneState& state() { return detail::SceneState::of(scene_); }
  [[nodiscard]] bool has(BodyId id) const { return entities_.contains(id.bits()); }

  [[nodiscard]] Entity& entity(BodyId id) const {
    if (!has(id)) throw Error("entity " + std::to_string(id.bits()) + " has been removed");
    return *entities_.at(id.bits());
  }

  BodyId add(const std::string& name, const BodyDef& def) {
    Entity& added = scene_.add(name, def);
    added.add_behavior<Registration>(*this, added);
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

  /// Runs one step, or those that `elapsed` makes due. Hooks become calls of `dispatch(key, argument)`.
  void run(std::optional<double> elapsed, nb::handle dispatch) {
    // Each hook must win the GIL back, which is slow beside a busy thread. So it is released only if the step
    // is long for the number of hooks.
    constexpr std::size_t kBodiesOfLongStep = 2048;
    if (!state().running) dispatch_ = dispatch;
    std::optional<ReleasedGil> released;
    if (scene_.world().size() >= kBodiesOfLongStep * (1 + hooks_.size())) released.emplace();
    if (elapsed) {
      scene_.update(*elapsed);
    } else {
      scene_.step();
    }
  }

  /// The entities that have been destroyed since the last call.
  nb::list take_departed() { return to_list(std::exchange(departed_, {})); }

 private:
  /// Lists an entity for as long as it exists.
  class Registration final : public Behavior {
   public:
    Registration(PythonScene& owner, Entity& entity) : owner_(owner), id_(entity.id()) {
      owner.entities_[id_.bits()] = &entity;
    }
    ~Registration() override {
      owner_.entities_.erase(id_.bits());
      owner_.departed_.push_back(id_);
    }

   private:
    PythonScene& owner_;
    BodyId id_;
  };

  template <class Argument>
  void call(std::uint64_t key, const Argument& argument) const {
    const HeldGil gil;
    dispatch_(key, argument);
  }

  std::unordered_map<std::uint64_t, Entity*> entities_;
  std::unordered_map<std::uint64_t, Behavior*> hooks_;
  std::vector<BodyId> departed_;
  nb::handle dispatch_;
  Scene scene_;  // Last, as its entities write to the others when they go.
};

void bind_entities(nb::class_<PythonScene>& type) {
  type.def("add", &PythonScene::add)
      .def("attach", &PythonScene::attach)
      .def("detach", &PythonScene::detach)
      .def("take_departed", &PythonScene::take_departed)
      .def("size", [](PythonScene& self) { return self.scene().size(); })
      .def("type", [](PythonScene& self, BodyId id) { return self.entity(id).type(); })
      .def("set_type", [](PythonScene& self, BodyId id, PhysicsType to) { self.entity(id).set_type(to); })
      .def("active", [](PythonScene& self, BodyId id) { return self.has(id) && self.entity(id).is_active(); })
      .def("set_active",
           [](PythonScene& self, BodyId id, bool active) { self.entity(id).set_active(active); })
      .def("remove", [](PythonScene& self, BodyId id) { return self.has(id) && self.entity(id).remove(); })
      .def("removed", [](PythonScene& self, BodyId id) { return self.scene().find(id) == nullptr; })
      .def("collisions", [](PythonScene& self, BodyId id) {
        nb::list events;
        if (!self.has(id)) return events;
        for (const Collision& collision : self.entity(id).collisions()) events.append(collision.event);
        return events;
      });
}

}  // namespace

void bind_scene(nb::module_& module) {
  nb::class_<PythonScene> type(module, "Scene");
  type.def("__init__",
           [](PythonScene* place, WorldConfig world, double step, int max_steps) {
             world.executor = make_fork_safe_executor(world.threads);
             new (place) PythonScene({world, step, max_steps});
           })
      .def(
          "world", [](PythonScene& self) { return &self.scene().world(); }, nb::rv_policy::reference_internal)
      .def("run", &PythonScene::run, nb::arg().none(), nb::arg())
      .def("interrupt", [](PythonScene& self) { self.state().interrupt(); })
      .def("running", [](PythonScene& self) { return self.state().running; })
      .def("interpolation", [](PythonScene& self) { return self.scene().interpolation(); })
      .def("step_duration", [](PythonScene& self) { return self.scene().time_step(); })
      .def("steps", [](PythonScene& self) { return self.scene().steps(); })
      .def("dropped_time", [](PythonScene& self) { return self.scene().dropped_time(); });
  bind_entities(type);
}

}  // namespace jostle::python
