#include "harness/options.hpp"

#include <jostle/core/limits.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <cstdlib>

namespace jostle::bench {
namespace {

constexpr const char* kLegend =
    "Times are for one step (60 after the warm-up) or one search (5 after the first). The ratio is an\n"
    "engine's mean time over Jostle's. Memory is the growth of the peak resident set. Overlap is a share of\n"
    "the diameter. Hits are audited in 30 further steps. The scenes from tower to idle time all their "
    "steps,\n"
    "and give speeds and lengths in the widths of their bodies.\n\n"
    "Box2D 3.2 is used if CMAKE_PREFIX_PATH names the prefix that it is installed under.";

template <class Entries>
std::vector<std::string> names_of(const Entries& entries) {
  std::vector<std::string> names;
  for (const auto& entry : entries) names.emplace_back(entry.name);
  return names;
}

std::string shell_quoted(const std::string& text) {
  std::string quoted(1, '\'');
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted += '\'';
}

}  // namespace

std::string Options::arguments() const {
  return fmt::format("--seed {} --offset={} --threads {} --index {} --map {} --steps {}{}{}{}{}", seed,
                     offset, threads, index == Index::kGrid ? "grid" : "quadtree", shell_quoted(map), steps,
                     report ? " --report" : "", rotation ? "" : " --no-rotation",
                     avx512 ? "" : " --no-avx512", bodies > 0 ? fmt::format(" --bodies {}", bodies) : "");
}

Options parse_options(int count, const char* const* arguments) {
  Options options;
  std::string index = "grid";
  CLI::App app("Times Jostle and its peers on the same input.");
  app.footer(kLegend);
  app.add_option("workloads", options.workloads, "Default: all")->check(CLI::IsMember(names_of(kWorkloads)));
  app.add_option("--engines", options.engines, "Separated by commas (default: all)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(names_of(kEngines)));
  app.add_option("--bodies", options.bodies, "Default: each workload's own number")
      ->check(CLI::Range(std::size_t{10}, limits::kMaxItems));
  app.add_option("--seed", options.seed, "Default: 1");
  app.add_option("--offset", options.offset, "Added to every coordinate")->check(CLI::Range(-1e12, 1e12));
  app.add_option("--threads", options.threads, "For Jostle and Box2D 3; the others have one (default: 1)")
      ->check(CLI::Range(1, limits::kMaxThreads));
  app.add_option("--index", index, "Jostle's index")->check(CLI::IsMember({"grid", "quadtree"}));
  app.add_flag("--report", options.report, "Have Jostle report every contact");
  app.add_flag("!--no-rotation", options.rotation,
               "Keep the bodies of tower, pyramid, gravel and rubble from turning");
  app.add_flag("!--no-avx512", options.avx512, "Keep Jostle to AVX2, as on most processors");
  app.add_option("--map", options.map, "The map file of siege and invasion (default: a generated city)");
  app.add_option("--steps", options.steps, "The timed steps of siege and invasion (default: 1000)")
      ->check(CLI::PositiveNumber);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    std::exit(app.exit(error) == 0 ? EXIT_SUCCESS : 2);
  }
  options.index = index == "grid" ? Index::kGrid : Index::kQuadtree;
  if (options.workloads.empty()) options.workloads = names_of(kWorkloads);
  if (options.engines.empty()) options.engines = names_of(kEngines);
  return options;
}

}  // namespace jostle::bench
