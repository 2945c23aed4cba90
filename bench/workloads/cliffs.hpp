#pragma once

#include <jostle/world/world.hpp>

#include "workloads/crowd.hpp"

#include <span>
#include <string_view>

// Features that must not make a frame much dearer. Each is tried on the crowd of `horde`.

namespace jostle::workloads {

class CliffScene;

struct Cliff {
  std::string_view name;
  std::string_view what;
  double most = 1;  ///< Its frame may take this many times as long as that of the plain crowd.
  void (*dress)(BodyDef& member, std::size_t number) = nullptr;
  void (*furnish)(CliffScene& scene) = nullptr;     ///< It is called once the crowd is there.
  void (*each_frame)(CliffScene& scene) = nullptr;  ///< It is timed together with the step.
};

[[nodiscard]] std::span<const Cliff> cliffs();

/// The crowd of `horde` with some features, or with none. Where two set the same thing, the later wins.
class CliffScene {
 public:
  CliffScene(const Crowd& of_crowd, std::vector<Cliff> features, const WorldConfig& config);

  /// Sets the velocities for the next frame.
  void steer_bodies();
  void frame();

  const Crowd& crowd;
  World world;
  std::vector<BodyId> bodies;
  std::vector<BodyId> extras;
  int frames = 0;

 private:
  std::vector<Cliff> features_;
  Motion motion_;
};

}  // namespace jostle::workloads
