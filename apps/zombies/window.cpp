#include "zombies/window.hpp"

#include <jostle/outbreak/city.hpp>

#include "output/drafts.hpp"
#include "output/progress.hpp"
#include "report/palette.hpp"
#include "viewer/painter.hpp"
#include "viewer/window.hpp"
#include "zombies/window_panel.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <utility>

namespace jostle::cli {
namespace {

using outbreak::Agent;
using outbreak::Simulation;
using outbreak::State;

constexpr Color kOutsideColor{120, 116, 110};
constexpr double kStepBudget = 0.025;  // Seconds of stepping, after which a frame is due.
constexpr double kPanSpeed = 700;      // Pixels a second, with the keys.

// How long something takes.
class Meter {
 public:
  template <class Work>
  double time(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    total_ += seconds;
    ++count_;
    lately_ += (seconds - lately_) / std::min(count_, 20.0);
    return seconds;
  }

  [[nodiscard]] double lately() const { return lately_; }
  [[nodiscard]] double mean() const { return count_ > 0 ? total_ / count_ : 0; }

 private:
  double total_ = 0;
  double count_ = 0;
  double lately_ = 0;
};

// Nobody shrinks out of sight. The infected go on top, and the fewer they are the larger.
void draw_agents(Painter& painter, std::span<const Agent> agents, const outbreak::Counts& counts) {
  constexpr double kFaint = 0.4;  // Radii in pixels.
  constexpr double kOnePixel = 0.56;
  const double bold =
      std::clamp(100 / std::sqrt(static_cast<double>(counts.zombies + counts.bitten + 1)), kOnePixel, 1.6);
  for (const Agent& agent : agents) {
    if (agent.state == State::kDestroyed)
      painter.dot(agent.position, agent.radius, kDestroyedColor, kOnePixel);
  }
  for (const Agent& agent : agents) {
    if (agent.state == State::kHuman && !agent.bitten)
      painter.dot(agent.position, agent.radius, agent.immune ? kSafeColor : kHumanColor, kFaint);
  }
  for (const Agent& agent : agents) {
    if (agent.state == State::kZombie) painter.dot(agent.position, agent.radius, kZombieColor, bold);
    if (agent.state == State::kHuman && agent.bitten)
      painter.dot(agent.position, agent.radius, kBittenColor, bold);
  }
}

class Viewer {
 public:
  Viewer(Run& run, Window& window)
      : run_(&run),
        simulation_(&run.simulation()),
        window_(&window),
        bounds_(simulation_->city().bounds()),
        camera_(200 / length(bounds_.size()), 300 / simulation_->scenario().human.radius) {}

  void show() {
    while (has_steps_left() && interruption() == 0) {
      const Input& input = window_->begin_frame();
      if (input.closed) break;
      take_keys(input, choices_);
      show_panel(*simulation_, {stepping_.lately(), drawing_.lately(), speed_reached_, notice()}, choices_);
      move_camera(input);
      if (input.click) drop_at(camera_.to_world(*input.click));
      advance(input.elapsed);
      drawing_.time([this] { draw(); });
    }
    tell(fmt::format("on average a step took {:.1f} ms, and drawing a frame {:.1f} ms",
                     stepping_.mean() * 1000, drawing_.mean() * 1000));
  }

 private:
  [[nodiscard]] bool has_steps_left() const { return simulation_->steps() < simulation_->scenario().steps; }

  void move_camera(const Input& input) {
    steer_camera(camera_, *window_, input);
    const Vec2 keys{static_cast<double>(input.axis(Key::kLeft, Key::kRight)),
                    static_cast<double>(input.axis(Key::kUp, Key::kDown))};
    camera_.pan(keys * (-kPanSpeed * input.elapsed));
    if (std::exchange(choices_.fit, false))
      camera_.fit(bounds_, expanded({{kPanelWidth, 0}, camera_.screen()}, -8));
  }

  void drop_at(Vec2 point) {
    is_drop_refused_ =
        !bounds_.contains(point) || run_->drop_zombies(point, static_cast<std::size_t>(choices_.drop)) == 0;
  }

  // Time that the processor cannot keep up with is let go, so that the window stays quick to answer.
  void advance(double elapsed) {
    const double time_step = simulation_->scenario().time_step;
    const double start = simulation_->time();
    time_due_ = choices_.paused ? 0 : time_due_ + elapsed * choices_.speed;
    if (std::exchange(choices_.single_step, false)) time_due_ = time_step;
    for (double spent = 0; time_due_ >= time_step && spent < kStepBudget && !simulation_->is_finished();) {
      spent += stepping_.time([this] { run_->step(); });
      time_due_ -= time_step;
    }
    time_due_ = std::min(time_due_, time_step);
    speed_reached_ += (simulation_->time() - start - speed_reached_ * elapsed) / std::max(elapsed, 0.5);
  }

  void draw() {
    Painter painter(frame_, camera_, kOutsideColor);
    painter.fill_box(bounds_, kStreetColor);
    painter.fill(simulation_->city(), kBuildingColor);
    if (const formats::Town* town = simulation_->town()) {
      for (const OutlineDef& outline : town->outlines) painter.fill(outline, kBuildingColor);
    }
    for (const outbreak::Exit& exit : simulation_->scenario().exits) painter.fill_box(exit.area, kSafeColor);
    const std::vector<Agent> agents = simulation_->agents();
    const outbreak::Counts counts = simulation_->counts();
    draw_agents(painter, agents, counts);
    are_overlays_shown_ = draw_overlays(painter, *simulation_, agents, choices_.overlays);
    window_->set_title(
        fmt::format("Jostle: {} humans, {} zombies{}", counts.humans, counts.zombies,
                    choices_.paused ? fmt::format(", paused at step {}", simulation_->steps()) : ""));
    draw_panel_background(frame_);
    window_->end_frame(frame_);
  }

  [[nodiscard]] std::string notice() const {
    if (!are_overlays_shown_) return "Zoom in to see the overlays.";
    if (is_drop_refused_) return "No street is near that click.";
    if (!simulation_->is_decided()) return "";
    const outbreak::Counts counts = simulation_->counts();
    const char* other = counts.zombies == 0 ? "zombies" : "humans without immunity";
    return fmt::format("No {} are left.{}", counts.humans == 0 ? "humans" : other,
                       run_->folder().empty() ? "" : " Close the window to write the results.");
  }

  Run* run_;
  const Simulation* simulation_;
  Window* window_;
  Aabb bounds_;
  Camera camera_;
  Frame frame_;
  Choices choices_;
  Meter stepping_;
  Meter drawing_;
  double time_due_ = 0;
  double speed_reached_ = 0;
  bool are_overlays_shown_ = true;
  bool is_drop_refused_ = false;
};

}  // namespace

bool run_in_window(Run& run) {
  try {
    Window window("Jostle", false);
    Viewer(run, window).show();
    return true;
  } catch (const NoDisplay& error) {
    tell(std::string(error.what()) + ", so this run is headless");
    return false;
  }
}

}  // namespace jostle::cli
