#pragma once

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include <cstddef>
#include <new>
#include <string>

namespace jostle::detail {

[[noreturn]] inline void reject_pairs(const std::string& how_many) {
  throw Error("there are " + how_many + "; count them or take them in batches instead");
}

inline void check_pair_count(std::size_t count) {
  if (count > limits::kMaxPairs)
    reject_pairs("more than " + std::to_string(limits::kMaxPairs) + " pairs, too many to hold");
}

/// Returns `collect()`. The memory can run out before the limit does, and that is refused alike.
template <class Collect>
auto holding_pairs(const Collect& collect) {
  try {
    return collect();
  } catch (const std::bad_alloc&) {
    reject_pairs("more pairs than the memory can hold");
  }
}

}  // namespace jostle::detail
