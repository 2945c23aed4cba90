#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "harness/figures.hpp"
#include "harness/options.hpp"
#include "workloads/crowd.hpp"
#include "workloads/discs.hpp"
#include "workloads/rigid_quality.hpp"

#include <memory>
#include <span>
#include <vector>

// What a file in engines/ supplies. Each is a program of its own: the two Box2Ds cannot share one, and no
// engine's memory is counted against another.

namespace jostle::bench {

/// A crowd inside one engine. Only `step` is timed.
class Simulation {
 public:
  virtual ~Simulation() = default;

  virtual void step() = 0;
  /// Both fill arrays that already have the right length.
  virtual void read_bodies(workloads::Motion& motion) const = 0;
  virtual void read_bullets(workloads::Motion& motion) const = 0;
  virtual void set_velocities(std::span<const Vec2> velocities) = 0;
  /// The (bullet, body) pairs that began in the last step.
  [[nodiscard]] virtual std::vector<Pair> hits() const = 0;
};

/// A scene of rigid bodies inside one engine.
class RigidSimulation {
 public:
  virtual ~RigidSimulation() = default;

  virtual void step() = 0;
  [[nodiscard]] virtual std::vector<workloads::BodyState> states() const = 0;
};

/// Any may be null.
struct Engine {
  std::vector<Pair> (*search)(const workloads::Discs&, const Options&) = nullptr;
  std::unique_ptr<Simulation> (*simulate)(const workloads::Crowd&, const Options&) = nullptr;
  std::unique_ptr<RigidSimulation> (*play)(const workloads::RigidScene&, const Options&) = nullptr;
  Figures (*play_in_city)(const Workload&, const Options&) = nullptr;
};

template <class Kind>
std::unique_ptr<Simulation> make_simulation(const workloads::Crowd& crowd, const Options& options) {
  return std::make_unique<Kind>(crowd, options);
}

template <class Kind>
std::unique_ptr<RigidSimulation> make_rigid_simulation(const workloads::RigidScene& scene,
                                                       const Options& options) {
  return std::make_unique<Kind>(scene, options);
}

/// This program's engine.
[[nodiscard]] Engine engine();

}  // namespace jostle::bench
