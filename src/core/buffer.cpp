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

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= kHugePage ? kHugePage : 64};
}

std::size_t pages_of(std::size_t bytes) { return (bytes + kHugePage - 1) / kHugePage; }

/// Each points as many bytes into its block as the block has huge pages. One word needs no lock, so a fork
/// cannot find it half-written.
std::array<std::atomic<std::byte*>, 32> spares;
thread_local int recycling_depth = 0;

std::size_t pages_of(const std::byte* spare) { return reinterpret_cast<std::uintptr_t>(spare) % kHugePage; }

void free_spare(std::byte* spare) {
  if (spare != nullptr) ::operator delete (spare - pages_of(spare), std::align_val_t{kHugePage});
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

/// The heap would hold on to the blocks that growing arrays leave behind, which are a quarter of a world.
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
  if (bytes >= kHugePage && recycling_depth > 0 && keep_spare(memory, pages_of(bytes))) return;
  if (recycling_depth == 0) give_back_pages(memory, bytes);
  ::operator delete(memory, alignment_for(bytes));
}

void* allocate_aligned(std::size_t bytes) {
  if (bytes < kHugePage) return ::operator new(bytes, alignment_for(bytes));
  if (void* spare = take_spare(pages_of(bytes))) return spare;
  void* memory = ::operator new(pages_of(bytes) * kHugePage, alignment_for(bytes));
  prefer_huge_pages(memory, bytes);
#ifdef MADV_NOHUGEPAGE
  // The last page is partly unused, and may have been advised as huge for an earlier block.
  if (bytes % kHugePage != 0)
    madvise(static_cast<std::byte*>(memory) + bytes / kHugePage * kHugePage, kHugePage, MADV_NOHUGEPAGE);
#endif
  return memory;
}

}  // namespace jostle::detail
