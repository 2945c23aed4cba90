#include "zombies/window_panel.hpp"

#include "report/palette.hpp"

#include <imgui.h>

#include <array>
#include <vector>

namespace jostle::cli {
namespace {

using outbreak::Counts;
using outbreak::Simulation;

constexpr float kLeastSpeed = 0.125F;
constexpr float kMostSpeed = 128;

struct Series {
  const char* name;
  std::size_t Counts::*count;
  Color color;
};

// Immunity and exits have a line only in a run that has them.
std::vector<Series> series_of(const Simulation& simulation) {
  const outbreak::Scenario& scenario = simulation.scenario();
  std::vector<Series> series{{"humans", &Counts::humans, kHumanColor},
                             {"of them bitten", &Counts::bitten, kBittenColor}};
  if (scenario.immune_share > 0 || scenario.recovery_rate > 0 || simulation.history().front().immune > 0)
    series.push_back({"of them immune", &Counts::immune, kSafeColor});
  series.push_back({"zombies", &Counts::zombies, kZombieColor});
  series.push_back({"destroyed", &Counts::destroyed, kDestroyedColor});
  if (!scenario.exits.empty()) series.push_back({"escaped", &Counts::escaped, kEscapedColor});
  return series;
}

ImColor for_panel(Color color) { return {color.red, color.green, color.blue}; }

void toggle(Cells& cells, Cells kind) { cells = cells == kind ? Cells::kNone : kind; }

void show_counts(const Simulation& simulation) {
  ImGui::Text("%.1f s, step %llu", simulation.time(), static_cast<unsigned long long>(simulation.steps()));
  const Counts counts = simulation.counts();
  for (const Series& series : series_of(simulation)) {
    ImGui::TextColored(for_panel(series.color), "%8zu %s", counts.*series.count, series.name);
  }
}

// From the start until now, and from nobody to everybody.
void show_curves(const Simulation& simulation) {
  constexpr std::size_t kMostPoints = 64;
  const std::span<const Counts> history = simulation.history();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, 130};
  ImGui::Dummy(size);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, for_panel(kStreetColor));
  const std::size_t count = std::min(history.size(), kMostPoints);
  const Counts& now = history.back();
  const std::size_t everybody = now.humans + now.zombies + now.destroyed + now.escaped;
  if (count < 2 || everybody == 0) return;
  const auto share = [](std::size_t part, std::size_t whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
  };
  for (const Series& series : series_of(simulation)) {
    std::array<ImVec2, kMostPoints> points;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t value = history[i * (history.size() - 1) / (count - 1)].*series.count;
      points[i] = {corner.x + size.x * share(i, count - 1),
                   corner.y + 2 + (size.y - 4) * (1 - share(value, everybody))};
    }
    list.AddPolyline(points.data(), static_cast<int>(count), for_panel(series.color), 0, 2.0F);
  }
}

void show_controls(Choices& choices) {
  if (ImGui::Button(choices.paused ? "Run (Space)###pause" : "Pause (Space)###pause", {118, 0})) {
    choices.paused = !choices.paused;
  }
  ImGui::SameLine();
  if (ImGui::Button("One step (.)", {118, 0})) choices.paused = choices.single_step = true;
  constexpr ImGuiSliderFlags kFlags = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput;
  ImGui::PushItemWidth(118);
  ImGui::SliderFloat("Speed (- +)", &choices.speed, kLeastSpeed, kMostSpeed, "%.2fx", kFlags);
  ImGui::SliderInt("Zombies a click", &choices.drop, 1, 1000, "%d", kFlags);
  ImGui::PopItemWidth();
  if (ImGui::Button("Whole city (F)", {118, 0})) choices.fit = true;
}

void show_overlays(Overlays& overlays) {
  for (const auto& [label, kind] :
       {std::pair{"Grid cells (G)", Cells::kGrid}, {"Quadtree cells (Q)", Cells::kQuadtree}}) {
    bool is_on = overlays.cells == kind;
    if (ImGui::Checkbox(label, &is_on)) toggle(overlays.cells, kind);
  }
  ImGui::Checkbox("Contact normals (N)", &overlays.normals);
}

void show_readings(const Readings& readings) {
  ImGui::Text("A step takes  %6.1f ms", readings.step_time * 1000);
  ImGui::Text("Drawing takes %6.1f ms", readings.draw_time * 1000);
  ImGui::Text("Speed reached %6.1fx", readings.speed);
}

}  // namespace

void take_keys(const Input& input, Choices& choices) {
  for (const Key key : input.pressed) {
    if (key == Key::kSpace) choices.paused = !choices.paused;
    if (key == Key::kPeriod) choices.paused = choices.single_step = true;
    if (key == Key::kPlus) choices.speed = std::min(choices.speed * 2, kMostSpeed);
    if (key == Key::kMinus) choices.speed = std::max(choices.speed / 2, kLeastSpeed);
    if (key == Key::kF) choices.fit = true;
    if (key == Key::kG) toggle(choices.overlays.cells, Cells::kGrid);
    if (key == Key::kQ) toggle(choices.overlays.cells, Cells::kQuadtree);
    if (key == Key::kN) choices.overlays.normals = !choices.overlays.normals;
  }
}

void draw_panel_background(Frame& frame) {
  for (int row = 0; row < frame.height(); ++row)
    frame.fill_span(row, 0, frame.column_from(kPanelWidth), {240, 240, 240});
}

void show_panel(const Simulation& simulation, const Readings& readings, Choices& choices) {
  ImGui::StyleColorsLight();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({static_cast<float>(kPanelWidth), ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("Invasion", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground);
  show_controls(choices);
  ImGui::Separator();
  show_counts(simulation);
  show_curves(simulation);
  show_readings(readings);
  ImGui::Separator();
  show_overlays(choices.overlays);
  ImGui::Separator();
  ImGui::TextWrapped("Click to drop zombies. Drag to pan, and turn the wheel to zoom. Escape closes.");
  ImGui::Spacing();
  ImGui::PushTextWrapPos();
  ImGui::TextColored({0.75F, 0.1F, 0.1F, 1}, "%s", readings.notice.c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace jostle::cli
