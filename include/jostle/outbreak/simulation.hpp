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

/// The layers of `Simulation::world`. Only contacts between the first two make events. The immune share the
/// third with the bitten, since neither fight.
inline constexpr int kHumanLayer = 0;
inline constexpr int kZombieLayer = 1;
inline constexpr int kBittenLayer = 2;

/// What changes the speed of a run, and never its result.
struct Execution {
  int threads = 0;  ///< 0: one for each core.
  Index index = Index::kGrid;
  std::shared_ptr<Executor> executor{};  ///< Your own job system, used instead of `threads`.
};

namespace detail {
struct Model;
}
struct Checkpoint;

/// A zombie invasion. The same scenario gives the same bits. Members throw `Error` only where they say so,
/// or after a step has failed halfway.
class Simulation {
 public:
  /// Makes the scenario's city, and scatters everyone, free of overlap, over its largest connected area.
  /// Throws `Error` for a bad map, setting or number of threads, or if there are more people than fit.
  explicit Simulation(const Scenario& scenario, const Execution& execution = {});
  /// The same in a city of your own, in place of the scenario's.
  Simulation(const Scenario& scenario, TileGridDef city, const Execution& execution = {});
  /// The same on a map of either kind, such as `{.town = formats::read_geojson("town.geojson")}`.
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
  /// Whether one side is gone for good, or no human can be bitten any more, with nobody yet to turn and no
  /// drop to come. With exits, the humans go on to those after the last zombie is gone.
  [[nodiscard]] bool is_decided() const;
  /// Whether it is decided, or has taken the scenario's steps.
  [[nodiscard]] bool is_finished() const;
  /// Changes the scenario's `steps`.
  void set_step_limit(std::uint64_t steps);

  /// Adds zombies at once, in the free places of the connected streets nearest to `position`, and returns how
  /// many found room nearby. The drop joins `scenario()`, so that still repeats the run. Throws `Error` if
  /// `position` is outside the city or `count` is past `limits::kMaxDrop`.
  std::size_t drop_zombies(Vec2 position, std::size_t count = 1);

  /// The settings, with the drops in time order.
  [[nodiscard]] const Scenario& scenario() const;
  /// The map, whose solid tiles are buildings. For a town, it is one empty tile that covers the town's
  /// bounds.
  [[nodiscard]] const TileGridDef& city() const;
  /// The town's points, bounds and projection, or null if the map is made of tiles.
  [[nodiscard]] const formats::Town* town() const;
  /// Each body's tag is its agent's place in `agents`. The destroyed and the escaped have no body.
  [[nodiscard]] const World& world() const;

  /// The steps taken so far, and the seconds that they make.
  [[nodiscard]] std::uint64_t steps() const;
  [[nodiscard]] double time() const;
  /// The agents in each state, now.
  [[nodiscard]] Counts counts() const;
  /// Everyone, the destroyed too, always in the same order. Dropped zombies join the end.
  [[nodiscard]] std::vector<Agent> agents() const;
  /// The counts at the start and after each step. Valid until the next step.
  [[nodiscard]] std::span<const Counts> history() const;
  /// Every bite, in time order. Valid until the next step.
  [[nodiscard]] std::span<const Infection> infections() const;
  /// Everyone who was in the streets, at each `trajectory_every` steps up to now, in order of step and agent.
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
