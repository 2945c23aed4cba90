#pragma once

#include <jostle/scene/scene.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace jostle {

using Lines = std::vector<std::string>;

/// Writes each collision hook into a shared log, as "a begin b".
class Recorder final : public Behavior {
 public:
  explicit Recorder(Lines& log) : log_(log) {}

  void on_collision_begin(const Collision& collision) override { write(" begin ", collision); }
  void on_collision(const Collision& collision) override { write(" touch ", collision); }
  void on_collision_end(const Collision& collision) override { write(" end ", collision); }

 private:
  void write(const char* hook, const Collision& collision) {
    log_.push_back(collision.src->name() + hook +
                   (collision.dst != nullptr ? collision.dst->name() : "terrain"));
  }

  Lines& log_;
};

/// A scene in which layer 0 only reports, so that discs stay where they are put.
struct Stage {
  Stage() { scene.world().set_rule(0, 0, {.solid = false}); }

  /// A recorded disc of radius 1 on the x axis.
  Entity& disc(std::string name, double x) {
    Entity& entity = scene.add(std::move(name), {.shape = Circle{1}, .position = {x, 0}});
    entity.add_behavior<Recorder>(log);
    return entity;
  }

  /// What has been logged since the last call, sorted.
  Lines take_log() {
    std::ranges::sort(log);
    return std::exchange(log, {});
  }

  Lines step() {
    scene.step();
    return take_log();
  }

  Lines log;
  Scene scene;
};

/// Sets a flag when it is destroyed.
class Sentinel final : public Behavior {
 public:
  explicit Sentinel(bool& destroyed) : destroyed_(destroyed) {}
  ~Sentinel() override { destroyed_ = true; }

 private:
  bool& destroyed_;
};

}  // namespace jostle
