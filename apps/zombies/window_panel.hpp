#pragma once

#include <jostle/outbreak/simulation.hpp>

#include "viewer/input.hpp"
#include "zombies/window_overlays.hpp"

#include <string>

namespace jostle::cli {

/// The panel covers this many pixels at the left of the window.
inline constexpr double kPanelWidth = 260;

/// What the user has chosen, with the panel or the keys.
struct Choices {
  bool paused = false;
  bool single_step = false;  ///< A request, which whoever meets it clears.
  bool fit = true;           ///< A request to show the whole city.
  float speed = 4;           ///< Simulated seconds for each real one.
  int drop = 10;             ///< Zombies for each click.
  Overlays overlays;
};

/// What the panel says about the window itself.
struct Readings {
  double step_time = 0;  ///< Seconds, lately.
  double draw_time = 0;
  double speed = 0;  ///< As reached, which the processor may hold below that chosen.
  std::string notice;
};

void take_keys(const Input& input, Choices& choices);
/// Without a graphics card, ImGui is slow to fill so large an area.
void draw_panel_background(Frame& frame);
void show_panel(const outbreak::Simulation& simulation, const Readings& readings, Choices& choices);

}  // namespace jostle::cli
