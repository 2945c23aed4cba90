#pragma once

#include "workloads/army.hpp"
#include "workloads/rigid_scene.hpp"

#include <functional>
#include <optional>
#include <span>
#include <string_view>

// What `jostle demo` shows: the benchmark's scenes, and a few more that are made to be played with.

namespace jostle::workloads {

/// A scene that is ready to run.
struct Show {
  World world;
  Aabb view;      ///< What to look at.
  int steps = 0;  ///< How long it takes to play out.
  BodyId star{};  ///< The body that the scene is about, if there is one.
  bool follows_star = false;
  std::vector<BodyId> horde{};  ///< Circles that are drawn in a colour of their own.
  /// Runs before each step, if it is set. `throttle` is 1 for forward, −1 for back and 0 to stop.
  std::function<void(World&, int throttle)> drive{};
  std::optional<Army> army{};  ///< If there is one, the mouse commands it instead of dragging bodies.
  /// Stands in for the player in a recording, if it is set. It runs before each step, counting from 1.
  void (*script)(Show&, int step) = nullptr;

  void step(int throttle = 1);
};

struct ShowEntry {
  std::string_view name;
  std::string_view summary;
  std::size_t bodies = 0;  ///< A number that is good to watch, or 0 if the scene has no size to choose.
  Show (*make)(const Recipe&) = nullptr;
};

[[nodiscard]] std::span<const ShowEntry> shows();
/// Throws `Error` if there is none of that name.
[[nodiscard]] const ShowEntry& show_named(std::string_view name);

}  // namespace jostle::workloads
