#include "core/pages.hpp"

#include <cstdint>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#elif defined(_WIN32)
#include <windows.h>
#endif

namespace jostle::detail {

// Large blocks are mapped on their own. In the heap, the advice of huge pages would outlive them, and make
// whatever came next take up whole ones.
#ifdef __linux__
void* allocate_pages(std::size_t pages) {
  const std::size_t bytes = pages * kHugePage;
  void* mapped = mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) % kHugePage;
  std::byte* aligned = static_cast<std::byte*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(aligned + bytes, kHugePage - before);
  return aligned;
}
void free_pages(void* memory, std::size_t pages) { munmap(memory, pages * kHugePage); }
#else
void* allocate_pages(std::size_t pages) {
  return ::operator new (pages* kHugePage, std::align_val_t{kHugePage});
}
void free_pages(void* memory, std::size_t /*pages*/) {
  ::operator delete (memory, std::align_val_t{kHugePage});
}
#endif

bool offer_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t pages) {
#ifdef MADV_FREE
  return madvise(memory, pages * kHugePage, MADV_FREE) == 0;
#elif defined(_WIN32)
  return VirtualAlloc(memory, pages * kHugePage, MEM_RESET, PAGE_READWRITE) != nullptr;
#else
  return false;
#endif
}

void give_back_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_DONTNEED
  constexpr std::size_t kAnyPage = std::size_t{1} << 16;
  if (bytes >= 4 * kAnyPage && std::align(kAnyPage, kAnyPage, memory, bytes) != nullptr)
    madvise(memory, bytes / kAnyPage * kAnyPage, MADV_DONTNEED);
#endif
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr) {
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);  // Only advice: failure changes nothing.
  }
#endif
}

}  // namespace jostle::detail
