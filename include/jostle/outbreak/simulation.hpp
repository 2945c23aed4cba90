#pragma once

#include <jostle/outbreak/results.hpp>
#include <jostle/outbreak/settings.hpp>
#include <jostle/world/terrain.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace jostle::outbreak {

struct Model;

/// A zombie invasion. The same city and settings give the same bits, on any number of threads.
class Simulation {
 public:
  /// Scatters everyone, free of overlap, over the largest connected area of streets.
  /// Throws `Error` for a bad city or setting, or if there are more people than fit.
  Simulation(TileGridDef city, const Settings& settings);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// Advances by one time step: agents look, steer, move, and fight where they touch.
  void step();
  /// Whether one side is gone.
  [[nodiscard]] bool is_over() const;

  [[nodiscard]] const Settings& settings() const;
  [[nodiscard]] const TileGridDef& city() const;
  /// The steps taken so far.
  [[nodiscard]] std::uint64_t steps() const;
  [[nodiscard]] Counts counts() const;
  /// Everyone, the destroyed too, always in the same order.
  [[nodiscard]] std::vector<Agent> agents() const;
  /// A digest of the current state.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  std::unique_ptr<Model> model_;
};

}  // namespace jostle::outbreak
