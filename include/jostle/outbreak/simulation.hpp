#pragma once

#include <jostle/core/executor.hpp>
#include <jostle/core/function_ref.hpp>
#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/results.hpp>
#include <jostle/outbreak/scenario.hpp>
#include <jostle/world/terrain.hpp>
#include <jostle/world/world.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace jostle::outbreak {

/// The layer of the humans in `Simulation::world`. Only contacts between this layer and the zombies' make
/// events.
inline constexpr int kHumanLayer = 0;
/// The layer of the zombies.
inline constexpr int kZombieLayer = 1;
/// The layer of the bitten and the immune, who do not fight.
inline constexpr int kBittenLayer = 2;

/// Settings that change the speed of a run, but never its result.
struct Execution {
  int threads = 0;  ///< 0 means one for each core.
  Index index = Index::kGrid;
  std::shared_ptr<Executor> executor{};  ///< Your own job system, used instead of `threads`.
};

namespace detail {
struct Model;
}
struct Checkpoint;

/// A zombie invasion. The same scenario always gives the same run, bit for bit. Members throw `Error` only
/// where they say so, or after a step has failed halfway.
class Simulation {
 public:
  /// Makes the scenario's city, and places everyone at random in its largest connected area, with no
  /// overlaps. Throws `Error` for a bad map, setting or number of threads, or if the people do not fit.
  explicit Simulation(const Scenario& scenario, const Execution& execution = {});
  /// The same in a city of your own, in place of the scenario's.
  Simulation(const Scenario& scenario, TileGridDef city, const Execution& execution = {});
  /// The same on a tile grid or a town, such as `{.town = formats::read_geojson("town.geojson")}`.
  [[nodiscard]] static Simulation on_map(const Scenario& scenario, LoadedMap map,
                                         const Execution& execution = {});
  /// `other` may then only be assigned to or destroyed.
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// Advances by one time step: agents look, steer, move, and fight where they touch. Throws `Error` as
  /// `World::step` does. If memory runs out or the executor throws, the step is left half done. Every member
  /// then throws `Error`, and so does saving a checkpoint, until another simulation is assigned to this one.
  void step();
  /// Steps until `is_finished`, and throws as `step` does.
  void run();
  /// Whether the outcome can no longer change. That is so when no zombie is left, or when no human can ever
  /// be bitten again.
  ///
  /// A run is not decided while someone is yet to turn, a drop is still to come, or humans remain and an exit
  /// has room.
  [[nodiscard]] bool is_decided() const;
  /// Whether the run is decided, or has reached the scenario's limit of `steps`.
  [[nodiscard]] bool is_finished() const;
  /// Changes the scenario's `steps`.
  void set_step_limit(std::uint64_t steps);

  /// Adds zombies at once, at the free places in the connected streets nearest to `position`. Returns how
  /// many found room. The drop is added to `scenario()`, so running that scenario again gives the same run.
  ///
  /// Throws `Error` if `position` is outside the city, or if `count` is past `limits::kMaxDrop`.
  std::size_t drop_zombies(Vec2 position, std::size_t count = 1);

  /// The settings, with the drops in time order.
  [[nodiscard]] const Scenario& scenario() const;
  /// The map, whose solid tiles are buildings. For a town, it is one empty tile that covers the town's
  /// bounds.
  [[nodiscard]] const TileGridDef& city() const;
  /// The town's points, bounds and projection, or null if the map is made of tiles.
  [[nodiscard]] const formats::Town* town() const;
  /// The world that the agents move in. Each body's tag is its index in `agents`. The destroyed and the
  /// escaped have no body.
  [[nodiscard]] const World& world() const;

  /// The number of steps taken so far.
  [[nodiscard]] std::uint64_t steps() const;
  /// The simulated time so far, in seconds.
  [[nodiscard]] double time() const;
  /// The agents in each state, now.
  [[nodiscard]] Counts counts() const;
  /// All the agents, including the destroyed and the escaped, always in the same order. Dropped zombies are
  /// added at the end.
  [[nodiscard]] std::vector<Agent> agents() const;
  /// The counts at the start and after each step. Valid until the next step.
  [[nodiscard]] std::span<const Counts> history() const;
  /// Every bite, in time order. Valid until the next step.
  [[nodiscard]] std::span<const Infection> infections() const;
  /// The positions recorded so far, in order of step and agent. Once in `trajectory_every` steps, the run
  /// records everyone who is still in the streets.
  [[nodiscard]] std::vector<TrajectoryPoint> trajectories() const;
  /// A digest of the current state, equal for runs that are the same bit for bit.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  friend void stream_checkpoint(const Simulation& simulation,
                                FunctionRef<void(std::span<const std::byte>)> write,
                                std::span<const std::byte> attachment);
  friend Checkpoint load_checkpoint(std::span<const std::byte> bytes, const Execution& execution);
  explicit Simulation(std::unique_ptr<detail::Model> model);

  std::unique_ptr<detail::Model> model_;
};

}  // namespace jostle::outbreak
