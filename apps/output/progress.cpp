#include "output/progress.hpp"

#include "platform/platform.hpp"

#include <cstdio>

namespace jostle::cli {
namespace {

// A terminal that has gone away is no reason to end the run.
void put(const std::string& text) { platform::write(stderr, text); }

}  // namespace

Progress::Progress() : on_terminal_(platform::has_terminal()) {}

Progress::~Progress() { show(""); }

bool Progress::is_due() const { return on_terminal_ && std::chrono::steady_clock::now() >= next_update_; }

void Progress::show(const std::string& line) {
  if (on_terminal_) put('\r' + line + "\x1b[K");
  next_update_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
}

void tell(const std::string& remark) { put("jostle: " + remark + '\n'); }

void warn(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) tell("warning: " + warning);
}

}  // namespace jostle::cli
