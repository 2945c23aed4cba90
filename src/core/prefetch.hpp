#pragma once

#include <cstddef>
#include <cstdint>

namespace jostle::detail {

/// Starts loading the cache line at `address`, which need not be valid.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  asm volatile("");  // Or GCC takes a function that only prefetches for one that does nothing, and drops it.
#endif
}

/// The same for the line where an element of an array starts, or would.
template <class Value>
void prefetch_line(const Value* array, std::size_t index) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array
  prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(array) + index * sizeof(Value)));
}

/// The same for the whole of `count` elements.
template <class Value>
void prefetch_all(const Value* array, std::size_t first, std::size_t count = 1) {
  constexpr std::size_t kLine = 64;
  for (std::size_t at = 0; at < count * sizeof(Value) + kLine - 1; at += kLine)
    prefetch_line(reinterpret_cast<const char*>(array), first * sizeof(Value) + at);
}

}  // namespace jostle::detail
