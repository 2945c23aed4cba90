#pragma once

#include <jostle/spatial/find_pairs.hpp>
#include <jostle/world/world.hpp>

#include "workloads/crowd.hpp"

#include <span>
#include <vector>

namespace jostle::workloads {

/// A `Crowd` in a Jostle world. Each body and bullet is tagged with its place in the crowd's arrays.
struct CrowdWorld {
  /// `config` gives all but the bounds. With `report`, every contact makes events; without, only hits do.
  explicit CrowdWorld(const Crowd& crowd, WorldConfig config = {}, bool report = false);

  /// The positions and velocities of `ids`.
  void read(std::span<const BodyId> ids, Motion& motion) const;
  /// The (bullet, body) pairs that began in the last step.
  [[nodiscard]] std::vector<Pair> hits() const;
  /// Sets the velocities for the next step. `crowd` is the one that this was made from.
  void steer_bodies(const Crowd& crowd);
  /// Steers the bodies and steps, `steps` times over.
  void run(const Crowd& crowd, int steps);

  World world;
  std::vector<BodyId> bodies;
  std::vector<BodyId> bullets;

 private:
  Motion motion_;
};

}  // namespace jostle::workloads
