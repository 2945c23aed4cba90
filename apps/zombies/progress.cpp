#include "zombies/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <string>

namespace jostle::cli {
namespace {

// A terminal that has gone away is no reason to end the run.
void replace_line(const std::string& text) {
  static_cast<void>(std::fputs(('\r' + text + "\x1b[K").c_str(), stderr));
}

}  // namespace

Progress::Progress(std::uint64_t steps) : steps_(steps), on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (on_terminal_) replace_line("");
}

void Progress::show(std::uint64_t step, const outbreak::Counts& counts) {
  const auto now = std::chrono::steady_clock::now();
  if (!on_terminal_ || now < next_update_) return;
  next_update_ = now + std::chrono::milliseconds(100);
  replace_line(fmt::format("Step {} of {}: {} humans, {} zombies, {} destroyed", step, steps_, counts.humans,
                           counts.zombies, counts.destroyed));
}

}  // namespace jostle::cli
