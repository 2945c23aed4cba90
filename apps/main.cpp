#include "arguments.hpp"
#include "output/drafts.hpp"
#include "output/output.hpp"
#include "platform/platform.hpp"

#include <algorithm>
#include <cstdio>
#include <new>
#include <string>

namespace jostle::cli {
namespace {

void run(const Request& request) {
  if (const auto* pairs = std::get_if<PairsArguments>(&request)) {
    run_pairs(*pairs);
  } else if (const auto* contacts = std::get_if<ContactsArguments>(&request)) {
    run_contacts(*contacts);
  } else if (const auto* zombies = std::get_if<ZombiesArguments>(&request)) {
    run_zombies(*zombies);
  } else if (const auto* sweep = std::get_if<SweepArguments>(&request)) {
    run_sweep(*sweep);
  } else if (const auto* map = std::get_if<MapArguments>(&request)) {
    run_map(*map);
  } else if (const auto* play = std::get_if<PlayArguments>(&request)) {
    run_play(*play);
  } else if (const auto* demo = std::get_if<DemoArguments>(&request)) {
    run_demo(*demo);
  } else {
    Output out;
    out.write(std::get<Information>(request).text);
    out.commit();
  }
}

int report(std::string message) {
  constexpr int kFailure = 2;
  std::replace(message.begin(), message.end(), '\n', ' ');
  platform::write(stderr, "jostle: " + message + '\n');
  return kFailure;
}

}  // namespace
}  // namespace jostle::cli

int main(int argc, char** argv) {
  namespace cli = jostle::cli;
  cli::platform::prepare_streams();
  try {
    cli::run(cli::parse_arguments(argc, argv));
    return cli::interruption() == 0 ? 0 : 128 + cli::interruption();  // As a shell reports a signal.
  } catch (const cli::PipeClosed&) {
    return 0;
  } catch (const std::bad_alloc&) {
    return cli::report("there is not enough memory");
  } catch (const std::exception& error) {
    return cli::report(error.what());
  }
}
