#include "core/buffer.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace jostle::detail {
namespace {

constexpr std::size_t kHugePage = std::size_t{1} << 21;

constexpr std::align_val_t kVectorAlignment{64};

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

std::size_t pages_of(std::size_t bytes) { return (bytes + kHugePage - 1) / kHugePage; }

/// Each points as many bytes into its block as the block has huge pages. One word needs no lock, so a fork
/// cannot find it half-written.
std::array<std::atomic<std::byte*>, 32> spares;
thread_local int recycling_depth = 0;

std::size_t pages_of(const std::byte* spare) { return reinterpret_cast<std::uintptr_t>(spare) % kHugePage; }

void free_spare(std::byte* spare) {
  if (spare != nullptr) free_pages(spare - pages_of(spare), pages_of(spare));
}

/// Only where the system can take the pages back whenever it needs them.
bool keep_spare([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t pages) {
#ifdef MADV_FREE
  if (madvise(memory, pages * kHugePage, MADV_FREE) != 0) return false;
  for (std::atomic<std::byte*>& spare : spares) {
    std::byte* none = nullptr;
    if (spare.compare_exchange_strong(none, static_cast<std::byte*>(memory) + pages)) return true;
  }
#endif
  return false;
}

/// The heap would hold on to the blocks that growing arrays leave behind.
void give_back_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_DONTNEED
  constexpr std::size_t kAnyPage = std::size_t{1} << 16;
  if (bytes >= 4 * kAnyPage && std::align(kAnyPage, kAnyPage, memory, bytes) != nullptr)
    madvise(memory, bytes / kAnyPage * kAnyPage, MADV_DONTNEED);
#endif
}

void* take_spare(std::size_t pages) {
  for (std::atomic<std::byte*>& spare : spares) {
    std::byte* found = spare.load();
    if (pages_of(found) == pages && spare.compare_exchange_strong(found, nullptr)) return found - pages;
  }
  return nullptr;
}

}  // namespace

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr) {
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);  // Only advice: failure changes nothing.
  }
#endif
}

Recycling::Recycling() {
  ++recycling_depth;
  for (std::atomic<std::byte*>& spare : spares) free_spare(spare.exchange(nullptr));
}

Recycling::~Recycling() { --recycling_depth; }

void FreeAligned::operator()(void* memory) const noexcept {
  if (bytes >= kHugePage) {
    if (recycling_depth == 0 || !keep_spare(memory, pages_of(bytes))) free_pages(memory, pages_of(bytes));
    return;
  }
  if (recycling_depth == 0) give_back_pages(memory, bytes);
  ::operator delete(memory, kVectorAlignment);
}

void* allocate_aligned(std::size_t bytes) {
  if (bytes < kHugePage) return ::operator new(bytes, kVectorAlignment);
  if (void* spare = take_spare(pages_of(bytes))) return spare;
  void* memory = allocate_pages(pages_of(bytes));
  prefer_huge_pages(memory, bytes);
  return memory;
}

}  // namespace jostle::detail
