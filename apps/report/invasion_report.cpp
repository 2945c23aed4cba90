#include "report/invasion_report.hpp"

#include "report/chart.hpp"
#include "report/html.hpp"
#include "report/palette.hpp"
#include "report/pictures.hpp"

#include <algorithm>

namespace jostle::cli {
namespace {

using outbreak::Counts;
using outbreak::Simulation;

struct Group {
  const char* label;
  Color color;
  std::size_t Counts::*count;
};

std::vector<Group> groups_of(const Simulation& simulation) {
  std::vector<Group> groups{{"Humans", kHumanColor, &Counts::humans},
                            {"Zombies", kZombieColor, &Counts::zombies},
                            {"Destroyed", kDestroyedColor, &Counts::destroyed}};
  if (simulation.scenario().incubation > 0)
    groups.push_back({"Bitten humans", kBittenColor, &Counts::bitten});
  if (std::ranges::any_of(simulation.history(), [](const Counts& counts) { return counts.immune > 0; }))
    groups.push_back({"Immune humans", kSafeColor, &Counts::immune});
  if (!simulation.scenario().exits.empty()) groups.push_back({"Escaped", kEscapedColor, &Counts::escaped});
  return groups;
}

const char* verdict(const Simulation& simulation) {
  if (simulation.is_decided()) {
    if (simulation.counts().humans == 0) return "No human is left";
    return simulation.counts().zombies == 0 ? "The outbreak has died out" : "Only the immune are left";
  }
  return simulation.is_finished() ? "The outbreak is not over" : "The run was stopped early";
}

std::string outcome(const Simulation& simulation) {
  std::vector<std::vector<std::string>> rows{{""}, {"At the start"}, {"At the end"}};
  for (const Group& group : groups_of(simulation)) {
    rows[0].emplace_back(group.label);
    rows[1].push_back(std::to_string(simulation.history().front().*group.count));
    rows[2].push_back(std::to_string(simulation.counts().*group.count));
  }
  std::string words = fmt::format("{} after {:g} s, or {} steps. There were {} bites.", verdict(simulation),
                                  simulation.time(), simulation.steps(), simulation.infections().size());
  const auto everyone = [](const Counts& counts) {
    return counts.humans + counts.zombies + counts.destroyed + counts.escaped;
  };
  if (const std::size_t dropped = everyone(simulation.counts()) - everyone(simulation.history().front())) {
    words += fmt::format(" Zombies dropped in after the start: {}.", dropped);
  }
  return html::element("p", words) + html::table(rows);
}

void write_animation(Output& out, const Simulation& simulation, std::string_view gif) {
  out.write(html::element("h2", "The invasion"));
  html::write_image(out, "image/gif", gif, "The invasion, animated");
  out.print("<p>The bar runs from 0 to {:g} s.", simulation.time());
  for (const Group& group : groups_of(simulation)) {
    if (group.count == &Counts::escaped) continue;
    out.print(R"( <span class="dot" style="background: {}"></span>{})", html::color(group.color),
              group.label);
  }
  if (!simulation.scenario().exits.empty()) out.write(". The blue boxes are the exits.");
  out.write("</p>\n");
}

std::string curves(const Simulation& simulation) {
  const std::span<const Counts> history = simulation.history();
  const std::size_t points = std::min<std::size_t>(history.size(), 800);
  Chart chart{.x_label = "Time (s)", .y_label = "Agents"};
  for (const Group& group : groups_of(simulation)) {
    Series& series = chart.series.emplace_back(Series{group.label, group.color});
    for (std::size_t i = 0; i < points; ++i) {
      const std::size_t step = i == 0 ? 0 : i * (history.size() - 1) / (points - 1);
      series.points.push_back({static_cast<double>(step) * simulation.scenario().time_step,
                               static_cast<double>(history[step].*group.count)});
    }
  }
  return html::element("h2", "Counts over time") + to_svg({chart});
}

void write_infection_map(Output& out, const Simulation& simulation) {
  out.write(html::element("h2", "Where and when people were bitten"));
  if (simulation.infections().empty()) {
    out.write(html::element("p", "Nobody was bitten."));
    return;
  }
  html::write_image(out, "image/png", draw_infections(simulation), "A map of the bites, coloured by time");
  std::string stops;
  for (const Color color : kTimeColors) stops.append(", ").append(html::color(color));
  const double last = simulation.infections().back().time;
  out.print(R"html(<div class="ramp" style="background: linear-gradient(to right{})"></div>)html"
            R"(<div class="ends"><span>0 s</span><span>{:.4g} s</span><span>{:.4g} s</span></div>)",
            stops, last / 2, last);
}

std::string scenario(const Simulation& simulation) {
  return html::element("h2", "The scenario") +
         html::element(
             "p",
             fmt::format("jostle zombies scenario.toml --steps {} repeats this run, to the hash {:016x}.",
                         simulation.steps(), simulation.hash())) +
         html::element("pre", outbreak::to_toml(simulation.scenario()));
}

}  // namespace

void write_invasion_report(Output& out, const Simulation& simulation, std::string_view gif) {
  const std::string& name = simulation.scenario().name;
  out.write(html::page_start(name.empty() ? "A zombie invasion" : name));
  out.write(outcome(simulation));
  write_animation(out, simulation, gif);
  out.write(curves(simulation));
  write_infection_map(out, simulation);
  out.write(scenario(simulation));
  out.write(html::kPageEnd);
}

}  // namespace jostle::cli
