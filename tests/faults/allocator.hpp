#pragma once

#include <jostle/core/function_ref.hpp>

#include <cstddef>

// This program replaces the global allocation functions, so that a test can make any one allocation fail.

namespace jostle::faults {

struct Attempt {
  bool threw = false;        ///< The call ended in `std::bad_alloc`.
  bool kept_memory = false;  ///< Something that it allocated is still there.
  bool reached = false;      ///< It got as far as the allocation that was to fail.
};

enum class Shortage {
  kBrief,    ///< One allocation fails.
  kLasting,  ///< Every later one in that call fails too, so undoing the work must not need memory.
};

/// Runs `call`, and fails its allocation of this number, counted from 0.
Attempt attempt(std::size_t failing, FunctionRef<void()> call, Shortage shortage = Shortage::kBrief);

/// Fails each allocation of `call` in turn, and runs `check` after each failure, until the call gets through.
/// Returns how many failures there were.
std::size_t fail_each_allocation(FunctionRef<void()> call, FunctionRef<void()> check,
                                 Shortage shortage = Shortage::kBrief);

}  // namespace jostle::faults
