// The main function of each engine's program: runs the named workloads and prints their figures.

#include "harness/trials.hpp"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <cstdlib>
#include <exception>
#include <stdexcept>

namespace jostle::bench {
namespace {

Figures run(const Workload& workload, const Options& options) {
  const Engine subject = engine();
  if (workload.discs != nullptr && subject.search != nullptr)
    return try_search(subject, workload.discs(options.recipe(workload)), options);
  if (workload.crowd != nullptr && subject.simulate != nullptr)
    return try_steps(subject, workload.crowd(options.recipe(workload)), options);
  if (workload.rigid != nullptr && subject.play != nullptr)
    return try_scene(subject, workload.rigid(options.recipe(workload)), options);
  if (workload.is_in_city && subject.play_in_city != nullptr) return subject.play_in_city(workload, options);
  throw std::runtime_error(fmt::format("this engine cannot run {}", workload.name));
}

}  // namespace
}  // namespace jostle::bench

int main(int argc, char** argv) {
  using namespace jostle::bench;
  try {
    const Options options = parse_options(argc, argv);
    if (!options.avx512) hwy::DisableTargets(HWY_AVX2 - 1);  // The better targets have the lower bits.
    for (const std::string& name : options.workloads)
      fmt::print("{}", to_text(run(workload_named(name), options)));
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", argv[0], error.what());
    return EXIT_FAILURE;
  }
}
