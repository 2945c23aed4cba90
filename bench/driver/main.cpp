// Runs each engine's program on each workload, one at a time, and prints the comparison.

#include "driver/table.hpp"
#include "harness/figures.hpp"
#include "harness/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

namespace jostle::bench {
namespace {

struct Result {
  std::string_view engine;
  Figures figures;
};

bool is_built(const EngineInfo& engine) {
  return std::string_view(" " JOSTLE_BUILT_ENGINES " ").find(fmt::format(" {} ", engine.name)) !=
         std::string_view::npos;
}

bool is_chosen(const EngineInfo& engine, const Options& options) {
  return std::ranges::find(options.engines, engine.name) != options.engines.end();
}

/// An engine's own messages are shown only if it fails, as Chipmunk2D prints thousands of warnings.
std::optional<Figures> run_engine(const EngineInfo& engine, const Workload& workload,
                                  const Options& options) {
  const std::string command = fmt::format("'{}/bench_{}' {} {} 2>&1", JOSTLE_ENGINE_DIRECTORY, engine.name,
                                          workload.name, options.arguments());
  std::fflush(stdout);
  std::FILE* const pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) return std::nullopt;
  std::string output;
  for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe)) output += static_cast<char>(c);
  if (pclose(pipe) == 0) return parse_figures(output);
  fmt::print(stderr, "{}", output);
  return std::nullopt;
}

void add_result(Result result, std::vector<Result>& results) {
  results.push_back(std::move(result));
  Figures& figures = results.back().figures;
  if (results.front().engine == "jostle")
    figures["ratio"] = figures["mean"] / results.front().figures["mean"];
  if (results.size() == 1) print_heading(figures);
  print_row(results.back().engine, figures);
}

bool found_same_pairs(const std::vector<Result>& results) {
  return std::ranges::all_of(results, [&](const Result& result) {
    const Figures& first = results.front().figures;
    return result.figures.at("pairs") == first.at("pairs") &&
           result.figures.at("checksum") == first.at("checksum");
  });
}

/// False if an engine failed, or if they found different pairs.
bool compare(const Workload& workload, const Options& options) {
  fmt::print("\n{}: {} bodies\n", workload.name, options.recipe(workload).bodies);
  std::vector<Result> results;
  bool passed = true;
  for (const EngineInfo& engine : kEngines) {
    if (!engine.runs(workload) || !is_chosen(engine, options)) continue;
    if (!is_built(engine)) {
      fmt::print("  {:<9}  skipped, as it was not found: {}\n", engine.name, engine.remedy);
    } else if (const std::optional<Figures> figures = run_engine(engine, workload, options)) {
      add_result({engine.name, *figures}, results);
    } else {
      fmt::print("  {:<9}  FAILED\n", engine.name);
      passed = false;
    }
  }
  if (workload.discs == nullptr || results.size() < 2) return passed;
  const bool agree = found_same_pairs(results);
  fmt::print("  {}\n", agree ? "All found the same pairs." : "FAILED: they found different pairs.");
  return passed && agree;
}

}  // namespace
}  // namespace jostle::bench

int main(int argc, char** argv) {
  using namespace jostle::bench;
  const Options options = parse_options(argc, argv);
  fmt::print("Settings: {}\n", options.arguments());
  bool passed = true;
  for (const std::string& name : options.workloads) passed = compare(workload_named(name), options) && passed;
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
