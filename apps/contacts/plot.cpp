#include "contacts/plot.hpp"

#include "output/canvas.hpp"
#include "output/lettering.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jostle::cli {
namespace {

constexpr int kChartPixels = 1200;
constexpr Aabb kPage{{0, 0}, {kChartPixels, 720}};
constexpr Aabb kAxes{{150, 70}, {1130, 620}};
constexpr double kLabelGap = 12;
constexpr std::size_t kMostBars = 60;
constexpr std::uint64_t kMostTicks = 7;

constexpr Color kPageColor{255, 255, 255};
constexpr Color kInkColor{40, 40, 40};
constexpr Color kRuleColor{222, 225, 230};
constexpr Color kBarColor{214, 48, 39};

// The least of 1, 2, 5, 10 and so on that covers `span` in few enough ticks.
std::uint64_t tick_step(std::uint64_t span) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t step : {power, 2 * power, 5 * power}) {
      if (span <= step * kMostTicks) return step;
    }
  }
}

// Returns the pixels of height for one meeting.
double draw_count_axis(Canvas& canvas, const Lettering& letters, std::uint64_t highest) {
  const std::uint64_t step = tick_step(highest);
  const std::uint64_t top = std::max<std::uint64_t>(1, (highest + step - 1) / step) * step;
  const double scale = kAxes.size().y / static_cast<double>(top);
  for (std::uint64_t count = 0; count <= top; count += step) {
    const double y = kAxes.max.y - scale * static_cast<double>(count);
    canvas.fill_box({{kAxes.min.x, y}, {kAxes.max.x, y + 1}}, count == 0 ? kInkColor : kRuleColor);
    letters.draw(canvas, fmt::to_string(count), {kAxes.min.x - kLabelGap, y}, {1, 0.5}, kInkColor);
  }
  return scale;
}

void draw_bars(Canvas& canvas, const Lettering& letters, const Histogram::Bars& bars, double scale) {
  const double width = kAxes.size().x / static_cast<double>(bars.counts.size());
  const auto edge = [&](std::size_t bar) { return kAxes.min.x + width * static_cast<double>(bar); };
  for (std::size_t bar = 0; bar < bars.counts.size(); ++bar) {
    if (bars.counts[bar] == 0) continue;
    const double height = std::max(2.0, scale * static_cast<double>(bars.counts[bar]));  // So that one shows.
    canvas.fill_box({{edge(bar) + 1, kAxes.max.y - height}, {edge(bar + 1) - 1, kAxes.max.y}}, kBarColor);
  }
  for (std::size_t bar = 0; bar <= bars.counts.size(); bar += tick_step(bars.counts.size())) {
    const Vec2 foot{edge(bar), kAxes.max.y};
    canvas.fill_box({foot, foot + Vec2{1, kLabelGap / 2}}, kInkColor);
    letters.draw(canvas, fmt::format("{:g}", bars.width * static_cast<double>(bar)),
                 foot + Vec2{0, kLabelGap}, {0.5, 0}, kInkColor);
  }
}

}  // namespace

std::string plot_durations(const Histogram& durations, bool are_seconds) {
  const Histogram::Bars bars = durations.bars(kMostBars);
  const Lettering letters;
  Canvas canvas(kPage, kChartPixels, kPageColor);
  const std::uint64_t highest = *std::max_element(bars.counts.begin(), bars.counts.end());
  draw_bars(canvas, letters, bars, draw_count_axis(canvas, letters, highest));
  letters.draw(canvas, fmt::format("Meetings, {} in all", durations.total()), {kAxes.min.x, kAxes.min.y / 2},
               {0, 0.5}, kInkColor);
  letters.draw(canvas, are_seconds ? "Duration, in seconds" : "Duration, in the unit of the times",
               {kAxes.center().x, kPage.max.y - kLabelGap}, {0.5, 1}, kInkColor);
  return canvas.to_png();
}

}  // namespace jostle::cli
