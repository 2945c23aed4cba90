#pragma once

#include "output/output.hpp"

#include <cstdio>
#include <string>
#include <string_view>

namespace jostle::cli {

/// Keeps what is written from its reader until `release`, so that a later fault in the input leaves nothing.
/// A file's draft does that anyway. What is meant for a pipe or a device waits in memory, or in a temporary
/// file once it is large. Every member throws `Error` if the system refuses.
class HeldOutput {
 public:
  explicit HeldOutput(Output& out) : out_(out) {}
  HeldOutput(const HeldOutput&) = delete;
  HeldOutput& operator=(const HeldOutput&) = delete;
  ~HeldOutput();

  void write(std::string_view bytes);
  void release();

 private:
  void spill();

  Output& out_;
  std::string latest_;
  std::FILE* earlier_ = nullptr;
};

}  // namespace jostle::cli
