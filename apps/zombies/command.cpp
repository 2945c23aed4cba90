#include "zombies/command.hpp"

#include "output/drafts.hpp"
#include "output/output.hpp"
#include "output/progress.hpp"
#include "platform/platform.hpp"
#include "zombies/run.hpp"
#include "zombies/window.hpp"

namespace jostle::cli {
namespace {

using outbreak::Counts;
using outbreak::Simulation;

std::string describe(const Counts& counts) {
  return fmt::format("{} humans, {} zombies, {} destroyed", counts.humans, counts.zombies, counts.destroyed) +
         (counts.escaped > 0 ? fmt::format(", {} escaped", counts.escaped) : "");
}

void run_headless(Run& run) {
  const Simulation& simulation = run.simulation();
  Progress progress;
  while (!simulation.is_finished() && interruption() == 0) {
    run.step();
    if (!progress.is_due()) continue;
    progress.show(fmt::format("Step {}, {:.1f} s: {}", simulation.steps(), simulation.time(),
                              describe(simulation.counts())));
  }
}

void print_summary(const Run& run, bool json) {
  const Simulation& simulation = run.simulation();
  const Counts counts = simulation.counts();
  Output out;
  if (json) {
    const std::string escaped =
        simulation.scenario().exits.empty() ? "" : fmt::format(R"("escaped": {}, )", counts.escaped);
    // The hash is a string because many JSON readers round integers past 2^53.
    out.print(R"({{"steps": {}, "humans": {}, "zombies": {}, "destroyed": {}, {}"hash": "{:016x}"}})"
              "\n",
              simulation.steps(), counts.humans, counts.zombies, counts.destroyed, escaped,
              simulation.hash());
  } else {
    out.print("After {} steps: {} (hash {:016x})\n", simulation.steps(), describe(counts), simulation.hash());
    if (!run.folder().empty()) out.print("Report: {}\n", (run.folder() / kReportFile).string());
  }
  out.commit();
  if (!simulation.is_finished() && !run.folder().empty()) {
    tell("stopped early; to go on, run: jostle zombies --resume " +
         platform::for_shell(run.folder().string()));
  }
}

}  // namespace

void run_zombies(const ZombiesArguments& arguments) {
  if (arguments.print_scenario) {
    Output out;
    out.write(outbreak::to_toml(make_scenario(arguments.scenario)));
    out.commit();
    return;
  }
  Run run(arguments);
  if (arguments.headless || !run_in_window(run)) run_headless(run);
  run.write_results();
  print_summary(run, arguments.json);
}

}  // namespace jostle::cli
