#include "demo/command.hpp"

#include <jostle/core/error.hpp>

#include "demo/recording.hpp"
#include "demo/theatre.hpp"
#include "output/file_format.hpp"
#include "output/output.hpp"

namespace jostle::cli {
namespace {

void list_scenes() {
  Output out;
  for (const workloads::ShowEntry& entry : workloads::shows())
    out.print("{:<11}{}\n", entry.name, entry.summary);
  out.commit();
}

workloads::Recipe recipe_for(const workloads::ShowEntry& entry, const DemoArguments& arguments) {
  if (arguments.bodies && entry.bodies == 0)
    throw Error(fmt::format("--bodies: the scene {} has a fixed size", entry.name));
  if (arguments.bodies && *arguments.bodies < DemoArguments::kLeastBodies)
    throw Error(fmt::format("--bodies must be at least {}", DemoArguments::kLeastBodies));
  return {.bodies = arguments.bodies.value_or(entry.bodies), .seed = arguments.seed};
}

}  // namespace

void run_demo(const DemoArguments& arguments) {
  if (arguments.list) return list_scenes();
  const workloads::ShowEntry& entry = workloads::show_named(arguments.scene);
  const workloads::Recipe recipe = recipe_for(entry, arguments);
  if (!arguments.gif) return run_theatre(entry, recipe, arguments.contacts);
  check_gif_name(*arguments.gif);
  Output out(*arguments.gif);
  workloads::Show show = entry.make(recipe);
  if (arguments.steps) show.steps = static_cast<int>(*arguments.steps);
  out.write(record_gif(show, arguments.contacts));
  out.commit();
}

}  // namespace jostle::cli
