#pragma once

namespace jostle::detail {

/// Starts loading the cache line at `address`, which need not be valid.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  asm volatile("");  // Or GCC takes a function that only prefetches for one that does nothing, and drops it.
#endif
}

}  // namespace jostle::detail
