#include "report/chart.hpp"

#include "report/html.hpp"

#include <jostle/core/vec2.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace jostle::cli {
namespace {

constexpr double kWidth = 900;
constexpr double kLeft = 80;
constexpr double kRight = kWidth - 30;
constexpr double kTop = 36;
constexpr double kBottom = 290;
constexpr double kLegendTop = 356;
constexpr double kLegendRow = 20;

// Takes values to pixels.
struct Scale {
  double low = 0;
  double high = 0;
  double first_pixel = 0;
  double last_pixel = 0;

  [[nodiscard]] double operator()(double value) const {
    return std::lerp(first_pixel, last_pixel, (std::clamp(value, low, high) - low) / (high - low));
  }

  // About six round values.
  [[nodiscard]] std::vector<double> ticks() const {
    double spacing = std::pow(10.0, std::floor(std::log10((high - low) / 8)));
    for (const double factor : {2.0, 2.5, 2.0}) spacing *= (high - low) / spacing > 8 ? factor : 1;
    std::vector<double> values;
    for (int i = 0; i < 10; ++i) {
      const double value = (std::ceil(low / spacing) + i) * spacing;
      if (value <= high + spacing / 1e6) values.push_back(value);
    }
    return values;
  }
};

std::string text(double x, double y, std::string_view anchor, std::string_view words) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     html::escaped(words));
}

std::string path(std::string_view commands, Color color, double width) {
  return fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"/>\n", commands,
                     html::color(color), width);
}

std::pair<Scale, Scale> scales_of(const Chart& chart) {
  constexpr double kHuge = std::numeric_limits<double>::max();
  Scale x{kHuge, -kHuge, kLeft, kRight};
  Scale y{0, 0, kBottom, kTop};
  for (const Series& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      x.low = std::min(x.low, point.x);
      x.high = std::max(x.high, point.x);
      y.high = std::max({y.high, point.y, point.high});
    }
  }
  if (x.low > x.high) x.low = x.high = 0;
  if (x.low == x.high) x.high += std::max(1.0, std::abs(x.high));
  if (chart.has_intervals) {
    x.first_pixel += 40;
    x.last_pixel -= 40;
  }
  if (y.high == 0) y.high = 1;
  return {x, y};
}

std::string axes(const Chart& chart, const Scale& x, const Scale& y) {
  std::string svg = text(kLeft, kTop - 16, "start", chart.y_label) +
                    text((kLeft + kRight) / 2, kBottom + 42, "middle", chart.x_label);
  for (const double value : y.ticks()) {
    svg += path(fmt::format("M{} {:.1f}H{}", kLeft, y(value), kRight), {225, 225, 225}, 1);
    svg += text(kLeft - 8, y(value) + 5, "end", fmt::format("{:.9g}", value));
  }
  const auto tick = [&](double value, const std::string& label) {
    svg += path(fmt::format("M{:.1f} {}v5", x(value), kBottom), {120, 120, 120}, 1);
    svg += text(x(value), kBottom + 20, "middle", label);
  };
  for (std::size_t i = 0; i < chart.categories.size(); ++i) {
    if (static_cast<double>(i) >= x.low && static_cast<double>(i) <= x.high)
      tick(static_cast<double>(i), chart.categories[i]);
  }
  if (chart.categories.empty()) {
    for (const double value : x.ticks()) tick(value, fmt::format("{:.9g}", value + 0.0));
  }
  return svg + path(fmt::format("M{} {}H{}", kLeft, kBottom, kRight), {120, 120, 120}, 1);
}

// `shift` moves it aside, in pixels, so that the intervals of several series do not hide each other.
std::string plot(const Chart& chart, const Series& series, const Scale& x, const Scale& y, double shift) {
  std::string line;
  std::string marks;
  for (const ChartPoint& point : series.points) {
    const double across = x(point.x) + shift;
    line += fmt::format("{}{:.1f} {:.1f}", line.empty() ? 'M' : 'L', across, y(point.y));
    if (!chart.has_intervals) continue;
    marks += path(fmt::format("M{:.1f} {:.1f}h8m-4 0V{:.1f}m-4 0h8", across - 4, y(point.low), y(point.high)),
                  series.color, 1.5);
    marks += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="4" fill="{}"/>)", across, y(point.y),
                         html::color(series.color));
  }
  return chart.categories.empty() ? path(line, series.color, 2) + marks : marks;
}

// Appends the chart, and returns its height.
double draw(const Chart& chart, std::string& svg) {
  if (std::ranges::all_of(chart.series, [](const Series& series) { return series.points.empty(); })) {
    svg += text(kLeft, kTop - 16, "start", chart.y_label + ": no data");
    return kTop + kLegendRow;
  }
  const auto [x, y] = scales_of(chart);
  svg += axes(chart, x, y);
  const auto count = static_cast<double>(chart.series.size());
  double place = (1 - count) / 2;
  Vec2 key{kLeft, kLegendTop};
  for (const Series& series : chart.series) {
    svg += plot(chart, series, x, y, chart.has_intervals ? place++ * std::min(6.0, 60 / count) : 0);
    if (series.label.empty()) continue;
    const double width = 50 + 8 * static_cast<double>(series.label.size());
    if (key.x > kLeft && key.x + width > kWidth) key = {kLeft, key.y + kLegendRow};
    svg += path(fmt::format("M{} {}h20", key.x, key.y - 5), series.color, 3) +
           text(key.x + 26, key.y, "start", series.label);
    key.x += width;
  }
  return key.y + kLegendRow;
}

}  // namespace

std::string to_svg(const std::vector<Chart>& charts) {
  std::string content;
  double height = 0;
  for (const Chart& chart : charts) {
    content += fmt::format("<g transform=\"translate(0 {})\">\n", height);
    height += draw(chart, content);
    content += "</g>\n";
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="sans-serif" font-size="14" fill="#222"><rect width="{0}" height="{1}" fill="#fff"/>)"
      "\n{2}</svg>\n",
      kWidth, height, content);
}

}  // namespace jostle::cli
