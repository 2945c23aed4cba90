#include "sweep/report.hpp"

#include "report/chart.hpp"
#include "report/html.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace jostle::cli {
namespace {

struct Outcome {
  const char* column;
  const char* label;
  std::optional<Estimate> Summary::*estimate;
};

constexpr std::array kOutcomes{
    Outcome{"died_out", "Share of outbreaks that died out", &Summary::died_out},
    Outcome{"humans", "Mean humans at the end", &Summary::humans},
    Outcome{"zombies", "Mean zombies at the end", &Summary::zombies},
    Outcome{"zombies_if_won", "Mean zombies, in the runs that they won", &Summary::zombies_if_won},
    Outcome{"duration", "Mean duration (s)", &Summary::duration},
    Outcome{"peak_zombies", "Mean peak of zombies", &Summary::peak_zombies},
    Outcome{"peak_time", "Mean time of that peak (s)", &Summary::peak_time},
    Outcome{"escaped", "Mean humans who escaped", &Summary::escaped}};

// The last of them says nothing without exits.
std::span<const Outcome> outcomes_of(const Plan& plan) {
  const auto has_exits = [](const Combination& combination) { return !combination.scenario.exits.empty(); };
  return std::span(kOutcomes).first(kOutcomes.size() -
                                    (std::ranges::any_of(plan.combinations, has_exits) ? 0 : 1));
}

// Colours that stay apart for colour-blind readers.
constexpr std::array<Color, 7> kSeriesColors{
    {{0, 114, 178}, {213, 94, 0}, {0, 158, 115}, {204, 121, 167}, {230, 159, 0}, {86, 180, 233}, {0, 0, 0}}};

std::string figure(std::optional<double> value) { return value ? fmt::format("{:.7g}", *value) : ""; }

void write_summary(Output& out, const Plan& plan, const std::vector<Summary>& summaries) {
  out.print("{}runs", plan.heading());
  for (const Outcome& outcome : outcomes_of(plan)) out.print(",{0},{0}_low,{0}_high", outcome.column);
  for (const Summary& summary : summaries) {
    out.print("\n{}{}", summary.combination->cells(), summary.runs);
    for (const Outcome& outcome : outcomes_of(plan)) {
      const std::optional<Estimate>& estimate = summary.*outcome.estimate;
      out.write(estimate ? fmt::format(",{},{},{}", figure(estimate->value), figure(estimate->low),
                                       figure(estimate->high))
                         : ",,,");
    }
  }
  out.write("\n");
}

std::optional<double> as_number(const std::string& text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() && std::isfinite(number)
             ? std::optional(number)
             : std::nullopt;
}

std::string first_value(const Combination& combination) {
  return combination.values.empty() ? "All runs" : combination.values.front();
}

// The first varied setting's values, unless they are numbers that an axis can hold.
std::vector<std::string> categories_of(const Plan& plan) {
  std::vector<std::string> values;
  for (const Combination& combination : plan.combinations) {
    if (values.empty() || values.back() != first_value(combination))
      values.push_back(first_value(combination));
  }
  if (values.size() > 1 && std::all_of(values.begin(), values.end(), as_number)) values.clear();
  return values;
}

// The first varied setting runs along x, and each combination of the others is a series.
Chart chart_of(const Outcome& outcome, const Plan& plan, const std::vector<Summary>& summaries) {
  Chart chart{plan.keys.empty() ? "" : plan.keys.front(), outcome.label, {}, true, categories_of(plan)};
  for (const Summary& summary : summaries) {
    const std::string label = plan.describe(*summary.combination, 1);
    auto series = std::find_if(chart.series.begin(), chart.series.end(),
                               [&](const Series& s) { return s.label == label; });
    if (series == chart.series.end()) {
      series =
          chart.series.insert(series, {label, kSeriesColors[chart.series.size() % kSeriesColors.size()]});
    }
    const std::optional<Estimate>& estimate = summary.*outcome.estimate;
    if (!estimate) continue;
    const std::string value = first_value(*summary.combination);
    const auto category =
        std::find(chart.categories.begin(), chart.categories.end(), value) - chart.categories.begin();
    const double x = chart.categories.empty() ? as_number(value).value_or(0) : static_cast<double>(category);
    series->points.push_back({x, estimate->value, estimate->low.value_or(estimate->value),
                              estimate->high.value_or(estimate->value)});
  }
  for (Series& series : chart.series) {
    std::sort(series.points.begin(), series.points.end(),
              [](const ChartPoint& a, const ChartPoint& b) { return a.x < b.x; });
  }
  return chart;
}

std::string in_words(const std::optional<Estimate>& estimate) {
  if (!estimate) return "";
  const auto rounded = [](double value) {
    return fmt::format("{:.{}f}", value, value > 0 && value < 1 ? 3 : 1);
  };
  if (!estimate->low || !estimate->high) return rounded(estimate->value);
  return fmt::format("{} ({} to {})", rounded(estimate->value), rounded(*estimate->low),
                     rounded(*estimate->high));
}

std::string table_of(const Plan& plan, const std::vector<Summary>& summaries) {
  std::vector<std::vector<std::string>> rows{plan.keys};
  rows.front().emplace_back("Runs");
  for (const Outcome& outcome : outcomes_of(plan)) rows.front().emplace_back(outcome.label);
  for (const Summary& summary : summaries) {
    std::vector<std::string>& row = rows.emplace_back(summary.combination->values);
    row.push_back(std::to_string(summary.runs));
    for (const Outcome& outcome : outcomes_of(plan)) row.push_back(in_words(summary.*outcome.estimate));
  }
  return html::table(rows);
}

std::string preface(const std::vector<Summary>& summaries) {
  std::size_t runs = 0;
  std::size_t at_limit = 0;
  for (const Summary& summary : summaries) {
    runs += summary.runs;
    at_limit += summary.runs_at_limit;
  }
  const std::string caution =
      fmt::format(" {} of {} runs reached the step limit, and count as they stood then.", at_limit, runs);
  return "Bars and brackets are 95% intervals." + (at_limit > 0 ? caution : "");
}

}  // namespace

void add_sweep_report(FileSet& files, const Plan& plan, const std::vector<Summary>& summaries) {
  write_summary(files.add("summary.csv"), plan, summaries);
  std::vector<Chart> charts;
  charts.reserve(kOutcomes.size());
  for (const Outcome& outcome : outcomes_of(plan)) charts.push_back(chart_of(outcome, plan, summaries));
  const std::string svg = to_svg(charts);
  files.add("outcome.svg").write(svg);
  const std::string& name = plan.scenario.name;
  Output& page = files.add(kReportFile);
  page.write(html::page_start(name.empty() ? "A sweep of invasions" : name));
  page.write(html::element("p", preface(summaries)) + svg);
  page.write(html::element("h2", "The figures") + table_of(plan, summaries));
  page.write(html::element("h2", "The scenario that was varied") +
             html::element("pre", outbreak::to_toml(plan.scenario)));
  page.write(html::kPageEnd);
}

}  // namespace jostle::cli
