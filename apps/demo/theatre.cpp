#include "demo/theatre.hpp"

#include "demo/commander.hpp"
#include "demo/hand.hpp"
#include "demo/picture.hpp"
#include "viewer/window.hpp"
#include "workloads/crowd.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <chrono>

namespace jostle::cli {
namespace {

class Theatre {
 public:
  Theatre(const workloads::ShowEntry& first, const workloads::Recipe& recipe, bool contacts)
      : window_(open_needed_window("demo needs a window or --gif")), recipe_(recipe), contacts_(contacts) {
    open(first);
  }

  /// Returns false once the window has been closed.
  bool play_frame() {
    Input input = window_.begin_frame();
    if (input.closed) return false;
    take_keys(input);
    if (take_mouse(input)) input.drag = {};
    steer_camera(camera_, window_, input);
    advance(input);
    // A camera that moved with the dragged body would drag it on.
    if (!input.grip) follow_star(show_, camera_);
    draw_show(show_, camera_, contacts_, frame_);
    show_panel();
    window_.set_title(fmt::format("Jostle: {}{}", entry_->name, is_paused_ ? ", paused" : ""));
    window_.end_frame(frame_);
    return true;
  }

 private:
  void open(const workloads::ShowEntry& entry) {
    if (entry_ != nullptr && entry_ != &entry) recipe_.bodies = entry.bodies;
    entry_ = &entry;
    show_ = entry.make(recipe_);
    camera_ = camera_for(show_, window_.size());
    hand_ = {};
    commander_ = {};
    throttle_ = 1;
    time_due_ = 0;
  }

  void take_keys(const Input& input) {
    const std::span all = workloads::shows();
    for (const Key key : input.pressed) {
      if (key == Key::kSpace) is_paused_ = !is_paused_;
      if (key == Key::kPeriod) step();
      if (key == Key::kO) contacts_ = !contacts_;
      if (key == Key::kF) camera_ = camera_for(show_, window_.size());
      if (key == Key::kR) open(*entry_);
      if (key == Key::kN) open(entry_ == &all.back() ? all.front() : entry_[1]);
      if (key == Key::kLeft) throttle_ = -1;
      if (key == Key::kRight) throttle_ = 1;
      if (key == Key::kDown) throttle_ = 0;
    }
  }

  /// Returns whether the scene has used the drag, which otherwise pans.
  bool take_mouse(const Input& input) {
    if (show_.army) {
      const bool was_busy = commander_.is_busy();
      commander_.update(*show_.army, show_.world, input, camera_);
      return was_busy;
    }
    hand_.update(show_.world, input.grip ? std::optional(camera_.to_world(*input.grip)) : std::nullopt);
    return hand_.holds(show_.world);
  }

  /// A scene that is too large for real time runs slowly, and the window still answers.
  void advance(const Input& input) {
    constexpr int kMostStepsInFrame = 3;
    if (is_paused_) return;
    time_due_ = std::min(time_due_ + input.elapsed, kMostStepsInFrame * workloads::kStep);
    while (time_due_ >= workloads::kStep / 2) {
      step();
      time_due_ -= workloads::kStep;
    }
  }

  void step() {
    constexpr double kSmoothing = 0.1;
    const auto start = std::chrono::steady_clock::now();
    show_.step(throttle_);
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    step_time_ += kSmoothing * (taken.count() - step_time_);
  }

  void show_panel() {
    ImGui::SetNextWindowPos({10, 10});
    ImGui::Begin("Scenes", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
    if (ImGui::BeginCombo("Scene (N)", std::string(entry_->name).c_str(), ImGuiComboFlags_HeightLargest)) {
      for (const workloads::ShowEntry& entry : workloads::shows()) {
        if (ImGui::Selectable(std::string(entry.name).c_str(), &entry == entry_)) open(entry);
      }
      ImGui::EndCombo();
    }
    ImGui::TextUnformatted(std::string(entry_->summary).c_str());
    ImGui::Text("%zu bodies, %zu asleep, %.2f ms a step", show_.world.size(), show_.world.stats().asleep,
                step_time_);
    ImGui::Checkbox("Paused (Space)", &is_paused_);
    ImGui::SameLine();
    ImGui::Checkbox("Contacts (O)", &contacts_);
    if (show_.army) {
      ImGui::TextDisabled("Drag to select, right-click to send, right-drag to pan");
      ImGui::TextDisabled("Hold B and drag to build walls, or X to remove them");
    } else {
      ImGui::TextDisabled("Drag a body to move it, or elsewhere to pan");
    }
    ImGui::TextDisabled("The wheel zooms, F fits, R restarts, . steps once");
    if (show_.drive) ImGui::TextDisabled("Left and Right drive, and Down stops");
    ImGui::End();
  }

  Window window_;
  workloads::Recipe recipe_;
  bool contacts_;
  const workloads::ShowEntry* entry_ = nullptr;
  workloads::Show show_;
  Camera camera_{1, 1};
  Frame frame_;
  Hand hand_;
  Commander commander_;
  bool is_paused_ = false;
  int throttle_ = 1;
  double time_due_ = 0;
  double step_time_ = 0;  // In milliseconds.
};

}  // namespace

void run_theatre(const workloads::ShowEntry& first, const workloads::Recipe& recipe, bool contacts) {
  Theatre theatre(first, recipe, contacts);
  while (theatre.play_frame()) {
  }
}

}  // namespace jostle::cli
