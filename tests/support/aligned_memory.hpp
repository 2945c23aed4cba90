#pragma once

#include <cstddef>
#include <cstdlib>

#ifdef _WIN32
#include <malloc.h>
#endif

namespace jostle {

/// Memory for a test's own `operator new`. It is null if there is none.
inline void* allocate_aligned(std::size_t bytes, std::size_t alignment) noexcept {
#ifdef _WIN32
  return _aligned_malloc(bytes, alignment);
#else
  void* memory = nullptr;
  return posix_memalign(&memory, alignment, bytes) == 0 ? memory : nullptr;
#endif
}

/// Inlined, this would look to GCC like `free` on what `new` made.
#ifdef __GNUC__
[[gnu::noinline]]
#endif
inline void
free_aligned(void* memory) noexcept {
#ifdef _WIN32
  _aligned_free(memory);
#else
  std::free(memory);
#endif
}

}  // namespace jostle
