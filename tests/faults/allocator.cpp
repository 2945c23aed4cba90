#include "faults/allocator.hpp"

#include "support/aligned_memory.hpp"

#include <new>

namespace {

/// Each block is preceded by this much, which ends on the number of the attempt that allocated it.
constexpr std::size_t kHeaderSize = 64;

// The tests use one thread.
std::size_t current_attempt = 0;  // 0 between attempts.
std::size_t attempts = 0;
std::size_t allocations_left = 0;
std::size_t live_blocks = 0;
bool has_failed = false;
bool keeps_failing = false;

std::size_t& attempt_of(void* memory) { return static_cast<std::size_t*>(memory)[-1]; }

void* allocate(std::size_t bytes) noexcept {
  if (current_attempt != 0 && (allocations_left-- == 0 || (has_failed && keeps_failing))) {
    has_failed = true;
    return nullptr;
  }
  void* block = jostle::allocate_aligned(kHeaderSize + bytes, kHeaderSize);
  if (block == nullptr) return nullptr;
  void* memory = static_cast<std::byte*>(block) + kHeaderSize;
  attempt_of(memory) = current_attempt;
  live_blocks += current_attempt != 0 ? 1 : 0;
  return memory;
}

void* allocate_or_throw(std::size_t bytes) {
  if (void* memory = allocate(bytes)) return memory;
  throw std::bad_alloc();
}

void release(void* memory) {
  if (memory == nullptr) return;
  if (current_attempt != 0 && attempt_of(memory) == current_attempt) --live_blocks;
  jostle::free_aligned(static_cast<std::byte*>(memory) - kHeaderSize);
}

}  // namespace

void* operator new(std::size_t bytes) { return allocate_or_throw(bytes); }
void* operator new(std::size_t bytes, std::align_val_t /*alignment*/) { return allocate_or_throw(bytes); }
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return allocate(bytes); }
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  release(memory);
}

namespace jostle::faults {

Attempt attempt(std::size_t failing, FunctionRef<void()> call, Shortage shortage) {
  struct Armed {
    Armed() { current_attempt = ++attempts; }
    ~Armed() { current_attempt = 0; }
  };
  allocations_left = failing;
  live_blocks = 0;
  has_failed = false;
  keeps_failing = shortage == Shortage::kLasting;
  bool threw = false;
  try {
    const Armed armed;
    call();
  } catch (const std::bad_alloc&) {
    threw = true;
  }
  return {threw, live_blocks > 0, has_failed};
}

std::size_t fail_each_allocation(FunctionRef<void()> call, FunctionRef<void()> check, Shortage shortage) {
  for (std::size_t failures = 0, failing = 0;; ++failures) {
    const Attempt outcome = attempt(failing, call, shortage);
    if (!outcome.threw) return failures;
    check();
    // Room that a failed call has made is not asked for again, which moves the later allocations forward.
    failing = outcome.kept_memory ? 0 : failing + 1;
  }
}

}  // namespace jostle::faults
