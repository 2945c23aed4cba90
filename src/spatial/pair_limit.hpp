#pragma once

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>

namespace jostle::detail {

[[noreturn]] inline void reject_pairs(const std::string& fault) {
  throw Error(fault + "; count them or take them in batches instead");
}

inline void check_pair_count(std::uint64_t count) {
  if (count > limits::kMaxPairs)
    reject_pairs("there are more than " + std::to_string(limits::kMaxPairs) + " pairs, too many to hold");
}

/// Returns `collect()`. The memory can run out before the limit does, and that is refused alike.
template <class Collect>
auto holding_pairs(const Collect& collect) {
  try {
    return collect();
  } catch (const std::bad_alloc&) {
    reject_pairs("the pairs are too many to hold in memory");
  } catch (const std::length_error&) {  // A vector throws this first where addresses have 32 bits.
    reject_pairs("the pairs are too many to hold in memory");
  }
}

}  // namespace jostle::detail
