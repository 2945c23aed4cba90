#include "core/buffer.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <new>

namespace jostle::detail {
namespace {

constexpr std::align_val_t kVectorAlignment{64};

std::size_t pages_of(std::size_t bytes) { return (bytes + kHugePage - 1) / kHugePage; }

/// Each points as many bytes into its block as the block has huge pages. One word needs no lock, so a fork
/// cannot find it half-written.
std::array<std::atomic<std::byte*>, 32> spares;
thread_local int recycling_depth = 0;

std::size_t pages_of(const std::byte* spare) { return reinterpret_cast<std::uintptr_t>(spare) % kHugePage; }

void free_spare(std::byte* spare) {
  if (spare != nullptr) free_pages(spare - pages_of(spare), pages_of(spare));
}

bool keep_spare(void* memory, std::size_t pages) {
  if (!offer_pages(memory, pages)) return false;
  for (std::atomic<std::byte*>& spare : spares) {
    std::byte* none = nullptr;
    if (spare.compare_exchange_strong(none, static_cast<std::byte*>(memory) + pages)) return true;
  }
  return false;
}

void* take_spare(std::size_t pages) {
  for (std::atomic<std::byte*>& spare : spares) {
    std::byte* found = spare.load();
    if (pages_of(found) == pages && spare.compare_exchange_strong(found, nullptr)) return found - pages;
  }
  return nullptr;
}

}  // namespace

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
